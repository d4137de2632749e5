package escape

import (
	"slices"

	"github.com/goblet-jit/goblet/nodes"
)

// enter sets the state at the start of the current block.
func (a *analysis) enter(s *state) {
	g := a.g
	*s = (*s)[:0]
	preds := g.Preds(a.block)
	if len(preds) == 0 {
		return
	}
	if len(preds) == 1 && g.FirstPhi(a.block) == nodes.None {
		*s = append(*s, a.blocks[preds[0]].exit...)
		a.steps -= len(*s)
		return
	}
	m := merge{analysis: a}
	for _, pred := range preds {
		if a.flow.IsBackEdge(pred, a.block) {
			m.isLoop = true
		} else {
			m.preds = append(m.preds, pred)
		}
	}
	for phi := range g.Phis(a.block) {
		if int(phi) < len(a.facts) && a.facts[phi].candidate {
			m.phis = append(m.phis, phi)
		}
	}
	for m.unsettled = true; m.unsettled; {
		m.settle()
	}
	m.join(s)
	if m.isLoop {
		a.blocks[a.block].entry = append(a.blocks[a.block].entry[:0], *s...)
		for i := range *s {
			(*s)[i].owner = nodes.NoBlock // The entry's values must stay as they are.
		}
	}
}

// merge joins the states of the ways into a block, other than those round a loop.
type merge struct {
	*analysis
	preds     []nodes.Block
	phis      []nodes.ID
	isLoop    bool
	live      []object // the objects that are needed under their own names
	unsettled bool     // something was materialized, so what was decided before may not hold
}

func (a *analysis) exit(pred nodes.Block) state { return a.blocks[pred].exit }

// passed returns the object that a predecessor gives a phi, or 0.
func (a *analysis) passed(phi nodes.ID, pred nodes.Block) object {
	return a.objectOf(a.g.Arg(phi, a.g.PredIndex(pred)))
}

func (m *merge) makeReal(pred nodes.Block, o object) {
	if m.exit(pred).isVirtual(o) {
		m.materialize(m.exit(pred), o, m.g.Last(pred))
		m.unsettled = true
	}
}

// settle materializes, at the ends of the predecessors, what cannot stay virtual.
func (m *merge) settle() {
	m.unsettled, m.live = false, m.live[:0]
	for _, n := range m.blocks[m.block].live {
		m.need(m.objectOf(n))
	}
	for _, phi := range m.phis {
		if m.joinsObjects(phi) {
			m.settleFields(func(pred nodes.Block) object { return m.passed(phi, pred) })
		}
	}
	for i := 0; i < len(m.live); i++ {
		o := m.live[i]
		if m.staysVirtual(o) {
			m.settleFields(func(nodes.Block) object { return o })
			continue
		}
		for _, pred := range m.preds {
			m.makeReal(pred, o)
		}
	}
	for _, phi := range m.phis {
		if !m.joinsObjects(phi) || slices.ContainsFunc(m.preds, func(pred nodes.Block) bool { return m.isShared(phi, pred) }) {
			for _, pred := range m.preds {
				m.makeReal(pred, m.passed(phi, pred))
			}
		}
	}
}

func (m *merge) need(o object) {
	if m.steps -= 1 + len(m.live)/16; o != 0 && !slices.Contains(m.live, o) {
		m.live = append(m.live, o)
	}
}

func (m *merge) staysVirtual(o object) bool {
	return !slices.Contains(m.blocks[m.block].realInLoop, o) &&
		!slices.ContainsFunc(m.preds, func(pred nodes.Block) bool { return !m.exit(pred).isVirtual(o) })
}

// joinsObjects reports whether a phi gets a virtual object of one shape from every side.
func (m *merge) joinsObjects(phi nodes.ID) bool {
	first := &m.shapes[m.passed(phi, m.preds[0])]
	if f := m.facts[phi]; f.pinned || f.compared && first.Boxed {
		return false
	}
	return !slices.ContainsFunc(m.preds, func(pred nodes.Block) bool {
		o := m.passed(phi, pred)
		return !m.exit(pred).isVirtual(o) || !m.shapes[o].like(first)
	})
}

// isShared reports whether the object that a phi gets has another name too, so that it cannot take the phi's.
func (m *merge) isShared(phi nodes.ID, pred nodes.Block) bool {
	return !m.mayCopy(phi, pred) && (slices.Contains(m.live, m.passed(phi, pred)) || m.passedTwice(phi, pred))
}

func (a *analysis) mayCopy(phi nodes.ID, pred nodes.Block) bool {
	return a.shapes[a.passed(phi, pred)].Copyable && !a.facts[phi].compared
}

func (a *analysis) passedTwice(phi nodes.ID, pred nodes.Block) bool {
	for other := range a.g.Phis(a.g.BlockOf(phi)) {
		if a.steps--; other != phi && int(other) < len(a.facts) && a.passed(other, pred) == a.passed(phi, pred) {
			return true
		}
	}
	return false
}

func (a *analysis) fieldAt(pred nodes.Block, o object, field int) value {
	return a.fieldsOf(a.exit(pred).find(o))[field]
}

// commonValue returns what a field holds on every side, if that is one thing and not an object that is real.
func (m *merge) commonValue(source func(nodes.Block) object, field int) (value, bool) {
	first := m.fieldAt(m.preds[0], source(m.preds[0]), field)
	for _, pred := range m.preds[1:] {
		if m.fieldAt(pred, source(pred), field) != first {
			return first, false
		}
	}
	return first, first.object == 0 || m.staysVirtual(first.object)
}

