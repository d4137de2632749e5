package program

import (
	"slices"

	"github.com/goblet-jit/goblet/nodes"
	"github.com/goblet-jit/goblet/nodes/stamp"
	"github.com/goblet-jit/goblet/proptest/internal/draw"
	"github.com/goblet-jit/goblet/proptest/internal/world"
)

const (
	maxNesting     = 4
	maxLoopNesting = 2
)

// chooseKinds draws the kinds of statement that the function will have.
func (f *function) chooseKinds() {
	plain := []func(*function){
		(*function).idiom, (*function).idiom, (*function).branch, (*function).branch, (*function).choice, (*function).guard,
		(*function).selection, (*function).countedLoop, (*function).bitLoop, (*function).tangledLoop, (*function).edgeLoop, (*function).leave,
		(*function).bufferAccess, (*function).call, (*function).vectors, (*function).rotate, (*function).switchedLoop,
		(*function).verdict,
	}
	onObjects := []func(*function){
		(*function).fieldAccess, (*function).fieldAccess, (*function).elementAccess, (*function).elementAccess,
		(*function).arrayLoop, (*function).arrayLoop, (*function).arrayLoop, (*function).byteAssembly,
		(*function).objectMove, (*function).objectMove, (*function).attempt,
	}
	f.kinds = []func(*function){(*function).compute, (*function).idiom}
	for range 1 + f.IntN(5) {
		f.kinds = append(f.kinds, draw.Pick(f.Dice, plain...))
	}
	if f.hasObjects = f.OneIn(2); f.hasObjects {
		f.kinds = f.kinds[f.IntN(len(f.kinds)):]
		for range 1 + f.IntN(4) {
			f.kinds = append(f.kinds, draw.Pick(f.Dice, onObjects...))
		}
	}
}

func (f *function) statement() {
	switch {
	case !f.b.Reachable():
	case f.nesting >= maxNesting || f.g.Len() >= f.size:
		f.assign(f.expression(draw.Pick(f.Dice, f.types...), 1))
	default:
		draw.Pick(f.Dice, f.kinds...)(f)
	}
}

func (f *function) block() {
	f.scope(func() {
		for range draw.Pick(f.Dice, 1, 1, 1, 2, 2, 3) {
			f.statement()
		}
	})
}

func (f *function) compute() { f.assign(f.expression(draw.Pick(f.Dice, f.types...), 1+f.IntN(3))) }

// rotate passes values round among variables, which in a loop makes a cycle of phis.
func (f *function) rotate() {
	t := draw.Pick(f.Dice, f.types...)
	last := f.variable(t)
	first := f.b.Get(last.Var)
	for range 1 + f.IntN(3) {
		next := f.variable(t)
		f.b.Set(last.Var, f.b.Get(next.Var))
		last = next
	}
	f.b.Set(last.Var, first)
}

// verdict chooses between two constants by a flag that one way into a merge computes.
func (f *function) verdict() {
	b, t := f.b, draw.Pick(f.Dice, f.types...)
	flag := b.Var(b.Bool(f.OneIn(2)))
	defer b.Release(flag)
	b.If(f.condition(), func() {
		f.scope(func() {
			f.bufferAccess()
			x, y := f.leaf(nodes.F64), f.leaf(nodes.F64)
			b.Set(flag, draw.Pick(f.Dice, f.condition(), b.Lt(b.Select(b.Lt(x, y), x, y), f.constant(nodes.F64))))
		})
	})
	f.assign(b.Select(b.Get(flag), f.constant(t), f.constant(t)))
}

func (f *function) probability() float64 {
	return draw.Pick(f.Dice, nodes.Unknown, nodes.Unknown, nodes.Unknown, nodes.Likely, nodes.Unlikely, nodes.Never, nodes.Always)
}

// arms builds code at each label, all of which meets afterwards. An arm may fall into the next.
func (f *function) arms(labels []nodes.Label, arm func(i int)) {
	done := f.b.Label()
	for i, label := range labels {
		if f.b.Bind(label) {
			if f.scope(func() { arm(i) }); len(labels) == 2 || !f.OneIn(5) {
				f.b.Jump(done)
			}
		}
	}
	f.b.Bind(done)
}

