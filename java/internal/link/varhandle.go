package link

import (
	"fmt"
	"slices"
	"strings"

	"github.com/goblet-jit/goblet/java/classfile"
	"github.com/goblet-jit/goblet/java/internal/class"
	"github.com/goblet-jit/goblet/java/internal/synth"
)

// Every VarHandle is a goblet.Variable. A call becomes
//
//	result = Variable.cast(handle).access(operation, holder, index, first, second)
//
// in one of two forms: with the values as references, or as the bits of primitives. For a handle in
// a static final field, all of that folds to the plain load or store.
const (
	variableClass = "goblet/Variable"
	variableType  = "L" + variableClass + ";"
)

// The operations, numbered as in goblet.Variable. Memory order is dropped, as there is one thread.
var operations = [...]struct {
	prefix string
	values int
}{
	{"compareAndSet", 2}, {"weakCompareAndSet", 2}, {"compareAndExchange", 2},
	{"getAndSet", 1}, {"getAndAdd", 1}, {"getAndBitwiseOr", 1}, {"getAndBitwiseAnd", 1}, {"getAndBitwiseXor", 1},
	{"set", 1}, {"get", 0},
}

// Polymorphic implements class.Linker.
func (l *Linker) Polymorphic(generic *class.Method, descriptor string) (*class.Method, error) {
	if generic.Holder.Name != "java/lang/invoke/VarHandle" {
		return nil, class.Unsupported("method handles (MethodHandle.%s)", generic.Name)
	}
	if m, known := l.accesses.Load(generic.Name + descriptor); known {
		return m.(*class.Method), nil
	}
	operation := 0
	for !strings.HasPrefix(generic.Name, operations[operation].prefix) {
		operation++
	}
	params := slices.Collect(classfile.Parameters(descriptor))
	coordinates := len(params) - operations[operation].values
	if coordinates < 0 || coordinates > 2 || coordinates > 0 && classfile.KindOf(params[0]) != class.Reference {
		return nil, class.Unsupported("VarHandle.%s%s", generic.Name, descriptor)
	}
	// The method is final and takes any receiver, so the handle need not be of its class.
	c := synth.NewClass(hiddenFlags, fmt.Sprint("goblet/Access$", l.serial.Add(1)), objectClass)
	c.Method(classfile.Public|classfile.Final, generic.Name, descriptor, func(code *synth.Code) {
		accessVariable(code, operation, coordinates)
	})
	defined, err := l.Loader.DefineHidden(c.Bytes(), true)
	if err != nil {
		return nil, err
	}
	l.Initialize(defined)
	m, _ := l.accesses.LoadOrStore(generic.Name+descriptor, defined.Methods[0])
	return m.(*class.Method), nil
}

func accessVariable(code *synth.Code, operation, coordinates int) {
	variable := func() {
		code.This()
		code.Type(classfile.OpCheckcast, variableClass)
	}
	compares := strings.Contains(operations[operation].prefix, "ompareAndSet")
	access := func(form string, value func(i int), zero classfile.Opcode) {
		variable()
		code.Int(operation)
		code.Int(coordinates)
		pushCoordinates(code, coordinates)
		for i := coordinates; i < coordinates+2; i++ {
			if i < len(code.Params) {
				value(i)
			} else {
				code.Op(zero)
			}
		}
		code.Virtual(variableClass, "access", "(II"+synth.Object+"I"+form+form+")"+form)
	}

	variable()
	code.Virtual(variableClass, "holdsReferences", "()Z")
	code.Unless(classfile.OpIfeq, func() {
		access(synth.Object, func(i int) {
			code.Param(i)
			code.Convert(code.Params[i], synth.Object)
		}, classfile.OpAconstNull)
		if compares {
			code.Static("java/util/Objects", "nonNull", "("+synth.Object+")Z")
		} else {
			code.Convert(synth.Object, code.Result)
		}
		code.Return()
	})

	access("J", func(i int) {
		code.Param(i)
		variable()
		code.Static(variableClass, "toBits", "("+erase(code.Params[i])+variableType+")J")
	}, classfile.OpLconst0)
	switch {
	case compares:
		code.Op(classfile.OpL2i)
	case code.Result == "V":
		code.Convert("J", "V")
	default:
		variable()
		code.Static(variableClass, "to"+strings.TrimPrefix(erase(code.Result), "Ljava/lang/")[:1], "(J"+variableType+")"+erase(code.Result))
		code.Convert(erase(code.Result), code.Result)
	}
	code.Return()
}

func pushCoordinates(code *synth.Code, coordinates int) {
	if coordinates > 0 {
		code.Param(0)
	} else {
		code.Op(classfile.OpAconstNull)
	}
	if coordinates > 1 {
		code.Param(1)
		code.Convert(code.Params[1], "I")
	} else {
		code.Int(0)
	}
}

// erase returns the type in which a value passes to or from goblet.Variable.
func erase(descriptor string) string {
	if k := classfile.KindOf(descriptor); k != class.Reference {
		return string(rune(k.OnStack()))
	}
	return synth.Object
}