// settleFields keeps the objects that a field holds on every side, and materializes the others.
func (m *merge) settleFields(source func(nodes.Block) object) {
	for field := range m.shapes[source(m.preds[0])].Fields {
		if v, common := m.commonValue(source, field); common {
			m.need(v.object)
			continue
		}
		for _, pred := range m.preds {
			m.makeReal(pred, m.fieldAt(pred, source(pred), field).object)
		}
	}
}

// join makes the block's state, with phis for what differs.
func (m *merge) join(s *state) {
	for _, o := range m.live {
		if m.staysVirtual(o) {
			s.add(m.joinFields(o, func(nodes.Block) object { return o }))
			continue
		}
		real := m.exit(m.preds[0]).find(o).real
		if slices.ContainsFunc(m.preds, func(pred nodes.Block) bool { return m.exit(pred).find(o).real != real }) {
			real = m.newPhi(nodes.Ref, func(pred nodes.Block) nodes.ID { return m.exit(pred).find(o).real })
		}
		s.add(status{object: o, real: real})
	}
	for _, phi := range m.phis {
		if !m.joinsObjects(phi) {
			for _, pred := range m.preds {
				m.passReal(phi, pred)
			}
			continue
		}
		if m.facts[phi].shape == 0 {
			m.facts[phi].shape = int32(len(m.shapes))
			m.shapes = append(m.shapes, shape{})
		}
		o := object(m.facts[phi].shape)
		m.shapes[o] = m.shapes[m.passed(phi, m.preds[0])]
		m.shapes[o].virtual, m.shapes[o].block = nodes.None, nodes.NoBlock
		s.add(m.joinFields(o, func(pred nodes.Block) object { return m.passed(phi, pred) }))
		m.facts[phi].object = o
	}
}

// passReal gives a phi the real object from one predecessor.
func (a *analysis) passReal(phi nodes.ID, pred nodes.Block) {
	if o := a.passed(phi, pred); o != 0 {
		if real := a.materialize(a.exit(pred), o, a.g.Last(pred)); a.editing {
			a.g.SetArg(phi, a.g.PredIndex(pred), real)
		}
	}
}

func (m *merge) joinFields(o object, source func(nodes.Block) object) status {
	st := m.newStatus(o)
	for i := range m.shapes[o].Fields {
		field := &m.shapes[o].Fields[i]
		v, common := m.commonValue(source, i)
		if !common || m.isLoop && v.object == 0 && !field.Preset {
			v = value{node: m.newPhi(field.Type, func(pred nodes.Block) nodes.ID {
				return m.realValue(m.exit(pred), m.fieldAt(pred, source(pred), i), field, m.g.Last(pred))
			})}
		}
		m.fieldsOf(&st)[i] = v
	}
	return st
}

// newPhi makes a phi that keeps its value round a loop, until closeLoop says otherwise.
func (m *merge) newPhi(t nodes.Type, from func(nodes.Block) nodes.ID) nodes.ID {
	if !m.editing {
		return unknown
	}
	phi := m.g.NewPhi(m.block, t)
	for _, pred := range m.g.Preds(m.block) {
		if m.flow.IsBackEdge(pred, m.block) {
			m.g.AppendPhiArg(phi, phi)
		} else {
			m.g.AppendPhiArg(phi, from(pred))
		}
	}
	return phi
}

// closeLoop carries the state at the end of a loop's body to its header, and checks what was assumed there.
func (a *analysis) closeLoop(latch, header nodes.Block) {
	g, entry, end := a.g, a.blocks[header].entry, a.exit(latch)
	// sources has, for each object of the entry, the one that takes its place.
	sources := make([]object, len(entry))
	for i, st := range entry {
		sources[i] = st.object
	}
	var joined []nodes.ID
	for phi := range g.Phis(header) {
		if int(phi) >= len(a.facts) {
			break
		}
		if o := a.facts[phi].object; o == 0 {
			a.passReal(phi, latch)
		} else {
			i, _ := entry.search(o)
			sources[i], joined = a.passed(phi, latch), append(joined, phi)
		}
	}
	for i := range entry {
		if st := &entry[i]; st.real == nodes.None && end.isVirtual(sources[i]) && a.shapes[sources[i]].like(&a.shapes[st.object]) {
			a.carryFields(st, sources[i], latch, header)
		}
	}
	isJoined := func(o object) bool {
		return slices.ContainsFunc(joined, func(phi nodes.ID) bool { return a.facts[phi].object == o })
	}
	for _, phi := range joined {
		o := a.passed(phi, latch)
		if !end.isVirtual(o) || !a.shapes[o].like(&a.shapes[a.facts[phi].object]) ||
			!a.mayCopy(phi, latch) && (entry.find(o) != nil && !isJoined(o) || a.passedTwice(phi, latch)) {
			a.facts[phi].pinned, a.revised = true, true
		}
	}
	for _, st := range entry {
		if st.real == nodes.None && !isJoined(st.object) && !end.isVirtual(st.object) {
			a.keepOutOfLoop(st.object, header)
		}
	}
}

func (a *analysis) carryFields(st *status, source object, latch, header nodes.Block) {
	for i, assumed := range a.fieldsOf(st) {
		field, v := &a.shapes[st.object].Fields[i], a.fieldAt(latch, source, i)
		switch {
		case assumed.object != 0 && assumed != v:
			a.keepOutOfLoop(assumed.object, header)
		case assumed.node != nodes.None:
			if real := a.realValue(a.exit(latch), v, field, a.g.Last(latch)); a.editing {
				a.g.SetArg(assumed.node, a.g.PredIndex(latch), real)
			}
		}
	}
}

func (a *analysis) keepOutOfLoop(o object, header nodes.Block) {
	a.blocks[header].realInLoop = append(a.blocks[header].realInLoop, o)
	a.revised = true
}
