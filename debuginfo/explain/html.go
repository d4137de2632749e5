package explain

import (
	_ "embed" // for the page
	"fmt"
	"html/template"
	"io"
	"regexp"
	"strings"

	"github.com/goblet-jit/goblet/nodes"
)

//go:embed page.html
var pageTemplate string

// page is what the template shows. A key ties together the things that come from one source line.
type page struct {
	Name         string
	Files        []file
	Stages       []pageStage
	LIR, Code    []row
	Instructions int
}

type file struct {
	Name  string
	Lines []row
}

type pageStage struct {
	Name   string
	Nodes  int
	Events []pageEvent
	drawing
	Rows [][]row // for each box
}

type pageEvent struct {
	event
	Key string
}

// row is a line of text that may serve a node.
type row struct {
	Text, Key, Class string
	Node             nodes.ID
	Number           int
}

// WriteHTML writes one self-contained page with the source, the graph and the
// rewrites of each phase, the LIR and the machine code.
func (r *Recorder) WriteHTML(w io.Writer) error {
	names := regexp.MustCompile(`\bv\d+\b`)
	t, err := template.New("page").Funcs(template.FuncMap{"values": func(text string) template.HTML {
		return template.HTML(names.ReplaceAllString(template.HTMLEscapeString(text), `<b data-value="$0">$0</b>`))
	}}).Parse(pageTemplate)
	if err != nil {
		return err
	}
	s := sources{read: r.Source, index: map[string]int{}, shown: map[string]bool{}}
	p := page{Name: r.name, Instructions: r.code.Instructions}
	for _, stage := range r.allStages() {
		p.Stages = append(p.Stages, s.stage(stage))
	}
	for text := range strings.Lines(r.code.LIR) {
		p.LIR = append(p.LIR, row{Text: strings.TrimSuffix(text, "\n")})
	}
	for _, l := range r.code.Lines {
		for _, label := range l.Labels {
			p.Code = append(p.Code, row{Text: fmt.Sprintf("L%d:", label)})
		}
		p.Code = append(p.Code, row{Text: fmt.Sprintf("%5x  %s", l.Offset, l.Text), Node: l.Node, Key: s.keyOf(r.final, l.Node)})
		for _, note := range l.Notes {
			p.Code = append(p.Code, row{Text: "       ; " + note, Class: "note"})
		}
	}
	p.Files = s.excerpts()
	return t.Execute(w, p)
}

// sources collects the files and lines that the page refers to.
type sources struct {
	read  func(nodes.Source) string
	files []nodes.Source
	index map[string]int
	shown map[string]bool
}

func lineKey(file, line int) string { return fmt.Sprintf("%d:%d", file, line) }

func (s *sources) key(source nodes.Source, line int) string {
	if line <= 0 {
		return ""
	}
	i, ok := s.index[source.File]
	if !ok {
		i, s.files = len(s.files), append(s.files, source)
		s.index[source.File] = i
	}
	s.shown[lineKey(i, line)] = true
	return lineKey(i, line)
}

func (s *sources) keyOf(g *nodes.Graph, n nodes.ID) string {
	at := g.Position(g.Pos(n))
	return s.key(g.Source(at.Source), int(at.Line))
}

func (s *sources) stage(recorded stage) pageStage {
	p := pageStage{Name: recorded.name, drawing: draw(shorten(recorded.graph, blocksOf(recorded.graph)))}
	for _, b := range p.Boxes {
		rows := make([]row, len(b.Lines))
		for i, l := range b.Lines {
			if rows[i] = (row{Text: l.Text, Node: l.node, Key: s.keyOf(recorded.graph, l.node)}); l.Fixed {
				rows[i].Class = "fixed"
			}
		}
		p.Rows, p.Nodes = append(p.Rows, rows), p.Nodes+len(rows)
	}
	for _, e := range recorded.events {
		p.Events = append(p.Events, pageEvent{e, s.key(e.source, e.line)})
	}
	return p
}

// excerpts returns the lines that nodes came from, with a few around them.
func (s *sources) excerpts() (files []file) {
	const context = 2
	for i, source := range s.files {
		f := file{Name: source.File}
		var text string
		if s.read != nil {
			text = s.read(source)
		}
		for j, content := range strings.Split(strings.ReplaceAll(text, "\r\n", "\n"), "\n") {
			for near := j + 1 - context; near <= j+1+context && text != ""; near++ {
				if s.shown[lineKey(i, near)] {
					f.Lines = append(f.Lines, row{Text: content, Key: lineKey(i, j+1), Number: j + 1})
					break
				}
			}
		}
		if f.Lines != nil {
			files = append(files, f)
		}
	}
	return files
}
