package jit

import (
	"fmt"
	"iter"
	"slices"
	"unsafe"

	"github.com/goblet-jit/goblet/debuginfo"
	"github.com/goblet-jit/goblet/internal/live"
	"github.com/goblet-jit/goblet/lir/abi"
	"github.com/goblet-jit/goblet/nodes"
)

// A frame is a generated frame that waits at a safepoint, or else a goFrame.
type frame struct {
	live.Frame    // with the original return address
	code          *Code
	safepoint     *debuginfo.Safepoint
	returnAddress *uint64 // where the frame's PC is kept

	inGo *goFrame
}

// A goFrame stands for frames that are not on the thread's stack.
type goFrame struct {
	above     int                  // the number of suspended runs that it is inside of
	evaluator *evaluation          // either this
	positions []debuginfo.Position // or this
}

func (t *Thread) pushGoFrame(f goFrame) {
	f.above = len(t.stack.Suspended)
	t.goFrames = append(t.goFrames, f)
}

func (f *frame) table() *debuginfo.Table { return f.code.segment.Table }

func (f *frame) mustDeoptimize() bool {
	return f.safepoint.Kind == debuginfo.Call && f.safepoint.Frames.Count > 0 && f.code.invalid.Load()
}

// frameAt looks up the frame with the stack pointer sp whose PC is kept at pc. There is none where Go made the call.
func (t *Thread) frameAt(pc *uint64, sp uint64) (f frame, ok bool) {
	f.Frame, f.returnAddress = t.stack.Original(live.Frame{PC: *pc, SP: sp}, t.machine.stubs.divert), pc
	// A return address may be just past the end of the code.
	if f.code = t.machine.heap.find(f.PC - 1); f.code == nil {
		return f, false
	}
	offset := uint32(f.PC - f.code.segment.Start)
	if f.safepoint = f.table().SafepointAt(offset); f.safepoint == nil {
		panic(fmt.Sprintf("goblet: the code of %s has no safepoint at %#x", f.table().Name, offset))
	}
	return f, true
}

func (t *Thread) innermostFrame() (frame, bool) {
	at := t.innermost()
	return t.frameAt(&at.PC, at.SP)
}

// callerOf returns where the caller's PC is kept, and its stack pointer.
func (t *Thread) callerOf(f *frame) (pc *uint64, sp uint64) {
	sp = f.SP + uint64(f.table().FrameSize)
	return t.word(sp - 8), sp
}

// pop removes the innermost frame, which is f.
func (t *Thread) pop(f *frame) {
	pc, sp := t.callerOf(f)
	*t.innermost() = live.Frame{PC: *pc, SP: sp}
	t.top = sp - goCallBytes
}

// frames yields the thread's frames, innermost first.
func (t *Thread) frames() iter.Seq[frame] {
	return func(yield func(frame) bool) {
		next := len(t.goFrames) - 1
		for run := len(t.stack.Suspended); ; run-- {
			for ; next >= 0 && t.goFrames[next].above == run; next-- {
				if !yield(frame{inGo: &t.goFrames[next]}) {
					return
				}
			}
			if run == 0 {
				return
			}
			at := &t.stack.Suspended[run-1]
			for f, ok := t.frameAt(&at.PC, at.SP); ok; f, ok = t.frameAt(t.callerOf(&f)) {
				if !yield(f) {
					return
				}
			}
		}
	}
}

// positions yields the frame's position, and those of the calls that were inlined into it.
func (f *frame) positions(yield func(debuginfo.Position) bool) {
	switch {
	case f.inGo == nil:
		debuginfo.Inlined(f.table(), f.table().Name, f.safepoint.Pos)(yield)
	case f.inGo.evaluator != nil:
		g := f.inGo.evaluator.code.graph
		debuginfo.Inlined(g, g.Name, g.Pos(f.inGo.evaluator.frame.Node()))(yield)
	default:
		slices.Values(f.inGo.positions)(yield)
	}
}

// Frames yields, to a host function or hook, the position of each function in progress, inlined ones too, innermost
// first. Host functions are left out. The loop must not call functions on t.
func (t *Thread) Frames() iter.Seq[debuginfo.Position] {
	return func(yield func(debuginfo.Position) bool) {
		for f := range t.frames() {
			for p := range f.positions {
				if !yield(p) {
					return
				}
			}
		}
	}
}

// VisitRoots lets a host function or hook see and change every Ref that the thread holds, each once and none that is
// null: those of its frames, the arguments of host functions, the values given to hooks and the exception in flight.
func (t *Thread) VisitRoots(visit func(ref *uint64)) {
	unlessNull := func(ref *uint64) {
		if *ref != 0 {
			visit(ref)
		}
	}
	unlessNull(&t.exception)
	for _, set := range t.roots {
		for i, typ := range set.types {
			if typ == nodes.Ref {
				unlessNull(&set.values[i])
			}
		}
	}
	for f := range t.frames() {
		switch {
		case f.inGo == nil:
			for _, slot := range f.table().RefsOf(f.safepoint) {
				unlessNull(t.word(f.SP + uint64(slot.Offset())))
			}
		case f.inGo.evaluator != nil:
			f.inGo.evaluator.frame.VisitRefs(visit)
		}
	}
}

// stoppedFrame is the debuginfo.Reader of a frame. Its registers mean something only if it has just stopped.
type stoppedFrame struct {
	t  *Thread
	sp uint64
}

func (f stoppedFrame) Stack(offset, size int) []byte {
	return bytesAt(f.t.word(f.sp+uint64(offset)), size)
}

func (f stoppedFrame) Register(r abi.Register, size int) []byte {
	if r.IsVector() {
		return f.t.registers.vectors[r.Number()][:]
	}
	return bytesAt(&f.t.registers.ints[r], 8)
}

func (stoppedFrame) Memory(address uint64, size int) []byte {
	return bytesAt(pointerAt[uint64](address), size)
}

func bytesAt(first *uint64, size int) []byte {
	return unsafe.Slice((*byte)(unsafe.Pointer(first)), size)
}

// pointerAt turns an address into a pointer. Something else must keep the memory alive and in place.
func pointerAt[T any](address uint64) *T { return *(**T)(unsafe.Pointer(&address)) }

// details returns the details of a frame that has just stopped.
func (t *Thread) details(f *frame) []uint64 {
	values := f.table().ValuesIn(f.safepoint.Details)
	words := t.scratch(len(values))[:0]
	for _, v := range values {
		words = f.table().AppendLanes(words, v, stoppedFrame{t, f.SP})
	}
	return words
}

// detailTypes returns the types of a trap's details or of a call's results.
func (f *frame) detailTypes() []nodes.Type {
	values := f.table().ValuesIn(f.safepoint.Details)
	types := make([]nodes.Type, len(values))
	for i, v := range values {
		types[i] = v.Type
	}
	return types
}
