package opt_test

import (
	"bytes"
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"math/rand/v2"
	"runtime"
	"slices"
	"testing"
	"unsafe"

	"github.com/goblet-jit/goblet"
	"github.com/goblet-jit/goblet/jit"
	"github.com/goblet-jit/goblet/nodes"
	"github.com/goblet-jit/goblet/nodes/stamp"
)

// A kernel takes three arrays and two integers. An array has its length and then its elements.
var kernelSignature = nodes.Signature{
	Params:  []nodes.Type{nodes.Ref, nodes.Ref, nodes.Ref, nodes.I32, nodes.I32},
	Results: []nodes.Type{nodes.I64},
}

const (
	elementsAt = 16
	longest    = 300
	arrayBytes = 128 + elementsAt + 8*longest
)

// kernel writes code as a front end for a safe language would.
type kernel struct {
	*nodes.Builder
	n, k nodes.ID
}

func (k kernel) i32(value int64) nodes.ID { return k.Int(nodes.I32, value) }

func (k kernel) plus(x nodes.ID, value int64) nodes.ID { return k.Add(x, k.Int(k.Type(x), value)) }

func (k kernel) length(array int) nodes.ID {
	k.Guard(k.Ne(k.Param(array), k.Null()), nodes.NullReference)
	access := nodes.Access{Location: 100, Immutable: true}
	return k.Make(nodes.Spec{Op: nodes.Load, Type: nodes.I32, Aux: access.Aux(), Stamp: stamp.Signed(32, 0, 1<<31-1)}, k.Param(array), nodes.None)
}

func (k kernel) element(t nodes.Type, array int, index nodes.ID) nodes.Access {
	length := k.length(array)
	k.Guard(k.Below(index, length), nodes.OutOfBounds, index, length)
	return nodes.Access{Offset: elementsAt, Shift: uint8(slices.Index([]int{1, 2, 4, 8}, t.Size())), Location: 1}
}

func (k kernel) load(t nodes.Type, array int, index nodes.ID) nodes.ID {
	access := k.element(t, array, index)
	return k.Load(t, k.Param(array), index, access)
}

func (k kernel) store(array int, index, value nodes.ID) {
	access := k.element(k.Type(value), array, index)
	k.Store(k.Param(array), index, value, access)
}

// Each array also has a field.
var fieldAccess = nodes.Access{Offset: 8, Location: 101}

func (k kernel) field(array int) nodes.ID {
	k.length(array)
	return k.Load(nodes.I32, k.Param(array), nodes.None, fieldAccess)
}

func (k kernel) setField(array int, value nodes.ID) {
	k.length(array)
	k.Store(k.Param(array), nodes.None, value, fieldAccess)
}

func (k kernel) result(value nodes.ID) { k.Return(k.Resize(nodes.I64, value, true)) }

// harness compares optimized kernels with their plain graphs on the evaluator.
type harness struct {
	t        *testing.T
	compiler *goblet.Compiler
	notes    []string
}

func newHarness(t *testing.T, options ...goblet.Option) *harness {
	h := &harness{t: t}
	note := func(_ string, _ *nodes.Graph, _ nodes.Pos, text string) { h.notes = append(h.notes, text) }
	var err error
	if h.compiler, err = goblet.NewCompiler(append(options, goblet.WithChecks(), goblet.WithObserver(goblet.Observer{Note: note}))...); err != nil {
		t.Fatal(err)
	}
	return h
}

func (h *harness) must(err error) {
	if h.t.Helper(); err != nil {
		h.t.Fatal(err)
	}
}

func (h *harness) build(c nodes.Canonicalizable, write func(kernel)) *nodes.Graph {
	b := nodes.NewBuilder(nodes.NewGraph(nil, "kernel", kernelSignature), c)
	write(kernel{b, b.Param(3), b.Param(4)})
	g, err := b.Finish()
	h.must(err)
	return g
}

