package asm

import (
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/goblet-jit/goblet/internal/llvmmc"
)

var llvm = llvmmc.Target{Flags: []string{"-triple=x86_64"}, Preamble: ".intel_syntax noprefix"}

// randomInteger favors the edges of every width.
func randomInteger(r *rand.Rand) int64 {
	edges := []int64{0, 1, math.MaxInt8, math.MaxUint8, math.MaxInt16, math.MaxUint16, math.MaxInt32, math.MaxUint32}
	value := edges[r.IntN(len(edges))] + r.Int64N(3) - 1
	if r.IntN(2) == 0 {
		value = r.Int64() >> r.IntN(64)
	}
	return value ^ -r.Int64N(2)
}

// randomOperand returns an operand of any kind, some of them invalid.
func randomOperand(r *rand.Rand, label Label) Operand {
	base, disp := GPR(r.IntN(16)), int32(randomInteger(r))
	if r.IntN(10) == 0 {
		base = NoBase
	}
	if r.IntN(3) == 0 { // for the short displacements of EVEX
		disp = int32(r.IntN(300)-150) << r.IntN(7)
	}
	switch r.IntN(11) {
	case 8:
		return K(r.IntN(9))
	case 0, 1:
		return GPR(r.IntN(17))
	case 2, 3:
		return Vector(r.IntN(17))
	case 4:
		return Mem(base, disp)
	case 5, 6:
		return Indexed(base, GPR(r.IntN(16)), 1<<r.IntN(5), disp)
	case 7:
		return At(label)
	}
	return Imm(randomInteger(r))
}

// variants returns op in each of its encodings and conditions.
func variants(op Op) []Op {
	ops := []Op{op, op.VEX()}
	if op.row().flags&conditional != 0 {
		for c := range Greater {
			ops = append(ops, op.when(c+1))
		}
	}
	return ops
}

// llvmDiffers tells the two cases that LLVM cannot judge. It has a shorter
// exchange with RAX, and it reads a call through an absolute address as direct.
func llvmDiffers(op Op, operands []Operand) bool {
	return op == XCHG && slices.Contains(operands, RAX) ||
		(op == CALL || op == JMP) && operands[0] == Mem(NoBase, operands[0].disp())
}

// emitSamples emits random instructions of the form f and returns how many.
func emitSamples(a *Assembler, r *rand.Rand, label Label, op Op, f *form) (emitted int) {
	const perSize = 12
	in := op.row()
	for size := NoSize; size <= V512; size = max(2*size, Byte) {
		if !in.takes(op, size) || in.sizes == NoSize && size != NoSize {
			continue
		}
		for range perSize {
			var operands []Operand
			for _, want := range f.args {
				for tries := 0; want != 0 && tries < 2000; tries++ {
					if o := randomOperand(r, label); classify(o, size)&want&classes != 0 {
						operands = append(operands, o)
						break
					}
				}
			}
			if in.match(op, size, operands) == f && !llvmDiffers(op, operands) {
				a.Emit(op, size, operands...)
				emitted++
				if in.flags&masks != 0 {
					a.EmitMasked(op, size, WriteMask{K(1 + r.IntN(7)), r.IntN(2) == 0 && !operands[0].IsMemory()}, operands...)
				}
			}
		}
	}
	return emitted
}

func compareWithLLVM(t *testing.T, a *Assembler) {
	t.Helper()
	code, err := a.Finish()
	if err != nil {
		t.Fatal(err)
	}
	lines := a.Lines()
	for i, line := range lines {
		// LLVM would swap a move's operands to reach the two-byte prefix.
		if code[line.Offset] == 0xc4 && strings.HasPrefix(line.Text, "vmov") {
			lines[i].Text = "{vex3} " + line.Text
		}
	}
	llvm.Compare(t, code, lines)
}

func TestEveryFormAgreesWithLLVM(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	var a Assembler
	a.KeepText(true)
	label := a.Here()
	for op := Op(1); int(op) < len(instructions); op++ {
		forms := op.row().forms
		if len(forms) == 0 {
			t.Errorf("op %d has no row", op)
		}
		for i := range forms {
			emitted := 0
			for _, variant := range variants(op) {
				emitted += emitSamples(&a, r, label, variant, &forms[i])
			}
			if emitted == 0 && (forms[i].only != legacy || op.row().flags&(onlyVEX|onlyEVEX) == 0) {
				t.Errorf("form %d of %v was never chosen", i, op)
			}
		}
	}
	for range 500 {
		a.MoveImm(GPR(r.IntN(16)), randomInteger(r))
	}
	t.Log(a.Count(), "instructions")
	compareWithLLVM(t, &a)
}

