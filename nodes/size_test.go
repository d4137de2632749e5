package nodes

import (
	"testing"
	"unsafe"
)

func TestNodesStaySmall(t *testing.T) {
	if size := unsafe.Sizeof(node{}); size > 56 {
		t.Errorf("a node has grown to %d bytes", size)
	}
}

func TestReusedGraphsDoNotAllocate(t *testing.T) {
	var g Graph
	var b Builder
	signature := Signature{Params: []Type{I64}, Results: []Type{I64}}
	allocations := testing.AllocsPerRun(10, func() {
		g.Reset(nil, "f", signature)
		b.Reset(&g, FoldOnly{})
		x := b.Var(b.Param(0))
		for i := range int64(200) {
			b.If(b.Lt(b.Get(x), b.Int(I64, i)), func() { b.Set(x, b.Mul(b.Get(x), b.Int(I64, i))) })
		}
		b.Return(b.Get(x))
		if _, err := b.Finish(); err != nil {
			t.Fatal(err)
		}
	})
	if allocations > 0 {
		t.Errorf("%v allocations for each graph", allocations)
	}
}
