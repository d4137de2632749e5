package main

import (
	"context"
	"fmt"
	"go/ast"
	"go/token"
	"slices"
	"strconv"
)

// A frame is a call in the interpreter. It can start at any line, which is all that deoptimization needs.
type frame struct {
	*program
	*function
	values []int64
	at     int
	err    error
}

func (f *frame) run(ctx context.Context) (int64, error) {
	for ctx.Err() == nil {
		l := &f.lines[f.at]
		l.ran = true
		if l.keyword == "end" {
			f.at = l.target
			continue
		}
		value := f.evaluate(ctx, l.expression)
		if f.at++; f.err != nil || l.keyword == "return" {
			return value, f.err
		}
		if l.keyword != "" && value == 0 {
			f.at = l.target
		} else if l.variable >= 0 {
			f.values[l.variable] = value
		}
	}
	return 0, ctx.Err()
}

func (f *frame) evaluate(ctx context.Context, e ast.Expr) int64 {
	switch e := e.(type) {
	case *ast.ParenExpr:
		return f.evaluate(ctx, e.X)
	case *ast.BasicLit:
		if n, err := strconv.ParseInt(e.Value, 0, 64); err == nil {
			return n
		}
	case *ast.Ident:
		if i := slices.Index(f.variables, e.Name); i >= 0 {
			return f.values[i]
		}
	case *ast.CallExpr:
		if callee, ok := f.callee(e); ok {
			result := f.evaluate(ctx, e.Args[0])
			if f.err == nil {
				result, f.err = callee.Call(ctx, result)
			}
			return result
		}
	case *ast.BinaryExpr:
		if operator, ok := operators[e.Op]; ok {
			x, y := f.evaluate(ctx, e.X), f.evaluate(ctx, e.Y)
			if y == 0 && (e.Op == token.QUO || e.Op == token.REM) {
				return f.fail("division by zero")
			}
			return operator.interpret(x, y)
		}
	}
	return f.fail("unknown name or operator")
}

func (f *frame) fail(problem string) int64 {
	if f.err == nil {
		f.err = fmt.Errorf("%s in %s (%s:%d)", problem, f.name, f.file, f.lines[f.at].number)
	}
	return 0
}
