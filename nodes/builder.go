package nodes

import (
	"errors"
	"fmt"
	"runtime"
	"slices"
	"strings"

	"github.com/goblet-jit/goblet/nodes/stamp"
)

// Builder writes a graph the way one writes code: in order, with variables and
// labels, and no phis. It canonicalizes nodes as it makes them, and leaves out
// what cannot be reached.
//
// A misuse, such as adding an I32 to an F64, is recorded with the file and line
// of the call. From then on the builder does nothing, and Finish reports it.
type Builder struct {
	g       *Graph
	block   Block // NoBlock where nothing leads
	before  ID    // in Expand, the node that new ones precede, until a branch splits its block
	rest    Block // in Expand, the block that the split made
	anchor  ID    // the block's latest anchor, or None if that is yet to be looked up
	pos     Pos
	state   ID
	handler Handler
	onFail  FailureFunc
	err     error

	vars     []ID
	labels   []label
	saved    []ID      // the variables of the labels
	spare    [32]int32 // by the log of its size, the latest part of saved that a label has left, plus 1
	open     int       // labels that were jumped to and are not bound
	operands []ID
	mapped   []ID // of the templates being inlined
}

// NewBuilder starts on the entry block of a new graph. c may be nil.
func NewBuilder(g *Graph, c Canonicalizable) *Builder {
	b := new(Builder)
	b.Reset(g, c)
	return b
}

// Reset is NewBuilder, reusing b's storage.
func (b *Builder) Reset(g *Graph, c Canonicalizable) {
	g.SetCanonicalizer(c)
	b.start(g)
}

func (b *Builder) start(g *Graph) {
	*b = Builder{
		g: g, block: Entry,
		vars: b.vars[:0], labels: append(b.labels[:0], label{}), saved: b.saved[:0],
		operands: b.operands[:0], mapped: b.mapped[:0],
	}
}

// Graph returns the graph being built.
func (b *Builder) Graph() *Graph { return b.g }

// Err returns the first misuse so far.
func (b *Builder) Err() error { return b.err }

// Fail records an error as Err, with the place of the call, unless there is one.
func (b *Builder) Fail(err error) {
	if b.err == nil {
		b.err = fmt.Errorf("%s: %w", outsideCaller(), err)
	}
	b.block = NoBlock
}

// outsideCaller returns the place of the nearest call from outside goblet's builders.
func outsideCaller() string {
	const module = "github.com/goblet-jit/goblet"
	builders := []string{module + ".", module + "/nodes.", module + "/snippets.", module + "/plugins."}
	var calls [32]uintptr
	frames := runtime.CallersFrames(calls[:runtime.Callers(2, calls[:])])
	for {
		frame, more := frames.Next()
		if !more || !slices.ContainsFunc(builders, func(prefix string) bool { return strings.HasPrefix(frame.Function, prefix) }) {
			return fmt.Sprintf("%s:%d", frame.File, frame.Line)
		}
	}
}

// Finish completes the graph, or returns the first misuse.
func (b *Builder) Finish() (*Graph, error) {
	if b.Reachable() {
		b.Fail(errors.New("the function's end can be reached without a Return"))
	}
	if b.checkLabels(); b.err != nil {
		return nil, b.err
	}
	b.removeTrivialPhis()
	b.g.Sweep()
	return b.g, nil
}

func (b *Builder) checkLabels() {
	if b.open > 0 {
		b.Fail(errors.New("a label was jumped to but never bound"))
	}
}

// Reachable reports whether anything leads to the current place. Where nothing
// does, effects are left out and their values are placeholders.
func (b *Builder) Reachable() bool { return b.block != NoBlock }

// Block returns the current block, or NoBlock.
func (b *Builder) Block() Block { return b.block }

// At gives the nodes that follow a place in the author's source.
func (b *Builder) At(file string, line, column int) {
	source := b.g.Position(b.pos).Source
	if b.g.Source(source).File != file {
		source = b.g.AddSource(Source{Name: b.g.Name, File: file})
	}
	b.pos = b.g.AddPosition(Position{Source: source, Line: int32(line), Index: int32(column)})
}

// SetPos gives the nodes that follow a position.
func (b *Builder) SetPos(pos Pos) { b.pos = pos }

// Pos returns the current position.
func (b *Builder) Pos() Pos { return b.pos }

// SetState gives the Stateful fixed nodes that follow a frame state, or None.
func (b *Builder) SetState(state ID) { b.state = state }

