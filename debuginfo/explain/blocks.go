package explain

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/goblet-jit/goblet/nodes"
)

// box is a block with the floating nodes that it is the first to need.
type box struct {
	Title string
	Lines []line
	Cold  bool
	Depth int // of loops

	block  nodes.Block
	arrows []arrow
	rectangle
}

type line struct {
	Text  string
	Fixed bool
	node  nodes.ID
}

// arrow is an edge to another box, by its index.
type arrow struct {
	to    int
	label string
	back  bool
}

// blocksOf returns a graph's blocks in order.
func blocksOf(g *nodes.Graph) []*box {
	var flow nodes.Flow
	flow.Compute(g)
	var boxes []*box
	for _, n := range g.Linear(&flow) {
		if b := g.BlockOf(n); g.Op(n) == nodes.Begin {
			boxes = append(boxes, &box{Title: title(g, b), Cold: flow.IsCold(b), Depth: flow.LoopDepth(b), block: b})
			continue
		}
		text := g.Describe(n)
		if pos := g.Pos(n); pos != nodes.NoPos {
			text = strings.Replace(text, fmt.Sprintf(" at=p%d", pos), "", 1)
		}
		last := boxes[len(boxes)-1]
		last.Lines = append(last.Lines, line{text, g.Is(n, nodes.Fixed), n})
	}
	for _, from := range boxes {
		for i, succ := range g.Succs(from.block) {
			from.arrows = append(from.arrows, arrow{flow.Index(succ), edgeLabel(g, from.block, i), flow.IsBackEdge(from.block, succ)})
		}
	}
	return boxes
}

func title(g *nodes.Graph, b nodes.Block) string {
	text := b.String() + ":"
	if g.FirstPhi(b) != nodes.None {
		text += " from " + strings.Trim(fmt.Sprint(g.Preds(b)), "[]")
	}
	return text
}

func edgeLabel(g *nodes.Graph, b nodes.Block, i int) string {
	switch g.Op(g.Last(b)) {
	case nodes.If:
		return [...]string{"true", "false"}[i]
	case nodes.Catch:
		return [...]string{"", "throws"}[i]
	}
	return ""
}

// shorten writes constants where they are used, and rounds probabilities.
func shorten(g *nodes.Graph, boxes []*box) []*box {
	for _, b := range boxes {
		b.Lines = slices.DeleteFunc(b.Lines, func(l line) bool { return g.Op(l.node) == nodes.Const })
		for i, l := range b.Lines {
			words := strings.Fields(l.Text)
			for j, word := range words {
				if strings.HasPrefix(word, "probability=") {
					words[j] = fmt.Sprintf("probability=%.4g", g.Probability(l.node))
				} else if id, err := strconv.Atoi(strings.TrimPrefix(word, "v")); err == nil && word[0] == 'v' &&
					slices.Contains(g.Args(l.node), nodes.ID(id)) && g.Op(nodes.ID(id)) == nodes.Const {
					words[j] = expression(g.View, nodes.ID(id), 0)
				}
			}
			b.Lines[i].Text = strings.Join(words, " ")
		}
	}
	return boxes
}
