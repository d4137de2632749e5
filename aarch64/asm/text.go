package asm

import (
	"fmt"
	"math"
	"math/bits"
	"strings"
)

var (
	conditionalJumps = [...]string{
		"b.eq", "b.ne", "b.hs", "b.lo", "b.mi", "b.pl", "b.vs", "b.vc", "b.hi", "b.ls", "b.ge", "b.lt", "b.gt", "b.le",
	}
	shiftNames     = [...]string{"lsl", "lsr", "asr", "ror"}
	extensionNames = [...]string{"uxtb", "uxth", "uxtw", "uxtx", "sxtb", "sxth", "sxtw", "sxtx"}
	sizeNames      = [...]string{"b", "h", "s", "d", "q", "8b", "16b", "4h", "8h", "2s", "4s", "1d", "2d"}
)

// String returns the name of c in assembly.
func (c Cond) String() string {
	if c > LessEqual {
		return "<invalid>"
	}
	return strings.TrimPrefix(conditionalJumps[c], "b.")
}

// String returns the letter of a float register of that size, or the arrangement.
func (s Size) String() string {
	if s > V2D || bits.OnesCount16(uint16(s)) != 1 {
		return "<none>"
	}
	return sizeNames[bits.TrailingZeros16(uint16(s))]
}

// String returns the mnemonic.
func (op Op) String() string { return op.row().name }

// String returns o in Arm's syntax, a register by its 64-bit name.
func (o Operand) String() string { return o.text(Double) }

func (o Operand) text(size Size) string {
	switch o.kind() {
	case kindGPR:
		return gprName(o, size)
	case kindVector:
		if size >= V8B {
			return fmt.Sprintf("v%d.%v", o.number(), size)
		}
		return fmt.Sprintf("%v%d", size, o.number())
	case kindLane:
		return fmt.Sprintf("v%d.%v[%d]", o.number(), asScalar.size(size), o.amount())
	case kindShifted:
		return fmt.Sprintf("%s, %s #%d", gprName(o, size), shiftNames[o.modifier()&3], o.amount())
	case kindExtended:
		return fmt.Sprintf("%s, %s #%d", gprName(o, min(size, o.extendedSize())), extensionNames[o.modifier()], o.amount())
	case kindOffset, kindPreIndex, kindPostIndex, kindIndexed:
		return o.addressText()
	case kindImmediate, kindPattern:
		if v := o.value(); v < -4096 || v > 4096 {
			return fmt.Sprintf("#%#x", uint64(v))
		}
		return fmt.Sprint("#", o.value())
	case kindFloat:
		return fmt.Sprintf("#%.7f", math.Float32frombits(uint32(o.amount())))
	case kindCond:
		return Cond(o.amount()).String()
	}
	return "<invalid>"
}

func (o Operand) extendedSize() Size {
	if Extension(o.modifier())&Unsigned64 == Unsigned64 {
		return Double
	}
	return Word
}

func gprName(o Operand, size Size) string {
	prefix := "w"
	if size.logLane() == 3 {
		prefix = "x"
	}
	switch o.register() {
	case ZR:
		return prefix + "zr"
	case SP:
		return strings.TrimPrefix(prefix, "x") + "sp"
	}
	return fmt.Sprint(prefix, o.number())
}

func (o Operand) addressText() string {
	base := gprName(o, Double)
	switch {
	case o.kind() == kindPreIndex:
		return fmt.Sprintf("[%s, #%d]!", base, o.amount())
	case o.kind() == kindPostIndex:
		return fmt.Sprintf("[%s], #%d", base, o.amount())
	case o.kind() == kindOffset && o.amount() == 0:
		return "[" + base + "]"
	case o.kind() == kindOffset:
		return fmt.Sprintf("[%s, #%d]", base, o.amount())
	}
	index := gprName(Operand(o.index())<<8, o.extendedSize())
	plain := Extension(o.modifier()) == Unsigned64
	switch {
	case plain && o.amount() == 0:
		return fmt.Sprintf("[%s, %s]", base, index)
	case plain:
		return fmt.Sprintf("[%s, %s, lsl #%d]", base, index, o.amount())
	case o.amount() == 0:
		return fmt.Sprintf("[%s, %s, %s]", base, index, extensionNames[o.modifier()])
	}
	return fmt.Sprintf("[%s, %s, %s #%d]", base, index, extensionNames[o.modifier()], o.amount())
}

// text returns an instruction in Arm's syntax.
func text(op Op, f *form, size Size, operands []Operand) string {
	out, separator := op.String(), " "
	if f.sizing&upper != 0 && size&full != 0 {
		out += "2"
	}
	for i, o := range operands {
		a := f.args[i%len(f.args)]
		switch s := o.text(a.size(size)); a & argKinds {
		case vectorList:
			out += separator + "{" + s + "}"
		case floatZero:
			out += separator + "#0.0"
		case pieceShift:
			if o != Imm(0) {
				out += ", lsl " + s
			}
		default:
			out += separator + s
		}
		separator = ", "
	}
	return out
}
