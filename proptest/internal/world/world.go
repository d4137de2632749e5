// Package world runs graphs under test, on the evaluator or as machine code,
// among objects that move and functions that watch, and records all that a run
// can be seen to do.
package world

import (
	"encoding/binary"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/goblet-jit/goblet/jit"
	"github.com/goblet-jit/goblet/nodes"
	"github.com/goblet-jit/goblet/proptest/internal/draw"
	"github.com/goblet-jit/goblet/proptest/internal/equation"
)

// ErrTooLong says that a run was stopped because it took more than tests allow.
var ErrTooLong = errors.New("the run does not end")

// A World is the surroundings of one run at a time.
type World struct {
	heap
	Ops equation.Ops

	machine *jit.Machine
	thread  *jit.Thread // nil until something is installed
	hosts   [numHosts]*jit.Function

	// The state of the current run.
	input         Input
	args, results []uint64
	objectArgs    []objectArg
	hasBuffers    bool
	calls         uint64 // a hash of the calls so far
	allocations   int
	polls         int // left
	ending        ending
}

// An objectArg is an object that the run was given.
type objectArg struct {
	key, ref uint64
	class    nodes.Type
}

// New returns a world for graphs of the given ops. Close it after use.
func New(ops equation.Ops) *World {
	w := &World{heap: newHeap(), Ops: ops}
	w.machine = jit.NewMachine(jit.Config{Trap: w.trapped, Deoptimize: w.deoptimized, Allocate: w.allocated})
	for host := range numHosts {
		h := &hosts[host]
		w.hosts[host] = w.machine.Declare(h.name, nodes.Signature{Params: h.params, Results: h.results})
		w.hosts[host].SetHost(w.nativeHost(host))
	}
	return w
}

// Close frees the world's machine code.
func (w *World) Close() {
	if w.thread != nil {
		w.thread.Close()
	}
	w.machine.Close()
}

// HandleCell returns the payload of a Handle. Its object is of class I32.
func (w *World) HandleCell() uint64 { return w.base }

var (
	calleeCell = regexp.MustCompile(`(callee="(\w+)".* cell=)0x[1-9a-f]\w*`)
	handleCell = regexp.MustCompile(`(= Handle ref aux=)\d+`)
)

// Parse reads a graph that was printed in another world, and gives it the addresses of this one.
func (w *World) Parse(text string) (*nodes.Graph, error) {
	text = calleeCell.ReplaceAllStringFunc(text, func(call string) string {
		match := calleeCell.FindStringSubmatch(call)
		for _, f := range w.hosts {
			if f.Name() == match[2] {
				return fmt.Sprintf("%s%#x", match[1], f.Cell())
			}
		}
		return call
	})
	return nodes.Parse(w.Ops.Registry, handleCell.ReplaceAllString(text, fmt.Sprint("${1}", w.HandleCell())))
}

// Input decides a run.
type Input struct {
	// Args has a word for each lane. For a reference it is 0, or a key: arguments
	// of one class and key are one object.
	Args []uint64 `json:"args"`
	// Memory is the seed of what objects and buffers hold.
	Memory uint64 `json:"memory"`
}

// Shape is what a graph asks of its inputs. Runs that are to be compared share one.
type Shape struct {
	lanes     []nodes.Spec // each word's type and stamp
	hasHandle bool
}

// ShapeOf reads a shape from a graph's parameters and their stamps.
func ShapeOf(g *nodes.Graph) Shape {
	params := make([]nodes.Spec, len(g.Signature.Params))
	for i, t := range g.Signature.Params {
		params[i] = nodes.Spec{Type: t, Stamp: t.Stamp()}
	}
	var shape Shape
	for n := range g.Nodes() {
		switch g.Op(n) {
		case nodes.Param:
			params[g.Aux(n)].Stamp = g.Stamp(n)
		case nodes.Handle:
			shape.hasHandle = true
		}
	}
	for _, param := range params {
		for range param.Type.Lanes() {
			shape.lanes = append(shape.lanes, param)
		}
	}
	return shape
}

