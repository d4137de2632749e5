package jit

import (
	"errors"
	"fmt"

	"github.com/goblet-jit/goblet/debuginfo"
	"github.com/goblet-jit/goblet/nodes"
)

// A Deoptimization is a frame of compiled code, taken off the stack and decoded. The Deoptimize hook does what was
// left of its work, by interpreting the frames in Go or through Continue. All Refs in it but those of Results are
// roots while the hook runs.
type Deoptimization struct {
	Code   *Code
	Reason nodes.Reason // of the speculation that failed, if Entry is Reexecute

	// Entry says how the innermost frame goes on, and Carried has the results or the exception that it takes.
	Entry   Entry
	Carried []Value

	Frames  []Frame   // innermost first
	Objects []*Object // to materialize before the frames' values are used

	// Results is for the hook to fill with those of the outermost frame.
	Results []uint64
}

// An Entry is a way in which a frame goes on.
type Entry uint8

// The ways in which a frame goes on.
const (
	Reexecute     Entry = iota // from its state, as a speculation failed
	TakeResults                // after its call, which has returned
	TakeException              // after its call, which has thrown
)

// A Frame is the state of one function of the source.
type Frame struct {
	Position debuginfo.Position
	Aux      uint64 // the State node's
	Values   []Value
}

// A Value is one value of a frame or field of an object.
type Value struct {
	Type   nodes.Type // Void if the value is dead
	Lanes  []uint64   // the bits of each lane; a scalar has one
	Object *Object    // set if this is a Ref to an object that was never allocated; it is null until that is materialized
}

// Bits returns the bits of a scalar, or 0 if it is dead.
func (v Value) Bits() uint64 {
	if len(v.Lanes) == 0 {
		return 0
	}
	return v.Lanes[0]
}

// An Object is one that the compiled code never allocated. Objects may refer to each other in cycles, so allocate
// all of them before filling in their fields.
type Object struct {
	Class  uint64
	Aux    uint64 // the Fields node's
	Fields []Value
	ref    [1]uint64
}

// Materialize gives the object its address, which every Value that refers to it then has.
func (o *Object) Materialize(ref uint64) { o.ref[0] = ref }

// Ref returns the current address of a materialized object.
func (o *Object) Ref() uint64 { return o.ref[0] }

// A Continuer returns the function that does the rest of a frame's work. That takes the lanes of the frame's live
// values in order, followed by the results or the exception of its call. For TakeException it may be nil, if the
// frame has no handler.
type Continuer func(frame *Frame, entry Entry) (*Function, error)

// Continue finishes the frames, innermost first, by calling a continuation for each, and sets d.Results. Frames
// that wait their turn show in [Thread.Frames].
func (d *Deoptimization) Continue(t *Thread, continuer Continuer) error {
	defer t.reset(t.mark())
	waiting := make([]debuginfo.Position, len(d.Frames))
	for i, f := range d.Frames {
		waiting[i] = f.Position
	}
	t.pushGoFrame(goFrame{})
	pending := len(t.goFrames) - 1
	entry, carried := d.Entry, d.Carried
	for i := range d.Frames {
		t.goFrames[pending].positions = waiting[i+1:]
		f, err := continuer(&d.Frames[i], entry)
		switch {
		case err != nil:
			return err
		case f == nil && entry == TakeException:
			continue
		case f == nil:
			return fmt.Errorf("deoptimizing %v: no continuation was given", waiting[i])
		}
		results := make([]uint64, len(f.signature.Results))
		switch err := t.Call(t.Context(), f, appendLanes(appendLanes(nil, d.Frames[i].Values), carried), results); {
		case err == nil:
			entry, carried = TakeResults, t.rootedValues(f.signature.Results, results)
		case errors.Is(err, ErrThrown):
			entry, carried = TakeException, t.carriedException()
		default:
			return err
		}
	}
	if entry == TakeException {
		return t.Throw(carried[0].Bits())
	}
	if len(carried) != len(d.Results) {
		return fmt.Errorf("deoptimizing %s: the last continuation has %d results, not %d", d.Code.function.name, len(carried), len(d.Results))
	}
	appendLanes(d.Results[:0], carried)
	return nil
}

