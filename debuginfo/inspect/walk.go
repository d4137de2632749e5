package inspect

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/goblet-jit/goblet/debuginfo"
	"github.com/goblet-jit/goblet/internal/live"
	"github.com/goblet-jit/goblet/lir/abi"
	"github.com/goblet-jit/goblet/nodes"
)

const switchingNote = "its innermost frames cannot be seen, as it was switching stacks or handling a signal"

// A walker reads the stacks of one machine.
type walker struct {
	*decoder
	machine *live.Machine
	classes map[uint64]live.Class
}

func inspect(im *image) (*Report, error) {
	d := newDecoder(im)
	process, err := d.process()
	if err != nil {
		return nil, err
	}
	report := new(Report)
	for _, m := range process.Machines {
		if err := d.addMachine(report, m); err != nil {
			return nil, err
		}
	}
	slices.SortFunc(report.Functions, func(a, b Function) int { return cmp.Compare(a.Start, b.Start) })
	return report, nil
}

func (d *decoder) addMachine(report *Report, m *live.Machine) error {
	if err := d.spend(uint64(len(m.Segments) + len(m.Stacks) + len(m.Classes))); err != nil {
		return err
	}
	slices.SortFunc(m.Segments, func(a, b *live.Segment) int { return cmp.Compare(a.Start, b.Start) })
	for _, s := range m.Segments {
		if err := s.Table.Check(); err != nil {
			return fmt.Errorf("%w: %w", ErrDamaged, err)
		}
		report.Functions = append(report.Functions, Function{s.Start, s.Size, s.Table})
	}
	w := walker{d, m, map[uint64]live.Class{}}
	for _, class := range m.Classes {
		w.classes[class.Key] = class
	}
	for _, records := range m.Stacks {
		stack := Stack{Low: records.Low, High: records.High}
		if err := w.walk(&stack, records); err != nil {
			stack.Note = err.Error()
		}
		if len(stack.Frames) > 0 || stack.Note != "" {
			report.Stacks = append(report.Stacks, stack)
		}
	}
	return nil
}

func (w *walker) segmentAt(address uint64) *live.Segment {
	after, _ := slices.BinarySearchFunc(w.machine.Segments, address, func(s *live.Segment, address uint64) int {
		return cmp.Or(cmp.Compare(s.Start, address), -1)
	})
	if after == 0 || address-w.machine.Segments[after-1].Start >= w.machine.Segments[after-1].Size {
		return nil
	}
	return w.machine.Segments[after-1]
}

func (w *walker) walk(stack *Stack, records *live.Stack) error {
	if records.Running {
		i := slices.IndexFunc(w.threads, func(t thread) bool {
			return t.sp >= records.Low && t.sp <= records.High && w.segmentAt(t.pc) != nil
		})
		if i < 0 {
			stack.Note = switchingNote
		} else if err := w.walkRunning(stack, records, w.threads[i]); err != nil {
			return err
		}
	}
	for _, at := range slices.Backward(records.Suspended) {
		if err := w.walkRun(stack, records, at); err != nil {
			return err
		}
	}
	return nil
}

// walkRunning starts from a frame that may be anywhere in its code, so that only its position is known.
func (w *walker) walkRunning(stack *Stack, records *live.Stack, t thread) (err error) {
	segment := w.segmentAt(t.pc)
	table, offset := segment.Table, uint32(t.pc-segment.Start)
	stack.Thread = t.id
	stack.Frames = append(stack.Frames, framesAt(table, table.PosAt(offset), t.pc)...)

	caller, phase := live.Frame{PC: t.link, SP: t.sp + uint64(table.FrameSize)}, table.PhaseAt(offset)
	switch {
	case phase == debuginfo.FrameAbsent && table.Arch == abi.AMD64:
		caller.SP = t.sp + 8
	case phase == debuginfo.FrameAbsent:
		caller.SP = t.sp
	}
	if phase == debuginfo.FrameBuilt || table.Arch == abi.AMD64 {
		if caller.PC, err = w.word(caller.SP - 8); err != nil {
			return err
		}
	}
	return w.walkRun(stack, records, caller)
}

