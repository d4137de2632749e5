package loops

import "github.com/goblet-jit/goblet/nodes"

// Unswitch replaces small innermost loops that branch on an invariant with one
// loop for each outcome. It also prepares searches for the place of a best element.
func Unswitch(g *nodes.Graph) bool {
	return eachLoop(g, func(l *loop) bool { return rememberChosen(l) || unswitch(l) })
}

func unswitch(l *loop) bool {
	const mostNodes = 64
	if l.size > mostNodes || l.writesAnything || l.flow.Frequency(l.Header) < 1 {
		return false
	}
	for _, b := range l.Blocks {
		branch := l.g.Last(b)
		if _, leaves := l.testAt(branch); l.g.Op(branch) != nodes.If || leaves || l.variant(l.g.Arg(branch, 0)) {
			continue
		}
		choice := test{node: branch, condition: l.g.Arg(branch, 0), stays: true}
		version(&plan{loop: l, steps: []test{choice}, settled: []nodes.ID{branch}, switching: true})
		l.g.SetArg(branch, 0, l.g.Const(nodes.Bool, 0))
		return true
	}
	return false
}
