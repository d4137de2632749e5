package heap

import (
	"math/rand/v2"
	"testing"
)

const (
	pairClass ClassID = iota + 1
	wideClass
	refsClass
	bytesClass
)

var refOffsets = map[ClassID][]int{pairClass: {16, 24}, wideClass: {16, 504, 512, 792}}

func newHeap(t testing.TB, limit uint64, stress bool, stack []Ref) *Heap {
	h, err := New(Config{Limit: limit, Stress: stress, Roots: func(visit func(*Ref)) {
		for i := range 2 * len(stack) {
			visit(&stack[i/2])
		}
	}})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		if err := h.Close(); err != nil {
			t.Error(err)
		}
	})
	h.DefineInstance(pairClass, 32, refOffsets[pairClass])
	h.DefineInstance(wideClass, 800, refOffsets[wideClass])
	h.DefineArray(refsClass, RefShift, true)
	h.DefineArray(bytesClass, 0, false)
	return h
}

// A twin is an object's counterpart in Go's heap.
type twin struct {
	hash    int32
	offsets []int
	refs    []*twin
}

func compare(t *testing.T, h *Heap, stack []Ref, twins []*twin) {
	t.Helper()
	seen := map[*twin]Ref{nil: Null}
	var check func(Ref, *twin)
	check = func(r Ref, want *twin) {
		if known, ok := seen[want]; ok {
			if known != r {
				t.Fatalf("one object is at %#x and at %#x", known, r)
			}
			return
		}
		seen[want] = r
		if got := h.IdentityHash(r); got != want.hash {
			t.Fatalf("found the object with hash %d where %d should be", got, want.hash)
		}
		for i, offset := range want.offsets {
			check(r.Ref(offset), want.refs[i])
		}
	}
	for i, r := range stack {
		check(r, twins[i])
	}
}

func TestCollectionsPreserveRandomGraphs(t *testing.T) {
	for _, stress := range []bool{false, true} {
		random := rand.New(rand.NewPCG(1, 2))
		stack, twins := make([]Ref, 300), make([]*twin, 300)
		h := newHeap(t, 16*megabyte, stress, stack)
		for step := range 100_000 {
			id, length := ClassID(1+random.IntN(4)), random.IntN(40)
			if step%2000 == 0 {
				id, length = refsClass, 70_000
			}
			if !h.MakeRoom(h.Size(id, length)) {
				t.Fatalf("out of memory at step %d", step)
			}
			fresh := &twin{offsets: refOffsets[id]}
			var r Ref
			if fresh.offsets != nil {
				r = h.New(id)
			} else if r = h.NewArray(id, length); id == refsClass && length > 0 {
				fresh.offsets = []int{ElementOffset(length - 1)}
			}
			fresh.hash, fresh.refs = h.IdentityHash(r), make([]*twin, len(fresh.offsets))
			at := random.IntN(len(stack))
			stack[at], twins[at] = r, fresh

			from, to := random.IntN(len(stack)), random.IntN(len(stack))
			if holder := twins[from]; holder != nil && len(holder.refs) > 0 {
				i := random.IntN(len(holder.refs))
				h.Store(stack[from], holder.offsets[i], stack[to])
				holder.refs[i] = twins[to]
			}
			if step%1000 == 0 {
				compare(t, h, stack, twins)
			}
		}
		if stats := h.Stats(); stats.MajorCollections == 0 || stats.Collections == stats.MajorCollections {
			t.Errorf("stress %v: both kinds of collection should have run: %+v", stress, stats)
		}
	}
}

func TestFullHeapRefusesThenRecovers(t *testing.T) {
	stack := make([]Ref, 1)
	h := newHeap(t, 16*megabyte, false, stack)
	for range 3 {
		held := uint64(0)
		for ; h.MakeRoom(32); held += 32 {
			link := h.New(pairClass)
			h.Store(link, 16, stack[0])
			stack[0] = link
		}
		if held < 12*megabyte || held > 17*megabyte {
			t.Errorf("a heap of 16 MB held %d bytes", held)
		}
		if h.MakeRoom(32) {
			t.Error("a full heap made room")
		}
		stack[0] = Null
	}
}

