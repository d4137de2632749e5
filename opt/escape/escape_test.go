package escape_test

import (
	"encoding/binary"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/goblet-jit/goblet/canon"
	"github.com/goblet-jit/goblet/canon/rule"
	"github.com/goblet-jit/goblet/canon/rules"
	"github.com/goblet-jit/goblet/eval"
	"github.com/goblet-jit/goblet/nodes"
	"github.com/goblet-jit/goblet/nodes/stamp"
	"github.com/goblet-jit/goblet/opt/escape"
)

// The objects of these tests have a class word, a link and a number. Boxes of equal small numbers are one object.
const (
	cellClass = iota + 1
	otherClass
	boxClass

	objectSize = 24
)

var (
	classWord = nodes.Access{Location: 1}
	link      = nodes.Access{Offset: 8, Location: 2}
	number    = nodes.Access{Offset: 16, Location: 3}
	publish   = nodes.Callee{Name: "publish", Cell: 8, Signature: nodes.Signature{Params: []nodes.Type{nodes.Ref}, Results: []nodes.Type{nodes.Ref}}}
)

func layouts(class uint64, _ int64) (escape.Layout, bool) {
	return escape.Layout{Boxed: class == boxClass, Fields: []escape.Field{
		{Type: nodes.I64, Location: classWord.Location, Preset: true, Value: class},
		{Offset: link.Offset, Type: nodes.Ref, Location: link.Location},
		{Offset: number.Offset, Type: nodes.I64, Location: number.Location},
	}}, true
}

// world is a heap, and a log of what a program shows of it.
type world struct {
	memory      []byte
	boxes       map[int64]uint64
	published   uint64
	allocations int
	log         strings.Builder
}

func (w *world) word(address uint64) uint64 { return binary.LittleEndian.Uint64(w.memory[address:]) }

func (w *world) setWord(address, value uint64) {
	binary.LittleEndian.PutUint64(w.memory[address:], value)
}

func (w *world) Poll() error { return nil }

func (w *world) Allocate(_ *eval.Frame, class uint64, value int64) (uint64, error) {
	w.allocations++
	if shared, ok := w.boxes[value]; ok && class == boxClass {
		return shared, nil
	}
	address := uint64(len(w.memory))
	w.memory = append(w.memory, make([]byte, objectSize)...)
	w.setWord(address, class)
	if w.setWord(address+16, uint64(value)); class == boxClass && value&1 == 0 {
		w.boxes[value] = address
	}
	return address, nil
}

// Call logs an object, changes it, and returns the one that was published before.
func (w *world) Call(_ *eval.Frame, _ uint64, args, results []uint64) error {
	object := args[0]
	if w.show(object, w.published); object != 0 && w.word(object) != boxClass {
		w.setWord(object+16, w.word(object+16)+100)
	}
	results[0], w.published = w.published, object
	return nil
}

// show logs the objects that the roots reach, numbered in the order of meeting them.
func (w *world) show(roots ...uint64) {
	met := []uint64{0}
	for _, object := range roots {
		for ; !slices.Contains(met, object); object = w.word(object + 8) {
			met = append(met, object)
			fmt.Fprintf(&w.log, "{%d %d}", w.word(object), w.word(object+16))
		}
		fmt.Fprintf(&w.log, "#%d ", slices.Index(met, object))
	}
}

// resume makes the virtual objects of a frame state, and shows its values.
func (w *world) resume(d *eval.Deoptimized) {
	g, made := d.Frame.Graph(), map[nodes.ID]uint64{}
	var values, objects []nodes.ID
	for state := g.State(d.Node); state != nodes.None; state = g.State(state) {
		for _, n := range g.Args(state) {
			if g.Op(n) != nodes.Fields {
				values = append(values, n)
				continue
			}
			objects = append(objects, n)
			made[g.Arg(n, 0)], _ = w.Allocate(nil, g.Aux(g.Arg(n, 0)), int64(d.Frame.Value(g.Arg(n, 3))))
		}
	}
	valueOf := func(n nodes.ID) uint64 {
		if g.Op(n) == nodes.Virtual {
			return made[n]
		}
		return d.Frame.Value(n)
	}
	for _, fields := range objects {
		w.setWord(made[g.Arg(fields, 0)]+8, valueOf(g.Arg(fields, 2)))
	}
	roots := []uint64{w.published}
	for _, n := range values {
		roots = append(roots, valueOf(n))
	}
	w.show(roots...)
}