// test branches on one condition, or on several in the manner of && and ||.
func (f *function) test(yes, no nodes.Label) {
	condition := f.condition()
	f.scope(func() {
		for f.OneIn(4) {
			next := f.b.Label()
			if f.OneIn(2) {
				f.b.Branch(condition, f.probability(), yes, next)
			} else {
				f.b.Branch(condition, f.probability(), next, no)
			}
			f.b.Bind(next)
			condition = f.condition()
		}
		f.b.Branch(condition, f.probability(), yes, no)
	})
}

func (f *function) branch() {
	yes, no := f.b.Label(), f.b.Label()
	f.test(yes, no)
	f.arms([]nodes.Label{yes, no}, func(i int) {
		if i == 0 || f.OneIn(2) {
			f.block()
		}
	})
}

// choice sets a variable to simple values in two arms, and often tests it at once.
func (f *function) choice() {
	v, yes, no := f.variable(draw.Pick(f.Dice, f.types...)), f.b.Label(), f.b.Label()
	twin := draw.Pick(f.Dice, v, v, f.variable(v.t))
	values := [2]nodes.ID{f.constant(v.t), draw.Pick(f.Dice, f.constant(v.t), f.leaf(v.t))}
	f.test(yes, no)
	f.arms([]nodes.Label{yes, no}, func(i int) {
		if f.OneIn(2) {
			f.statement()
		}
		f.b.Set(v.Var, values[i])
		f.b.Set(twin.Var, values[i])
	})
	if f.b.Reachable() && !f.OneIn(3) {
		f.b.If(f.b.Eq(f.b.Get(v.Var), values[0]), f.block)
	}
}

// selection builds a switch, or the chain of tests that means the same.
func (f *function) selection() {
	t := draw.Pick(f.Dice, nodes.I32, nodes.I32, draw.Pick(f.Dice, integers...))
	first, stride := t.Signed(f.Value(t))*int64(f.IntN(2)), draw.Pick[int64](f.Dice, 1, 1, 1, 3, 1000)
	value := f.expression(t, 1)
	if !f.OneIn(3) {
		value = f.b.Add(f.b.Mul(f.small(t, 7), f.b.Int(t, stride)), f.b.Int(t, first))
	}
	labels := []nodes.Label{f.b.Label()}
	var cases []nodes.SwitchCase
	for i := range int64(1 + f.IntN(9)) {
		key := t.Signed(uint64(first + (i+int64(f.IntN(2)))*stride))
		if slices.ContainsFunc(cases, func(c nodes.SwitchCase) bool { return c.Value == key }) {
			continue
		}
		if len(labels) < 5 && !f.OneIn(4) {
			labels = append(labels, f.b.Label())
		}
		cases = append(cases, nodes.SwitchCase{Value: key, Label: draw.Pick(f.Dice, labels[len(labels)-1], draw.Pick(f.Dice, labels...))})
	}
	if f.OneIn(3) {
		for _, c := range cases {
			next := f.b.Label()
			f.b.Branch(f.b.Eq(value, f.b.Int(t, c.Value)), nodes.Unknown, c.Label, next)
			f.b.Bind(next)
		}
		f.b.Jump(labels[0])
	} else {
		f.b.Switch(value, cases, labels[0])
	}
	f.arms(labels, func(int) { f.statement() })
}

// guard mostly passes, and may tell what it has shown with a Pi.
func (f *function) guard() {
	if f.OneIn(2) {
		f.check(f.b.Or(f.b.Or(f.condition(), f.condition()), f.condition()), nodes.FirstUserReason, f.leaf(draw.Pick(f.Dice, f.types...)))
		return
	}
	v, limit := f.variable(nodes.I32), f.Value(nodes.I32)|1<<30
	x := f.b.Get(v.Var)
	f.check(f.b.Below(x, f.b.Const(nodes.I32, limit)), nodes.FirstUserReason+1)
	f.b.Set(v.Var, f.b.Pi(x, stamp.Unsigned(32, 0, limit-1)))
}

// check goes on only if a condition holds. It traps, deoptimizes or branches to a trap.
func (f *function) check(condition nodes.ID, reason nodes.Reason, details ...nodes.ID) {
	switch {
	case f.speculates && f.OneIn(2):
		f.withState(func() { f.b.Speculate(condition, reason) })
	case f.OneIn(8):
		previous := f.b.OnFailure(f.fail)
		f.b.Guard(condition, reason, details...)
		f.b.OnFailure(previous)
	default:
		f.b.Guard(condition, reason, details...)
	}
}

