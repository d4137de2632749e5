package synth

import "github.com/goblet-jit/goblet/java/classfile"

// Object is the descriptor of java.lang.Object.
const Object = "Ljava/lang/Object;"

// Box returns the name of the class that wraps a primitive type.
func Box(k classfile.Kind) string {
	switch k {
	case classfile.Char:
		return "java/lang/Character"
	case classfile.Int:
		return "java/lang/Integer"
	}
	name := k.String()
	return "java/lang/" + string(name[0]-'a'+'A') + name[1:]
}

// Unboxed returns the primitive type that a class wraps, or Reference.
func Unboxed(className string) classfile.Kind {
	for _, k := range []classfile.Kind("ZBCSIJFD") {
		if Box(k) == className {
			return k
		}
	}
	return classfile.Reference
}

// Convert turns the value on the stack from one type into another by casting, boxing, unboxing or
// widening. Converting to void drops it.
func (c *Code) Convert(from, to string) {
	source, target := classfile.KindOf(from), classfile.KindOf(to)
	switch {
	case from == to:
	case target == classfile.Void:
		c.Op(classfile.OpPop + classfile.Opcode(source.Slots()-1))
	case source == classfile.Reference && target == classfile.Reference:
		if to != Object {
			c.Type(classfile.OpCheckcast, classfile.ClassNameOf(to))
		}
	case source == classfile.Reference:
		c.unbox(from, target)
	case target == classfile.Reference:
		if k := Unboxed(classfile.ClassNameOf(to)); k != classfile.Reference {
			c.widen(source, k)
			source = k
		}
		c.Static(Box(source), "valueOf", "("+string(rune(source))+")L"+Box(source)+";")
	default:
		c.widen(source, target)
	}
}

func (c *Code) unbox(from string, target classfile.Kind) {
	k, box := Unboxed(classfile.ClassNameOf(from)), classfile.ClassNameOf(from)
	if k == classfile.Reference {
		if k, box = target, "java/lang/Number"; k == classfile.Boolean || k == classfile.Char {
			box = Box(k)
		}
		c.Type(classfile.OpCheckcast, box)
	}
	c.Virtual(box, k.String()+"Value", "()"+string(rune(k)))
	c.widen(k, target)
}

func (c *Code) widen(from, to classfile.Kind) {
	switch string([]classfile.Kind{from.OnStack(), to}) {
	case "IJ":
		c.Op(classfile.OpI2l)
	case "IF":
		c.Op(classfile.OpI2f)
	case "ID":
		c.Op(classfile.OpI2d)
	case "JF":
		c.Op(classfile.OpL2f)
	case "JD":
		c.Op(classfile.OpL2d)
	case "FD":
		c.Op(classfile.OpF2d)
	}
}
