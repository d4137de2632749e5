package escape

import (
	"slices"

	"github.com/goblet-jit/goblet/nodes"
)

// visit applies a fixed node to the state.
func (a *analysis) visit(s *state, n nodes.ID) {
	g := a.g
	switch op := g.Op(n); {
	case op == nodes.Allocate && a.facts[n].candidate && !a.facts[n].pinned:
		a.allocate(s, n)
		return
	case (op == nodes.Load || op == nodes.Store) && a.access(*s, n):
		return
	}
	for i := range g.NumArgs(n) {
		if o := a.objectOf(g.Arg(n, i)); o != 0 {
			if real := a.materialize(*s, o, n); a.editing {
				g.SetArg(n, i, real)
			}
		}
	}
	if a.editing && g.State(n) != nodes.None {
		g.SetState(n, a.describeState(*s, g.State(n)))
	}
}

func (a *analysis) allocate(s *state, n nodes.ID) {
	o := object(a.facts[n].shape)
	a.facts[n].object = o
	st := a.newStatus(o)
	if fields := a.fieldsOf(&st); a.shapes[o].Boxed {
		fields[len(fields)-1].node = a.g.Arg(n, 0)
	}
	s.add(st)
	a.virtual++
	a.identify(*s, n, a.g.Next(n))
}

// identify makes an object real at once, if a node that refers to it needs its true identity.
func (a *analysis) identify(s state, n, before nodes.ID) {
	if f := a.facts[n]; f.pinned || f.compared && a.shapes[f.object].Boxed {
		a.replace(n, a.materialize(s, f.object, before))
	}
}

// access performs a load or store on a virtual object, if it is to exactly one field.
func (a *analysis) access(s state, n nodes.ID) bool {
	g := a.g
	o := a.objectOf(g.Arg(n, 0))
	if o == 0 || !s.isVirtual(o) {
		return false
	}
	shape, offset := &a.shapes[o], int64(g.Access(n).Offset)
	if index := g.Arg(n, 1); index != nodes.None {
		bits, isConstant := g.Constant(index)
		if !isConstant || bits > 1<<16 {
			return false
		}
		offset += int64(bits) << g.Access(n).Shift
	}
	i := slices.IndexFunc(shape.Fields, func(f Field) bool { return int64(f.Offset) == offset && f.Type == g.AccessType(n) })
	switch {
	case i < 0:
		return false
	case g.Op(n) == nodes.Load:
		a.load(s, n, a.fieldsOf(s.find(o))[i], &shape.Fields[i])
	case shape.Fields[i].Preset || shape.Boxed && i == len(shape.Fields)-1:
		return false
	default:
		if a.setField(s.find(o), i, a.valueOf(g.Arg(n, 2))); a.editing {
			g.Remove(n)
		}
	}
	return true
}

func (a *analysis) load(s state, n nodes.ID, v value, field *Field) {
	g := a.g
	if a.gains = true; v.object != 0 {
		a.facts[n].object = v.object
		if a.identify(s, n, n); a.editing {
			g.SetAux(n, nodes.Access{}.Aux()) // A volatile load would outlive its users.
		}
		return
	}
	if a.editing {
		loaded := a.realValue(s, v, field, n)
		if declared := g.Stamp(n); !declared.Covers(g.Stamp(loaded)) {
			loaded = g.Pi(loaded, g.AnchorBefore(n), declared)
		}
		a.replace(n, loaded)
	}
}

// compare decides an Eq. A virtual object is the same as nothing but itself.
func (a *analysis) compare(s *state, n nodes.ID) {
	g := a.g
	x, y := a.valueOf(g.Arg(n, 0)), a.valueOf(g.Arg(n, 1))
	a.gains = a.gains || s.isVirtual(x.object) || s.isVirtual(y.object)
	switch {
	case !a.editing || x.object == 0 && y.object == 0:
	case x == y:
		a.replace(n, g.Const(nodes.Bool, 1))
	case s.isVirtual(x.object) || s.isVirtual(y.object):
		a.replace(n, g.Const(nodes.Bool, 0))
	default:
		a.replace(n, g.New(nodes.Eq, nodes.Bool, a.realValue(*s, x, nil, nodes.None), a.realValue(*s, y, nil, nodes.None)))
	}
}

// description rebuilds a frame state over the objects as they are at one place.
type description struct {
	*analysis
	state   state
	virtual []object // those that it has met
}

func (a *analysis) describeState(s state, frame nodes.ID) nodes.ID {
	g, d := a.g, description{analysis: a, state: s}
	if frame = d.rebuild(frame); len(d.virtual) == 0 {
		return frame
	}
	args := slices.Clone(g.Args(frame))
	for i := 0; i < len(d.virtual); i++ {
		shape := &a.shapes[d.virtual[i]]
		fields := []nodes.ID{shape.virtual}
		for j, v := range a.fieldsOf(s.find(d.virtual[i])) {
			fields = append(fields, d.nodeFor(v, &shape.Fields[j]))
		}
		args = append(args, g.Make(nodes.Spec{Op: nodes.Fields, Type: nodes.Ref, Aux: uint64(shape.length)}, fields...))
	}
	return g.Make(g.Spec(frame), args...)
}

// rebuild returns a State or Fields node that refers to no object by its old node.
func (d *description) rebuild(n nodes.ID) nodes.ID {
	g := d.g
	spec, args, changed := g.Spec(n), g.Args(n), false
	for i, arg := range args {
		now := arg
		if o := d.objectOf(arg); o != 0 {
			now = d.nodeFor(value{object: o}, nil)
		} else if g.Op(arg) == nodes.Fields {
			now = d.rebuild(arg)
		}
		if now != arg {
			if !changed {
				args, changed = slices.Clone(args), true
			}
			args[i] = now
		}
	}
	if spec.State != nodes.None {
		spec.State = d.rebuild(spec.State)
	}
	if !changed && spec.State == g.State(n) {
		return n
	}
	return g.Make(spec, args...)
}

func (d *description) nodeFor(v value, field *Field) nodes.ID {
	if !d.state.isVirtual(v.object) {
		return d.realValue(d.state, v, field, nodes.None)
	}
	shape := &d.shapes[v.object]
	if shape.virtual == nodes.None {
		shape.virtual = d.g.Make(nodes.Spec{Op: nodes.Virtual, Type: nodes.Ref, Aux: shape.class})
	}
	if !slices.Contains(d.virtual, v.object) {
		d.virtual = append(d.virtual, v.object)
	}
	return shape.virtual
}
