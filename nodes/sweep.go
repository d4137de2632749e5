package nodes

import "slices"

// Sweep removes unreachable blocks, and the nodes that no effect depends on,
// cycles of phis included. It costs nothing if the graph is as the last one left it.
func (g *Graph) Sweep() {
	if !g.known.reachable {
		g.removeUnreachable()
	}
	if g.known.live == len(g.nodes) {
		return
	}
	// Every cycle has a phi. So if no node is unused and no phi is dead, nothing is.
	if phis := g.removeUnused(); slices.ContainsFunc(phis, g.mayBeDead) {
		g.removeUnmarked()
	}
	g.known.live = len(g.nodes)
}

// removable reports whether a node matters only for its value.
func (g *Graph) removable(n ID) bool {
	return !g.Is(n, Fixed) || g.Is(n, Removable) && !(g.Is(n, Accesses) && g.Access(n).Volatile)
}

// removeUnused removes what has no use, and then what only that used. It returns the phis that it passed over.
func (g *Graph) removeUnused() (phis []ID) {
	phis = g.work.phis[:0]
	for n := ID(len(g.nodes) - 1); n > None; n-- {
		switch r := &g.nodes[n]; {
		case r.op == Invalid:
		case r.uses == 0 && g.removable(n):
			g.removeWithInputs(n)
		case r.op == Phi:
			phis = append(phis, n)
		}
	}
	g.work.phis = phis
	return phis
}

// removeWithInputs removes an unused node, and the later ones that this leaves unused.
func (g *Graph) removeWithInputs(first ID) {
	stack := append(g.work.stack[:0], first)
	for len(stack) > 0 {
		n := stack[len(stack)-1]
		stack = stack[:len(stack)-1]
		if n >= first && g.Op(n) != Invalid && g.Uses(n) == 0 && g.removable(n) {
			stack = append(stack, g.Inputs(n)...)
			g.Remove(n)
		}
	}
	g.work.stack = stack
}

// mayBeDead reports whether a short search among a phi's users finds no effect.
func (g *Graph) mayBeDead(phi ID) bool {
	if g.Op(phi) == Invalid {
		return false
	}
	const reach = 32
	found := append(make([]ID, 0, reach), phi)
	for i := 0; i < len(found); i++ {
		for user := range g.Users(found[i]) {
			switch {
			case !g.removable(user):
				return false
			case len(found) < reach && !slices.Contains(found, user):
				found = append(found, user)
			case len(found) == reach && g.Uses(found[i]) > reach:
				return true
			}
		}
	}
	return true
}

// removeUnmarked marks all that effects depend on, and removes the rest.
func (g *Graph) removeUnmarked() {
	live, stack := zeroed(g.work.marks, len(g.nodes)), g.work.stack[:0]
	live[None] = true
	for root := range g.nodes {
		if live[root] || !g.Is(ID(root), Fixed) || g.removable(ID(root)) {
			continue
		}
		live[root] = true
		for stack = append(stack, ID(root)); len(stack) > 0; {
			n := stack[len(stack)-1]
			stack = stack[:len(stack)-1]
			for _, input := range g.Inputs(n) {
				if !live[input] {
					live[input] = true
					stack = append(stack, input)
				}
			}
		}
	}
	for n := ID(len(g.nodes) - 1); n > None; n-- {
		if !live[n] && g.Op(n) != Invalid {
			g.Remove(n)
		}
	}
	g.work.marks, g.work.stack = live, stack
}
