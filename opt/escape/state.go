package escape

import (
	"cmp"
	"slices"

	"github.com/goblet-jit/goblet/nodes"
)

// object numbers what one Allocate makes, or what one phi joins, from 1.
type object int32

// shape is what never changes about an object.
type shape struct {
	Layout
	class      uint64
	length     int64
	lengthType nodes.Type // of the Allocate's argument, Void if it has none
	allocation nodes.Spec
	block      nodes.Block // of the Allocate; none for a phi
	virtual    nodes.ID    // its identity in frame states, once one needs it
}

func (s *shape) like(other *shape) bool {
	return s.class == other.class && s.length == other.length && s.lengthType == other.lengthType
}

// value is what a field holds: an object, a node, or else what it held when it was allocated.
type value struct {
	object object
	node   nodes.ID
}

// unknown stands, while the graph is not being edited, for a node that would be made.
const unknown = nodes.Delete

// status is how an object is at some place.
type status struct {
	object object
	real   nodes.ID    // None while it is virtual
	fields int32       // where its values start
	owner  nodes.Block // the block that may change those in place
}

// state holds the objects that may be needed at some place, in order.
type state []status

func (s state) search(o object) (int, bool) {
	return slices.BinarySearchFunc(s, o, func(st status, o object) int { return cmp.Compare(st.object, o) })
}

// find returns nil for an object that nothing needs any more.
func (s state) find(o object) *status {
	if i, found := s.search(o); found {
		return &s[i]
	}
	return nil
}

func (s state) isVirtual(o object) bool {
	st := s.find(o)
	return st != nil && st.real == nodes.None
}

func (s *state) add(st status) {
	i, _ := s.search(st.object)
	*s = slices.Insert(*s, i, st)
}

// fieldsOf returns a virtual object's values. The slice is good until the next object is made or changed.
func (a *analysis) fieldsOf(st *status) []value {
	return a.values[st.fields:][:len(a.shapes[st.object].Fields)]
}

// newStatus returns a virtual object as it is when it has just been allocated.
func (a *analysis) newStatus(o object) status {
	st, count := status{object: o, fields: int32(len(a.values)), owner: a.block}, len(a.shapes[o].Fields)
	a.values = append(a.values, make([]value, count)...)
	a.steps -= count
	return st
}

func (a *analysis) setField(st *status, field int, v value) {
	if st.owner != a.block {
		shared := *st
		*st = a.newStatus(st.object)
		copy(a.fieldsOf(st), a.fieldsOf(&shared))
	}
	a.fieldsOf(st)[field] = v
}

// realValue returns a node for a value, materializing it before a fixed node if need be.
func (a *analysis) realValue(s state, v value, field *Field, before nodes.ID) nodes.ID {
	switch {
	case v.object != 0:
		return a.materialize(s, v.object, before)
	case v.node != nodes.None:
		return v.node
	case a.editing:
		return a.g.Const(field.Type, field.Value)
	}
	return unknown
}

// materialize allocates an object before a fixed node, with all that it refers to, unless it is real already.
func (a *analysis) materialize(s state, o object, before nodes.ID) nodes.ID {
	g, st, shape := a.g, s.find(o), &a.shapes[o]
	if st.real != nodes.None {
		return st.real
	}
	if shape.block == g.BlockOf(before) {
		a.virtual--
	}
	values := a.fieldsOf(st)
	switch last := len(values) - 1; {
	case !a.editing:
		st.real = unknown
	case shape.Boxed:
		st.real = g.InsertBefore(before, shape.allocation, a.realValue(s, values[last], &shape.Fields[last], before))
	case shape.lengthType != nodes.Void:
		st.real = g.InsertBefore(before, shape.allocation, g.Const(shape.lengthType, uint64(shape.length)))
	default:
		st.real = g.InsertBefore(before, shape.allocation)
	}
	for i, v := range values {
		if v == (value{}) || shape.Boxed && i == len(values)-1 {
			continue
		}
		field := &shape.Fields[i]
		stored := a.realValue(s, v, field, before)
		if !a.editing {
			continue
		}
		if bits, isConstant := g.Constant(stored); !isConstant || bits != 0 {
			access := nodes.Access{Offset: field.Offset, Location: field.Location}
			g.InsertBefore(before, nodes.Spec{Op: nodes.Store, Aux: access.Aux(), Pos: shape.allocation.Pos}, st.real, nodes.None, stored)
		}
	}
	return st.real
}