func (f *function) fail(b *nodes.Builder, reason nodes.Reason, details []nodes.ID) {
	if f.speculates {
		f.withState(func() { b.Deoptimize(reason) })
		return
	}
	b.Trap(reason, details...)
}

// withState gives what build makes a frame state of the variables, if the function has states.
func (f *function) withState(build func()) {
	if !f.speculates {
		build()
		return
	}
	values := make([]nodes.ID, len(f.variables))
	for i, v := range f.variables {
		if !f.OneIn(4) {
			values[i] = f.b.Get(v.Var)
		}
	}
	outer, place := nodes.None, uint64(f.g.Len())
	if f.OneIn(4) {
		outer, values = f.b.NewState(place+1, nodes.None, values[0]), values[1:]
	}
	f.b.SetState(f.b.NewState(place, outer, values...))
	build()
	f.b.SetState(nodes.None)
}

// leave returns, throws, breaks or continues, if a condition holds.
func (f *function) leave() {
	f.b.If(f.b.And(f.condition(), f.condition()), func() {
		f.scope(func() {
			switch {
			case len(f.loops) > 0 && !f.OneIn(4):
				exits := draw.Pick(f.Dice, f.loops...)
				if f.OneIn(3) {
					exits.again()
				} else {
					f.b.Jump(draw.Pick(f.Dice, exits.next, exits.done))
				}
			case f.hasObjects && f.OneIn(2):
				f.b.Throw(f.object(f.classes[0]))
			case f.OneIn(4):
				f.unreachable()
			default:
				f.returnAll()
			}
		})
	})
}

// unreachable marks a path that no run takes, though no optimizer can tell.
func (f *function) unreachable() {
	f.b.If(f.b.Eq(f.buffer(), f.b.Int(nodes.I64, 0)), func() {
		if f.OneIn(2) {
			f.b.Unreachable()
			return
		}
		f.scope(func() { f.callHost(world.Note, f.b.Pi(f.small(nodes.I64, 7), stamp.Signed(64, 8, 9))) })
	})
}

func (f *function) callHost(host world.Host, args ...nodes.ID) (results []nodes.ID) {
	callee := f.w.Callee(host)
	if host != world.Lookup && f.OneIn(6) {
		callee.Cell, args = 0, append(args, f.callHost(world.Lookup, f.i32(int(host)))[0])
	}
	f.withState(func() { results = f.b.Results(callee, f.b.Call(callee, args...)) })
	return results
}

func (f *function) call() {
	switch {
	case f.hasObjects && f.OneIn(2):
		v := f.variable(nodes.Ref)
		f.b.Set(v.Var, f.callHost(world.Collect, f.reference(v.class))[0])
	case f.hasObjects && f.OneIn(3):
		f.risk()
	case f.OneIn(3):
		var args []nodes.ID
		for _, t := range f.w.Callee(world.Mix).Signature.Params {
			if v := f.variable(t); v.t == t || f.OneIn(4) {
				args = append(args, f.leaf(t))
			} else {
				args = append(args, f.constant(t))
			}
		}
		for _, result := range f.callHost(world.Mix, args...) {
			if f.OneIn(2) {
				f.assign(result)
			}
		}
	default:
		f.callHost(world.Note, f.expression(nodes.I64, 1))
	}
}

func (f *function) risk() {
	f.assign(f.callHost(world.Risky, f.expression(nodes.I32, 1), f.reference(f.classes[0]))[0])
}

// attempt runs statements that may throw, with a handler.
func (f *function) attempt() {
	f.scope(func() {
		handler, done := nodes.Handler{Label: f.b.Label(), Exception: f.b.Var(f.b.Null())}, f.b.Label()
		outer := f.b.OnException(handler)
		f.scope(func() {
			f.statement()
			f.risk()
			f.statement()
		})
		f.b.OnException(outer)
		f.b.Jump(done)
		if f.b.Bind(handler.Label) {
			if v, ok := f.find(func(v variable) bool { return v.class == f.classes[0] }); ok && f.OneIn(2) {
				f.b.Set(v.Var, f.b.Get(handler.Exception))
			}
			f.block()
		}
		f.b.Bind(done)
	})
}
