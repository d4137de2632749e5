package canon

import (
	"fmt"
	"math"
	"math/bits"

	"github.com/goblet-jit/goblet/canon/rule"
	"github.com/goblet-jit/goblet/nodes"
)

// matcher is a rule's form, compiled for matching without recursion or allocation.
type matcher struct {
	*rule.Form
	steps      []step // the pattern below its root, users before operands
	folds      []func(result, operand nodes.Type, args [3]uint64) (uint64, bool)
	computed   []uint8       // the constants of the pattern that are compared once its variables are bound
	uniform    bool          // every node has the root's type, and only conditions have another
	firstTypes nodes.TypeSet // of the root's first operand
	fixed      [rule.MaxClasses]nodes.Type
}

// step fetches one operand of a node that is matched already, and tests it.
type step struct {
	test     test
	expr     uint8
	user     uint8 // the expression whose operand this is
	userStep uint8 // 1 more than the index of the user's step, 0 for the root
	operand  uint8
	class    uint8
	commutes bool // its own operands may be swapped
	single   bool
	op       nodes.Op
}

type test uint8

const (
	testOp      test = iota // has this op
	testNothing             // binds a variable
	testSame                // is the node that the variable is bound to
	testLiteral             // is this constant
)

func compile(registry *nodes.Registry, r *rule.Rewrite, pattern *rule.Term) (*matcher, error) {
	form, err := r.Form(pattern)
	if err != nil {
		return nil, err
	}
	m := &matcher{Form: form, firstTypes: form.Classes[form.Exprs[form.Exprs[form.Pattern].Args[0]].Class]}
	m.folds = make([]func(_, _ nodes.Type, _ [3]uint64) (uint64, bool), len(form.Exprs))
	for i, e := range form.Exprs {
		if e.Kind != rule.KindOp {
			continue
		}
		switch info, known := registry.Lookup(e.Op); {
		case !known:
			return nil, fmt.Errorf("rule %s: %v is not a registered op", r.Name, e.Op)
		case info.Arity != len(e.Args):
			return nil, fmt.Errorf("rule %s: %s does not take %d operands", r.Name, info.Name, len(e.Args))
		case e.Constant && info.Fold == nil:
			return nil, fmt.Errorf("rule %s: %s has no Fold, so it cannot be in a constant expression", r.Name, info.Name)
		case info.Traits&nodes.Fixed != 0 && i > form.Pattern:
			return nil, fmt.Errorf("rule %s: only Go code can make the fixed op %s", r.Name, info.Name)
		default:
			m.folds[i] = info.Fold
		}
	}
	for class := range form.Classes {
		m.fixed[class] = form.FixedType(class)
	}
	var bound [rule.MaxPatternSize]bool
	if m.addSteps(registry, form.Pattern, 0, &bound); len(m.steps) >= 64 {
		return nil, fmt.Errorf("rule %s: the pattern has more than 63 operands", r.Name)
	}
	m.uniform = isUniform(registry, form)
	return m, nil
}

func isUniform(registry *nodes.Registry, form *rule.Form) bool {
	for _, e := range form.Exprs {
		info, _ := registry.Lookup(e.Op)
		ofRootType := e.Class == 0 && (e.Kind != rule.KindOp || info.Shape == nodes.Uniform)
		if !ofRootType && !(e.Constant && e.Class == 1 && form.FixedType(1) == nodes.Bool) {
			return false
		}
	}
	return true
}

