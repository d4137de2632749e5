// Package explain records what a compiler does to a function, and shows it as
// text, as a web page or as DOT.
package explain

import (
	"fmt"
	"io"
	"strings"

	"github.com/goblet-jit/goblet"
	"github.com/goblet-jit/goblet/canon"
	"github.com/goblet-jit/goblet/lir/codegen"
	"github.com/goblet-jit/goblet/nodes"
)

// Recorder records one compilation. Give its Observer to the compiler before
// the graph is built. The zero Recorder is ready; it is not safe for concurrent use.
type Recorder struct {
	// Source, if set, returns the text of a function's file, or "" if it is not at hand.
	Source func(nodes.Source) string

	name   string
	events []event // since the last stage
	stages []stage
	code   codegen.Code
	final  *nodes.Graph
}

// stage is the graph after a phase, with what happened since the one before.
type stage struct {
	name   string
	events []event
	graph  *nodes.Graph
}

// event is a rewrite or a phase's remark.
type event struct {
	Name, Text string
	// Before and After show a rewrite's node and its answer.
	Before, After string
	source        nodes.Source
	line          int
}

// Observer returns the hooks that fill r.
func (r *Recorder) Observer() goblet.Observer {
	return goblet.Observer{
		Rewrite: r.rewrite,
		Phase:   r.Snapshot,
		Note:    func(phase string, g *nodes.Graph, pos nodes.Pos, text string) { r.Note(phase, g.View, pos, text) },
		Code:    func(g *nodes.Graph, code codegen.Code) { r.final, r.code = g.Clone(), code },
	}
}

// Snapshot records a graph under a name, as the Observer does after each phase.
// A front end can call it on the graph that it built.
func (r *Recorder) Snapshot(name string, g *nodes.Graph) {
	if last := len(r.stages) - 1; last >= 0 && len(r.events) == 0 && r.stages[last].graph.String() == g.String() {
		return
	}
	r.name, r.stages, r.events = g.Name, append(r.stages, stage{name, r.events, g.Clone()}), nil
}

// Note records a remark about a position, such as that a plugin replaced a call.
func (r *Recorder) Note(name string, v nodes.View, pos nodes.Pos, text string) {
	r.add(event{Name: name, Text: text}, v, pos)
}

func (r *Recorder) add(e event, v nodes.View, pos nodes.Pos) {
	at := v.Position(pos)
	e.source, e.line = v.Source(at.Source), int(at.Line)
	r.events = append(r.events, e)
}

func (r *Recorder) rewrite(f canon.Firing) {
	const depth = 2
	e := event{Name: f.Name, Before: expression(f.View, f.Node, depth)}
	if f.Rule != nil {
		e.Text = f.Rule.Equation()
	}
	switch f.Answer {
	case nodes.None:
	case nodes.Delete:
		e.After = "nothing"
	default:
		e.After = expression(f.View, f.Answer, depth)
	}
	r.add(e, f.View, f.View.Pos(f.Node))
}

// expression names only the nodes that are in use, since the IDs of drafts do not last.
func expression(v nodes.View, n nodes.ID, depth int) string {
	const mostArgs = 4
	t := v.Type(n)
	switch bits, constant := v.Constant(n); {
	case n == nodes.None:
		return "_"
	case constant && t.IsFloat():
		return fmt.Sprint(t.Float(bits))
	case constant && t.IsInt():
		return fmt.Sprint(t.Signed(bits))
	case constant:
		return fmt.Sprint(bits)
	case v.Op(n) == nodes.Param || depth <= 0 && (v.Uses(n) > 0 || !v.Floats(n) || depth < -2) || v.NumArgs(n) == 0 || v.NumArgs(n) > mostArgs:
		return n.String()
	}
	if !v.Floats(n) {
		depth = min(depth, 1)
	}
	args := make([]string, v.NumArgs(n))
	for i := range args {
		if args[i] = v.Arg(n, i).String(); v.Floats(v.Arg(n, i)) {
			args[i] = expression(v, v.Arg(n, i), depth-1)
		}
	}
	return v.Info(n).Name + "(" + strings.Join(args, ", ") + ")"
}

// Place returns where an event's node came from, or "".
func (e event) Place() string {
	if e.line <= 0 {
		return e.source.Name
	}
	return fmt.Sprintf("%s:%d", e.source.File, e.line)
}

// allStages adds what happened after the last snapshot to that one.
func (r *Recorder) allStages() []stage {
	stages := append([]stage(nil), r.stages...)
	if last := len(stages) - 1; last >= 0 {
		stages[last].events = append(stages[last].events[:len(stages[last].events):len(stages[last].events)], r.events...)
	}
	return stages
}

// WriteText writes the rewrites and remarks by phase, the last graph and the machine code.
func (r *Recorder) WriteText(w io.Writer) error {
	var text strings.Builder
	r.writeEvents(&text)
	if last := len(r.stages) - 1; last >= 0 {
		fmt.Fprintf(&text, "\n== graph after %s ==\n%v", r.stages[last].name, withoutTables(r.stages[last].graph))
	}
	if r.final != nil {
		fmt.Fprintf(&text, "\n== machine code, %d instructions ==\n%v", r.code.Instructions, r.code.Lines)
	}
	_, err := io.WriteString(w, text.String())
	return err
}

func (r *Recorder) writeEvents(text *strings.Builder) {
	fmt.Fprintf(text, "== rewrites in %s ==\n", r.name)
	for _, s := range r.allStages() {
		for _, e := range s.events {
			fmt.Fprintf(text, "%-24s %-28s %s\n", e.Place(), e.Name, e.Text)
		}
	}
}

// withoutTables returns the blocks of a graph's text form, without positions.
func withoutTables(g *nodes.Graph) string {
	var text strings.Builder
	for _, b := range blocksOf(g) {
		fmt.Fprintln(&text, b.Title)
		for _, line := range b.Lines {
			fmt.Fprintln(&text, " ", line.Text)
		}
	}
	return text.String()
}
