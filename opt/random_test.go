package opt_test

import (
	"flag"
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/goblet-jit/goblet"
	"github.com/goblet-jit/goblet/nodes"
)

var (
	firstKernel = flag.Uint64("first", 0, "seed of the first random kernel")
	kernels     = flag.Uint64("kernels", 250, "number of random kernels for each target")
)

func TestRandomLoopsKeepTheirMeaning(t *testing.T) {
	for name, option := range map[string]goblet.Option{"slack": goblet.WithSlack(), "exact": goblet.Options()} {
		outcomes := map[bool]int{}
		for seed := *firstKernel; seed < *firstKernel+*kernels; seed++ {
			t.Run(fmt.Sprint(name, "/", seed), func(t *testing.T) {
				h := newHarness(t, option)
				h.check("random", func(k kernel) { (&loopWriter{kernel: k, Rand: rand.New(rand.NewPCG(seed, 0))}).write() })
				outcomes[strings.Contains(fmt.Sprint(h.notes), "loop vectorized")]++
			})
		}
		if hasVectors(t) && outcomes[true] < outcomes[false]/4 {
			t.Errorf("%s: only %d loops of %d were vectorized", name, outcomes[true], *kernels)
		}
	}
}

// loopWriter writes a loop over arrays in one of many spellings.
type loopWriter struct {
	kernel
	*rand.Rand
	types   [3]nodes.Type
	work    nodes.Type // what elements are widened to
	counter nodes.Var
	mirror  nodes.Var // runs the other way
	totals  []nodes.Var
	floats  [2]nodes.Var
	float   nodes.Type
	exit    nodes.Label
}

func pick[T comparable](r *rand.Rand, options ...T) T { return options[r.IntN(len(options))] }

func (w *loopWriter) write() {
	w.types[0] = pick(w.Rand, nodes.I8, nodes.I8, nodes.I16, nodes.I32, nodes.I32, nodes.I64)
	w.work = max(w.types[0], pick(w.Rand, nodes.I32, nodes.I32, nodes.I32, nodes.I64))
	for i := range w.types {
		w.types[i] = pick(w.Rand, w.types[0], w.types[0], w.types[0], w.types[0], nodes.I32)
	}
	for range 3 {
		w.totals = append(w.totals, w.Var(w.Resize(w.work, pick(w.Rand, w.k, w.i32(0), w.n), true)))
	}
	w.float = pick(w.Rand, nodes.F32, nodes.F64)
	for i := range w.floats {
		w.floats[i] = w.Var(w.Float(w.float, pick(w.Rand, 0, math.Copysign(0, -1), -1, 1e-40, 1, math.Inf(1), math.Inf(-1), math.NaN())))
	}
	w.counter, w.mirror = w.Var(w.n), w.Var(w.n)
	if w.IntN(5) == 0 {
		w.For(w.i32(0), pick(w.Rand, w.And(w.k, w.i32(3)), w.i32(2)), func(nodes.ID) { w.loop() })
	} else {
		w.loop()
	}
	sum := w.Resize(w.work, w.Add(w.Get(w.counter), w.Mul(w.Get(w.mirror), w.i32(77))), true)
	for _, total := range w.totals {
		sum = w.Add(w.Mul(sum, w.Builder.Int(w.work, 1000003)), w.Get(total))
	}
	for _, float := range w.floats {
		bits := w.Resize(nodes.I64, w.Convert(nodes.Reinterpret, w.float.Integers(), w.Get(float)), false)
		sum = w.Add(w.Mul(sum, w.Builder.Int(w.work, 1000003)), w.Resize(w.work, w.Xor(bits, w.UShr(bits, w.Builder.Int(nodes.I64, 33))), false))
	}
	w.result(sum)
}

