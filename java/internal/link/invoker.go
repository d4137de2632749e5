package link

import (
	"fmt"
	"slices"

	"github.com/goblet-jit/goblet/java/classfile"
	"github.com/goblet-jit/goblet/java/internal/class"
	"github.com/goblet-jit/goblet/java/internal/synth"
)

// Invoker defines a subclass of goblet.Invoker that calls a method with boxed arguments. For a
// constructor, the receiver is the object to construct.
func (l *Linker) Invoker(m *class.Method) (*class.Class, error) {
	c := synth.NewClass(hiddenFlags, fmt.Sprint("goblet/Invoker$", l.serial.Add(1)), "goblet/Invoker")
	c.Method(classfile.Public, "call", "("+synth.Object+"["+synth.Object+")"+synth.Object, func(code *synth.Code) {
		target := classfile.Ref{Tag: classfile.TagMethod, Class: m.Holder.Name, Name: m.Name, Descriptor: m.Descriptor}
		op := classfile.OpInvokevirtual
		if m.Holder.IsInterface() {
			op, target.Tag = classfile.OpInvokeinterface, classfile.TagInterfaceMethod
		}
		if m.IsConstructor() {
			op = classfile.OpInvokespecial
		}
		if m.IsStatic() {
			op = classfile.OpInvokestatic
		} else {
			code.Param(0)
		}
		params := slices.Collect(classfile.Parameters(m.Descriptor))
		code.Reserve(2 * len(params))
		for i, descriptor := range params {
			code.Param(1)
			code.Int(i)
			code.Op(classfile.OpAaload)
			code.Convert(synth.Object, descriptor)
		}
		code.Member(op, target)
		if m.Result == class.Void {
			code.Op(classfile.OpAconstNull)
		} else {
			code.Convert(classfile.Result(m.Descriptor), synth.Object)
		}
		code.Return()
	})
	return l.Loader.DefineHidden(c.Bytes(), true, m.Holder)
}