func (m *matcher) addSteps(registry *nodes.Registry, user, userStep int, bound *[rule.MaxPatternSize]bool) {
	for operand, i := range m.Exprs[user].Args {
		e := &m.Exprs[i]
		s := step{
			expr: uint8(i), user: uint8(user), userStep: uint8(userStep), operand: uint8(operand),
			class: uint8(e.Class), single: e.Single && !e.Constant, op: nodes.Const,
		}
		switch {
		case bound[i]:
			s.test = testSame
		case e.Kind == rule.KindVar:
			s.test = testNothing
		case e.Kind == rule.KindInt || e.Kind == rule.KindFloat || e.Kind == rule.KindMinValue:
			s.test = testLiteral
		case !e.Constant:
			info, _ := registry.Lookup(e.Op)
			s.op, s.commutes = e.Op, info.Traits&nodes.Commutative != 0 && !m.Exprs[e.Args[1]].Constant
		case e.Kind != rule.KindConstVar:
			m.computed = append(m.computed, uint8(i))
		}
		bound[i] = true
		m.steps = append(m.steps, s)
		if e.Kind == rule.KindOp && !e.Constant {
			m.addSteps(registry, i, len(m.steps), bound)
		}
	}
}

// attempt is the state of matching a rule at a node.
type attempt struct {
	*matcher
	s      nodes.Scratch
	nodes  [rule.MaxPatternSize]nodes.ID
	types  [rule.MaxClasses]nodes.Type
	failed bool // a constant expression has no value: it divides by zero
}

// apply returns the rule's answer for n, which is n if it does not match.
func (a *attempt) apply(m *matcher, n nodes.ID, swapped bool) nodes.ID {
	a.matcher, a.nodes[m.Pattern] = m, n
	// Bit 0 is the root's, bit i+1 that of step i. A choice is a step whose other order is yet to be tried.
	var swaps, choices uint64
	if swapped {
		swaps = 1
	}
	for next := 0; ; {
		for ; next < len(m.steps) && a.take(&m.steps[next], swaps); next++ {
			if m.steps[next].commutes {
				choices |= 2 << next
			}
		}
		if next == len(m.steps) && a.holds() {
			if answer := a.answer(); answer != n {
				return answer
			}
		}
		if choices == 0 {
			return n
		}
		next = bits.Len64(choices) - 1
		choice := uint64(1) << next
		swaps, choices = swaps&(choice-1)|choice, choices&^choice
	}
}

func (a *attempt) take(st *step, swaps uint64) bool {
	n := a.s.Arg(a.nodes[st.user], int(uint64(st.operand)^swaps>>st.userStep&1))
	switch st.test {
	case testSame:
		return n == a.nodes[st.expr]
	case testOp:
		if a.s.Op(n) != st.op {
			return false
		}
	case testLiteral:
		if value, ok := a.s.Constant(n); !ok || value != a.Exprs[st.expr].Literal(a.s.Type(n).Lane()) {
			return false
		}
	}
	a.nodes[st.expr] = n
	return !st.single || a.s.Uses(n) == 1 && a.inGraph(a.nodes[a.Pattern])
}

// inGraph tells a node whose uses are all known from one that is being made.
func (a *attempt) inGraph(n nodes.ID) bool { return a.s.Uses(n) > 0 || a.s.BlockOf(n) != nodes.NoBlock }

// holds checks the types, the computed constants and the side conditions of a match.
func (a *attempt) holds() bool {
	if !a.bindTypes() {
		return false
	}
	a.failed = false
	for _, e := range a.computed {
		if a.s.Aux(a.nodes[e]) != a.value(int(e)) {
			return false
		}
	}
	for _, e := range a.Conditions {
		if a.value(e) == 0 {
			return false
		}
	}
	return !a.failed
}

func (a *attempt) bindTypes() bool {
	root := a.s.Type(a.nodes[a.Pattern])
	if a.uniform {
		a.types[0], a.types[1] = root, nodes.Bool
		return a.Classes[0].Has(root) && (a.Lanewise || !root.IsVector())
	}
	a.types = [rule.MaxClasses]nodes.Type{}
	a.types[a.Exprs[a.Pattern].Class] = root
	for i := range a.steps {
		st := &a.steps[i]
		t := a.s.Type(a.nodes[st.expr])
		if known := a.types[st.class]; known != t && known != nodes.Void {
			return false
		}
		a.types[st.class] = t
	}
	for class, t := range a.types[:len(a.Classes)] {
		if t == nodes.Void {
			a.types[class] = a.fixed[class]
		} else if t.IsVector() && !a.Lanewise {
			return false
		}
	}
	return a.Admits(a.types[:])
}

