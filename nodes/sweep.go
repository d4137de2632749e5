package nodes

import (
	"slices"

	"github.com/goblet-jit/goblet/internal/arena"
)

// Sweep removes unreachable blocks, and the nodes that no effect depends on,
// cycles of phis included. It costs nothing if the graph is as the last one left it.
func (g *Graph) Sweep() {
	if !g.known.reachable {
		g.removeUnreachable()
	}
	if g.known.live == len(g.nodes) {
		return
	}
	if g.removeUnused(); g.mayHaveDeadCycle() {
		g.removeUnmarked()
	}
	g.known.live = len(g.nodes)
}

// removable reports whether a node matters only for its value.
func (g *Graph) removable(n ID) bool {
	return !g.Is(n, Fixed) || g.Is(n, Removable) && !(g.Is(n, Accesses) && g.Access(n).Volatile)
}

// removeUnused removes what has no use, and then what only that used. Such a node is new, or was enqueued.
func (g *Graph) removeUnused() {
	for n := ID(len(g.nodes) - 1); n >= g.seen; n-- {
		if g.isUnused(n) {
			g.removeWithInputs(n)
		}
	}
	for i := g.queueHead; i < len(g.queue); i++ {
		if n := g.queue[i]; g.isUnused(n) {
			g.removeWithInputs(n)
		}
	}
}

func (g *Graph) isUnused(n ID) bool { return g.Uses(n) == 0 && g.Op(n) != Invalid && g.removable(n) }

// removeWithInputs removes an unused node, and those that this leaves unused.
func (g *Graph) removeWithInputs(first ID) {
	stack := append(g.work.stack[:0], first)
	for len(stack) > 0 {
		n := stack[len(stack)-1]
		if stack = stack[:len(stack)-1]; g.isUnused(n) {
			stack = append(stack, g.Inputs(n)...)
			g.Remove(n)
		}
	}
	g.work.stack = stack
}

// mayHaveDeadCycle looks at the phis that an edge goes back to, as every cycle has one.
func (g *Graph) mayHaveDeadCycle() bool {
	for b := range g.blocks {
		r := &g.blocks[b]
		if r.firstPhi == None || !slices.ContainsFunc(g.blocksIn(r.preds), func(pred Block) bool { return g.blocks[pred].rank >= r.rank }) {
			continue
		}
		for phi := r.firstPhi; phi != None; phi = g.Next(phi) {
			if g.mayBeDead(phi) {
				return true
			}
		}
	}
	return false
}

// mayBeDead reports whether a short search among a phi's users finds no effect.
func (g *Graph) mayBeDead(phi ID) bool {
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
	live, stack := arena.Zeroed(g.work.marks, len(g.nodes)), g.work.stack[:0]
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
