// Package query compiles a filter and a projection over columns of numbers into one loop, which goblet vectorizes.
// Expressions have Go's syntax.
package query

import (
	"context"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"slices"
	"strconv"

	"github.com/goblet-jit/goblet"
	"github.com/goblet-jit/goblet/nodes"
)

// A Number is a type of column.
type Number interface {
	int32 | int64 | float32 | float64
}

// A Query is a compiled function of the columns, and of two slices with an element for each row. It sets the first
// to whether the row passes the filter and the second to its projection, and returns how many rows pass.
type Query[T Number] = goblet.Func3[[][]T, []bool, []T, int]

// Compile compiles a query over the named columns. The projection is computed for every row.
func Compile[T Number](ctx context.Context, c *goblet.Compiler, columns []string, filter, projection string) (Query[T], error) {
	q := goblet.NewFunc3[[][]T, []bool, []T, int](c, "query")
	err := q.Define(ctx, func(b *goblet.Builder) {
		t := translator{Builder: b, names: columns}
		for i := range columns {
			t.columns = append(t.columns, b.Arg(0).Index(b.Int(nodes.I64, int64(i))).Copy())
		}
		passes, projected, count := b.Arg(1), b.Arg(2), b.Var(b.Int(nodes.I64, 0))
		b.For(b.Int(nodes.I64, 0), passes.Len(), func(row nodes.ID) {
			t.row, t.number = row, goblet.TypeFor[T]()
			keep, value := t.parse("filter", filter), t.parse("projection", projection)
			passes.Index(row).Set(keep)
			projected.Index(row).Set(value)
			b.Set(count, b.Add(b.Get(count), b.Resize(nodes.I64, keep, false)))
		})
		b.Return(b.Get(count))
	})
	if err != nil {
		q.Free()
	}
	return q, err
}

type translator struct {
	*goblet.Builder
	names   []string
	columns []goblet.Value
	number  nodes.Type
	row     nodes.ID
	source  string
}

func (t *translator) parse(source, text string) nodes.ID {
	t.source = source
	e, err := parser.ParseExpr(text)
	if err != nil {
		t.Fail(fmt.Errorf("%s:%w", source, err))
		return nodes.None
	}
	return t.expression(e)
}

// Both sides of && and || are computed, which leaves the loop without branches.
var operators = map[token.Token]func(b *nodes.Builder, x, y nodes.ID) nodes.ID{
	token.ADD: (*nodes.Builder).Add, token.SUB: (*nodes.Builder).Sub,
	token.MUL: (*nodes.Builder).Mul, token.QUO: (*nodes.Builder).Div, token.REM: (*nodes.Builder).Rem,
	token.EQL: (*nodes.Builder).Eq, token.NEQ: (*nodes.Builder).Ne,
	token.LSS: (*nodes.Builder).Lt, token.LEQ: (*nodes.Builder).Le,
	token.GTR: (*nodes.Builder).Gt, token.GEQ: (*nodes.Builder).Ge,
	token.LAND: (*nodes.Builder).And, token.LOR: (*nodes.Builder).Or,
}

func (t *translator) expression(e ast.Expr) nodes.ID {
	switch e := e.(type) {
	case *ast.ParenExpr:
		return t.expression(e.X)
	case *ast.Ident:
		if i := slices.Index(t.names, e.Name); i >= 0 {
			t.At(t.source, 1, int(e.Pos()))
			return t.columns[i].Index(t.row).Get()
		}
	case *ast.BasicLit:
		if n, err := strconv.ParseInt(e.Value, 0, t.number.Width()); err == nil {
			return t.Int(t.number, n)
		}
		if f, err := strconv.ParseFloat(e.Value, 64); err == nil && t.number.IsFloat() {
			return t.Float(t.number, f)
		}
	case *ast.UnaryExpr:
		switch e.Op {
		case token.SUB:
			return t.Neg(t.expression(e.X))
		case token.NOT:
			return t.Not(t.expression(e.X))
		}
	case *ast.BinaryExpr:
		if apply := operators[e.Op]; apply != nil {
			x, y := t.expression(e.X), t.expression(e.Y)
			t.At(t.source, 1, int(e.OpPos))
			return apply(&t.Builder.Builder, x, y)
		}
	}
	t.Fail(fmt.Errorf("%s:1:%d: this is no column, number or operator that a query can have", t.source, e.Pos()))
	return nodes.None
}
