package legalize_test

import (
	"math"
	"strings"
	"testing"

	"github.com/goblet-jit/goblet/lir/legalize"
	"github.com/goblet-jit/goblet/nodes"
)

// Package codegentest checks that the pieces compute what the whole does.

type vectorsOf int

func (v vectorsOf) VectorBytes() int                 { return int(v) }
func (vectorsOf) Supports(nodes.Op, nodes.Type) bool { return true }

// doubling returns a function that doubles 64 bytes of memory in a loop.
func doubling(t *testing.T, offset int32) *nodes.Graph {
	t.Helper()
	b := nodes.NewBuilder(nodes.NewGraph(nil, "doubling", nodes.Signature{Params: []nodes.Type{nodes.I64}}), nil)
	access := nodes.Access{Offset: offset, Volatile: true}
	x := b.Var(b.Load(nodes.I32.Vector(16), b.Param(0), nodes.None, access))
	b.For(b.Int(nodes.I64, 0), b.Param(0), func(nodes.ID) { b.Set(x, b.Add(b.Get(x), b.Get(x))) })
	b.Store(b.Param(0), nodes.None, b.Get(x), access)
	b.Return()
	g, err := b.Finish()
	if err != nil {
		t.Fatal(err)
	}
	return g
}

func TestPiecesAreAsWideAsTheyMayBe(t *testing.T) {
	for bytes, want := range map[vectorsOf]struct {
		piece string
		count int
	}{64: {"i32x16", 1}, 32: {"i32x8", 2}, 16: {"i32x4", 4}, 0: {"i32", 16}} {
		g := doubling(t, 0)
		changed, err := legalize.Vectors(g, bytes)
		if err == nil {
			err = nodes.Verify(g)
		}
		if err != nil || changed != (want.count > 1) {
			t.Fatalf("%d bytes: changed %v, error %v", bytes, changed, err)
		}
		text := nodes.Format(g)
		for _, op := range []string{"Load", "Phi", "Add"} {
			if got := strings.Count(text, op+" "+want.piece+" "); got != want.count {
				t.Errorf("%d bytes: %d of %s, want %d:\n%s", bytes, got, op, want.count, text)
			}
		}
		if got := strings.Count(text, "Load "); got != want.count {
			t.Errorf("%d bytes: %d loads in all, want %d", bytes, got, want.count)
		}
	}
}

func TestOffsetMustNotWrap(t *testing.T) {
	if _, err := legalize.Vectors(doubling(t, math.MaxInt32-20), vectorsOf(16)); err == nil {
		t.Error("an offset that wraps was accepted")
	}
}