func run(t *testing.T, g *nodes.Graph, arg uint64) *world {
	t.Helper()
	w := &world{memory: make([]byte, objectSize), boxes: map[int64]uint64{}}
	memory := func(address uint64, size int) ([]byte, error) { return w.memory[address:][:size], nil }
	p, err := eval.Prepare(g, eval.Config{Memory: memory, CheckStamps: true})
	if err != nil {
		t.Fatal(err)
	}
	results := make([]uint64, 1)
	err = p.Run(w, []uint64{arg}, results)
	if d, ok := errors.AsType[*eval.Deoptimized](err); ok {
		w.resume(d)
	} else if _, trapped := errors.AsType[*eval.Trap](err); err != nil && !trapped {
		t.Fatalf("%v\n%s", err, nodes.Format(g))
	}
	fmt.Fprint(&w.log, results, err != nil)
	return w
}

type builder struct{ *nodes.Builder }

func newBuilder() builder {
	word := []nodes.Type{nodes.I64}
	return builder{nodes.NewBuilder(nodes.NewGraph(nil, "f", nodes.Signature{Params: word, Results: word}), nodes.FoldOnly{})}
}

func (b builder) int(value int64) nodes.ID { return b.Int(nodes.I64, value) }

func (b builder) allocate(class uint64, args ...nodes.ID) nodes.ID {
	return b.Make(nodes.Spec{Op: nodes.Allocate, Type: nodes.Ref, Aux: class, Stamp: stamp.Exact(class)}, args...)
}

func (b builder) cell(value nodes.ID) nodes.ID {
	cell := b.allocate(cellClass)
	b.Store(cell, nodes.None, value, number)
	return cell
}

func (b builder) numberOf(object nodes.ID) nodes.ID {
	return b.Load(nodes.I64, object, nodes.None, number)
}

// optimize returns the built graph, and a copy after escape analysis.
func (b builder) optimize(t *testing.T, c *canon.Canonicalizer) (before, after *nodes.Graph) {
	t.Helper()
	before, err := b.Finish()
	if err != nil {
		t.Fatal(err)
	}
	after = before.Clone()
	for range 2 {
		err = errors.Join(err, c.Run(after, rule.Simplify))
		escape.Run(after, layouts)
		err = errors.Join(err, nodes.Verify(after))
	}
	if err != nil {
		t.Fatalf("%v\n%s\n%s", err, nodes.Format(before), nodes.Format(after))
	}
	return before, after
}

func newCanonicalizer(t *testing.T) *canon.Canonicalizer {
	c, err := canon.New(nil, canon.Config{Rules: rules.All()})
	if err != nil {
		t.Fatal(err)
	}
	return c
}

func TestAllocationsGo(t *testing.T) {
	tests := []struct {
		name        string
		build       func(b builder, x nodes.ID) nodes.ID
		allocations [2]int // for x = 0 and x = 5
	}{
		{"temporary", func(b builder, x nodes.ID) nodes.ID { return b.numberOf(b.cell(x)) }, [2]int{}},
		{"box", func(b builder, x nodes.ID) nodes.ID { return b.numberOf(b.allocate(boxClass, x)) }, [2]int{}},
		{"cycle that escapes on one path", func(b builder, x nodes.ID) nodes.ID {
			first, second := b.cell(x), b.cell(b.int(2))
			b.Store(first, nodes.None, second, link)
			b.Store(second, nodes.None, first, link)
			b.If(b.Eq(x, b.int(0)), func() {
				b.Call(publish, first)
				b.Return(b.numberOf(first))
			})
			return b.numberOf(b.Load(nodes.Ref, second, nodes.None, link))
		}, [2]int{2, 0}},
		{"changed in a loop", func(b builder, x nodes.ID) nodes.ID {
			sum := b.cell(x)
			b.For(b.int(0), x, func(i nodes.ID) { b.Store(sum, nodes.None, b.Add(b.numberOf(sum), i), number) })
			return b.numberOf(sum)
		}, [2]int{}},
		{"sometimes replaced in a loop", func(b builder, x nodes.ID) nodes.ID {
			sum := b.Var(b.cell(x))
			b.For(b.int(0), x, func(i nodes.ID) {
				b.If(b.Ne(i, b.int(2)), func() { b.Set(sum, b.cell(b.Add(b.numberOf(b.Get(sum)), i))) })
			})
			return b.numberOf(b.Get(sum))
		}, [2]int{}},
		{"needed only to deoptimize", func(b builder, x nodes.ID) nodes.ID {
			cell := b.cell(x)
			b.Store(cell, nodes.None, cell, link)
			b.SetState(b.NewState(0, nodes.None, cell, cell))
			b.Speculate(b.Ne(x, b.int(0)), nodes.FirstUserReason)
			return b.numberOf(cell)
		}, [2]int{1, 0}},
		{"compared", func(b builder, x nodes.ID) nodes.ID {
			return b.Resize(nodes.I64, b.Eq(b.cell(x), b.Call(publish, b.Null())), false)
		}, [2]int{}},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			b := newBuilder()
			b.Return(test.build(b, b.Param(0)))
			before, after := b.optimize(t, newCanonicalizer(t))
			for i, x := range []uint64{0, 5} {
				want, got := run(t, before, x), run(t, after, x)
				if got.log.String() != want.log.String() || got.allocations != test.allocations[i] {
					t.Errorf("f(%d) shows %s with %d allocations, want %s with %d\n%s",
						x, &got.log, got.allocations, &want.log, test.allocations[i], nodes.Format(after))
				}
			}
		})
	}
}

