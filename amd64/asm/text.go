package asm

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"
)

var (
	condNames = [...]string{"o", "no", "b", "ae", "e", "ne", "be", "a", "s", "ns", "p", "np", "l", "ge", "le", "g"}
	wordNames = [...]string{"ax", "cx", "dx", "bx", "sp", "bp", "si", "di"}
	sizeNames = [...]string{Byte: "byte", Word: "word", Dword: "dword", Qword: "qword", V128: "xmmword", V256: "ymmword", V512: "zmmword"}
)

// String returns the suffix that mnemonics have for c.
func (c Cond) String() string { return condNames[c&15] }

// String returns the mnemonic.
func (op Op) String() string {
	in := op.row()
	switch {
	case in.flags&conditional != 0:
		return in.name + op.cond().String()
	case op&opVEX != 0 && in.flags&(onlyVEX|onlyEVEX) == 0:
		return "v" + in.name
	}
	return in.name
}

// String returns o in Intel syntax, a register by its 64-bit or XMM name.
func (o Operand) String() string { return o.text(NoSize) }

func (o Operand) text(size Size) string {
	switch {
	case o.IsGPR():
		return gprName(o.number(), size)
	case o.IsMask():
		return fmt.Sprint("k", o.number())
	case o.IsVector() && size == V512:
		return fmt.Sprint("zmm", o.number())
	case o.IsVector() && size == V256:
		return fmt.Sprint("ymm", o.number())
	case o.IsVector():
		return fmt.Sprint("xmm", o.number())
	case o.IsImm() && o.value() > 1<<16:
		return fmt.Sprintf("%#x", o.value())
	case o.IsImm():
		return strconv.FormatInt(o.value(), 10)
	case !o.IsMemory():
		return "<invalid>"
	case size == NoSize:
		return o.addressText()
	}
	return sizeNames[size] + " ptr " + o.addressText()
}

func gprName(n byte, size Size) string {
	prefix, suffix := "r", ""
	switch size {
	case Byte:
		suffix = "b"
	case Word:
		prefix, suffix = "", "w"
	case Dword:
		prefix, suffix = "e", "d"
	}
	switch {
	case n >= 8:
		return fmt.Sprint("r", n, suffix)
	case size == Byte:
		return strings.TrimSuffix(wordNames[n], "x") + "l"
	}
	return prefix + wordNames[n]
}

func (o Operand) addressText() string {
	if o.kind() == kindRelative {
		return "[rip + " + o.label().String() + "]"
	}
	var terms []string
	if o.number() != noRegister {
		terms = append(terms, gprName(o.number(), Qword))
	}
	if o.index() != noRegister {
		terms = append(terms, fmt.Sprint(1<<o.logScale(), "*", gprName(o.index(), Qword)))
	}
	if o.disp() != 0 || len(terms) == 0 {
		terms = append(terms, fmt.Sprint(o.disp()))
	}
	return "[" + strings.Replace(strings.Join(terms, " + "), "+ -", "- ", 1) + "]"
}

// text returns an instruction in Intel syntax.
func text(op Op, f *form, size Size, operands []Operand, mask WriteMask) string {
	out, separator := cmp.Or(op.widening(size).name, op.String()), " "
	for i, o := range operands {
		out += separator + o.text(op.row().width(f.args[i%len(f.args)], size, o))
		if separator = ", "; i == 0 {
			out += mask.String()
		}
	}
	return out
}
