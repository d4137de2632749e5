package asm

import (
	"encoding/binary"
	"fmt"
	"math"
	"math/bits"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/goblet-jit/goblet/internal/llvmmc"
)

var llvm = llvmmc.Target{Flags: []string{"-triple=aarch64", "-mattr=+crc"}}

// randomInteger favors powers of two, their neighbors and small multiples.
func randomInteger(r *rand.Rand) int64 {
	value := r.Int64N(66) << r.IntN(5)
	switch r.IntN(5) {
	case 0:
		value = 1<<r.IntN(25) + r.Int64N(3) - 1
	case 1:
		value = r.Int64N(4100) << []int{0, 1, 2, 3, 4, 12}[r.IntN(6)]
	case 2:
		value = r.Int64N(9)
	}
	if r.IntN(4) == 0 {
		return -value
	}
	return value
}

// allBitmasks returns every repeated, rotated run of ones.
func allBitmasks() (masks []uint64) {
	for period := 2; period <= 64; period *= 2 {
		for ones := 1; ones < period; ones++ {
			var mask uint64
			for i := range 64 {
				mask |= uint64(bit(i%period < ones)) << i
			}
			for rotation := range period {
				masks = append(masks, bits.RotateLeft64(mask, rotation))
			}
		}
	}
	return masks
}

// randomOperand returns an operand of any kind, some of them invalid.
func randomOperand(r *rand.Rand, masks []uint64) Operand {
	gpr := func() Operand { return R0 + Operand(min(r.IntN(36), 31+r.IntN(2)))<<8 }
	switch r.IntN(16) {
	case 0, 1:
		return gpr()
	case 2, 3:
		return Vector(r.IntN(33))
	case 4:
		return Shifted(gpr(), Shift(r.IntN(5)), r.IntN(65))
	case 5:
		return Extended(gpr(), Extension(r.IntN(9)), r.IntN(6))
	case 6:
		return Lane(Vector(r.IntN(32)), r.IntN(17))
	case 7:
		return Mem(gpr(), int32(randomInteger(r)))
	case 8:
		return []func(Operand, int32) Operand{PreIndex, PostIndex}[r.IntN(2)](gpr(), int32(randomInteger(r)))
	case 9:
		return Indexed(gpr(), gpr(), Extension(r.IntN(8)), r.IntN(5))
	case 10:
		return Imm(int64(masks[r.IntN(len(masks))]) >> (32 * r.IntN(2)))
	case 11:
		return FloatImm(math.Ldexp(float64(r.IntN(129)-64), r.IntN(12)-9))
	case 12:
		return If(Cond(r.IntN(16)))
	}
	return Imm(randomInteger(r))
}

// sample draws each operand until the form accepts it. What it accepts wrongly,
// LLVM refuses or encodes otherwise.
func sample(r *rand.Rand, masks []uint64, f *form, size Size) (operands []Operand) {
	word := f.bits | f.sizing.encode(size)
	for _, a := range f.args {
		for tries := 0; a != 0 && tries < 5000; tries++ {
			o := randomOperand(r, masks)
			if field, ok := a.encode(o, size, word); ok {
				operands, word = append(operands, o), word|field
				break
			}
		}
	}
	return operands
}

func compareWithLLVM(t *testing.T, a *Assembler) {
	t.Helper()
	code, err := a.Finish()
	if err != nil {
		t.Fatal(err)
	}
	llvm.Compare(t, code, a.Lines())
}

func TestEveryFormAgreesWithLLVM(t *testing.T) {
	const perSize = 40
	r, masks := rand.New(rand.NewPCG(1, 2)), allBitmasks()
	var a Assembler
	a.KeepText(true)
	for op := Op(1); int(op) < len(instructions); op++ {
		forms := op.row().forms
		if len(forms) == 0 {
			t.Errorf("op %d has no row", op)
		}
		for i := range forms {
			f := &forms[i]
			for size := Byte; size <= V2D; size *= 2 {
				if size&f.sizes == 0 && (f.sizes != NoSize || size != Byte) {
					continue
				}
				before := a.Count()
				for tries := 0; tries < 50*perSize && a.Count() < before+perSize; tries++ {
					operands := sample(r, masks, f, size)
					if chosen, _ := op.encode(size, operands); chosen == f {
						a.Emit(op, size, operands...)
					}
				}
				if a.Count() == before {
					t.Errorf("form %d of %v was never chosen at size %v", i, op, size)
				}
			}
		}
	}
	t.Log(a.Count(), "instructions")
	compareWithLLVM(t, &a)
}

