package snippets

import (
	"reflect"
	"slices"

	"github.com/goblet-jit/goblet/nodes"
)

// maxUnrolled bounds the iterations of one unrolled loop.
const maxUnrolled = 1024

// A value is a Go value while a snippet is specialized.
type value struct {
	kind          reflect.Kind // of the elements, for a slice or a vector
	node          nodes.ID     // the base, for a slice
	start, length nodes.ID     // of a slice, in elements
	access        nodes.Access // of a slice
	callee        *nodes.Callee
	bias          float64 // of a bool: its probability, less one half
}

// A slot holds an SSA value. Its nodes are in builder variables, so that the builder merges the copies
// that unrolling makes of it.
type slot struct {
	value
	assigned bool
}

const varsPerSlot = 3

// A mode is what a call takes over from its caller.
type mode struct {
	omitChecks bool
	partial    bool // returning false last fails a guard
}

// A frame builds one call of a snippet, taking only the branches that constants leave open.
type frame struct {
	*function
	mode
	b        *nodes.Builder
	typeArgs []reflect.Kind

	values []slot // the function's slots, then its results
	vars   nodes.Var
	labels []nodes.Label // of the blocks, then of the exit
	header nodes.Block   // of the loop being built, or 0
}

// call builds a function's body and returns its results.
func call(b *nodes.Builder, f *function, typeArgs []reflect.Kind, args []value, m mode) []value {
	m.omitChecks = m.omitChecks || f.unchecked
	fr := &frame{function: f, mode: m, b: b, typeArgs: typeArgs}
	if f.op != nodes.Invalid {
		return []value{fr.userNode(args)}
	}
	fr.values = make([]slot, f.slots+len(f.results))
	fr.vars = b.Vars(varsPerSlot * len(fr.values))
	for range len(f.blocks) + 1 {
		fr.labels = append(fr.labels, b.Label())
	}
	for i, arg := range args {
		if _, known := b.Graph().Constant(arg.node); f.params[i].constant && !known && arg.callee == nil {
			failf("the argument for %s of %s must be constant", f.params[i].name, f.name)
		}
		fr.set(i, arg)
	}
	fr.statements(0)
	fr.run(1, len(f.blocks))
	returns := b.Bind(fr.labels[len(f.blocks)])
	results := make([]value, len(f.results))
	for i, t := range f.results {
		if results[i] = fr.constant(t.resolve(typeArgs), 0); returns {
			results[i] = fr.get(f.slots + i)
		}
	}
	b.Release(fr.vars)
	return results
}

func (f *frame) userNode(args []value) value {
	kind := f.results[0].resolve(f.typeArgs)
	return value{kind: kind, node: f.b.Make(nodes.Spec{Op: f.op, Type: GraphType(kind)}, nodesOf(args)...)}
}

func (f *frame) variable(slot int) nodes.Var { return f.vars + nodes.Var(varsPerSlot*slot) }

func (f *frame) set(slot int, v value) {
	f.values[slot].value = v
	for i, n := range [varsPerSlot]nodes.ID{v.node, v.start, v.length} {
		f.b.Set(f.variable(slot)+nodes.Var(i), n)
	}
}

// join is set for a slot that several paths assign. What is not a node must be the same on all.
func (f *frame) join(slot int, v value) {
	s := &f.values[slot]
	if s.assigned && (s.access != v.access || s.callee != v.callee) {
		failf("%s chooses at run time between functions, or slices of different locations", f.name)
	}
	s.assigned = true
	f.set(slot, v)
}

func (f *frame) get(slot int) value {
	v, first := f.values[slot].value, f.variable(slot)
	v.node, v.start, v.length = f.b.Get(first), f.b.Get(first+1), f.b.Get(first+2)
	if v.node == nodes.None && v.callee == nil {
		failf("%s chooses at run time between vectors of different lengths, or between an object and an address", f.name)
	}
	return v
}

func (f *frame) evaluate(operands []operand) []value {
	values := make([]value, len(operands))
	for i, o := range operands {
		if o.literal == "" {
			values[i] = f.get(o.slot)
			continue
		}
		kind := o.resolve(f.typeArgs)
		bits, err := o.bits(GraphType(kind))
		if err != nil {
			failf("%w", err)
		}
		values[i] = f.constant(kind, bits)
	}
	return values
}

func (f *frame) constant(kind reflect.Kind, bits uint64) value {
	return value{kind: kind, node: f.b.Const(GraphType(kind), bits)}
}