func (w *loopWriter) loop() {
	byLength, start, step := w.IntN(2) == 0, int64(w.IntN(6)/4), pick[int64](w.Rand, 1, 1, 1, 1, 1, 1, 1, 1, -1, -1, -1, 2, -2, 3, -3, 4, 0)
	rare, few := w.IntN(12), w.i32(int64(w.IntN(8)))
	limit := func() nodes.ID {
		switch {
		case rare == 0:
			return few
		case rare == 1:
			return w.Sub(w.n, w.And(w.load(nodes.I32, 2, w.And(w.k, w.i32(3))), w.i32(3)))
		case byLength:
			return w.length(0)
		}
		return w.n
	}
	w.Set(w.counter, w.i32(start))
	w.Set(w.mirror, w.plus(limit(), -1))
	if step < 0 {
		w.Set(w.counter, w.plus(limit(), -1))
		w.Set(w.mirror, w.i32(0))
	}
	form := w.IntN(8)
	goesOn := func() nodes.ID {
		switch i := w.Get(w.counter); {
		case step < 0:
			return w.Ge(i, w.i32(start))
		case form == 0:
			return w.Le(i, w.plus(limit(), -2))
		case form == 1:
			return w.Lt(i, w.Get(w.mirror))
		case form == 2:
			return w.Lt(w.plus(i, 1), limit())
		default:
			return w.Lt(i, limit())
		}
	}
	if w.IntN(2) == 0 {
		w.length(0)
	}
	head, body := w.Label(), w.Label()
	w.exit = w.Label()
	bottomTested := w.IntN(8) == 0
	if w.BindLoop(head); !bottomTested {
		w.Branch(goesOn(), pick(w.Rand, nodes.Unknown, nodes.Likely), body, w.exit)
		w.Bind(body)
	}
	for range 1 + w.IntN(4)/2 {
		w.statement(2)
	}
	if step == 0 {
		w.Set(w.counter, w.Add(w.Get(w.counter), w.plus(w.And(w.k, w.i32(3)), 1)))
	}
	w.Set(w.counter, w.plus(w.Get(w.counter), step))
	if w.Set(w.mirror, w.plus(w.Get(w.mirror), -step)); bottomTested {
		w.Branch(goesOn(), pick(w.Rand, nodes.Unknown, nodes.Likely), head, w.exit)
	}
	w.Jump(head)
	w.Bind(w.exit)
}

func (w *loopWriter) index() nodes.ID {
	i := w.Get(w.counter)
	return pick(w.Rand, i, i, i, i, i, i, i, i, i, i, w.plus(i, 1), w.plus(i, -1), w.Get(w.mirror), w.Get(w.mirror), w.And(w.k, w.i32(3)), w.Mul(i, w.And(w.k, w.i32(1))))
}

func (w *loopWriter) elementValue() nodes.ID {
	array := w.IntN(3)
	return w.Resize(w.work, w.load(w.types[array], array, w.index()), w.IntN(3) > 0)
}

func (w *loopWriter) invariant() nodes.ID {
	small := w.Builder.Int(w.work, pick[int64](w.Rand, 0, 0, 1, 3, 7, -5, 97, 127, 128, 200, 255, 256, 70000))
	narrow := w.Resize(w.work, w.Resize(nodes.I8, w.k, true), true)
	return pick(w.Rand, small, small, narrow, w.Resize(w.work, w.k, true))
}

func (w *loopWriter) value(depth int) nodes.ID {
	switch choice := w.IntN(16); {
	case depth == 0 || choice < 7:
		return w.elementValue()
	case choice == 7:
		return w.Add(w.value(depth-1), w.Resize(w.work, w.Get(w.counter), true))
	case choice == 8:
		return w.Select(w.condition(depth-1), w.value(depth-1), w.invariant())
	case choice == 9:
		return w.Op(pick(w.Rand, nodes.Shl, nodes.Shr, nodes.UShr), w.value(depth-1), w.Builder.Int(w.work, int64(w.IntN(10))))
	case choice == 10:
		return w.Op(pick(w.Rand, nodes.Abs, nodes.Neg, nodes.Not, nodes.PopCount, nodes.LeadingZeros, nodes.ByteSwap), w.value(depth-1))
	case choice == 11:
		return w.Op(pick(w.Rand, nodes.Div, nodes.Rem, nodes.UDiv, nodes.URem), w.value(depth-1), w.invariant())
	}
	op, x := pick(w.Rand, nodes.Add, nodes.Sub, nodes.Mul, nodes.And, nodes.Or, nodes.Xor, nodes.Min, nodes.Max, nodes.UMin), w.value(depth-1)
	if w.IntN(2) == 0 {
		return w.Op(op, x, w.invariant())
	}
	return w.Op(op, x, w.value(depth-1))
}