func appendLanes(words []uint64, values []Value) []uint64 {
	for _, v := range values {
		words = append(words, v.Lanes...)
	}
	return words
}

func (t *Thread) rootedValues(types []nodes.Type, words []uint64) []Value {
	t.roots = append(t.roots, rootSet{types, words})
	values := make([]Value, len(types))
	for i, typ := range types {
		values[i] = Value{Type: typ, Lanes: words[i : i+1]}
	}
	return values
}

func (t *Thread) carriedException() []Value {
	return t.rootedValues([]nodes.Type{nodes.Ref}, []uint64{t.TakeException()})
}

// decode reads a safepoint's frame state.
func (t *Thread) decode(d *Deoptimization, table *debuginfo.Table, s *debuginfo.Safepoint, from debuginfo.Reader) {
	oneRef := []nodes.Type{nodes.Ref}
	for _, o := range table.ObjectsOf(s) {
		object := &Object{Class: o.Class, Aux: o.Aux}
		d.Objects = append(d.Objects, object)
		t.roots = append(t.roots, rootSet{oneRef, object.ref[:]})
	}
	values := func(span debuginfo.Span) []Value {
		decoded := make([]Value, span.Count)
		for i, v := range table.ValuesIn(span) {
			if v.Form == debuginfo.Virtual {
				decoded[i] = Value{v.Type, d.Objects[v.Word].ref[:], d.Objects[v.Word]}
				continue
			}
			decoded[i] = Value{Type: v.Type, Lanes: table.AppendLanes(nil, v, from)}
			if v.Type == nodes.Ref {
				t.roots = append(t.roots, rootSet{oneRef, decoded[i].Lanes})
			}
		}
		return decoded
	}
	for i, o := range table.ObjectsOf(s) {
		d.Objects[i].Fields = values(o.Fields)
	}
	for _, f := range table.FramesOf(s) {
		d.Frames = append(d.Frames, Frame{debuginfo.Resolve(table, table.Name, f.Pos), f.Aux, values(f.Values)})
	}
}

// deoptimizeFrame replaces the innermost frame f by the hook's work, and gets the registers ready to resume f's caller.
func (t *Thread) deoptimizeFrame(f *frame, entry Entry) error {
	function := f.code.function
	d := &Deoptimization{Code: f.code, Reason: f.safepoint.Reason, Entry: entry}
	switch entry {
	case TakeResults:
		types := f.detailTypes()
		slots, _ := assignSlots(types)
		results := make([]uint64, len(types))
		t.receive(slots, f.SP, results)
		d.Carried = t.rootedValues(types, results)
	case TakeException:
		d.Carried = t.carriedException()
	}
	t.decode(d, f.table(), f.safepoint, stoppedFrame{t, f.SP})
	t.pop(f)
	if err := t.deoptimize(d); err != nil {
		return err
	}
	t.pass(function.results, t.innermost().SP, d.Results)
	return nil
}

// deoptimize runs the hook. The continuations' frames may be larger than the one they replace, so it gets a reserve.
func (t *Thread) deoptimize(d *Deoptimization) error {
	f, hook := d.Code.function, t.machine.config.Deoptimize
	if hook == nil {
		return fmt.Errorf("%v has to deoptimize, but no deoptimizer was configured", d.Frames[0].Position)
	}
	d.Results = make([]uint64, len(f.signature.Results))
	t.registers.StackLimit = min(t.registers.StackLimit, t.limit(1))
	if err := hook(t, d); err != nil {
		return err
	}
	if len(d.Results) != len(f.signature.Results) {
		return fmt.Errorf("deoptimizing %s: the hook gave %d results, not %d", f.name, len(d.Results), len(f.signature.Results))
	}
	return nil
}
