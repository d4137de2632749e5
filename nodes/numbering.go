package nodes

import "github.com/goblet-jit/goblet/internal/arena"

// The value-numbering table is open-addressed, and nothing is ever deleted from
// it: a lookup compares what a node is now, so stale entries only fail to match.

const (
	minTableSize = 128
	golden       = 0x9E3779B97F4A7C15
)

func (g *Graph) isNumbered(n ID) bool { return g.Op(n) != Invalid && !g.Is(n, Fixed|Unique) }

func (g *Graph) hash(n ID) int { return g.hashOf(g.Op(n), g.Type(n), g.Aux(n), g.Inputs(n)) }

func (g *Graph) hashOf(op Op, t Type, aux uint64, inputs []ID) int {
	h := (uint64(op)<<16 | uint64(t)) * golden
	h = (h ^ aux ^ aux>>32) * golden
	for _, input := range inputs {
		h = (h>>32 ^ h ^ uint64(input)) * golden
	}
	return int(h>>33) & (len(g.table) - 1)
}

func (g *Graph) sameValue(a, b ID) bool {
	x, y := &g.nodes[a], &g.nodes[b]
	if x.op != y.op || x.aux != y.aux || x.typ != y.typ || x.args != y.args {
		return false
	}
	for i := range x.inputs() {
		if g.inputs[x.firstInput+i] != g.inputs[y.firstInput+i] {
			return false
		}
	}
	return true
}

// twin returns another node that computes what n does, or None.
func (g *Graph) twin(n ID) ID {
	if g.Is(n, Fixed|Unique) {
		return None
	}
	for i := g.hash(n); g.table[i] != None; i = (i + 1) & (len(g.table) - 1) {
		if other := g.table[i]; other != n && g.sameValue(other, n) {
			return other
		}
	}
	return None
}

// findConst is twin for a constant that is yet to be made. Most that are asked for exist.
func (g *Graph) findConst(t Type, bits uint64) ID {
	for i := g.hashOf(Const, t, bits, nil); g.table[i] != None; i = (i + 1) & (len(g.table) - 1) {
		if r := &g.nodes[g.table[i]]; r.op == Const && r.aux == bits && r.typ == t {
			return g.table[i]
		}
	}
	return None
}

// number lets later nodes find n as their twin.
func (g *Graph) number(n ID) {
	if !g.isNumbered(n) {
		return
	}
	if 2*g.numbered >= len(g.table) {
		g.table, g.numbered = arena.Zeroed(g.table, 4*len(g.table)), 0
		for other := range g.Nodes() {
			if g.isNumbered(other) {
				g.enter(other)
			}
		}
	}
	g.enter(n)
}

func (g *Graph) enter(n ID) {
	i := g.hash(n)
	for ; g.table[i] != None; i = (i + 1) & (len(g.table) - 1) {
		if g.table[i] == n {
			return
		}
	}
	g.table[i] = n
	g.numbered++
}
