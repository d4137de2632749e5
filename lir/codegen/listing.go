package codegen

import (
	"fmt"
	"strings"

	"github.com/goblet-jit/goblet/debuginfo"
	"github.com/goblet-jit/goblet/lir/codebuf"
	"github.com/goblet-jit/goblet/nodes"
)

// A Listing is machine code, line by line.
type Listing []Line

// A Line is one instruction or piece of data.
type Line struct {
	codebuf.Line
	// Node is the node that the instruction serves, or None.
	Node nodes.ID
	// Notes describe the safepoint that follows it, if one does.
	Notes []string
}

func (e *Emitter) list(table *debuginfo.Table) Listing {
	var listing Listing
	origins, node := e.origins, nodes.None
	for _, l := range e.buffer.Lines() {
		for ; len(origins) > 0 && e.buffer.Offset(origins[0].from) <= l.Offset; origins = origins[1:] {
			node = origins[0].node
		}
		line := Line{Line: l}
		if !l.Data {
			line.Node, line.Notes = node, table.Annotate(l.Offset+l.Size)
		}
		listing = append(listing, line)
	}
	return listing
}

func (l Listing) String() string {
	var out strings.Builder
	for _, line := range l {
		for _, label := range line.Labels {
			fmt.Fprintf(&out, "%v:\n", label)
		}
		fmt.Fprintf(&out, "%6x  %s\n", line.Offset, line.Text)
		for _, note := range line.Notes {
			fmt.Fprintf(&out, "          ; %s\n", note)
		}
	}
	return out.String()
}