func TestBranchesAgreeWithLLVM(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 4))
	var a Assembler
	a.KeepText(true)
	labels := make([]Label, 600)
	for i := range labels {
		labels[i] = a.NewLabel()
	}
	for i, l := range labels {
		a.Bind(l)
		near := labels[min(max(i+r.IntN(25)-12, 0), len(labels)-1)]
		switch r.IntN(6) {
		case 0:
			a.Jump(near)
		case 1:
			a.Call(near)
		case 2:
			a.Emit(LEA, Qword, RAX, At(a.JumpTable([]Label{near, l})))
		case 3:
			a.Emit(PSHUFD, V128, X9, At(a.Words(r.Uint64N(3), 7)), Imm(1))
		default:
			a.JumpIf(Cond(r.IntN(16)), near)
		}
		for range r.IntN(6) {
			a.Emit(ADD, Qword, RCX, Imm(1))
		}
	}
	compareWithLLVM(t, &a)
}

func TestPaddingAgreesWithLLVM(t *testing.T) {
	for size := 1; size < len(nops); size++ {
		var a Assembler
		a.Instruction(make([]byte, 16-size)...)
		a.Align(16)
		got, _ := a.Finish()
		want := llvm.Assemble(t, strings.Repeat(".byte 0\n", 16-size)+".p2align 4")
		if !slices.Equal(got, want) {
			t.Errorf("%d bytes of padding: got % x, want % x", size, got, want)
		}
	}
}

func TestUnencodableIsAnError(t *testing.T) {
	m := Mem(RAX, 0)
	for _, c := range []struct {
		op       Op
		size     Size
		operands []Operand
	}{
		{ADD, Qword, []Operand{m, m}},
		{ADD, Qword, []Operand{RAX, Imm(1 << 31)}},
		{ADD, Byte, []Operand{RAX, Imm(256)}},
		{ADD, Word, []Operand{RAX, Imm(-32769)}},
		{ADD, Dword | Qword, []Operand{RAX, RAX}},
		{ADD, NoSize, []Operand{RAX, RAX}},
		{ADD, Dword, []Operand{RAX}},
		{ADD, Dword, []Operand{RAX, RAX, RAX, RAX, RAX}},
		{ADD, Dword, []Operand{RAX, X0}},
		{ADD, Dword, []Operand{RAX, 0}},
		{ADD.VEX(), Dword, []Operand{RAX, RAX}},
		{MOV, Qword, []Operand{RAX, Imm(math.MinInt64)}},
		{MOV, Qword, []Operand{RAX, Indexed(RAX, RSP, 1, 0)}},
		{MOV, Qword, []Operand{RAX, Indexed(RAX, RAX, 3, 0)}},
		{MOV, Qword, []Operand{RAX, Mem(X0, 0)}},
		{MOV, Qword, []Operand{GPR(16), RAX}},
		{SHL, Dword, []Operand{RAX, RDX}},
		{BSWAP, Word, []Operand{RAX}},
		{LEA, Qword, []Operand{RAX, RAX}},
		{PADDD, V256, []Operand{X0, X1}},
		{PADDD, V128, []Operand{X0, X1, X2}},
		{PBLENDVB, V128, []Operand{X1, X2, X3}},
		{PBLENDVB.VEX(), V128, []Operand{X1, X2, X0}},
		{VPERMD, V128, []Operand{X0, X1, X2}},
		{PADDD, V512, []Operand{X0, X1}},
		{PCMPEQD.VEX(), V512, []Operand{X0, X1, X2}},
		{KNOTQ, NoSize, []Operand{K(8), K(1)}},
		{SET(16), NoSize, []Operand{RAX}},
		{opIndex, Qword, nil},
	} {
		var a Assembler
		a.Emit(c.op, c.size, c.operands...)
		if _, err := a.Finish(); err == nil || a.Count() != 0 {
			t.Errorf("%v %v at size %d was encoded", c.op, c.operands, c.size)
		}
	}
}

func TestSwapAndNot(t *testing.T) {
	for c, want := range map[Cond][2]Cond{
		Below: {Above, AboveEqual}, AboveEqual: {BelowEqual, Below}, Equal: {Equal, NotEqual},
		Greater: {Less, LessEqual}, LessEqual: {GreaterEqual, Greater},
	} {
		if got := [2]Cond{c.Swap(), c.Not()}; got != want {
			t.Errorf("%v: got %v, want %v", c, got, want)
		}
	}
}

func assembleLoop(a *Assembler) {
	a.Reset()
	top := a.Here()
	for i := range int32(25) {
		a.Emit(ADD, Qword, R9, Indexed(RBX, RCX, 8, i))
		a.Emit(PADDD.VEX(), V256, X1, X2, At(a.Words(1, 2, 3, 4)))
		a.Emit(CMP, Dword, RCX, Imm(100))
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
