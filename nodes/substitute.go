package nodes

import "github.com/goblet-jit/goblet/internal/arena"

// Substitution rebuilds floating nodes over other leaves, and leaves the
// originals as they are. The zero Substitution is ready for Reset.
type Substitution struct {
	g      *Graph
	within func(ID) bool
	table  []definition // open-addressed, so that its size is not the graph's
	count  int
	stack  []ID
	args   []ID
}

type definition struct{ node, value ID }

// Reset forgets every definition. within, if not nil, tells which nodes may
// depend on a leaf, so that Apply need not look below the others.
func (s *Substitution) Reset(g *Graph, within func(ID) bool) {
	s.g, s.within, s.count = g, within, 0
	s.table = arena.Zeroed(s.table, min(len(s.table), minTableSize))
}

// Define makes value stand for n, which is usually a phi or a fixed node.
//
//go:noinline
func (s *Substitution) Define(n, value ID) {
	if n == None {
		return
	}
	if 2*s.count >= len(s.table) {
		old := s.table
		s.table = make([]definition, max(4*len(old), minTableSize))
		for _, d := range old {
			if d.node != None {
				*s.slot(d.node) = d
			}
		}
	}
	slot := s.slot(n)
	if slot.node == None {
		s.count++
	}
	*slot = definition{n, value}
}

// slot returns the place that n has in the table, or else would get.
func (s *Substitution) slot(n ID) *definition {
	for i := int(uint64(n) * golden >> 33); ; i++ {
		if d := &s.table[i&(len(s.table)-1)]; d.node == n || d.node == None {
			return d
		}
	}
}

// Lookup returns what was defined or rebuilt for n, or None.
func (s *Substitution) Lookup(n ID) ID {
	if s.count == 0 {
		return None
	}
	return s.slot(n).value
}

func (s *Substitution) settled(n ID) (ID, bool) {
	if value := s.Lookup(n); value != None {
		return value, true
	}
	return n, n == None || !s.g.Floats(n) || s.within != nil && !s.within(n)
}

// Apply returns n computed from the defined values. Define all the leaves below n first.
func (s *Substitution) Apply(root ID) ID {
	for s.stack = append(s.stack[:0], root); len(s.stack) > 0; {
		top := len(s.stack) - 1
		n := s.stack[top]
		if _, done := s.settled(n); done {
			s.stack = s.stack[:top]
			continue
		}
		changed := false
		s.args = s.args[:0]
		for _, input := range s.g.Inputs(n) {
			value, done := s.settled(input)
			if !done {
				s.stack = append(s.stack, input)
			}
			s.args, changed = append(s.args, value), changed || value != input
		}
		switch {
		case len(s.stack) > top+1:
		case changed:
			spec := s.g.Spec(n)
			spec.Anchor, _ = s.settled(spec.Anchor)
			spec.State, _ = s.settled(spec.State)
			s.Define(n, s.g.Make(spec, s.args[:s.g.NumArgs(n)]...))
		default:
			s.Define(n, n)
		}
	}
	value, _ := s.settled(root)
	return value
}

// Copy returns the description and arguments of a fixed node like n over the
// defined values. It appends the arguments to buffer.
func (s *Substitution) Copy(n ID, buffer []ID) (Spec, []ID) {
	for i := range s.g.NumArgs(n) {
		buffer = append(buffer, s.Apply(s.g.Arg(n, i)))
	}
	spec := s.g.Spec(n)
	spec.Anchor, spec.State = s.Apply(spec.Anchor), s.Apply(spec.State)
	return spec, buffer
}
