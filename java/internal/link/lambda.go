package link

import (
	"fmt"
	"slices"

	"github.com/goblet-jit/goblet/java/classfile"
	"github.com/goblet-jit/goblet/java/internal/synth"
)

const singletonField = "link$instance"

// The flags of LambdaMetafactory.altMetafactory.
const (
	serializable = 1 << iota
	hasMarkers
	hasBridges
)

// lambda writes a class that implements the site's interface, with a field for each captured value.
func lambda(s *site, name string) *synth.Class {
	erased := []string{keep(s, s.next(), s.pool.MethodType)}
	target := keep(s, s.next(), s.pool.MethodHandle)
	instantiated := keep(s, s.next(), s.pool.MethodType)
	functional := classfile.Result(s.Descriptor)
	if functional[0] != 'L' || target.Tag == classfile.TagField {
		s.refuse("a lambda must make an interface from a method")
	}
	interfaces := []string{classfile.ClassNameOf(functional)}
	if s.bootstrap.Name == "altMetafactory" {
		flags := s.nextInt()
		if flags&hasMarkers != 0 {
			interfaces = appendCounted(s, interfaces, s.pool.ClassName)
		}
		if flags&hasBridges != 0 {
			erased = appendCounted(s, erased, s.pool.MethodType)
		}
		if flags&serializable != 0 && !slices.Contains(interfaces, "java/io/Serializable") {
			interfaces = append(interfaces, "java/io/Serializable")
		}
	}
	if s.err != nil {
		return nil
	}

	c := synth.NewClass(hiddenFlags, name, objectClass, interfaces...)
	captured := slices.Collect(classfile.Parameters(s.Descriptor))
	c.Method(siteFlags, siteMethod, s.Descriptor, func(code *synth.Code) { capture(c, code) })
	for _, descriptor := range erased {
		c.Method(classfile.Public, s.Name, descriptor, func(code *synth.Code) { forward(s, code, name, captured, target, instantiated) })
	}
	return c
}

func appendCounted(s *site, list []string, read func(uint16) (string, error)) []string {
	for count := s.nextInt(); count > 0 && s.err == nil; count-- {
		if item := keep(s, s.next(), read); !slices.Contains(list, item) {
			list = append(list, item)
		}
	}
	return list
}

func capturedField(i int) string { return fmt.Sprint("arg$", i+1) }

// capture makes the lambda's object. One that captures nothing is shared.
func capture(c *synth.Class, code *synth.Code) {
	if len(code.Params) == 0 {
		c.Field(classfile.Static|classfile.Final, singletonField, code.Result)
		code.Field(classfile.OpGetstatic, c.Name, singletonField, code.Result)
	} else {
		code.Type(classfile.OpNew, c.Name)
	}
	for i, descriptor := range code.Params {
		c.Field(classfile.Private|classfile.Final, capturedField(i), descriptor)
		code.Op(classfile.OpDup)
		code.Param(i)
		code.Field(classfile.OpPutfield, c.Name, capturedField(i), descriptor)
	}
	code.Return()
}

// forward calls the target with the captured values and then the method's own arguments.
func forward(s *site, code *synth.Code, holder string, captured []string, target classfile.MethodHandle, instantiated string) {
	wanted, result := slices.Collect(classfile.Parameters(target.Descriptor)), classfile.Result(target.Descriptor)
	op := classfile.OpInvokestatic
	switch target.Kind {
	case classfile.HandleNewInvokeSpecial:
		op, result = classfile.OpInvokespecial, classfile.DescriptorOf(target.Class)
		code.Type(classfile.OpNew, target.Class)
		code.Op(classfile.OpDup)
	case classfile.HandleInvokeVirtual:
		op = classfile.OpInvokevirtual
	case classfile.HandleInvokeInterface:
		op = classfile.OpInvokeinterface
	case classfile.HandleInvokeSpecial:
		op = classfile.OpInvokespecial
	}
	if op != classfile.OpInvokestatic && target.Kind != classfile.HandleNewInvokeSpecial {
		wanted = slices.Insert(wanted, 0, classfile.DescriptorOf(target.Class))
	}
	specific := slices.Collect(classfile.Parameters(instantiated))
	if len(specific) != len(code.Params) || len(captured)+len(specific) != len(wanted) || result == "V" && code.Result != "V" {
		s.refuse("the lambda's types do not fit %s.%s%s", target.Class, target.Name, target.Descriptor)
		return
	}
	code.Reserve(2 * len(captured))
	for i, descriptor := range captured {
		code.This()
		code.Field(classfile.OpGetfield, holder, capturedField(i), descriptor)
		code.Convert(descriptor, wanted[i])
	}
	for i, descriptor := range code.Params {
		code.Param(i)
		code.Convert(descriptor, specific[i])
		code.Convert(specific[i], wanted[len(captured)+i])
	}
	code.Member(op, target.Ref)
	code.Convert(result, code.Result)
	code.Return()
}
