package vm

import (
	"fmt"

	"github.com/goblet-jit/goblet/java/internal/class"
	"github.com/goblet-jit/goblet/java/internal/heap"
)

// maxTraceDepth is HotSpot's default.
const maxTraceDepth = 1024

// A Frame is a method in progress.
type Frame struct {
	Method *class.Method
	Line   int // 0 if unknown
}

// File returns the name of the frame's source file, or "".
func (f Frame) File() string { return f.Method.Pool().File.SourceFile() }

// String returns the frame as a line of a stack trace has it.
func (f Frame) String() string {
	place := f.File()
	if place == "" {
		place = "Unknown Source"
	} else if f.Line > 0 {
		place += fmt.Sprint(":", f.Line)
	}
	return fmt.Sprintf("%v.%s(%s)", f.Method.Holder, f.Method.Name, place)
}

// Frames yields the Java frames from the innermost, inlined ones included and hidden ones not.
func (rt *Runtime) Frames(yield func(Frame) bool) {
	for position := range rt.Thread.Frames() {
		m := rt.Loader.MethodByID(position.Key)
		// A negative index marks a frame that has handed its work to the one above it.
		if m != nil && !m.Holder.Hidden && position.Index >= 0 && !yield(Frame{m, int(position.Line)}) {
			return
		}
	}
}

// describeCaller names the innermost frame outside the JDK, and the JDK's method that it called.
func (rt *Runtime) describeCaller() string {
	called := ""
	for frame := range rt.Frames {
		switch m := frame.Method; {
		case m.Holder.FromJDK:
			called = m.Holder.String() + "." + m.Name
		case called == "":
			return frame.String()
		default:
			return frame.String() + " by way of " + called
		}
	}
	return called
}

// FillInStackTrace records the frames in a Throwable, without those that are constructing it.
// Its backtrace is an int[] of method IDs and lines. Nothing moves.
func (rt *Runtime) FillInStackTrace(throwable heap.Ref) error {
	c, constructing := rt.ClassOf(throwable), true
	trace := make([]uint32, 0, 64)
	for frame := range rt.Frames {
		m := frame.Method
		constructing = constructing && (m.IsConstructor() || m.Name == "fillInStackTrace") && c.IsSubtypeOf(m.Holder)
		if !constructing {
			if trace = append(trace, m.ID, uint32(frame.Line)); len(trace) == 2*maxTraceDepth {
				break
			}
		}
	}
	backtrace, err := rt.NewArray("[I", len(trace))
	if err != nil {
		return err
	}
	copy(heap.Elements[uint32](backtrace), trace)
	rt.SetRef(throwable, "backtrace", backtrace)
	*rt.IntField(throwable, "depth") = int32(len(trace) / 2)
	return nil
}

// Backtrace decodes what FillInStackTrace recorded.
func (rt *Runtime) Backtrace(backtrace heap.Ref) []Frame {
	if backtrace == heap.Null {
		return nil
	}
	trace := heap.Elements[uint32](backtrace)
	frames := make([]Frame, len(trace)/2)
	for i := range frames {
		frames[i] = Frame{rt.Loader.MethodByID(uint64(trace[2*i])), int(trace[2*i+1])}
	}
	return frames
}
