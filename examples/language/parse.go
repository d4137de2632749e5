package main

import (
	"fmt"
	"go/ast"
	"go/parser"
	"slices"
	"strings"
)

// A function has one parameter. Its other variables start at zero, and all are 64-bit integers.
type function struct {
	name      string
	variables []string
	lines     []line
	calls     int
}

// A line is one statement: "x = E", "E", "return E", "if E", "while E" or "end". Expressions have Go's syntax.
type line struct {
	number     int
	keyword    string
	variable   int // that an assignment sets, or -1
	expression ast.Expr
	target     int // where a false condition or an end goes
	ran        bool
}

func (f *function) variable(name string) int {
	if !slices.Contains(f.variables, name) {
		f.variables = append(f.variables, name)
	}
	return slices.Index(f.variables, name)
}

func parse(file, source string) ([]*function, error) {
	var functions []*function
	var f *function
	var open []int // the lines that wait for their end
	for i, text := range strings.Split(source, "\n") {
		words := strings.Fields(text)
		switch {
		case len(words) == 0:
		case f == nil && len(words) == 3 && words[0] == "func":
			f = &function{name: words[1], variables: []string{words[2]}}
		case f == nil:
			return nil, fmt.Errorf("%s:%d: expected func NAME PARAMETER", file, i+1)
		case words[0] == "end" && len(open) == 0:
			f.lines = append(f.lines, line{number: i + 1, keyword: "return", expression: &ast.BasicLit{Value: "0"}})
			functions, f = append(functions, f), nil
		case words[0] == "end":
			f.end(i+1, open[len(open)-1])
			open = open[:len(open)-1]
		default:
			if words[0] == "if" || words[0] == "while" {
				open = append(open, len(f.lines))
			}
			if err := f.statement(i+1, words); err != nil {
				return nil, fmt.Errorf("%s:%d: %w", file, i+1, err)
			}
		}
	}
	if f != nil {
		return nil, fmt.Errorf("%s: %s has no end", file, f.name)
	}
	return functions, nil
}

func (f *function) end(number, start int) {
	after := len(f.lines) + 1
	f.lines[start].target = after
	end := line{number: number, keyword: "end", target: after}
	if f.lines[start].keyword == "while" {
		end.target = start
	}
	f.lines = append(f.lines, end)
}

func (f *function) statement(number int, words []string) (err error) {
	l := line{number: number, variable: -1}
	switch {
	case words[0] == "if" || words[0] == "while" || words[0] == "return":
		l.keyword, words = words[0], words[1:]
	case len(words) > 1 && words[1] == "=":
		l.variable, words = f.variable(words[0]), words[2:]
	}
	l.expression, err = parser.ParseExpr(strings.Join(words, " "))
	f.lines = append(f.lines, l)
	return err
}