func TestBitmasks(t *testing.T) {
	var a Assembler
	a.KeepText(true)
	valid := make(map[uint64]bool)
	for _, mask := range allBitmasks() {
		valid[mask] = true
		a.Emit(AND, Double, R0, R1, Imm(int64(mask)))
		if got := uint64(Imm(int64(mask)).value()); got != mask {
			t.Fatalf("%#x comes back as %#x", mask, got)
		}
	}
	compareWithLLVM(t, &a)
	for mask := range valid {
		for i := range 64 {
			if near := mask ^ 1<<i; FitsLogical(Double, int64(near)) != valid[near] {
				t.Fatalf("FitsLogical(%#x) is %t", near, !valid[near])
			}
		}
	}
}

func TestMoveImm(t *testing.T) {
	pieces := []uint64{0, 0xffff, 0x5555, 0x1234, 0xff00}
	for i := range 5 * 5 * 5 * 5 {
		want := pieces[i%5] | pieces[i/5%5]<<16 | pieces[i/25%5]<<32 | pieces[i/125]<<48
		var a Assembler
		a.MoveImm(R3, int64(want))
		code, _ := a.Finish()
		var got uint64
		for word := range slices.Chunk(code, 4) {
			got = executeMove(got, binary.LittleEndian.Uint32(word))
		}
		if got != want || a.Count() != MoveLength(int64(want)) {
			t.Errorf("%#x: got %#x in %d instructions, announced %d", want, got, a.Count(), MoveLength(int64(want)))
		}
	}
}

// executeMove returns what MOVN, MOVZ, MOVK or ORR from ZR leaves in a register.
func executeMove(old uint64, word uint32) (result uint64) {
	shift := word >> 21 & 3 * 16
	piece := uint64(uint16(word>>5)) << shift
	switch word >> 23 & 0xff {
	case 0x25:
		result = ^piece
	case 0xa5:
		result = piece
	case 0xe5:
		result = old&^(0xffff<<shift) | piece
	case 0x64:
		result = decodeBitmask(word >> 10 & 0x1fff)
	}
	if word>>31 == 0 {
		return uint64(uint32(result))
	}
	return result
}

func TestBranchesAgreeWithLLVM(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 4))
	var a Assembler
	a.KeepText(true)
	labels := make([]Label, 800)
	for i := range labels {
		labels[i] = a.NewLabel()
	}
	for _, l := range labels {
		a.Bind(l)
		target, reg, size := labels[r.IntN(len(labels))], GPR(r.IntN(31)), Word<<r.IntN(2)
		switch r.IntN(8) {
		case 0:
			a.Jump(target)
		case 1:
			a.Call(target)
		case 2:
			a.Address(reg, a.JumpTable([]Label{target, l}))
		case 3:
			a.LoadLiteral(Word<<r.IntN(3), Vector(r.IntN(32)), a.Words(r.Uint64N(3), 7))
		case 4:
			a.LoadLiteral(size, reg, a.Words(r.Uint64()))
		case 5:
			a.JumpIfZero(size, reg, r.IntN(2) == 0, target)
		case 6:
			a.JumpIfBit(reg, r.IntN(64), r.IntN(2) == 0, target)
		default:
			a.JumpIf(Cond(r.IntN(14)), target)
		}
	}
	compareWithLLVM(t, &a)
}

func TestFarReferences(t *testing.T) {
	const mb = 1 << 20
	for _, c := range []struct {
		emit     func(*Assembler, Label)
		distance int
		want     string
	}{
		{func(a *Assembler, l Label) { a.JumpIf(Less, l) }, -mb, "b.lt L"},
		{func(a *Assembler, l Label) { a.JumpIf(Less, l) }, -mb - 4, "b.ge .+8; b L"},
		{func(a *Assembler, l Label) { a.JumpIf(Less, l) }, mb + 8, "b.ge .+8; b L"},
		{func(a *Assembler, l Label) { a.JumpIfZero(Word, R1, true, l) }, 2 * mb, "cbnz w1, .+8; b L"},
		{func(a *Assembler, l Label) { a.JumpIfBit(R1, 40, true, l) }, 32764, "tbnz x1, #40, L"},
		{func(a *Assembler, l Label) { a.JumpIfBit(R1, 40, true, l) }, -32772, "tbz x1, #40, .+8; b L"},
		{func(a *Assembler, l Label) { a.Address(R2, l) }, 2*mb + 12, "adr x2, .+12; add x2, x2, #0x200000"},
		{func(a *Assembler, l Label) { a.Address(R2, l) }, -2*mb + 12, "adr x2, .+12; sub x2, x2, #0x200000"},
		{func(a *Assembler, l Label) { a.LoadLiteral(Quad, V5, l) }, mb + 16, "adr x16, .+16; add x16, x16, #0x100000; ldr q5, [x16]"},
		{func(a *Assembler, l Label) { a.LoadLiteral(Word, R5, l) }, mb + 16, "adr x16, .+16; add x16, x16, #0x100000; ldr w5, [x16]"},
	} {
		source := fmt.Sprintf("%s; .org %d; L:", c.want, c.distance)
		if c.distance < 0 {
			source = fmt.Sprintf("L: .org %d; %s", -c.distance, c.want)
		}
		want := llvm.Assemble(t, source)

		var a Assembler
		if c.distance < 0 {
			l := a.Here()
			a.Append(make([]byte, -c.distance)...)
			c.emit(&a, l)
		} else {
			l := a.NewLabel()
			c.emit(&a, l)
			a.Append(make([]byte, c.distance-4-4*strings.Count(c.want, ";"))...)
			a.Bind(l)
		}
		if got, err := a.Finish(); err != nil || !slices.Equal(got, want) {
			t.Errorf("%s over %d bytes differs; error %v", c.want, c.distance, err)
		}
	}
}