func (a *attempt) answer() nodes.ID {
	root := a.nodes[a.Pattern]
	if a.Result < 0 {
		return a.call(root)
	}
	if answer := a.build(a.Result); !a.failed {
		return answer
	}
	return root
}

func (a *attempt) call(root nodes.ID) nodes.ID {
	defer blame(a.Rule.Name)
	return a.Rule.Procedure.Func(a.s, rule.Match{Root: root, Form: a.Form, Nodes: a.nodes})
}

// build drafts the nodes of a result.
func (a *attempt) build(i int) nodes.ID {
	e := &a.Exprs[i]
	switch t := a.types[e.Class]; {
	case e.Kind == rule.KindVar:
		return a.nodes[i]
	case e.Constant:
		return a.s.Const(t, a.value(i))
	default:
		var args [indexedOperands]nodes.ID
		for j, arg := range e.Args {
			args[j] = a.build(arg)
		}
		return a.s.Make(nodes.Spec{Op: e.Op, Type: t, Anchor: a.anchor()}, args[:len(e.Args)]...)
	}
}

// anchor returns that of the outermost matched op that has one. A new division must stay below it.
func (a *attempt) anchor() nodes.ID {
	anchor := a.s.Anchor(a.nodes[a.Pattern])
	for i := 0; i < len(a.steps) && anchor == nodes.None; i++ {
		if st := &a.steps[i]; st.test == testOp {
			anchor = a.s.Anchor(a.nodes[st.expr])
		}
	}
	return anchor
}

func (a *attempt) laneType(i int) nodes.Type { return a.types[a.Exprs[i].Class].Lane() }

// value computes a constant expression.
func (a *attempt) value(i int) uint64 {
	e, t := &a.Exprs[i], a.laneType(i)
	switch e.Kind {
	case rule.KindConstVar:
		return a.s.Aux(a.nodes[i])
	case rule.KindFact:
		return a.fact(rule.Fact(e.Value), a.nodes[e.Args[0]])
	case rule.KindWidth:
		if len(e.Args) > 0 {
			t = a.laneType(e.Args[0])
		}
		return uint64(t.Width())
	case rule.KindOp, rule.KindComputed:
		return a.fold(i, t)
	}
	return e.Literal(t)
}

func (a *attempt) fold(i int, t nodes.Type) uint64 {
	e := &a.Exprs[i]
	var args [3]uint64
	for j, arg := range e.Args {
		args[j] = a.value(arg)
		if t == nodes.Bool && (e.Op == nodes.And && args[j] == 0 || e.Op == nodes.Or && args[j] != 0) {
			return args[j]
		}
	}
	if e.Kind == rule.KindComputed {
		return t.Truncate(e.Compute(t, args[0], args[1]))
	}
	result, ok := a.folds[i](t, a.laneType(e.Args[0]), args)
	a.failed = a.failed || !ok
	return result
}

func (a *attempt) fact(f rule.Fact, n nodes.ID) uint64 {
	t, known := a.s.Type(n).Lane(), a.s.Stamp(n)
	if known.IsEmpty() {
		a.failed = true
		return 0
	}
	if t.IsFloat() {
		lo, hi := known.FloatRange()
		if !(lo <= hi) {
			lo, hi = math.Inf(-1), math.Inf(1)
		}
		switch {
		case f == rule.FactLo:
			return t.FloatBits(lo)
		case f == rule.FactHi:
			return t.FloatBits(hi)
		case known.CanBeNaN():
			return 0
		}
		return 1
	}
	switch f {
	case rule.FactLo:
		return t.Truncate(uint64(known.Min()))
	case rule.FactHi:
		return t.Truncate(uint64(known.Max()))
	case rule.FactULo:
		return known.UMin()
	case rule.FactUHi:
		return known.UMax()
	case rule.FactOnes:
		return known.Ones()
	}
	return t.Truncate(^known.Zeros())
}
