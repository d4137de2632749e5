package java

import (
	"context"
	"errors"
	"fmt"

	"github.com/goblet-jit/goblet/java/classfile"
	"github.com/goblet-jit/goblet/java/internal/class"
	"github.com/goblet-jit/goblet/java/internal/vm"
)

// A Native implements a native method. Its arguments, which start with the receiver of an instance
// method, and its result convert as for [Runtime.Call]; but what it writes to a slice stays in Go.
// It may call back into the runtime with the context that it is given.
//
// It throws by returning an *Exception. Any other error ends the innermost call from Go.
type Native func(ctx context.Context, args []any) (any, error)

func (r *Runtime) findNative(m *class.Method) (vm.Native, error) {
	native := r.natives[m.String()]
	if native == nil {
		native = r.natives[m.Holder.String()+"."+m.Name]
	}
	if native == nil {
		return r.system.Lookup(m)
	}
	resultType := classfile.Result(m.Descriptor)
	return func(raw vm.Args) (vm.Value, error) {
		ctx, args := r.vm.Thread.Context(), make([]any, len(raw))
		r.dropped.free(r.vm.Heap)
		for i, bits := range raw {
			args[i] = r.toGo(bits, m.Params[i])
		}
		result, err := native(ctx, args)
		if err != nil || m.Result == class.Void {
			return 0, r.throwable(err)
		}
		if r.cost(result, resultType) == misfit {
			return 0, fmt.Errorf("the Go implementation of %v returned %s", m, typesOf([]any{result})[0])
		}
		if err := r.makeRoom(ctx, []any{result}, []string{resultType}); err != nil {
			return 0, err
		}
		bits, err := r.toJava(result, resultType)
		return vm.Value(bits), err
	}, nil
}

// throwable turns an *Exception into what throws it, and leaves other errors alone.
func (r *Runtime) throwable(err error) error {
	e, isException := errors.AsType[*Exception](err)
	if !isException {
		return err
	}
	const throwableType = "Ljava/lang/Throwable;"
	if e.Object != nil && r.cost(e.Object, throwableType) != misfit {
		return r.vm.Thread.Throw(uint64(e.Object.cell.Get()))
	}
	c, loadErr := r.vm.Loader.Load(classfile.InternalName(e.Class))
	throwable, _ := r.vm.Loader.TypeOf(throwableType)
	if loadErr != nil || throwable == nil || !c.IsSubtypeOf(throwable) || !c.IsInstantiable() {
		return fmt.Errorf("a Go implementation threw %q, which is no class of exceptions", e.Class)
	}
	return &vm.Fault{Class: c.Name, Message: e.Message}
}
