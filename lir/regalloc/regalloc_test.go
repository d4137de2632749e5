package regalloc_test

import (
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/goblet-jit/goblet/lir"
	"github.com/goblet-jit/goblet/lir/regalloc"
)

var word = lir.ValueInfo{Bytes: 8}

func allocate(t *testing.T, f *lir.Func, n int) {
	t.Helper()
	if err := new(regalloc.Allocator).Allocate(f, registers(n)); err != nil {
		t.Fatal(err)
	}
	if err := regalloc.Check(f); err != nil {
		t.Fatalf("%v\n%s", err, f.Format(nil))
	}
}

func TestRandomFunctionsPassTheChecker(t *testing.T) {
	var a regalloc.Allocator
	for seed := range uint64(3000) {
		f := randomFunc(seed, 1+int(seed%20))
		err := a.Allocate(f, registers(4+int(seed%11)))
		if err == nil {
			err = regalloc.Check(f)
		}
		if err != nil {
			t.Fatalf("seed %d: %v\n%s", seed, err, f.Format(nil))
		}
	}
}

func TestCheckerCatchesDamage(t *testing.T) {
	damages := map[string]func(f *lir.Func) bool{
		"a lost reload": func(f *lir.Func) bool {
			for i, m := range f.Moves {
				if m.From.IsSlot() && m.To.IsRegister() && i > 0 && f.Insts[m.Before-1].Op == lir.Call {
					f.Moves = slices.Delete(f.Moves, i, i+1)
					return true
				}
			}
			return false
		},
		"lost stores": func(f *lir.Func) bool {
			f.Moves = slices.DeleteFunc(f.Moves, func(m lir.Move) bool { return m.To.IsSlot() })
			return len(f.Roots) > 0
		},
		"a lost root": func(f *lir.Func) bool {
			had := len(f.Roots) > 0
			f.Roots = f.Roots[:max(0, len(f.Roots)-1)]
			return had
		},
		"a wrong register": func(f *lir.Func) bool {
			operands := f.AllOperands()
			i := slices.IndexFunc(operands, func(o lir.Operand) bool { return o.Role == lir.RoleDefTied })
			if i >= 0 {
				operands[i].At++
			}
			return i >= 0
		},
	}
	for name, damage := range damages {
		tried := 0
		for seed := range uint64(100) {
			f := randomFunc(seed, 10)
			if allocate(t, f, 6); damage(f) {
				if tried++; regalloc.Check(f) == nil {
					t.Errorf("seed %d: %s went unnoticed", seed, name)
				}
			}
		}
		if tried < 10 {
			t.Errorf("%s was tried only %d times", name, tried)
		}
	}
}

func TestInteriorAddressMustNotCrossACall(t *testing.T) {
	b := newBuilder()
	address := b.define(lir.ValueInfo{Bytes: 8, Interior: true})
	b.Append(lir.Inst{Op: lir.Call})
	b.Append(lir.Inst{Op: plainOp}, lir.Use(address))
	f := b.finish()
	if err := new(regalloc.Allocator).Allocate(f, registers(4)); err != nil {
		t.Fatal(err)
	}
	if err := regalloc.Check(f); err == nil || !strings.Contains(err.Error(), "across a call") {
		t.Errorf("got %v, want a complaint about the call", err)
	}
}

func movesIn(f *lir.Func, keep func(*lir.Block) bool) (count int) {
	for _, m := range f.Moves {
		for i := range f.Blocks {
			if b := &f.Blocks[i]; keep(b) && b.First <= m.Before && m.Before < b.End {
				count++
			}
		}
	}
	return count
}

func TestLoopHasNoMovesWhenIdleValuesOverflow(t *testing.T) {
	b := newBuilder()
	var idle []lir.Operand
	step, sum := b.define(word), b.define(word)
	for range 10 {
		idle = append(idle, lir.Keep(b.define(word)))
	}
	factor := b.define(lir.ValueInfo{Bytes: 8, Origin: lir.Constant})
	b.loopOver([]lir.Value{sum}, func(phis []lir.Value) []lir.Value {
		product, next := b.like(sum), b.like(sum)
		b.Append(lir.Inst{Op: plainOp}, lir.Def(product), lir.Use(step), lir.Use(factor))
		b.Append(lir.Inst{Op: plainOp, Flags: lir.Commutes}, lir.DefTied(next), lir.Use(product), lir.UseAny(phis[0]))
		return []lir.Value{next}
	})
	b.Append(lir.Inst{Op: plainOp}, idle...)
	f := b.finish()
	allocate(t, f, 5)
	if n := movesIn(f, func(b *lir.Block) bool { return b.Loop != lir.NoLoop }); n != 0 {
		t.Errorf("%d moves in the loop:\n%s", n, f.Format(nil))
	}
}

func TestRareCallKeepsItsSpillsToItself(t *testing.T) {
	b := newBuilder()
	v := b.define(word)
	fork := b.end(lir.Branch)
	b.begin(fork)
	usual := b.jump()
	b.frequency = 0.01
	b.begin(fork)
	b.Append(lir.Inst{Op: lir.Call})
	rare := b.jump()
	b.frequency = 1
	b.begin(usual, rare)
	b.Append(lir.Inst{Op: plainOp}, lir.Use(v))
	f := b.finish()
	allocate(t, f, 4)
	if n := movesIn(f, func(b *lir.Block) bool { return b.Frequency == 1 }); n != 0 || len(f.Moves) != 2 {
		t.Errorf("want a store and a load around the call only:\n%s", f.Format(nil))
	}
}

func TestSlotsAreReused(t *testing.T) {
	b := newBuilder()
	for range 100 {
		v := b.define(word)
		b.Append(lir.Inst{Op: lir.Call})
		b.Append(lir.Inst{Op: plainOp}, lir.Use(v))
	}
	f := b.finish()
	if allocate(t, f, 4); f.FrameBytes != 8 {
		t.Errorf("the frame has %d bytes, want 8", f.FrameBytes)
	}
}

func TestBadFunctionsAreRefused(t *testing.T) {
	b := newBuilder()
	b.Append(lir.Inst{Op: plainOp}, lir.Use(b.NewValue(word)))
	if err := new(regalloc.Allocator).Allocate(b.finish(), registers(4)); err == nil {
		t.Error("an undefined value was accepted")
	}
	b = newBuilder()
	b.Append(lir.Inst{Op: plainOp}, lir.Use(b.define(word)), lir.Use(b.define(word)), lir.Use(b.define(word)))
	if err := new(regalloc.Allocator).Allocate(b.finish(), registers(2)); err == nil {
		t.Error("three operands fitted in two registers")
	}
}

func BenchmarkAllocate(b *testing.B) {
	for _, statements := range []int{100, 10_000} {
		b.Run(strconv.Itoa(statements), func(b *testing.B) {
			f := randomFunc(1, statements)
			var a regalloc.Allocator
			b.ReportAllocs()
			for b.Loop() {
				f.Moves, f.Roots, f.FrameBytes = f.Moves[:0], f.Roots[:0], 0
				if err := a.Allocate(f, registers(13)); err != nil {
					b.Fatal(err)
				}
			}
			b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*len(f.Insts)), "ns/instruction")
		})
	}
}