// Draw returns an input of the shape.
func (s Shape) Draw(d draw.Dice) Input {
	in := Input{Args: make([]uint64, len(s.lanes)), Memory: d.Uint64N(1000)}
	for i, lane := range s.lanes {
		switch {
		case lane.Type == nodes.Ref && !d.OneIn(12):
			in.Args[i] = lane.Stamp.Nearest(1 + d.Uint64N(4))
		case i > 0 && d.OneIn(4):
			other := d.IntN(i)
			in.Args[i] = lane.Stamp.Nearest(d.Near(lane.Type, s.lanes[other].Type, in.Args[other]))
		default:
			in.Args[i] = d.Member(lane.Type.Lane(), lane.Stamp)
		}
	}
	return in
}

// Show returns an input's arguments as a reader expects them.
func (s Shape) Show(in Input) string {
	args := make([]string, min(len(in.Args), len(s.lanes)))
	for i := range args {
		args[i] = equation.Show(s.lanes[i].Type, in.Args[i])
	}
	return "(" + strings.Join(args, ", ") + ")"
}

// prepare starts a run afresh.
func (w *World) prepare(shape Shape, in Input, signature nodes.Signature) error {
	if len(in.Args) != len(shape.lanes) {
		return fmt.Errorf("%d arguments do not fit %v", len(in.Args), signature)
	}
	w.reset()
	w.input, w.args, w.results, w.objectArgs = in, append(w.args[:0], in.Args...), w.results[:0], w.objectArgs[:0]
	w.hasBuffers, w.calls, w.allocations = false, 0, 0
	for _, t := range signature.Results {
		w.results = append(w.results, make([]uint64, t.Lanes())...)
	}
	for i := range shape.lanes {
		if lane := &shape.lanes[i]; lane.Type == nodes.Ref && in.Args[i] != 0 {
			w.args[i] = w.objectArg(nodes.Type(lane.Stamp.Class()), in.Args[i])
		}
	}
	if w.setWord(w.base, 0); shape.hasHandle {
		w.setWord(w.base, w.objectArg(nodes.I32, 1))
	}
	return nil
}

func (w *World) objectArg(class nodes.Type, key uint64) uint64 {
	if !nodes.Numbers.Has(class) || class.IsVector() {
		class = nodes.I32
	}
	if i := slices.IndexFunc(w.objectArgs, func(o objectArg) bool { return o.key == key && o.class == class }); i >= 0 {
		return w.objectArgs[i].ref
	}
	d := draw.Seeded(w.input.Memory, key<<8|uint64(class))
	object, err := w.allocate(class, d.Uint64N(draw.Pick[uint64](d, 10, 40, 40, maxLength+1)))
	if err != nil {
		return 0
	}
	bytes := w.bytes(object)
	for _, field := range Fields[refFields:] {
		fill(d, field.Type, bytes[field.Offset:][:field.Type.Size()])
	}
	fill(d, class, bytes[elementsOffset:])
	w.objectArgs = append(w.objectArgs, objectArg{key, object, class})
	return object
}

func (w *World) fillBuffers() {
	if !w.hasBuffers {
		w.hasBuffers = true
		fill(draw.Seeded(w.input.Memory, 0), nodes.I32, w.buffers())
	}
}

// fill repeats a few values, one of them often, so that searches and comparisons go both ways.
func fill(d draw.Dice, t nodes.Type, bytes []byte) {
	var palette [8][8]byte
	size := t.Size()
	for i := range min(len(palette), len(bytes)/size) {
		binary.LittleEndian.PutUint64(palette[i][:], d.Value(t))
	}
	spread := draw.Pick(d, len(palette), 16, 128)
	for at := 0; at < len(bytes); at += size {
		choice := d.IntN(spread)
		if choice >= len(palette) {
			choice = 0
		}
		copy(bytes[at:], palette[choice][:size])
	}
}

// digestMemory ends a digest with all the memory that the run was given.
func (w *World) digestMemory() uint64 {
	for _, o := range w.objectArgs {
		w.digestWord(w.name(o.ref))
	}
	if w.hasBuffers {
		w.hash.Write(w.buffers())
	}
	return w.finishDigest()
}