// check returns the optimized graph, once it has behaved on random inputs.
func (h *harness) check(name string, write func(kernel)) *nodes.Graph {
	h.t.Helper()
	h.notes = nil
	ctx, machine := context.Background(), h.compiler.Machine()
	plain, g := h.build(nil, write), h.build(h.compiler.Canonicalizer(), write)
	if err := h.compiler.Optimize(ctx, g); err != nil {
		h.t.Fatalf("%s: %v\n%v\n%v", name, err, plain, g)
	}
	optimized := g.Clone()
	body, err := h.compiler.Generate(ctx, g)
	if err != nil {
		h.t.Fatalf("%s: %v\n%v", name, err, g)
	}
	var functions [2]*jit.Function
	for i, body := range []jit.Body{{Graph: plain}, body} {
		functions[i] = machine.Declare(name, kernelSignature)
		defer functions[i].Free()
		_, err := functions[i].Install(body)
		h.must(err)
	}
	for seed := range uint64(48) {
		want, wantMemory := h.run(functions[0], seed)
		got, gotMemory := h.run(functions[1], seed)
		if got != want || !bytes.Equal(gotMemory, wantMemory) {
			h.t.Fatalf("%s, input %d: got %s, want %s, same memory: %v\n%v\n%v\n%v", name, seed, got, want, bytes.Equal(gotMemory, wantMemory), h.notes, plain, optimized)
		}
	}
	return optimized
}

var edgeIntegers = []int32{0, 1, -1, 2, 3, 7, -8, 100, 127, 128, -128, 255, 1 << 16, 1<<31 - 1, -1 << 31, 0x12345678}

func (h *harness) run(f *jit.Function, seed uint64) (outcome string, memory []byte) {
	random := rand.New(rand.NewPCG(seed, 1))
	memory = make([]byte, 3*arrayBytes+128)
	h.t.Cleanup(func() { runtime.KeepAlive(unsafe.SliceData(memory)) }) // On the heap, where it cannot move.
	fillMemory(random, memory)
	common := random.IntN([]int{8, 70, longest}[seed%3])
	args := make([]uint64, 5)
	for i := range 3 {
		at, length := 128+i*arrayBytes, common
		if random.IntN(5) == 0 {
			length = random.IntN(longest)
		}
		binary.LittleEndian.PutUint32(memory[at:], uint32(length))
		switch args[i] = uint64(uintptr(unsafe.Pointer(&memory[at]))); random.IntN(24) {
		case 0:
			args[i] = 0
		case 1, 2, 3:
			args[i] = args[random.IntN(i+1)]
		}
	}
	args[3] = uint64(uint32(common - random.IntN(3) + random.IntN(8)/7))
	if args[4] = uint64(uint32(edgeIntegers[random.IntN(len(edgeIntegers))])); random.IntN(3) == 0 {
		args[4] = uint64(random.Uint32() >> random.IntN(32))
	}
	results := make([]uint64, 1)
	err := h.compiler.Machine().Call(context.Background(), f, args, results)
	if trap := (*jit.Trap)(nil); errors.As(err, &trap) {
		return fmt.Sprint(trap.Reason, trap.Details), memory
	}
	h.must(err)
	return fmt.Sprint(int64(results[0])), memory
}

// fillMemory makes equal and small elements common in some runs, and rare in others.
func fillMemory(random *rand.Rand, memory []byte) {
	mask := []uint64{1<<64 - 1, 0x0101010101010101, 0x0000000700000007, 0x7F7F7F7F7F7F7F7F, 0, 1<<63 | 1<<31, 0xFFF80000FFC00000}[random.IntN(7)]
	for at := 0; at+8 <= len(memory); at += 8 {
		word := random.Uint64()
		if random.IntN(40) != 0 {
			word &= mask
		}
		binary.LittleEndian.PutUint64(memory[at:], word)
	}
}

func count(g *nodes.Graph, op nodes.Op) (total int) {
	for n := range g.Nodes() {
		if g.Op(n) == op {
			total++
		}
	}
	return total
}
