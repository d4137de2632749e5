package flow

import "slices"

// eachLoop visits the natural loops, outer ones first; a body starts with its header.
// It reports false, and stops, on meeting a loop with a second entry.
func (g *Graph) eachLoop(visit func(body []int32)) (reducible bool) {
	// The predecessors of block i are sources[starts[i]:starts[i+1]].
	starts := make([]int32, len(g.Blocks)+2)
	for i := range g.Blocks {
		starts[i+2] = starts[i+1] + g.Blocks[i].Entries
	}
	sources := make([]int32, starts[len(g.Blocks)+1])
	for i := range g.Blocks {
		g.Blocks[i].eachSuccessor(func(s int32) {
			sources[starts[s+1]] = int32(i)
			starts[s+1]++
		})
	}
	seenFor := make([]int32, len(g.Blocks))
	var body []int32
	for header := range int32(len(g.Blocks)) {
		body, seenFor[header] = append(body[:0], header), header+1
		isLoop := false
		for i := 0; i < len(body); i++ {
			for _, source := range sources[starts[body[i]]:starts[body[i]+1]] {
				if source < header {
					if i > 0 {
						return false
					}
					continue
				}
				isLoop = true
				if seenFor[source] != header+1 {
					body, seenFor[source] = append(body, source), header+1
				}
			}
		}
		if isLoop {
			visit(body)
		}
	}
	return true
}

func (g *Graph) findLoops(words int, written func(block int32) Set) {
	g.Irreducible = !g.eachLoop(func(body []int32) {
		changed := make(Set, words)
		for _, member := range body {
			changed.include(written(member), nil)
			g.Blocks[member].LoopDepth++
		}
		g.Blocks[body[0]].Changed = changed
	})
	if !g.Irreducible {
		return
	}
	// Once a constant condition removes an edge, any merge may be reached first from behind.
	everything := slices.Repeat(Set{^uint64(0)}, words)
	for i := range g.Blocks {
		if block := &g.Blocks[i]; block.Entries > 1 || i == 0 && block.Entries > 0 {
			block.Changed = everything
		}
	}
}

// A nest describes the loops around an entry point; the outermost is at level 1.
// A copy of a span is at level n if the outermost header that control passed is that of loop n.
// A nil nest has no loops.
type nest struct {
	depth   int32
	highest []int32 // by span: the highest level that needs a copy of its own
}

func (b *Body) nestAround(header int32) *nest {
	g := b.Graph
	n := &nest{highest: slices.Repeat([]int32{1}, b.SpanCount())}
	isEntry := func(i int32) bool { return g.Blocks[i].First == header && !g.Blocks[i].IsDispatch() }
	reducible := g.eachLoop(func(body []int32) {
		if !slices.ContainsFunc(body, isEntry) {
			return
		}
		n.depth++
		for _, member := range body[1:] {
			n.highest[b.Instructions[g.Blocks[member].First].Span] = n.depth + 1
		}
	})
	const mostCopies = 6
	if !reducible || n.depth > mostCopies {
		return nil
	}
	return n
}

func (n *nest) innermost() int32 {
	if n == nil {
		return 0
	}
	return n.depth
}

func (n *nest) levelAt(span int, from int32) int32 {
	if n == nil {
		return 0
	}
	return min(from, n.highest[span])
}
