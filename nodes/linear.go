package nodes

// Linear returns the nodes of the reachable blocks in an order for reading:
// block after block, each starting with its Begin and its phis, and every
// floating node just before the first that needs it. It is not a schedule: a
// floating node may be used where its place does not dominate.
func (g *Graph) Linear(flow *Flow) []ID {
	order, seen := make([]ID, 0, g.Len()), make([]bool, g.Len())
	var stack []ID
	need := func(root ID) {
		for stack = append(stack, root); len(stack) > 0; {
			n := stack[len(stack)-1]
			stack = stack[:len(stack)-1]
			switch {
			case int32(n) < 0: // Its inputs are done.
				order = append(order, ^n)
			case n != None && !seen[n] && g.Floats(n):
				seen[n], stack = true, append(stack, ^n)
				for inputs := g.Inputs(n); len(inputs) > 0; inputs = inputs[:len(inputs)-1] {
					stack = append(stack, inputs[len(inputs)-1])
				}
			}
		}
	}
	for _, b := range flow.Order {
		order = append(order, g.Begin(b))
		for phi := range g.Phis(b) {
			order = append(order, phi)
		}
		for n := range g.from(g.Next(g.Begin(b))) {
			for _, input := range g.Inputs(n) {
				need(input)
			}
			if succs := g.Succs(b); g.Op(n) == Jump && len(succs) == 1 {
				for phi := range g.Phis(succs[0]) {
					if g.PredIndex(b) < g.NumArgs(phi) {
						need(g.Arg(phi, g.PredIndex(b)))
					}
				}
			}
			order = append(order, n)
		}
	}
	return order
}
