package link

import (
	"strings"

	"github.com/goblet-jit/goblet/java/classfile"
	"github.com/goblet-jit/goblet/java/internal/synth"
)

// recordMethod writes a record's toString, hashCode or equals.
func recordMethod(s *site, code *synth.Code) {
	record := keep(s, s.next(), s.pool.ClassName)
	names := strings.FieldsFunc(keep(s, s.next(), s.pool.StringLiteral), func(r rune) bool { return r == ';' })
	var components []classfile.Ref
	for len(s.arguments) > 0 && s.err == nil {
		getter := keep(s, s.next(), s.pool.MethodHandle)
		if components = append(components, getter.Ref); getter.Kind != classfile.HandleGetField || getter.Class != record {
			s.refuse("a record's component is not one of its fields")
		}
	}
	if s.err != nil {
		return
	}
	switch self := "(" + classfile.DescriptorOf(record); s.Name + s.Descriptor {
	case "hashCode" + self + ")I":
		recordHash(code, components)
	case "equals" + self + synth.Object + ")Z":
		recordEquals(code, record, components)
	case "toString" + self + ")" + stringType:
		if len(names) != len(components) {
			s.refuse("a record has %d names for %d components", len(names), len(components))
			return
		}
		recordText(code, record, names, components)
	default:
		s.refuse("records have no method %s%s", s.Name, s.Descriptor)
	}
}

func recordText(code *synth.Code, record string, names []string, components []classfile.Ref) {
	code.Construct(builderClass)
	code.Type(classfile.OpLdcW, record)
	code.Virtual("java/lang/Class", "getSimpleName", "()"+stringType)
	appendValue(code, stringType)
	pending := "["
	for i, component := range components {
		appendText(code, pending+names[i]+"=")
		code.Param(0)
		code.Member(classfile.OpGetfield, component)
		appendValue(code, component.Descriptor)
		pending = ", "
	}
	appendText(code, strings.TrimSuffix(pending, ", ")+"]")
	returnBuilt(code)
}

func recordHash(code *synth.Code, components []classfile.Ref) {
	code.Int(0)
	for _, component := range components {
		code.Int(31)
		code.Op(classfile.OpImul)
		code.Param(0)
		code.Member(classfile.OpGetfield, component)
		switch k := classfile.KindOf(component.Descriptor); k {
		case classfile.Reference:
			code.Static("java/util/Objects", "hashCode", "("+synth.Object+")I")
		case classfile.Boolean, classfile.Long, classfile.Float, classfile.Double:
			code.Static(synth.Box(k), "hashCode", "("+component.Descriptor+")I")
		}
		code.Op(classfile.OpIadd)
	}
	code.Return()
}

func recordEquals(code *synth.Code, record string, components []classfile.Ref) {
	answer := func(result int) func() {
		return func() {
			code.Int(result)
			code.Return()
		}
	}
	code.Param(0)
	code.Param(1)
	code.Unless(classfile.OpIfAcmpne, answer(1))
	code.Param(1)
	code.Type(classfile.OpInstanceof, record)
	code.Unless(classfile.OpIfne, answer(0))
	for _, component := range components {
		code.Param(0)
		code.Member(classfile.OpGetfield, component)
		code.Param(1)
		code.Type(classfile.OpCheckcast, record)
		code.Member(classfile.OpGetfield, component)
		code.Unless(compareComponents(code, component.Descriptor), answer(0))
	}
	answer(1)()
}

// compareComponents returns the jump that is taken if the two values on the stack are equal.
func compareComponents(code *synth.Code, descriptor string) classfile.Opcode {
	switch k := classfile.KindOf(descriptor); k {
	case classfile.Reference:
		code.Static("java/util/Objects", "equals", "("+synth.Object+synth.Object+")Z")
		return classfile.OpIfne
	case classfile.Float, classfile.Double:
		code.Static(synth.Box(k), "compare", "("+descriptor+descriptor+")I")
		return classfile.OpIfeq
	case classfile.Long:
		code.Op(classfile.OpLcmp)
		return classfile.OpIfeq
	}
	return classfile.OpIfIcmpeq
}