func (w *loopWriter) condition(depth int) nodes.ID {
	x, y := w.value(depth), w.invariant()
	switch w.IntN(8) {
	case 0, 1:
		y = w.elementValue()
	case 2:
		x, y = y, x
	case 4:
		x = pick(w.Rand, x, w.Resize(w.work, w.n, true))
	case 3:
		return w.And(w.Ge(x, w.invariant()), w.Le(x, y))
	}
	condition := w.Op(pick(w.Rand, nodes.Eq, nodes.Eq, nodes.Lt, nodes.Below), x, y)
	return pick(w.Rand, condition, w.Not(condition))
}

// later keeps the choices after a piece of code from depending on whether the builder asks for it.
func (w *loopWriter) later(write func()) func() {
	seed := w.Uint64()
	return func() {
		outer := w.Rand
		w.Rand = rand.New(rand.NewPCG(seed, 0))
		write()
		w.Rand = outer
	}
}

func (w *loopWriter) statement(depth int) {
	nested := func() { w.statement(depth - 1) }
	which := w.IntN(len(w.totals))
	total, place := w.totals[which], w.totals[(which+1)%len(w.totals)]
	here := w.Resize(w.work, w.Get(w.counter), true)
	switch choice := w.IntN(31); {
	case choice == 30:
		w.If(w.Ge(w.index(), pick(w.Rand, w.k, w.n, w.plus(w.n, 2))), func() { w.Trap(nodes.OutOfBounds, here, here) })
	case choice >= 27:
		before := w.Get(total)
		defer func() {
			if read := w.Xor(w.value(1), pick(w.Rand, before, before, w.Get(total))); w.IntN(2) == 0 {
				w.Set(place, w.Add(w.Get(place), read))
			} else {
				w.store(1, w.index(), w.Resize(w.types[1], read, true))
			}
		}()
		w.Set(total, pick(w.Rand,
			w.Add(w.Mul(w.Get(total), pick(w.Rand, w.Builder.Int(w.work, 31), w.Resize(w.work, w.k, true))), w.Builder.Int(w.work, w.Int64N(2)*11)),
			w.Resize(w.work, w.load(w.types[0], 0, w.Get(w.counter)), true)))
	case choice >= 25:
		array := pick(w.Rand, 0, 0, 0, 1)
		w.setField(array, w.Add(w.field(0), w.Resize(nodes.I32, pick(w.Rand, here, w.Get(total), w.load(w.types[0], 0, w.index())), true)))
	case choice >= 22:
		w.extremes(w.load(w.float, w.IntN(3), w.index()), w.floats[0], w.floats[1], place)
	case choice == 21:
		w.extremes(w.value(1), total, w.totals[(which+2)%len(w.totals)], place)
	case choice == 20:
		w.Set(total, w.Add(w.Mul(pick(w.Rand, w.Get(total), w.Neg(w.Get(total))), w.invariant()), pick(w.Rand, w.value(1), w.value(1), w.Get(total))))
	case choice >= 18:
		w.runningSum(total, place)
	case choice == 17:
		x := w.value(1)
		w.Set(total, w.Add(w.Get(total), w.Resize(w.work, w.Lt(x, w.Get(place)), false)))
		w.Set(place, x)
	case choice == 15:
		narrow := pick(w.Rand, nodes.I8, nodes.I16)
		x := w.Op(pick(w.Rand, nodes.Add, nodes.Xor, nodes.Max), w.Mul(w.Get(total), w.Builder.Int(w.work, pick[int64](w.Rand, 1, 1, 31))), w.value(1))
		w.Set(total, w.Resize(w.work, w.Resize(narrow, x, true), w.IntN(2) == 0))
	case choice == 16:
		hit, miss := w.Label(), w.Label()
		w.Switch(w.value(0), []nodes.SwitchCase{{Value: 0, Label: hit}, {Value: 1, Label: miss}, {Value: 7, Label: hit}}, pick(w.Rand, hit, miss, miss))
		x := w.invariant()
		w.Bind(hit)
		w.Set(total, w.Add(w.Get(total), x))
		w.Bind(miss)
	case choice == 14:
		array, i := w.IntN(3), w.Get(w.counter)
		at := pick(w.Rand, [2]nodes.ID{w.plus(i, -1), i}, [2]nodes.ID{i, w.plus(i, 1)}, [2]nodes.ID{w.i32(0), w.i32(0)})
		w.store(array, at[1], w.Add(w.load(w.types[array], array, at[0]), w.Resize(w.types[array], w.value(1), true)))
	case choice < 3:
		array := w.IntN(3)
		w.store(array, w.index(), w.Resize(w.types[array], w.value(2), true))
	case choice < 6:
		op := pick(w.Rand, nodes.Add, nodes.Add, nodes.Sub, nodes.Xor, nodes.Or, nodes.And, nodes.Min, nodes.Max, nodes.UMax)
		w.Set(total, w.Op(op, w.Get(total), w.value(2)))
	case choice == 6:
		w.Set(total, w.Add(w.Mul(w.Get(total), w.Builder.Int(w.work, pick[int64](w.Rand, 31, 33, 2, -1))), w.value(1)))
	case choice == 7:
		gain := pick(w.Rand, w.Builder.Int(w.work, 1), w.invariant())
		w.If(w.condition(1), func() { w.Set(total, w.Add(w.Get(total), gain)) })
	case choice == 8:
		x := w.value(1)
		better := pick(w.Rand, w.Lt(x, w.Get(total)), w.Le(x, w.Get(total)), w.Gt(x, w.Get(total)), w.Ge(x, w.Get(total)))
		w.If(better, func() { w.Set(total, x); w.Set(place, here) })
	case choice == 9:
		w.If(w.condition(1), func() { w.Set(place, here) })
	case choice < 12 || depth == 0:
		w.If(w.condition(1), func() { w.Jump(w.exit) })
	case choice == 12:
		w.If(w.condition(1), w.later(nested))
	default:
		w.IfElse(w.condition(1), w.later(nested), w.later(nested))
	}
}

