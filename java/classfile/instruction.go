package classfile

import "encoding/binary"

// A format is the layout of an opcode's operands.
type format uint8

const (
	undefined format = iota
	noOperand
	impliedLoad
	impliedStore
	signedByte
	signedShort
	byteIndex
	localIndex
	shortIndex
	indexAndByte
	indexAndTwoBytes
	increment
	shortBranch
	longBranch
	switchTable
	widePrefix
)

// formatSizes holds the least size of an instruction in each format.
var formatSizes = [...]int{
	undefined: 1, noOperand: 1, impliedLoad: 1, impliedStore: 1, signedByte: 2, signedShort: 3,
	byteIndex: 2, localIndex: 2, shortIndex: 3, indexAndByte: 4, indexAndTwoBytes: 5, increment: 3,
	shortBranch: 3, longBranch: 5, switchTable: 1, widePrefix: 4,
}

// An Instruction is one decoded instruction, in its most general spelling: iload_2 and a wide iload
// come back as iload, iconst_1 and bipush as sipush, ldc_w as ldc, goto_w as goto and jsr_w as jsr.
type Instruction struct {
	Op Opcode
	// Index is a local variable, a pool index, or the element type code of newarray.
	Index uint16
	// Value is the constant of sipush or iinc, the dimensions of multianewarray, the count of
	// invokeinterface, the target pc of a branch, or the default target of a switch.
	Value    int32
	PC, Next int32
}

// Decode reads the instruction at pc. It checks that all of it lies inside the code.
func (c *Code) Decode(pc int) (Instruction, error) {
	if uint(pc) >= uint(len(c.Bytes)) {
		return Instruction{}, damaged("control runs off the code, to %d", pc)
	}
	b := c.Bytes[pc:]
	op := Opcode(b[0])
	format := opcodes[op].format
	size := formatSizes[format]
	if size > len(b) {
		return Instruction{}, cutShort(op, pc)
	}
	in := Instruction{Op: op, PC: int32(pc), Next: int32(pc + size)}
	switch format {
	case undefined:
		return in, damaged("unknown %v at %d", op, pc)
	case noOperand:
		if OpIconstM1 <= op && op <= OpIconst5 {
			in.Op, in.Value = OpSipush, int32(op)-int32(OpIconst0)
		}
	case impliedLoad:
		in.Op, in.Index = OpIload+(op-OpIload0)/4, uint16(op-OpIload0)%4
	case impliedStore:
		in.Op, in.Index = OpIstore+(op-OpIstore0)/4, uint16(op-OpIstore0)%4
	case signedByte:
		in.Op, in.Value = OpSipush, int32(int8(b[1]))
	case signedShort:
		in.Value = signed16(b[1:])
	case byteIndex, localIndex:
		in.Index = uint16(b[1])
	case shortIndex:
		in.Index = binary.BigEndian.Uint16(b[1:])
		if op == OpLdcW {
			in.Op = OpLdc
		}
	case indexAndByte, indexAndTwoBytes:
		in.Index, in.Value = binary.BigEndian.Uint16(b[1:]), int32(b[3])
	case increment:
		in.Index, in.Value = uint16(b[1]), int32(int8(b[2]))
	case shortBranch:
		in.Value = in.PC + signed16(b[1:])
	case longBranch:
		in.Op, in.Value = OpGoto+(op-OpGotoW), in.PC+signed32(b[1:])
	case switchTable:
		return c.decodeSwitch(in)
	case widePrefix:
		return decodeWide(in, b)
	}
	return in, nil
}

func signed16(b []byte) int32 { return int32(int16(binary.BigEndian.Uint16(b))) }
func signed32(b []byte) int32 { return int32(binary.BigEndian.Uint32(b)) }

func cutShort(op Opcode, pc int) error { return damaged("%v at %d is cut short", op, pc) }

func decodeWide(in Instruction, b []byte) (Instruction, error) {
	in.Op, in.Index = Opcode(b[1]), binary.BigEndian.Uint16(b[2:])
	switch opcodes[in.Op].format {
	case localIndex:
		return in, nil
	case increment:
		if len(b) < 6 {
			return in, cutShort(in.Op, int(in.PC))
		}
		in.Value, in.Next = signed16(b[4:]), in.PC+6
		return in, nil
	}
	return in, damaged("%v at %d has no wide form", in.Op, in.PC)
}

// switchOperands returns where the operands of a switch start, after its padding.
func switchOperands(in Instruction) int32 { return (in.PC + 4) &^ 3 }

func (c *Code) decodeSwitch(in Instruction) (Instruction, error) {
	start := switchOperands(in)
	b := c.Bytes[min(int(start), len(c.Bytes)):]
	var size int64
	switch {
	case in.Op == OpTableswitch && len(b) >= 12 && signed32(b[4:]) <= signed32(b[8:]):
		size = 12 + 4*(int64(signed32(b[8:]))-int64(signed32(b[4:]))+1)
	case in.Op == OpLookupswitch && len(b) >= 8 && signed32(b[4:]) >= 0:
		size = 8 + 8*int64(signed32(b[4:]))
	}
	if size == 0 || size > int64(len(b)) {
		return in, cutShort(in.Op, int(in.PC))
	}
	in.Value, in.Next = in.PC+signed32(b), start+int32(size)
	return in, nil
}

// Cases returns how many keys a decoded switch has.
func (in Instruction) Cases() int {
	size := int(in.Next - switchOperands(in))
	if in.Op == OpTableswitch {
		return (size - 12) / 4
	}
	return (size - 8) / 8
}

// Case returns the i'th key of a decoded switch, and its target pc.
func (c *Code) Case(in Instruction, i int) (key, target int32) {
	b := c.Bytes[switchOperands(in):]
	if in.Op == OpTableswitch {
		return signed32(b[4:]) + int32(i), in.PC + signed32(b[12+4*i:])
	}
	return signed32(b[8+8*i:]), in.PC + signed32(b[12+8*i:])
}

// ElementKind returns the kind that a newarray instruction names, or Void if its code is invalid.
func (in Instruction) ElementKind() Kind {
	const firstCode, kinds = 4, "ZCFDBSIJ"
	if i := in.Index - firstCode; int(i) < len(kinds) {
		return Kind(kinds[i])
	}
	return Void
}
