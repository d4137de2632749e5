package main

import (
	"context"
	"fmt"
	"go/ast"
	"go/token"

	"github.com/goblet-jit/goblet"
	"github.com/goblet-jit/goblet/jit"
	"github.com/goblet-jit/goblet/nodes"
)

// hotCalls is the call at which a function is compiled.
const hotCalls = 10

// A callable is compiled, interpreted or built in, and its callers need not know which.
type callable = goblet.Func1[int64, int64]

type program struct {
	file      string
	functions []*function
	callable  map[string]callable
}

func load(file, source string) (*program, error) {
	functions, err := parse(file, source)
	if err != nil {
		return nil, err
	}
	p := &program{file, functions, map[string]callable{}}
	compiler, err := goblet.NewCompiler(goblet.WithDeoptimizer(p.deoptimize))
	if err != nil {
		return nil, err
	}
	p.callable["print"] = goblet.Callback1(compiler, "print", func(_ context.Context, x int64) (int64, error) {
		_, err := fmt.Println(x)
		return x, err
	})
	for index, f := range functions {
		p.callable[f.name] = goblet.Callback1(compiler, f.name, func(ctx context.Context, argument int64) (int64, error) {
			if f.calls++; f.calls == hotCalls {
				if err := p.compile(ctx, index); err != nil {
					return 0, err
				}
			}
			call := frame{program: p, function: f, values: make([]int64, len(f.variables))}
			call.values[0] = argument
			return call.run(ctx)
		})
	}
	return p, nil
}

// deoptimize finishes a call in the interpreter, which marks the lines that were left out, and compiles again.
func (p *program) deoptimize(t *jit.Thread, d *jit.Deoptimization) error {
	state := d.Frames[0]
	index, at := int(state.Aux>>32), int(uint32(state.Aux))
	call := frame{program: p, function: p.functions[index], at: at}
	for _, value := range state.Values {
		call.values = append(call.values, int64(value.Bits()))
	}
	fmt.Println("deoptimizing", state.Position)
	result, err := call.run(t.Context())
	if err != nil {
		return err
	}
	d.Results[0] = uint64(result)
	return p.compile(t.Context(), index)
}

func (p *program) callee(call *ast.CallExpr) (callable, bool) {
	name, ok := call.Fun.(*ast.Ident)
	if !ok || len(call.Args) != 1 {
		return callable{}, false
	}
	f, ok := p.callable[name.Name]
	return f, ok
}

// operators has each operator's meaning in both tiers. A comparison gives 0 or 1.
var operators = map[token.Token]struct {
	interpret func(x, y int64) int64
	compile   func(b *nodes.Builder, x, y nodes.ID) nodes.ID
}{
	token.ADD: {func(x, y int64) int64 { return x + y }, (*nodes.Builder).Add},
	token.SUB: {func(x, y int64) int64 { return x - y }, (*nodes.Builder).Sub},
	token.MUL: {func(x, y int64) int64 { return x * y }, (*nodes.Builder).Mul},
	token.QUO: {func(x, y int64) int64 { return x / y }, (*nodes.Builder).Div},
	token.REM: {func(x, y int64) int64 { return x % y }, (*nodes.Builder).Rem},
	token.EQL: {func(x, y int64) int64 { return number(x == y) }, (*nodes.Builder).Eq},
	token.NEQ: {func(x, y int64) int64 { return number(x != y) }, (*nodes.Builder).Ne},
	token.LSS: {func(x, y int64) int64 { return number(x < y) }, (*nodes.Builder).Lt},
	token.GTR: {func(x, y int64) int64 { return number(x > y) }, (*nodes.Builder).Gt},
}

func number(holds bool) int64 {
	if holds {
		return 1
	}
	return 0
}