// extremes keeps the least or greatest of a value, and maybe its place or the opposite extreme.
func (w *loopWriter) extremes(x nodes.ID, best, opposite, place nodes.Var) {
	here, form := w.Resize(w.work, w.Get(w.counter), true), w.IntN(4)
	less := w.Lt
	if w.IntN(4) == 0 {
		less = w.Le
	}
	beats := func(v nodes.Var, lower bool) nodes.ID {
		a, b := x, w.Get(v)
		if !lower {
			a, b = b, a
		}
		return pick(w.Rand, less(a, b), less(a, b), less(a, b), w.Not(less(b, a)))
	}
	lower, rarely := w.IntN(2) == 0, pick(w.Rand, nodes.Unknown, 0.01)
	better, worse, done := w.Label(), w.Label(), w.Label()
	first, second := beats(best, lower), beats(opposite, !lower)
	w.Branch(first, rarely, better, worse)
	w.Bind(better)
	if w.Set(best, x); form == 0 {
		w.Set(place, here)
	}
	w.Jump(done)
	if w.Bind(worse); form == 1 {
		w.If(second, func() { w.Set(opposite, x) })
	}
	w.Bind(done)
}

// runningSum adds to a total, and uses it before or after that.
func (w *loopWriter) runningSum(total, other nodes.Var) {
	sum, addsFirst := w.Get(total), w.IntN(3) > 0
	add := func() { w.Set(total, w.Add(w.Get(total), w.value(1))) }
	if addsFirst {
		add()
		sum = pick(w.Rand, sum, w.Get(total))
	}
	switch array := w.IntN(3); w.IntN(3) {
	case 0:
		w.store(array, w.index(), w.Resize(w.types[array], sum, true))
	case 1:
		w.Set(other, w.Op(pick(w.Rand, nodes.Add, nodes.Add, nodes.Max), w.Get(other), sum))
	default:
		w.If(w.Gt(sum, w.invariant()), func() { w.Jump(w.exit) })
	}
	if !addsFirst {
		add()
	}
}
