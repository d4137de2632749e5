// Package jasm assembles class files for tests, which need bytecode that javac never writes.
//
// Instructions are separated by commas or line ends, and may start with a label:
//
//	loop: iinc 0 -1, iload_0, ifgt loop, invokestatic java/lang/Math.abs:(I)I, ireturn
//
// "catch FROM TO HANDLER [CLASS]" adds a handler, "wide iload 300" is a wide instruction,
// "lookupswitch DEFAULT KEY LABEL ..." a switch, and "bytes 1 2" is emitted as it is.
// A mistake in the text panics.
package jasm

import (
	"encoding/binary"
	"strconv"
	"strings"

	cf "github.com/goblet-jit/goblet/java/classfile"
)

// A Class is a public class that extends Object, unless Super is set.
type Class struct {
	Name, Super string
	Major       uint16
	Methods     []Method
}

// A Method is public, and static unless it is an Instance method.
type Method struct {
	Name, Descriptor    string
	Instance            bool
	MaxStack, MaxLocals int
	Code                string
	// StackMap, unless nil, is the contents of a StackMapTable attribute.
	StackMap []byte
}

type buffer []byte

func (b *buffer) u2(values ...int) {
	for _, v := range values {
		*b = binary.BigEndian.AppendUint16(*b, uint16(v))
	}
}

func (b *buffer) u4(v int) { *b = binary.BigEndian.AppendUint32(*b, uint32(v)) }

func (b *buffer) attribute(name int, contents []byte) {
	b.u2(name)
	b.u4(len(contents))
	*b = append(*b, contents...)
}

type pool struct {
	entries buffer
	indices map[string]int
}

func (p *pool) add(tag cf.Tag, text string, halves ...int) int {
	entry := buffer{byte(tag)}
	entry.u2(halves...)
	entry = append(entry, text...)
	if p.indices[string(entry)] == 0 {
		p.entries, p.indices[string(entry)] = append(p.entries, entry...), len(p.indices)+1
	}
	return p.indices[string(entry)]
}

func (p *pool) utf8(text string) int  { return p.add(cf.TagUTF8, text, len(text)) }
func (p *pool) class(name string) int { return p.add(cf.TagClass, "", p.utf8(name)) }

func (p *pool) member(tag cf.Tag, text string) int {
	class, rest, _ := strings.Cut(text, ".")
	name, descriptor, _ := strings.Cut(rest, ":")
	return p.add(tag, "", p.class(class), p.add(cf.TagNameAndType, "", p.utf8(name), p.utf8(descriptor)))
}

// Bytes returns the class file.
func (c Class) Bytes() []byte {
	if c.Super == "" {
		c.Super = "java/lang/Object"
	}
	p, body := &pool{indices: map[string]int{}}, buffer{}
	body.u2(int(cf.Public|cf.Super), p.class(c.Name), p.class(c.Super), 0, 0, len(c.Methods))
	for _, m := range c.Methods {
		flags := cf.Public | cf.Static
		if m.Instance {
			flags = cf.Public
		}
		body.u2(int(flags), p.utf8(m.Name), p.utf8(m.Descriptor), 1)
		body.attribute(p.utf8("Code"), m.codeAttribute(p))
	}
	body.u2(0)
	file := buffer{0xCA, 0xFE, 0xBA, 0xBE}
	file.u2(0, int(c.Major), len(p.indices)+1)
	return append(append(file, p.entries...), body...)
}

func (m Method) codeAttribute(p *pool) buffer {
	a := assembler{pool: p, labels: map[string]int{}}
	for range 2 { // the first pass places the labels
		a.code, a.handlers = nil, nil
		for _, line := range strings.FieldsFunc(m.Code, func(r rune) bool { return r == ',' || r == '\n' }) {
			a.assemble(strings.Fields(line))
		}
	}
	var out buffer
	out.u2(m.MaxStack, m.MaxLocals)
	out.u4(len(a.code))
	out = append(out, a.code...)
	out.u2(len(a.handlers) / 8)
	out = append(out, a.handlers...)
	if m.StackMap == nil {
		out.u2(0)
	} else {
		out.u2(1)
		out.attribute(p.utf8("StackMapTable"), m.StackMap)
	}
	return out
}

type assembler struct {
	*pool
	code, handlers buffer
	labels         map[string]int
}

func number(text string) int {
	n, err := strconv.Atoi(text)
	if err != nil {
		panic(err)
	}
	return n
}

func opcode(mnemonic string) cf.Opcode {
	for op := range cf.OpJsrW + 1 {
		if op.String() == mnemonic {
			return op
		}
	}
	panic("unknown mnemonic " + mnemonic)
}

func (a *assembler) assemble(words []string) {
	switch {
	case len(words) == 0:
	case strings.HasSuffix(words[0], ":"):
		a.labels[strings.TrimSuffix(words[0], ":")] = len(a.code)
		a.assemble(words[1:])
	case words[0] == "catch":
		class := 0
		if len(words) > 4 {
			class = a.class(words[4])
		}
		a.handlers.u2(a.labels[words[1]], a.labels[words[2]], a.labels[words[3]], class)
	case words[0] == "bytes":
		a.smallNumbers(words[1:])
	case words[0] == "wide":
		a.code = append(a.code, byte(cf.OpWide), byte(opcode(words[1])))
		for _, word := range words[2:] {
			a.code.u2(number(word))
		}
	default:
		a.instruction(opcode(words[0]), words[1:])
	}
}

func (a *assembler) smallNumbers(words []string) {
	for _, word := range words {
		a.code = append(a.code, byte(number(word)))
	}
}

func (a *assembler) instruction(op cf.Opcode, operands []string) {
	pc := len(a.code)
	a.code = append(a.code, byte(op))
	switch {
	case op.IsConditional() || op == cf.OpGoto || op == cf.OpJsr:
		a.code.u2(a.labels[operands[0]] - pc)
	case op == cf.OpGotoW || op == cf.OpJsrW:
		a.code.u4(a.labels[operands[0]] - pc)
	case op == cf.OpSipush:
		a.code.u2(number(operands[0]))
	case cf.OpGetstatic <= op && op <= cf.OpPutfield:
		a.code.u2(a.member(cf.TagField, operands[0]))
	case op.IsInvoke():
		a.code.u2(a.member(cf.TagMethod, operands[0]))
	case op == cf.OpNew || op == cf.OpAnewarray || op == cf.OpCheckcast || op == cf.OpInstanceof:
		a.code.u2(a.class(operands[0]))
	case op == cf.OpLookupswitch:
		a.code = append(a.code, make([]byte, 3-pc%4)...)
		a.code.u4(a.labels[operands[0]] - pc)
		a.code.u4(len(operands) / 2)
		for i := 1; i < len(operands); i += 2 {
			a.code.u4(number(operands[i]))
			a.code.u4(a.labels[operands[i+1]] - pc)
		}
	default:
		a.smallNumbers(operands)
	}
}