// run builds a range of blocks. A block's label is renewed once used, for the next unrolled iteration.
func (f *frame) run(first, end int) {
	for i := first; i < end; i++ {
		switch block := &f.blocks[i]; {
		case block.unrolled:
			f.unroll(i)
			i = block.loopEnd - 1
		case block.loopEnd > 0:
			if f.b.BindLoopOver(f.labels[i], f.phiVariables(block)...) {
				outer := f.header
				f.header = f.b.Block()
				f.statements(i)
				f.run(i+1, block.loopEnd)
				f.header = outer
			}
			f.labels[i], i = f.b.Label(), block.loopEnd-1
		case f.enter(i):
			f.statements(i)
		}
	}
}

func (f *frame) enter(block int) bool {
	reached := f.b.Bind(f.labels[block])
	if reached {
		f.labels[block] = f.b.Label()
	}
	return reached
}

func (f *frame) unroll(header int) {
	for iteration := 0; f.enter(header); iteration++ {
		if iteration > maxUnrolled {
			failf("an unrolled loop in %s does not end in %d iterations: constants must bound it", f.name, maxUnrolled)
		}
		f.statements(header)
		f.run(header+1, f.blocks[header].loopEnd)
	}
}

func (f *frame) phiVariables(b *block) (vars []nodes.Var) {
	for _, p := range b.phis {
		first := f.variable(p.slot)
		vars = append(vars, first, first+1, first+2)
	}
	return vars
}

// statements builds a block, up to where nothing leads.
func (f *frame) statements(block int) {
	for _, p := range f.blocks[block].phis {
		f.values[p.slot].bias, f.values[p.slot].assigned = 0, f.blocks[block].loopEnd > 0
	}
	for i := 0; f.b.Reachable(); i++ {
		in := &f.blocks[block].instructions[i]
		args := f.evaluate(in.operands)
		switch in.verb {
		case "jump":
			f.jump(block, in.targets[0])
		case "if":
			f.branch(block, args[0], in.targets)
		case "return":
			f.leave(args)
		case "panic":
			f.b.Trap(nodes.Panic)
		case "FewTrips":
			if f.header != 0 {
				f.b.Graph().SetFlags(f.header, nodes.NoPoll|nodes.Finished)
			}
		case "call":
			f.call(in, args, &f.blocks[block])
		default:
			if result := f.apply(in.verb, f.kinds(in.typeArgs), args); len(in.results) > 0 {
				f.set(in.results[0], result)
			}
		}
	}
}

func (f *frame) kinds(types []goType) []reflect.Kind {
	kinds := make([]reflect.Kind, len(types))
	for i, t := range types {
		kinds[i] = t.resolve(f.typeArgs)
	}
	return kinds
}

func (f *frame) leave(results []value) {
	if f.partial {
		done := &results[len(results)-1]
		f.b.Guard(done.node, gaveUp)
		done.node = f.b.Bool(true)
	}
	for i, result := range results {
		f.join(f.slots+i, result)
	}
	f.b.Jump(f.labels[len(f.blocks)])
}

// endsWith reports whether a block returns a call's last result as its own last.
func (b *block) endsWith(call *instruction) bool {
	end := &b.instructions[len(b.instructions)-1]
	return end.verb == "return" && len(call.results) > 0 &&
		end.operands[len(end.operands)-1] == operand{slot: call.results[len(call.results)-1]}
}

func (f *frame) call(in *instruction, args []value, within *block) {
	callee, err := in.callee.function()
	if err != nil {
		failf("%w", err)
	}
	m := mode{omitChecks: f.omitChecks, partial: f.partial && within.endsWith(in)}
	for i, result := range call(f.b, callee, f.kinds(in.typeArgs), args, m) {
		f.set(in.results[i], result)
	}
}

func (f *frame) jump(from, to int) {
	phis := f.blocks[to].phis
	operands := make([]operand, len(phis))
	for i, p := range phis {
		operands[i] = p.args[slices.Index(p.preds, from)]
	}
	for i, arg := range f.evaluate(operands) {
		f.join(phis[i].slot, arg)
	}
	f.b.Jump(f.labels[to])
}

func (f *frame) branch(from int, condition value, targets []int) {
	ways := [2]nodes.Label{f.b.Label(), f.b.Label()}
	f.b.Branch(condition.node, nodes.Unknown+condition.bias, ways[0], ways[1])
	for i, way := range ways {
		if f.b.Bind(way) {
			f.jump(from, targets[i])
		}
	}
}