// State returns the current frame state.
func (b *Builder) State() ID { return b.state }

// NewState makes a frame state. outer is the caller's, or None; aux is the front end's.
func (b *Builder) NewState(aux uint64, outer ID, values ...ID) ID {
	return b.Make(Spec{Op: State, Aux: aux, State: outer}, values...)
}

// Anchor returns the latest Guard, Speculate or Begin, below which all that was
// tested so far holds.
func (b *Builder) Anchor() ID {
	if b.anchor == None && b.Reachable() {
		b.anchor = b.previous()
		if !b.g.Is(b.anchor, Anchoring) {
			b.anchor = b.g.AnchorBefore(b.anchor)
		}
	}
	return b.anchor
}

func (b *Builder) previous() ID {
	if b.before != None {
		return b.g.Prev(b.before)
	}
	return b.g.Last(b.block)
}

func (b *Builder) enter(block Block) { b.block, b.anchor = block, None }

// Pi returns value with a stamp that holds from here on.
func (b *Builder) Pi(value ID, s stamp.Stamp) ID {
	if !b.Reachable() {
		return value
	}
	return b.Make(Spec{Op: Pi, Type: b.Type(value), Anchor: b.Anchor(), Stamp: s}, value)
}

// Type returns the type of a value, and Void for what is not one.
func (b *Builder) Type(value ID) Type {
	if int(value) >= b.g.Len() {
		return Void
	}
	return b.g.Type(value)
}

// Make makes a node of any op but a phi or a terminator, at the current
// position and state unless spec has its own. It returns None for a fixed node
// that proves needless.
func (b *Builder) Make(spec Spec, args ...ID) ID {
	before := b.g.mark()
	n := b.checked(&spec, args)
	switch {
	case n == None:
		return None
	case spec.Op == Phi || spec.Op == Begin || b.g.Is(n, Terminator):
		b.g.rollBack(before)
		b.Fail(fmt.Errorf("%v: only labels and branches make it", spec.Op))
		return None
	case b.g.Is(n, Fixed) && !b.Reachable():
		b.g.rollBack(before)
		return b.placeholder(spec.Type)
	}
	if n = b.g.accept(before, n); n == Delete {
		return None
	}
	if b.g.unplaced(n) {
		b.g.chain(n, b.block, b.previous(), b.before)
		if b.g.Is(n, Anchoring) {
			b.anchor = n
		}
	}
	return n
}

func (b *Builder) placeholder(t Type) ID {
	if t == Void {
		return None
	}
	return b.g.Const(t, 0)
}

// checked pushes a provisional node if it is well typed, and otherwise returns None.
func (b *Builder) checked(spec *Spec, args []ID) ID {
	if b.err != nil {
		return None
	}
	g, before := b.g, b.g.mark()
	if spec.Pos == NoPos {
		spec.Pos = b.pos
	}
	if spec.State == None && spec.Op != State {
		spec.State = b.state
	}
	n := g.push(spec, args)
	err := g.checkTypes(n)
	switch {
	case err != nil:
	case n >= MaxNodes:
		err = fmt.Errorf("the graph has reached the limit of %d nodes", MaxNodes)
	default:
		if err = g.checkExtras(n); err == nil {
			return n
		}
	}
	g.rollBack(before)
	b.Fail(fmt.Errorf("%s: %w", g.registry.Name(spec.Op), err))
	return None
}

// Expand replaces a node of a finished graph with the code that build makes,
// just before the fixed node at. build returns the node's new value, or None.
// For a fixed node, at is the node itself. For a floating one it must dominate
// the uses, or be None if build makes only floating nodes.
//
// Code with branches splits at's block, so expand a block's nodes from last to first.
func (b *Builder) Expand(g *Graph, n, at ID, build func(b *Builder) ID) error {
	b.start(g)
	b.block, b.before, b.pos, b.state = g.BlockOf(at), at, g.Pos(n), g.State(n)
	value := build(b)
	if b.checkLabels(); b.err != nil {
		return b.err
	}
	if b.rest != NoBlock {
		if !b.Reachable() {
			g.Prune(b.rest)
			return nil
		}
		g.Jump(b.block, b.rest)
	}
	switch {
	case g.Type(n) == Void:
		g.Remove(n)
	case b.Type(value) != g.Type(n):
		return fmt.Errorf("the expansion of %s gives %v, not %v", g.info(n).Name, b.Type(value), g.Type(n))
	default:
		g.Replace(n, value)
	}
	return nil
}
