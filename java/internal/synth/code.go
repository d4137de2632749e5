package synth

import (
	"encoding/binary"
	"slices"

	"github.com/goblet-jit/goblet/java/classfile"
)

// stackMargin is how many operand slots a method may use beyond two for each slot of its parameters.
const stackMargin = 12

// Code is a method's bytecode being written.
type Code struct {
	// Params holds the descriptors of the method's parameters, without the receiver.
	Params []string
	// Result is the descriptor of its result.
	Result string

	class  *Class
	slots  []int // of the parameters
	locals int
	extra  int // operand slots beyond the usual
	bytes  []byte
}

func newCode(class *Class, flags classfile.Flags, descriptor string) *Code {
	c := &Code{Params: slices.Collect(classfile.Parameters(descriptor)), Result: classfile.Result(descriptor), class: class}
	if !flags.Has(classfile.Static) {
		c.locals++
	}
	for _, p := range c.Params {
		c.slots = append(c.slots, c.locals)
		c.locals += classfile.KindOf(p).Slots()
	}
	return c
}

// Reserve makes room for more operand slots.
func (c *Code) Reserve(slots int) { c.extra += slots }

// Op writes instructions that have no operands.
func (c *Code) Op(ops ...classfile.Opcode) {
	for _, op := range ops {
		c.bytes = append(c.bytes, byte(op))
	}
}

func (c *Code) op2(op classfile.Opcode, operand uint16) {
	c.bytes = u2(append(c.bytes, byte(op)), operand)
}

// variant returns the member for a type in a family of opcodes that starts with the one for int.
func variant(first classfile.Opcode, descriptor string) classfile.Opcode {
	order := []classfile.Kind{classfile.Int, classfile.Long, classfile.Float, classfile.Double, classfile.Reference, classfile.Void}
	return first + classfile.Opcode(slices.Index(order, classfile.KindOf(descriptor).OnStack()))
}

// This pushes the receiver.
func (c *Code) This() { c.Op(classfile.OpAload0) }

// Param pushes a parameter.
func (c *Code) Param(i int) {
	c.bytes = append(c.bytes, byte(variant(classfile.OpIload, c.Params[i])), byte(c.slots[i]))
}

// Return returns the method's result.
func (c *Code) Return() { c.Op(variant(classfile.OpIreturn, c.Result)) }

// Int pushes an int.
func (c *Code) Int(n int) { c.Number(classfile.Int, uint64(uint32(n))) }

// Number pushes an int, long, float or double, given its bits.
func (c *Code) Number(k classfile.Kind, bits uint64) {
	tag := classfile.TagInteger + classfile.Tag(slices.Index([]classfile.Kind{classfile.Int, classfile.Float, classfile.Long, classfile.Double}, k))
	if k.Slots() == 2 {
		c.op2(classfile.OpLdc2W, c.class.constant(tag, binary.BigEndian.AppendUint64(nil, bits)))
	} else {
		c.op2(classfile.OpLdcW, c.class.constant(tag, binary.BigEndian.AppendUint32(nil, uint32(bits))))
	}
}

// String pushes a string, given in modified UTF-8.
func (c *Code) String(text string) {
	c.op2(classfile.OpLdcW, c.class.constant(classfile.TagString, u2(nil, c.class.utf8(text))))
}

// Type writes new, checkcast, instanceof or ldc_w.
func (c *Code) Type(op classfile.Opcode, className string) { c.op2(op, c.class.class(className)) }

// Field writes an instruction that accesses a field.
func (c *Code) Field(op classfile.Opcode, className, name, descriptor string) {
	c.Member(op, classfile.Ref{Tag: classfile.TagField, Class: className, Name: name, Descriptor: descriptor})
}

// Static calls a static method of a class.
func (c *Code) Static(className, name, descriptor string) {
	c.Member(classfile.OpInvokestatic, classfile.Ref{Tag: classfile.TagMethod, Class: className, Name: name, Descriptor: descriptor})
}

// Virtual calls an instance method of a class.
func (c *Code) Virtual(className, name, descriptor string) {
	c.Member(classfile.OpInvokevirtual, classfile.Ref{Tag: classfile.TagMethod, Class: className, Name: name, Descriptor: descriptor})
}

// Construct pushes a new object that is made by its default constructor.
func (c *Code) Construct(className string) {
	c.Type(classfile.OpNew, className)
	c.Op(classfile.OpDup)
	c.Member(classfile.OpInvokespecial, classfile.Ref{Tag: classfile.TagMethod, Class: className, Name: "<init>", Descriptor: "()V"})
}

// Member writes any instruction that names a field or method.
func (c *Code) Member(op classfile.Opcode, ref classfile.Ref) {
	c.op2(op, c.class.ref(ref))
	if op == classfile.OpInvokeinterface {
		slots := 1
		for p := range classfile.Parameters(ref.Descriptor) {
			slots += classfile.KindOf(p).Slots()
		}
		c.bytes = append(c.bytes, byte(slots), 0)
	}
}

// Unless writes a conditional jump over the code that write adds.
func (c *Code) Unless(jump classfile.Opcode, write func()) {
	from := len(c.bytes)
	c.op2(jump, 0)
	write()
	binary.BigEndian.PutUint16(c.bytes[from+1:], uint16(len(c.bytes)-from))
}
