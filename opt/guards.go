package opt

import (
	"slices"

	"github.com/goblet-jit/goblet/nodes"
	"github.com/goblet-jit/goblet/opt/internal/linear"
)

// MergeGuards checks the bounds of neighboring accesses, such as a[i] to a[i+3],
// at the two ends only. If either fails, a copy of the accesses runs, so the same
// guard traps after the same stores.
func MergeGuards(g *nodes.Graph) bool { return mergeGuards(g, false) }

// JoinByteStores is MergeGuards and WidenStores for bytes that are stored in a row.
// It comes before the loop phases, which then see one store.
func JoinByteStores(g *nodes.Graph) bool {
	merged := mergeGuards(g, true)
	if merged {
		WidenStores(g)
	}
	return merged
}

func mergeGuards(g *nodes.Graph, onlyByteStores bool) bool {
	var runs []guardRun
	for b := range g.Blocks() {
		if g.Op(g.Last(b)) == nodes.Unreachable { // It may be such a copy.
			continue
		}
		for n := g.Begin(b); n != nodes.None; n = g.Next(n) {
			if run, ok := guardRunFrom(g, n); ok && (!onlyByteStores || storesBytes(g, n)) {
				runs, n = append(runs, run), run.last
			}
		}
	}
	var copies nodes.Substitution
	for _, run := range slices.Backward(runs) {
		run.merge(g, &copies)
	}
	return len(runs) > 0
}

// guardRun is a stretch of a block that holds only accesses, and guards of one
// length whose indices lie a constant apart.
type guardRun struct {
	first, last nodes.ID
	low, high   int64 // the extreme indices, less the first guard's
}

func boundsCheck(g *nodes.Graph, n nodes.ID) (index linear.Offset, length nodes.ID) {
	if g.Op(n) != nodes.Guard || g.Op(g.Arg(n, 0)) != nodes.Below {
		return index, nodes.None
	}
	condition := g.Arg(n, 0)
	if length = g.Arg(condition, 1); g.Stamp(length).Min() < 0 || g.Type(length).Width() < 32 {
		return index, nodes.None
	}
	return linear.Split(g.View, g.Arg(condition, 0)), g.WithoutPi(length)
}

func guardRunFrom(g *nodes.Graph, first nodes.ID) (guardRun, bool) {
	const longest, farthest = 64, 1 << 16
	start, length := boundsCheck(g, first)
	run, guards, stores, storesBetween := guardRun{first: first}, 1, 0, 0
	for n, steps := g.Next(first), 0; length != nodes.None && steps < longest; n, steps = g.Next(n), steps+1 {
		if g.Op(n) == nodes.Store {
			stores++
		} else if g.Op(n) != nodes.Load {
			index, limit := boundsCheck(g, n)
			distance := index.Const - start.Const
			if limit != length || index.Base != start.Base || distance < -farthest || distance > farthest {
				break
			}
			run.last, run.low, run.high = n, min(run.low, distance), max(run.high, distance)
			guards, storesBetween = guards+1, stores
		}
	}
	// Two guards stay two, but without one between them two stores can join.
	return run, guards > 2 || guards == 2 && storesBetween == 1 && run.high-run.low == 1 && storesBytes(g, first)
}

func storesBytes(g *nodes.Graph, guard nodes.ID) bool {
	next := g.Next(guard)
	return g.Op(next) == nodes.Store && g.AccessType(next) == nodes.I8
}

func (run guardRun) merge(g *nodes.Graph, copies *nodes.Substitution) {
	index, length := g.Arg(g.Arg(run.first, 0), 0), g.Arg(g.Arg(run.first, 0), 1)
	t := g.Type(index)
	within := func(distance int64) nodes.ID {
		return g.New(nodes.Below, nodes.Bool, g.New(nodes.Add, t, index, g.Const(t, uint64(distance))), length)
	}
	head, pos := g.BlockOf(run.first), g.Pos(run.first)
	rest, slow := g.SplitBefore(run.first), g.NewBlock()
	for _, distance := range []int64{run.low, run.high} {
		pass, fail := g.Branch(head, within(distance), nodes.Always, pos)
		g.Jump(fail, slow)
		head = pass
	}
	g.Jump(head, rest)

	var guards []nodes.ID
	copies.Reset(g, nil)
	for n, end := run.first, g.Next(run.last); n != end; n = g.Next(n) {
		spec, args := copies.Copy(n, nil)
		if copies.Define(n, g.Append(slow, spec, args...)); g.Op(n) == nodes.Guard {
			guards = append(guards, n)
		}
	}
	g.Append(slow, nodes.Spec{Op: nodes.Unreachable})
	for _, guard := range guards {
		g.Remove(guard)
	}
}
