package vm

import (
	"context"

	"github.com/goblet-jit/goblet/java/classfile"
	"github.com/goblet-jit/goblet/java/internal/class"
	"github.com/goblet-jit/goblet/jit"
	"github.com/goblet-jit/goblet/nodes"
)

// TypeOf returns the type of a kind's values on the operand stack, in arguments and in results.
func TypeOf(k class.Kind) nodes.Type {
	switch k {
	case class.Void:
		return nodes.Void
	case class.Long:
		return nodes.I64
	case class.Float:
		return nodes.F32
	case class.Double:
		return nodes.F64
	case class.Reference:
		return nodes.Ref
	}
	return nodes.I32
}

// Signature returns the signature of a method's function.
func Signature(m *class.Method) nodes.Signature {
	types := make([]nodes.Type, len(m.Params), len(m.Params)+1)
	for i, k := range m.Params {
		types[i] = TypeOf(k)
	}
	if m.Result == class.Void {
		return nodes.Signature{Params: types}
	}
	return nodes.Signature{Params: types[:len(types):len(types)], Results: append(types, TypeOf(m.Result))[len(types):]}
}

// Function returns a method's function, which gets its body on the first call. Any goroutine may ask.
func (rt *Runtime) Function(m *class.Method) *jit.Function {
	rt.mu.Lock()
	defer rt.mu.Unlock()
	f := rt.functions[m]
	if f == nil {
		f = rt.Machine.Declare(m.String(), Signature(m))
		f.SetLazy(rt.LoaderOf(m))
		rt.functions[m] = f
	}
	return f
}

// Callee returns a method as the target of a direct call. Any goroutine may ask.
func (rt *Runtime) Callee(m *class.Method) nodes.Callee { return rt.Function(m).Callee() }

// LoaderOf returns what supplies the body of a method's function. Passing it to SetLazy has the
// method compiled anew on its next call.
func (rt *Runtime) LoaderOf(m *class.Method) jit.Loader {
	return func(t *jit.Thread, f *jit.Function) error { return rt.Raise(rt.supplyBody(t.Context(), m, f)) }
}

func (rt *Runtime) supplyBody(ctx context.Context, m *class.Method, f *jit.Function) error {
	body, err := m.Body()
	switch {
	case err != nil:
		return err
	case body.Code != nil:
		return rt.Compiler.Compile(ctx, m, f)
	case m.IsAbstract():
		return Exception(class.AbstractMethodError, "'%s'", class.Declaration(m.Holder.Name, m.Name, m.Descriptor))
	}
	native, err := rt.Natives(m)
	if err == nil {
		f.SetHost(rt.host(native))
	}
	return err
}

// Invoke calls exactly the given method, and returns the bits of its result. Objects may move.
func (rt *Runtime) Invoke(ctx context.Context, m *class.Method, args ...uint64) (uint64, error) {
	var result [1]uint64
	f := rt.Function(m)
	err := rt.Thread.Call(ctx, f, args, result[:len(f.Signature().Results)])
	return result[0], err
}

// StaticMethod initializes a class and returns one of its methods. Objects may move.
func (rt *Runtime) StaticMethod(ctx context.Context, className, name, descriptor string) (*class.Method, error) {
	c, err := rt.Loader.Load(className)
	if err != nil {
		return nil, err
	}
	m := c.Method(name, descriptor)
	if m == nil || !m.Flags.Has(classfile.Static) {
		return nil, Exception(class.NoSuchMethodError, "'%s'", class.Declaration(className, name, descriptor))
	}
	return m, rt.Initialize(ctx, c)
}
