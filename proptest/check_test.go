package proptest_test

import (
	"errors"
	"strings"
	"testing"
	"unsafe"

	"github.com/goblet-jit/goblet"
	"github.com/goblet-jit/goblet/canon"
	. "github.com/goblet-jit/goblet/canon/rule"
	"github.com/goblet-jit/goblet/eval"
	"github.com/goblet-jit/goblet/nodes"
	"github.com/goblet-jit/goblet/nodes/stamp"
	"github.com/goblet-jit/goblet/proptest"
)

func newCompiler(t *testing.T, options ...goblet.Option) *goblet.Compiler {
	t.Helper()
	c, err := goblet.NewCompiler(options...)
	if err != nil {
		t.Fatal(err)
	}
	return c
}

func TestFaultyRules(t *testing.T) {
	x, y := Var("x"), Var("y")
	for _, c := range []struct {
		want  error
		rules []*Rewrite
	}{
		{proptest.ErrWrong, []*Rewrite{Rule("r", Lt(x, y)).When(AtMost(Hi(x), Lo(y))).To(True())}},
		{proptest.ErrWrong, []*Rewrite{Rule("r", Mul(x, y)).To(Div(Mul(x, y), Div(y, y)))}},
		{proptest.ErrWrong, []*Rewrite{Rule("r", Sub(x, y)).Do("y - x", func(s nodes.Scratch, m Match) nodes.ID {
			return s.Like(m.Root, m.Node(y), m.Node(x))
		})}},
		{proptest.ErrNeverFired, []*Rewrite{Rule("r", Neg(x)).When(Lt(Hi(x), Lo(x))).To(x)}},
		{proptest.ErrUphill, []*Rewrite{Rule("r", Neg(x)).To(Add(Not(x), Int(1)))}},
		{proptest.ErrCycle, []*Rewrite{Rule("r", Not(Xor(x, y))).To(Xor(Not(x), y)), Rule("s", Xor(Not(x), y)).To(Not(Xor(x, y)))}},
		{proptest.ErrMutates, []*Rewrite{Rule("r", Sub(x, y)).Do("itself, edited", func(s nodes.Scratch, m Match) nodes.ID {
			g := *(**nodes.Graph)(unsafe.Pointer(&s)) // The types leave no other way.
			g.SetArg(m.Root, 0, m.Node(y))
			return m.Root
		})}},
	} {
		if err := (proptest.Tester{}).CheckRules(c.rules...); !errors.Is(err, c.want) {
			t.Errorf("%v: got %v, want that it %v", c.rules, err, c.want)
		}
	}
	panics := Rule("r", Sub(x, y)).Do("nothing", func(nodes.Scratch, Match) nodes.ID { panic("oops") })
	if err := (proptest.Tester{}).CheckRules(panics); err == nil || !strings.Contains(err.Error(), "oops") {
		t.Errorf("a rule that panics gives %v", err)
	}
}

type methodFunc func(s nodes.Scratch, n nodes.ID) nodes.ID

func (f methodFunc) Canonical(s nodes.Scratch, n nodes.ID) nodes.ID { return f(s, n) }

func TestMethods(t *testing.T) {
	sameOperands := func(s nodes.Scratch, n nodes.ID) bool { return s.Arg(n, 0) == s.Arg(n, 1) }
	for name, c := range map[string]struct {
		op     nodes.Op
		method methodFunc
		want   error
	}{
		"integer x - x": {nodes.Sub, func(s nodes.Scratch, n nodes.ID) nodes.ID {
			if sameOperands(s, n) && s.Type(n).IsInt() {
				return s.Const(s.Type(n), 0)
			}
			return n
		}, nil},
		"any x - x": {nodes.Sub, func(s nodes.Scratch, n nodes.ID) nodes.ID {
			if sameOperands(s, n) {
				return s.Const(s.Type(n), 0)
			}
			return n
		}, proptest.ErrWrong},
		"idle":          {nodes.Sub, func(_ nodes.Scratch, n nodes.ID) nodes.ID { return n }, proptest.ErrNeverFired},
		"deletes store": {nodes.Store, func(nodes.Scratch, nodes.ID) nodes.ID { return nodes.Delete }, proptest.ErrWrong},
	} {
		if err := (proptest.Tester{}).CheckMethods(canon.Method{Name: name, Op: c.op, Canonicalizable: c.method}); !errors.Is(err, c.want) {
			t.Errorf("%s: got %v, want %v", name, err, c.want)
		}
	}
}

func TestBuiltInOps(t *testing.T) {
	if err := (proptest.Tester{}).CheckOps(); err != nil {
		t.Error(err)
	}
}

func TestFaultyOps(t *testing.T) {
	op := nodes.OpNamed("Average")
	meanings := eval.Meanings{op: func(o eval.Operation) (uint64, error) { return o.Args[0]&o.Args[1] + (o.Args[0]^o.Args[1])>>1, nil }}
	between := func(result stamp.Stamp, args []stamp.Stamp) stamp.Stamp {
		both := args[0].Union(args[1])
		return stamp.Unsigned(result.Width(), both.UMin(), both.UMax())
	}
	for name, c := range map[string]struct {
		info nodes.OpInfo
		want error
	}{
		"right":   {nodes.OpInfo{Traits: nodes.Commutative, Infer: between}, nil},
		"unsound": {nodes.OpInfo{Infer: func(_ stamp.Stamp, args []stamp.Stamp) stamp.Stamp { return args[0].Union(args[1]) }}, proptest.ErrWrong},
		"not monotone": {nodes.OpInfo{Infer: func(result stamp.Stamp, args []stamp.Stamp) stamp.Stamp {
			if args[0].Ones() != 0 {
				return result
			}
			return between(result, args)
		}}, proptest.ErrNotMonotone},
		"overflowing fold": {nodes.OpInfo{Fold: func(_, _ nodes.Type, args [3]uint64) (uint64, bool) { return (args[0] + args[1]) / 2, true }}, proptest.ErrWrong},
		"not associative":  {nodes.OpInfo{Traits: nodes.Associative}, proptest.ErrWrong},
	} {
		c.info.Name, c.info.Arity, c.info.Types = "Average", 2, nodes.Ints
		compiler := newCompiler(t, goblet.WithOps(c.info), goblet.WithMeanings(meanings), goblet.WithEvaluator())
		if err := (proptest.Tester{Compiler: compiler}).CheckOps(op); !errors.Is(err, c.want) {
			t.Errorf("%s: got %v, want %v", name, err, c.want)
		}
	}
}
