package inspect

import (
	"bufio"
	"fmt"
	"html/template"
	"io"
	"strconv"
	"strings"
	"unicode"
)

// WriteText writes the report for a terminal: the functions, a line each, and then the stacks.
func (r *Report) WriteText(w io.Writer) error {
	out := bufio.NewWriter(w)
	line := func(indent int, format string, args ...any) {
		fmt.Fprintln(out, strings.Repeat("  ", indent)+printable(fmt.Sprintf(format, args...)))
	}
	values := func(indent int, kind string, list []Value) {
		for _, v := range list {
			line(indent, "%s %v", kind, v)
		}
	}
	line(0, "compiled functions: %d", len(r.Functions))
	for _, f := range r.Functions {
		line(1, "%#x %6d bytes  %s", f.Start, f.Size, f.Table.Name)
	}
	line(0, "active stacks: %d", len(r.Stacks))
	for _, s := range r.Stacks {
		line(0, "%s", s.Heading())
		for i, f := range s.Frames {
			line(1, "#%d %s", i, f.Heading())
			values(3, "value", f.Values)
			values(3, "reference", f.Refs)
			for _, o := range f.Objects {
				line(3, "%s: %s, never allocated", o.Name, o.Class)
				values(4, "field", o.Fields)
			}
		}
	}
	return out.Flush()
}

// printable keeps another process's names from steering a terminal.
func printable(text string) string {
	if !strings.ContainsFunc(text, func(c rune) bool { return !unicode.IsPrint(c) }) {
		return text
	}
	return strings.Trim(strconv.Quote(text), `"`)
}

// Heading says which stack s is and what it is doing.
func (s Stack) Heading() string {
	heading := fmt.Sprintf("stack %#x-%#x", s.Low, s.High)
	switch {
	case s.Thread != 0:
		heading += fmt.Sprintf(", running on thread %d", s.Thread)
	case s.Note != switchingNote:
		heading += ", parked in Go"
	}
	if s.Note != "" {
		heading += "; " + s.Note
	}
	return heading
}

// Heading says where f is.
func (f Frame) Heading() string {
	if f.Inlined {
		return fmt.Sprintf("%v, inlined", f.Position)
	}
	return fmt.Sprintf("%v at %#x", f.Position, f.PC)
}

func (v Value) String() string {
	if v.Contents == "" {
		return v.Name + ": " + v.Where
	}
	return v.Name + ": " + v.Where + " = " + v.Contents
}

// WriteHTML writes the report as one self-contained page, which also has the safepoints of every function.
func (r *Report) WriteHTML(w io.Writer) error {
	type safepoint struct {
		Offset uint32
		Notes  []string
	}
	type function struct {
		Start, Size uint64
		Name        string
		Safepoints  []safepoint
	}
	functions := make([]function, len(r.Functions))
	for i, f := range r.Functions {
		functions[i] = function{Start: f.Start, Size: f.Size, Name: f.Table.Name}
		for _, s := range f.Table.Safepoints {
			functions[i].Safepoints = append(functions[i].Safepoints, safepoint{s.Offset, f.Table.Annotate(int(s.Offset))})
		}
	}
	t, err := template.New("report").Parse(page)
	if err != nil {
		return err
	}
	return t.Execute(w, struct {
		Stacks    []Stack
		Functions []function
	}{r.Stacks, functions})
}

const page = `<!DOCTYPE html>
<html lang="en">
<meta charset="utf-8">
<title>goblet inspect</title>
<style>
:root { color-scheme: light dark; }
body { font: 15px/1.5 system-ui, sans-serif; margin: 2em auto; max-width: 70em; padding: 0 1em; }
h3, li, summary { font: 14px/1.6 ui-monospace, monospace; }
h3, .frame { font-weight: bold; }
table { border-collapse: collapse; margin: .3em 0 .8em 1.5em; font: 13px/1.5 ui-monospace, monospace; }
td { border-top: 1px solid #8884; padding: .1em 1.5em .1em 0; vertical-align: top; }
caption { text-align: left; white-space: nowrap; opacity: .7; }
</style>
{{define "values"}}{{range .}}<tr><td>{{.Name}}<td>{{.Where}}<td>{{.Contents}}
{{end}}{{end}}
<h2>Active stacks: {{len .Stacks}}</h2>
{{range .Stacks}}<h3>{{.Heading}}</h3>
<ol start="0">
{{range .Frames}}<li><span class="frame">{{.Heading}}</span>
{{with .Values}}<table><caption>values</caption>{{template "values" .}}</table>{{end}}
{{with .Refs}}<table><caption>references</caption>{{template "values" .}}</table>{{end}}
{{range .Objects}}<table><caption>{{.Name}}: {{.Class}}, never allocated</caption>{{template "values" .Fields}}</table>{{end}}
{{end}}</ol>
{{end}}
<h2>Compiled functions: {{len .Functions}}</h2>
{{range .Functions}}<details><summary>{{printf "%#x" .Start}} {{.Name}}, {{.Size}} bytes</summary>
<table>{{range .Safepoints}}<tr><td>{{printf "+%#x" .Offset}}<td>{{range .Notes}}{{.}}<br>{{end}}
{{end}}</table></details>
{{end}}</html>
`
