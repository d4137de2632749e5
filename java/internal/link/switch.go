package link

import (
	"github.com/goblet-jit/goblet/java/classfile"
	"github.com/goblet-jit/goblet/java/internal/synth"
)

const labelsClass = "goblet/Labels"

// patternSwitch writes the search for the first label, from a given one on, that a value matches.
// Its result is -1 for null, and the number of labels if none matches.
func patternSwitch(s *site, code *synth.Code) {
	if len(code.Params) != 2 || classfile.KindOf(code.Params[0]) != classfile.Reference || code.Params[1] != "I" || code.Result != "I" {
		s.refuse("a pattern switch of the type %s", s.Descriptor)
		return
	}
	answer := func(result int) {
		code.Int(result)
		code.Return()
	}
	code.Param(0)
	code.Unless(classfile.OpIfnonnull, func() { answer(-1) })
	for i, label := range s.arguments {
		code.Param(1)
		code.Int(i)
		code.Unless(classfile.OpIfIcmpgt, func() {
			code.Param(0)
			matchLabel(s, code, label)
			code.Unless(classfile.OpIfeq, func() { answer(i) })
		})
	}
	answer(len(s.arguments))
}

// matchLabel replaces the value on the stack by whether it matches.
func matchLabel(s *site, code *synth.Code, label uint16) {
	switch s.pool.Tag(label) {
	case classfile.TagClass:
		code.Type(classfile.OpInstanceof, keep(s, label, s.pool.ClassName))
	case classfile.TagInteger:
		kind, bits, _ := s.pool.Number(label)
		code.Number(kind, bits)
		code.Static(labelsClass, "isNumber", "("+synth.Object+"I)Z")
	case classfile.TagString:
		code.String(keep(s, label, s.pool.StringLiteral))
		test := "isString"
		if s.bootstrap.Name == "enumSwitch" {
			test = "isNamed"
		}
		code.Static(labelsClass, test, "("+synth.Object+stringType+")Z")
	default:
		enum, name := enumLabel(s, label)
		code.Type(classfile.OpLdcW, enum)
		code.String(name)
		code.Static(labelsClass, "isConstant", "("+synth.Object+"Ljava/lang/Class;"+stringType+")Z")
	}
}

// enumLabel decodes the dynamic constant EnumDesc.of(ClassDesc.of(enum), name).
func enumLabel(s *site, label uint16) (enum, name string) {
	invocation := func(index uint16, factory string) *site {
		call := decodeSite(s.caller, index)
		if handle := keep(call, call.next(), s.pool.MethodHandle); call.err != nil || handle.Class != factory || handle.Name != "of" {
			s.refuse("a switch has a label of an unknown kind")
		}
		return call
	}
	constant := invocation(label, "java/lang/Enum$EnumDesc")
	class := invocation(constant.next(), "java/lang/constant/ClassDesc")
	return classfile.InternalName(keep(s, class.next(), s.pool.StringLiteral)), keep(s, constant.next(), s.pool.StringLiteral)
}
