package loops

import "github.com/goblet-jit/goblet/nodes"

// maker writes floating nodes briefly.
type maker struct{ *nodes.Graph }

//go:noinline
func (m maker) op(op nodes.Op, args ...nodes.ID) nodes.ID { return m.New(op, m.Type(args[0]), args...) }

func (m maker) test(op nodes.Op, a, b nodes.ID) nodes.ID { return m.New(op, m.Type(a).Mask(), a, b) }

func (m maker) below(a, b nodes.ID) nodes.ID { return m.test(nodes.Below, a, b) }

func (m maker) not(a nodes.ID) nodes.ID { return m.op(nodes.Not, a) }

// is returns the condition that another has a value.
func (m maker) is(condition nodes.ID, value bool) nodes.ID {
	if value {
		return condition
	}
	return m.not(condition)
}

func (m maker) choose(condition, a, b nodes.ID) nodes.ID {
	if want := m.Type(a).Mask(); m.Type(condition) != want {
		condition = m.New(nodes.MaskConvert, want, condition)
	}
	return m.New(nodes.Select, m.Type(a), condition, a, b)
}

func (m maker) i64(value int64) nodes.ID { return m.Const(nodes.I64, uint64(value)) }

// like returns a constant of x's type.
func (m maker) like(x nodes.ID, value int64) nodes.ID { return m.Const(m.Type(x), uint64(value)) }

func (m maker) plus(x nodes.ID, value int64) nodes.ID { return m.op(nodes.Add, x, m.like(x, value)) }

func (m maker) times(x nodes.ID, value int64) nodes.ID { return m.op(nodes.Mul, x, m.like(x, value)) }

func (m maker) widen(x nodes.ID, signed bool) nodes.ID { return m.resize(x, nodes.I64, signed) }

// resize gives x's lanes the width of those of to.
func (m maker) resize(x nodes.ID, to nodes.Type, signed bool) nodes.ID {
	from := m.Type(x)
	switch to = to.Lane().Vector(from.Lanes()); {
	case to == from:
		return x
	case to.Width() < from.Width():
		return m.New(nodes.Narrow, to, x)
	case signed:
		return m.New(nodes.SignExtend, to, x)
	}
	return m.New(nodes.ZeroExtend, to, x)
}

// spread repeats a scalar in every lane.
func (m maker) spread(x nodes.ID, lanes int) nodes.ID {
	t := m.Type(x).Vector(lanes)
	if bits, ok := m.Constant(x); ok {
		return m.Const(t, bits)
	} else if lanes == 1 {
		return x
	}
	return m.New(nodes.Broadcast, t, x)
}

// table returns the vector constant with the given value in each lane.
func (m maker) table(t nodes.Type, value func(lane int) int64) nodes.ID {
	return m.lanesOf(t, func(lane int) nodes.ID { return m.Const(t.Lane(), uint64(value(lane))) })
}

func (m maker) lanesOf(t nodes.Type, value func(lane int) nodes.ID) nodes.ID {
	lanes := make([]nodes.ID, t.Lanes())
	for i := range lanes {
		lanes[i] = value(i)
	}
	return m.New(nodes.Lanes, t, lanes...)
}

func (m maker) shuffle(x nodes.ID, source func(lane int) int) nodes.ID {
	t := m.Type(x)
	return m.New(nodes.Shuffle, t, x, m.table(t.Integers(), func(lane int) int64 { return int64(source(lane)) }))
}

// advanced returns start + step*trips in start's type.
func (m maker) advanced(start, step, trips nodes.ID) nodes.ID {
	return m.op(nodes.Add, start, m.op(nodes.Mul, step, m.resize(trips, m.Type(start), false)))
}

func (m maker) isTrue(condition nodes.ID) bool {
	bits, ok := m.Constant(condition)
	return ok && bits != 0
}