// walkRun adds frames up to one that Go called.
func (w *walker) walkRun(stack *Stack, records *live.Stack, at live.Frame) (err error) {
	for {
		at = records.Original(at, w.machine.DivertStub)
		segment := w.segmentAt(at.PC - 1)
		if segment == nil {
			return w.spend(1)
		}
		if len(stack.Frames) >= MaxFrames {
			return fmt.Errorf("frames beyond %d are left out", MaxFrames)
		}
		table := segment.Table
		safepoint := table.SafepointAt(uint32(at.PC - segment.Start))
		if safepoint == nil {
			return fmt.Errorf("%w: %#x in %s is no safepoint", ErrDamaged, at.PC, table.Name)
		}
		frames, err := w.describe(table, safepoint, at)
		if err != nil {
			return err
		}
		stack.Frames = append(stack.Frames, frames...)
		at.SP += uint64(table.FrameSize)
		if at.PC, err = w.word(at.SP - 8); err != nil {
			return err
		}
	}
}

func framesAt(table *debuginfo.Table, pos nodes.Pos, pc uint64) (frames []Frame) {
	for p := range debuginfo.Inlined(table, table.Name, pos) {
		frames = append(frames, Frame{Position: p, PC: pc, Inlined: true})
	}
	frames[len(frames)-1].Inlined = false
	return frames
}

// describe returns the frames of the source that one machine frame stands for.
func (w *walker) describe(table *debuginfo.Table, s *debuginfo.Safepoint, at live.Frame) ([]Frame, error) {
	frames, states := framesAt(table, s.Pos, at.PC), table.FramesOf(s)
	if len(states) > 0 && len(states) != len(frames) {
		frames = make([]Frame, len(states))
		for i, state := range states {
			frames[i] = Frame{Position: debuginfo.Resolve(table, table.Name, state.Pos), PC: at.PC, Inlined: i < len(states)-1}
		}
	}
	err := w.spend(uint64(len(frames)) + uint64(s.Objects.Count))
	values := func(records []debuginfo.Value, names []string) []Value {
		if err == nil {
			err = w.spend(uint64(len(records)))
		}
		if err != nil {
			return nil
		}
		return describeValues(table, records, names, waitingFrame{w.image, at.SP})
	}
	for i, state := range states {
		frames[i].Values = values(table.ValuesIn(state.Values), nil)
	}
	outermost := &frames[len(frames)-1]
	var refs []debuginfo.Value
	for _, l := range table.RefsOf(s) {
		refs = append(refs, debuginfo.Value{Type: nodes.Ref, Form: debuginfo.Located, Word: uint32(l)})
	}
	outermost.Refs = values(refs, nil)
	for i, o := range table.ObjectsOf(s) {
		class := w.classes[o.Class]
		outermost.Objects = append(outermost.Objects, Object{
			Name:   table.Format(debuginfo.Value{Form: debuginfo.Virtual, Word: uint32(i)}),
			Class:  cmp.Or(class.Name, fmt.Sprintf("class %#x", o.Class)),
			Fields: values(table.ValuesIn(o.Fields), class.Fields),
		})
	}
	return frames, err
}

func describeValues(table *debuginfo.Table, records []debuginfo.Value, names []string, from debuginfo.Reader) (values []Value) {
	for i, record := range records {
		if record.Form == debuginfo.Dead {
			continue
		}
		v := Value{Name: strconv.Itoa(i), Where: table.Format(record)}
		if record.Form == debuginfo.Constant {
			v.Where = record.Type.String() + " constant"
		}
		if i < len(names) {
			v.Name = names[i]
		}
		var lanes []string
		for _, bits := range table.AppendLanes(nil, record, from) {
			lanes = append(lanes, debuginfo.FormatLane(record.Type, bits))
		}
		if record.Form != debuginfo.Virtual {
			v.Contents = cmp.Or(strings.Join(lanes, ", "), "unknown")
		}
		values = append(values, v)
	}
	return values
}

// waitingFrame is a debuginfo.Reader. No register outlasts a call, so it reads none.
type waitingFrame struct {
	*image
	sp uint64
}

func (f waitingFrame) Stack(offset, size int) []byte   { return f.Memory(f.sp+uint64(offset), size) }
func (waitingFrame) Register(abi.Register, int) []byte { return nil }

func (f waitingFrame) Memory(address uint64, size int) []byte {
	data, _ := f.read(address, uint64(size))
	return data
}
