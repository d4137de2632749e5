package goblet

import "context"

// The forms below differ only in the number of parameters. Each packs its arguments into a struct, so that a call
// needs neither reflection nor an allocation.

// Func0 is a [Function] with no parameters and the result R.
type Func0[R any] struct{ *Function }

// NewFunc0 declares a function, which others can call before [Function.Define] gives it a body.
func NewFunc0[R any](compiler *Compiler, name string) Func0[R] {
	return Func0[R]{declare[struct{}, R](compiler, name)}
}

// Callback0 declares a function whose body is in Go. An error or panic of the body ends the whole call.
func Callback0[R any](compiler *Compiler, name string, body func(context.Context) (R, error)) Func0[R] {
	f := NewFunc0[R](compiler, name)
	implement(f.Function, func(ctx context.Context, _ struct{}) (R, error) { return body(ctx) })
	return f
}

// Call calls the function. It fails with a *[Trap], a callback's error, or the context's error soon after that is done.
func (f Func0[R]) Call(ctx context.Context) (R, error) {
	return call[R](ctx, typed(f), struct{}{})
}

type args1[A any] struct {
	a A
}

// Func1 is a [Function] with one parameter and the result R.
type Func1[A, R any] struct{ *Function }

// NewFunc1 declares a function, which others can call before [Function.Define] gives it a body.
func NewFunc1[A, R any](compiler *Compiler, name string) Func1[A, R] {
	return Func1[A, R]{declare[args1[A], R](compiler, name)}
}

// Callback1 declares a function whose body is in Go. An error or panic of the body ends the whole call.
func Callback1[A, R any](compiler *Compiler, name string, body func(context.Context, A) (R, error)) Func1[A, R] {
	f := NewFunc1[A, R](compiler, name)
	implement(f.Function, func(ctx context.Context, in args1[A]) (R, error) { return body(ctx, in.a) })
	return f
}

// Call calls the function. It fails with a *[Trap], a callback's error, or the context's error soon after that is done.
func (f Func1[A, R]) Call(ctx context.Context, a A) (R, error) {
	return call[R](ctx, typed(f), args1[A]{a})
}

type args2[A, B any] struct {
	a A
	b B
}

// Func2 is a [Function] with two parameters and the result R.
type Func2[A, B, R any] struct{ *Function }

// NewFunc2 declares a function, which others can call before [Function.Define] gives it a body.
func NewFunc2[A, B, R any](compiler *Compiler, name string) Func2[A, B, R] {
	return Func2[A, B, R]{declare[args2[A, B], R](compiler, name)}
}

// Callback2 declares a function whose body is in Go. An error or panic of the body ends the whole call.
func Callback2[A, B, R any](compiler *Compiler, name string, body func(context.Context, A, B) (R, error)) Func2[A, B, R] {
	f := NewFunc2[A, B, R](compiler, name)
	implement(f.Function, func(ctx context.Context, in args2[A, B]) (R, error) { return body(ctx, in.a, in.b) })
	return f
}

// Call calls the function. It fails with a *[Trap], a callback's error, or the context's error soon after that is done.
func (f Func2[A, B, R]) Call(ctx context.Context, a A, b B) (R, error) {
	return call[R](ctx, typed(f), args2[A, B]{a, b})
}

type args3[A, B, C any] struct {
	a A
	b B
	c C
}

// Func3 is a [Function] with three parameters and the result R.
type Func3[A, B, C, R any] struct{ *Function }

// NewFunc3 declares a function, which others can call before [Function.Define] gives it a body.
func NewFunc3[A, B, C, R any](compiler *Compiler, name string) Func3[A, B, C, R] {
	return Func3[A, B, C, R]{declare[args3[A, B, C], R](compiler, name)}
}

// Callback3 declares a function whose body is in Go. An error or panic of the body ends the whole call.
func Callback3[A, B, C, R any](compiler *Compiler, name string, body func(context.Context, A, B, C) (R, error)) Func3[A, B, C, R] {
	f := NewFunc3[A, B, C, R](compiler, name)
	implement(f.Function, func(ctx context.Context, in args3[A, B, C]) (R, error) { return body(ctx, in.a, in.b, in.c) })
	return f
}

// Call calls the function. It fails with a *[Trap], a callback's error, or the context's error soon after that is done.
func (f Func3[A, B, C, R]) Call(ctx context.Context, a A, b B, c C) (R, error) {
	return call[R](ctx, typed(f), args3[A, B, C]{a, b, c})
}

type args4[A, B, C, D any] struct {
	a A
	b B
	c C
	d D
}

// Func4 is a [Function] with four parameters and the result R.
type Func4[A, B, C, D, R any] struct{ *Function }

// NewFunc4 declares a function, which others can call before [Function.Define] gives it a body.
func NewFunc4[A, B, C, D, R any](compiler *Compiler, name string) Func4[A, B, C, D, R] {
	return Func4[A, B, C, D, R]{declare[args4[A, B, C, D], R](compiler, name)}
}

// Callback4 declares a function whose body is in Go. An error or panic of the body ends the whole call.
func Callback4[A, B, C, D, R any](compiler *Compiler, name string, body func(context.Context, A, B, C, D) (R, error)) Func4[A, B, C, D, R] {
	f := NewFunc4[A, B, C, D, R](compiler, name)
	implement(f.Function, func(ctx context.Context, in args4[A, B, C, D]) (R, error) { return body(ctx, in.a, in.b, in.c, in.d) })
	return f
}

// Call calls the function. It fails with a *[Trap], a callback's error, or the context's error soon after that is done.
func (f Func4[A, B, C, D, R]) Call(ctx context.Context, a A, b B, c C, d D) (R, error) {
	return call[R](ctx, typed(f), args4[A, B, C, D]{a, b, c, d})
}
