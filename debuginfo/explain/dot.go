package explain

import (
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/goblet-jit/goblet/nodes"
)

var dotEscapes = strings.NewReplacer(`\`, `\\`, `"`, `\"`, "\n", `\n`, "\r", "", "&", "&amp;")

// WriteDOT writes the last recorded graph for Graphviz.
func (r *Recorder) WriteDOT(w io.Writer) error {
	if len(r.stages) == 0 {
		return errors.New("no graph was recorded")
	}
	return WriteDOT(w, r.stages[len(r.stages)-1].graph)
}

// WriteDOT writes a graph for Graphviz, with a box for each block.
func WriteDOT(w io.Writer, g *nodes.Graph) error {
	var text strings.Builder
	fmt.Fprintf(&text, "digraph \"%s\" {\n\tnode [shape=box fontname=monospace];\n", dotEscapes.Replace(g.Name))
	boxes := blocksOf(g)
	for _, b := range boxes {
		fmt.Fprintf(&text, "\t%v [label=\"%s\\l", b.block, b.Title)
		for _, l := range b.Lines {
			text.WriteString(dotEscapes.Replace(l.Text) + `\l`)
		}
		text.WriteString("\"];\n")
		for _, a := range b.arrows {
			fmt.Fprintf(&text, "\t%v -> %v [label=%q constraint=%t];\n", b.block, boxes[a.to].block, a.label, !a.back)
		}
	}
	_, err := io.WriteString(w, text.String()+"}\n")
	return err
}