func TestOutOfReachIsAnError(t *testing.T) {
	var a Assembler
	l := a.Here()
	a.Append(make([]byte, 17<<20)...)
	a.Address(R0, l)
	if _, err := a.Finish(); err == nil {
		t.Error("an address 17 MB away was encoded")
	}
}

func TestUnencodableIsAnError(t *testing.T) {
	for _, c := range []struct {
		op       Op
		size     Size
		operands []Operand
	}{
		{ADD, Double, []Operand{R0, R1, Imm(4097)}},
		{ADD, Double, []Operand{R0, R1, Imm(-1)}},
		{ADD, Double, []Operand{R0, ZR, Imm(1)}},
		{ADD, Double, []Operand{R0, R1, SP}},
		{ADD, Double, []Operand{R0, R1, Shifted(R2, RotateRight, 1)}},
		{ADD, Word, []Operand{R0, R1, Shifted(R2, Left, 32)}},
		{ADD, Byte, []Operand{R0, R1, R2}},
		{ADD, Word | Double, []Operand{R0, R1, R2}},
		{ADD, Word, []Operand{R0, R1}},
		{ADD, Word, []Operand{R0, R1, R2, R3, R4}},
		{ADD, Word, []Operand{R0, R1, 0}},
		{AND, Word, []Operand{R0, R1, Imm(5)}},
		{AND, Word, []Operand{R0, R1, Imm(1 << 32)}},
		{AND, Double, []Operand{R0, R1, Imm(0)}},
		{UBFX, Word, []Operand{R0, R1, Imm(30), Imm(3)}},
		{MUL, V2D, []Operand{V0, V1, V2}},
		{LDR, Double, []Operand{R0, Mem(R1, 257)}},
		{LDR, Double, []Operand{R0, Mem(R1, 32768)}},
		{LDR, Double, []Operand{R0, Indexed(R1, R2, Unsigned64, 2)}},
		{LDR, Double, []Operand{R1, PostIndex(R1, 8)}},
		{LDP, Double, []Operand{R1, R1, Mem(SP, 0)}},
		{FMOV, Double, []Operand{V0, FloatImm(0.1)}},
		{UMOV, Word, []Operand{R0, Lane(V0, 4)}},
		{math.MaxUint16, Word, nil},
	} {
		var a Assembler
		a.Emit(c.op, c.size, c.operands...)
		if _, err := a.Finish(); err == nil || a.Count() != 0 {
			t.Errorf("%v %v at size %v was encoded", c.op, c.operands, c.size)
		}
	}
}

func assembleLoop(a *Assembler) {
	a.Reset()
	top := a.Here()
	for i := range int32(25) {
		a.Emit(LDR, Double, R9, Mem(R1, 8*i))
		a.Emit(EOR, Double, R2, R2, Shifted(R9, Right, 7))
		a.Emit(CMP, Word, R2, Imm(100))
		a.JumpIf(Less, top)
	}
	_, _ = a.Finish()
}

func TestDoesNotAllocate(t *testing.T) {
	var a Assembler
	if n := testing.AllocsPerRun(10, func() { assembleLoop(&a) }); n != 0 || a.Err() != nil {
		t.Errorf("%v allocations, error %v", n, a.Err())
	}
}

func BenchmarkHundredInstructions(b *testing.B) {
	var a Assembler
	for b.Loop() {
		assembleLoop(&a)
	}
}