func TestRandomProgramsShowTheSameObjects(t *testing.T) {
	c, r := newCanonicalizer(t), rand.New(rand.NewPCG(1, 0))
	var allocatedBefore, allocatedAfter int
	for range 1500 {
		p := program{builder: newBuilder(), r: r}
		p.sum = p.Var(p.Param(0))
		for range 3 {
			p.refs = append(p.refs, p.Var(p.cell(p.int(r.Int64N(4)))))
		}
		p.statements(3)
		p.statements(3)
		p.Return(p.Get(p.sum))
		before, after := p.optimize(t, c)
		for x := range uint64(8) {
			want, got := run(t, before, x), run(t, after, x)
			if got.log.String() != want.log.String() || got.allocations > want.allocations {
				t.Fatalf("f(%d) shows %s with %d allocations, want %s with %d\n%s\n%s",
					x, &got.log, got.allocations, &want.log, want.allocations, nodes.Format(before), nodes.Format(after))
			}
			allocatedBefore, allocatedAfter = allocatedBefore+want.allocations, allocatedAfter+got.allocations
		}
	}
	if 3*allocatedAfter > 2*allocatedBefore {
		t.Errorf("%d of %d allocations are left", allocatedAfter, allocatedBefore)
	}
}

// program writes random code over variables that refer to objects.
type program struct {
	builder
	r    *rand.Rand
	sum  nodes.Var
	refs []nodes.Var
}

func (p *program) variable() nodes.Var { return p.refs[p.r.IntN(len(p.refs))] }

func (p *program) ref() nodes.ID { return p.Get(p.variable()) }

func (p *program) condition() nodes.ID {
	if p.r.IntN(5) == 0 {
		return p.Eq(p.ref(), p.ref())
	}
	return p.Eq(p.And(p.Get(p.sum), p.int(1<<p.r.IntN(3))), p.int(0))
}

// unlessNull sets a variable to a reference that may be null.
func (p *program) unlessNull(ref nodes.ID) {
	v := p.variable()
	p.If(p.Ne(ref, p.Null()), func() { p.Set(v, p.Pi(ref, stamp.NonNull())) })
}

func (p *program) store(value nodes.ID, access nodes.Access) {
	object := p.ref()
	p.If(p.Ne(p.Load(nodes.I64, object, nodes.None, classWord), p.int(boxClass)), func() { p.Store(object, nodes.None, value, access) })
}

func (p *program) statements(depth int) {
	for count := 1 + p.r.IntN(3); count > 0 && p.Reachable(); count-- {
		switch choice := p.r.IntN(14 + 2*depth); choice {
		case 0, 1:
			p.Set(p.variable(), p.cell(p.Get(p.sum)))
		case 2:
			p.Set(p.variable(), p.allocate(otherClass))
		case 3:
			p.Set(p.variable(), p.allocate(boxClass, p.Get(p.sum)))
		case 4:
			p.Set(p.variable(), p.ref())
		case 5, 6:
			p.store(p.ref(), link)
		case 7:
			p.store(p.Get(p.sum), number)
		case 8:
			p.unlessNull(p.Load(nodes.Ref, p.ref(), nodes.None, link))
		case 9:
			p.If(p.condition(), func() { p.unlessNull(p.Call(publish, p.ref())) })
		case 10:
			p.SetState(p.NewState(0, p.NewState(0, nodes.None, p.ref()), p.ref(), p.ref()))
			p.Speculate(p.Or(p.condition(), p.condition()), nodes.FirstUserReason)
			p.SetState(nodes.None)
		case 11, 12, 13:
			p.Set(p.sum, p.Add(p.Mul(p.Get(p.sum), p.int(3)), p.numberOf(p.ref())))
		case 14, 15, 18:
			p.IfElse(p.condition(), func() { p.statements(depth - 1) }, func() { p.statements(0) })
		default:
			p.For(p.int(0), p.And(p.Get(p.sum), p.int(3)), func(nodes.ID) { p.statements(depth - 1) })
		}
	}
}