func TestStressCollectsLessOftenUnderADeepStack(t *testing.T) {
	stack := make([]Ref, 20_000)
	h := newHeap(t, 64*megabyte, true, stack)
	for i := range stack {
		h.MakeRoom(h.Size(pairClass, 0))
		stack[i] = h.New(pairClass)
	}
	if collections := h.stats.Collections; collections == 0 || collections > 8 {
		t.Errorf("%d collections, want 1 to 8", collections)
	}
}

func TestReusedMemoryIsZero(t *testing.T) {
	h := newHeap(t, 16*megabyte, false, nil)
	for i := range 400 {
		length := []int{1000, 100_000, 900_000}[i%3]
		h.MakeRoom(h.Size(bytesClass, length))
		elements := Elements[uint8](h.NewArray(bytesClass, length))
		for j := 0; j < length; j += 7 {
			if elements[j] != 0 {
				t.Fatalf("array %d has %d at index %d", i, elements[j], j)
			}
			elements[j] = 1
		}
	}
}

func BenchmarkCopySurvivors(b *testing.B) {
	stack := make([]Ref, 1)
	h := newHeap(b, 1024*megabyte, false, stack)
	for i := 0; b.Loop(); i++ {
		h.MakeRoom(32)
		if i%1_000_000 == 0 {
			stack[0] = Null
		}
		link := h.New(pairClass)
		h.Store(link, 16, stack[0])
		stack[0] = link
	}
}

func TestLongArraysStayAlignedThroughMinorCollections(t *testing.T) {
	stack := make([]Ref, 200)
	h := newHeap(t, 64*megabyte, false, stack)
	for i := range stack {
		h.New(pairClass)
		stack[i] = h.NewArray(bytesClass, 3*i)
	}
	stack[0] = h.NewArray(bytesClass, 2*megabyte+8)
	for collections := range 3 {
		for i, r := range stack {
			if at := r + ElementsOffset; h.SizeOf(r) >= LongSize && at%lineSize != 0 || collections == 0 && at%VectorAlignment != 0 {
				t.Fatalf("after %d collections, array %d is at %#x", collections, i, r)
			}
		}
		h.collectYoung(false)
	}
}

func TestEdenFollowsWhatSurvives(t *testing.T) {
	stack := make([]Ref, 10)
	h := newHeap(t, 256*megabyte, false, stack)
	churn := func(length int, keep bool) {
		for i := range 64 * megabyte / length {
			h.MakeRoom(h.Size(bytesClass, length))
			if r := h.NewArray(bytesClass, length); keep {
				stack[i%len(stack)] = r
			}
		}
	}
	if churn(1000, false); h.edenSize != smallestEden {
		t.Errorf("eden has %d bytes, though nothing survives", h.edenSize)
	}
	if churn(megabyte/2, false); h.old.used() != 0 {
		t.Errorf("%d bytes of garbage went to the old space", h.old.used())
	}
	if churn(20_000, true); h.edenSize <= firstEden {
		t.Errorf("eden has %d bytes, though 200 KB survive", h.edenSize)
	}
}

func TestOtherGoroutinesAllocateClearOfPadding(t *testing.T) {
	h := newHeap(t, MinSize, false, nil)
	array := h.NewArray(bytesClass, MinSize/4)
	h.WithoutMoves(func(s Still) {
		first, second := uint64(s.New(pairClass)), uint64(s.New(pairClass))
		if gap := first - uint64(array) - h.SizeOf(array); gap != Padding || second != first+32 {
			t.Errorf("the gaps are %d and %d bytes, want %d and 0", gap, second-first-32, Padding)
		}
	})
}
