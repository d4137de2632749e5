package main

import (
	"context"
	"fmt"
	"go/ast"
	"slices"
	"strconv"

	"github.com/goblet-jit/goblet"
	"github.com/goblet-jit/goblet/nodes"
)

const coldLine = nodes.FirstUserReason

type translator struct {
	*goblet.Builder
	*program
	*function
	index  int
	vars   []nodes.Var
	labels []nodes.Label // one for each line
}

// compile replaces a function's body, whether that is the interpreter or earlier code.
func (p *program) compile(ctx context.Context, index int) error {
	f := p.functions[index]
	fmt.Println("compiling", f.name)
	return p.callable[f.name].Define(ctx, func(b *goblet.Builder) {
		t := translator{Builder: b, program: p, function: f, index: index}
		for range f.variables {
			t.vars = append(t.vars, b.Var(b.Int(nodes.I64, 0)))
		}
		b.Set(t.vars[0], b.Param(0))
		for range f.lines {
			t.labels = append(t.labels, b.Label())
		}
		for at, l := range f.lines {
			bind := b.Bind
			if l.keyword == "while" {
				bind = b.BindLoop
			}
			if bind(t.labels[at]) {
				b.At(p.file, l.number, 0)
				t.statement(at, l)
			}
		}
	})
}

func (t *translator) statement(at int, l line) {
	switch l.keyword {
	case "end":
		t.Jump(t.labels[l.target])
	case "return":
		t.Return(t.expression(l.expression))
	case "if", "while":
		holds := t.Ne(t.expression(l.expression), t.Int(nodes.I64, 0))
		switch yes, no := at+1, l.target; {
		case !t.lines[yes].ran:
			t.speculate(t.Not(holds), no, yes)
		case !t.lines[no].ran:
			t.speculate(holds, yes, no)
		default:
			t.Branch(holds, nodes.Unknown, t.labels[yes], t.labels[no])
		}
	default:
		if value := t.expression(l.expression); l.variable >= 0 {
			t.Set(t.vars[l.variable], value)
		}
	}
}

// speculate goes to the line hot. Should the condition be false, the interpreter takes over at the line cold.
func (t *translator) speculate(condition nodes.ID, hot, cold int) {
	var values []nodes.ID
	for _, v := range t.vars {
		values = append(values, t.Get(v))
	}
	t.SetState(t.NewState(uint64(t.index)<<32|uint64(cold), nodes.None, values...))
	t.Speculate(condition, coldLine)
	t.SetState(nodes.None)
	t.Jump(t.labels[hot])
}

func (t *translator) expression(e ast.Expr) nodes.ID {
	switch e := e.(type) {
	case *ast.ParenExpr:
		return t.expression(e.X)
	case *ast.BasicLit:
		if n, err := strconv.ParseInt(e.Value, 0, 64); err == nil {
			return t.Int(nodes.I64, n)
		}
	case *ast.Ident:
		if i := slices.Index(t.variables, e.Name); i >= 0 {
			return t.Get(t.vars[i])
		}
	case *ast.CallExpr:
		if callee, ok := t.callee(e); ok {
			return t.Call(callee, t.expression(e.Args[0])).Get()
		}
	case *ast.BinaryExpr:
		if operator, ok := operators[e.Op]; ok {
			return t.Resize(nodes.I64, operator.compile(&t.Builder.Builder, t.expression(e.X), t.expression(e.Y)), false)
		}
	}
	t.Fail(fmt.Errorf("unknown name or operator in %s", t.name))
	return nodes.None
}
