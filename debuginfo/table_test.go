package debuginfo_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/goblet-jit/goblet/debuginfo"
	"github.com/goblet-jit/goblet/lir/abi"
	"github.com/goblet-jit/goblet/nodes"
)

func ExampleLocation() {
	l := debuginfo.OnStack(debuginfo.Oop, 16)
	fmt.Printf("%v %#x\n", l, uint32(l))
	l = debuginfo.InRegister(debuginfo.Vector, abi.FirstVector+3)
	fmt.Printf("%s %#x\n", l.Format(abi.AMD64), uint32(l))
	// Output:
	// stack[16],oop 0x202
	// reg[xmm3],vector 0x477
}

func TestOffsetsThatDoNotFitAreInvalid(t *testing.T) {
	if l := debuginfo.OnStack(debuginfo.Long, debuginfo.MaxOffset); l.Offset() != debuginfo.MaxOffset || l.Type() != debuginfo.Long {
		t.Errorf("the largest offset became %v", l)
	}
	for _, offset := range []int{-8, debuginfo.MaxOffset + 1} {
		if l := debuginfo.OnStack(debuginfo.Long, offset); l.Type() != debuginfo.Invalid {
			t.Errorf("%d became %v", offset, l)
		}
	}
}

func TestStateWithObjectsInACycle(t *testing.T) {
	b := nodes.NewBuilder(nodes.NewGraph(nil, "f", nodes.Signature{Params: []nodes.Type{nodes.I32}}), nil)
	virtual := func(class uint64) nodes.ID { return b.Make(nodes.Spec{Op: nodes.Virtual, Type: nodes.Ref, Aux: class}) }
	fields := func(args ...nodes.ID) nodes.ID { return b.Make(nodes.Spec{Op: nodes.Fields, Type: nodes.Ref}, args...) }
	first, second, x, stale := virtual(1), virtual(2), b.Param(0), b.Int(nodes.I32, 0)
	b.At("unused.x", 1, 0)
	b.At("f.x", 2, 0)
	outer := b.NewState(0, nodes.None, second, fields(second, first, stale), fields(first, second))
	b.At("f.x", 3, 0)
	state := b.NewState(0, outer, nodes.None, x, fields(second, first, x))
	if got := debuginfo.AppendLeaves(nil, b.Graph(), state); !slices.Equal(got, []nodes.ID{x, x}) {
		t.Fatalf("the leaves are %v", got)
	}

	var writer debuginfo.Builder
	writer.Reset(b.Graph(), abi.ARM64)
	writer.Line(4, b.Pos())
	writer.Frame(8, debuginfo.FrameBuilt)
	writer.Safepoint(12, debuginfo.Deoptimize, b.Pos())
	writer.Reason(nodes.NullReference)
	writer.State(state, []debuginfo.Value{debuginfo.RegisterValue(nodes.I32, 5), writer.Constant(nodes.I32, 9)})
	table := writer.Finish(16)
	want := []string{
		"deoptimize in f (f.x:3): null reference",
		"frame f (f.x:3): dead | i32 reg[x5],int_in_long",
		"frame f (f.x:2): object#1",
		"object#0 of class 0x1: object#1",
		"object#1 of class 0x2: object#0 | i32 constant 9",
	}
	if got := table.Annotate(12); !slices.Equal(got, want) || table.Annotate(8) != nil || table.Check() != nil {
		t.Errorf("got %q, want %q", got, want)
	}
	if table.PosAt(3) != nodes.NoPos || table.Position(table.PosAt(4)).Line != 3 || len(table.Sources) != 2 ||
		table.PhaseAt(7) != debuginfo.FrameAbsent || table.PhaseAt(8) != debuginfo.FrameBuilt {
		t.Errorf("the table is %+v", table)
	}
}

type stackOnly []byte

func (s stackOnly) Stack(offset, size int) []byte   { return s[offset:][:size] }
func (stackOnly) Register(abi.Register, int) []byte { return nil }
func (stackOnly) Memory(uint64, int) []byte         { return nil }

func TestASumWrapsAtItsWidth(t *testing.T) {
	var writer debuginfo.Builder
	writer.Reset(nodes.NewGraph(nil, "f", nodes.Signature{}), abi.AMD64)
	sum := writer.Plus(debuginfo.StackValue(nodes.I32, 0), -3)
	table := writer.Finish(16)
	got := table.AppendLanes([]uint64{7}, sum, stackOnly{1, 0, 0, 0})
	if text := table.Format(sum); !slices.Equal(got, []uint64{7, 0xffff_fffe}) || text != "i32 stack[0],normal-3" {
		t.Errorf("got %#x for %s", got, text)
	}
}
