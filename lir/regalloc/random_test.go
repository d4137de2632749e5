package regalloc_test

import (
	"math/rand/v2"
	"slices"

	"github.com/goblet-jit/goblet/lir"
	"github.com/goblet-jit/goblet/lir/abi"
	"github.com/goblet-jit/goblet/lir/regalloc"
)

const plainOp = lir.FirstTargetOp

func registers(n int) regalloc.Registers {
	low := lir.RegisterSet(1)<<n - 1
	return regalloc.Registers{lir.General: low, lir.Vector: low << 32, lir.Mask: low & 0xff << 16}
}

// A builder writes functions block by block.
type builder struct {
	lir.Func
	succs     [][]int32
	loop      int32
	frequency float32
}

func newBuilder() *builder {
	b := &builder{loop: lir.NoLoop, frequency: 1}
	b.Reset()
	b.begin()
	return b
}

// begin starts a block that the given ones lead to.
func (b *builder) begin(preds ...int32) int32 {
	id := int32(len(b.Blocks))
	b.Blocks = append(b.Blocks, lir.Block{First: int32(len(b.Insts)), Loop: b.loop, Frequency: b.frequency})
	b.succs = append(b.succs, nil)
	for _, p := range preds {
		b.succs[p] = append(b.succs[p], id)
	}
	return id
}

func (b *builder) end(op lir.Op, operands ...lir.Operand) int32 {
	b.Append(lir.Inst{Op: op}, operands...)
	b.Blocks[len(b.Blocks)-1].End = int32(len(b.Insts))
	return int32(len(b.Blocks) - 1)
}

func (b *builder) jump(arguments ...lir.Value) int32 {
	var operands []lir.Operand
	for _, v := range arguments {
		operands = append(operands, lir.Keep(v))
	}
	return b.end(lir.Jump, operands...)
}

// phis defines a value like each of the given ones.
func (b *builder) phis(like ...lir.Value) (values []lir.Value) {
	var operands []lir.Operand
	for _, v := range like {
		values = append(values, b.like(v))
		operands = append(operands, lir.Def(values[len(values)-1]))
	}
	if len(like) > 0 {
		b.Append(lir.Inst{Op: lir.Phis}, operands...)
	}
	return values
}

func (b *builder) like(v lir.Value) lir.Value {
	info := b.Values[v]
	info.Origin, info.Bits = lir.Computed, 0
	return b.NewValue(info)
}

func (b *builder) define(info lir.ValueInfo) lir.Value {
	v := b.NewValue(info)
	if info.Origin == lir.Computed {
		b.Append(lir.Inst{Op: plainOp}, lir.Def(v))
	}
	return v
}

// loopOver builds a loop that carries variables; body returns their next values.
func (b *builder) loopOver(initial []lir.Value, body func(phis []lir.Value) []lir.Value) []lir.Value {
	entry, outer := b.jump(initial...), b.loop
	b.loop = int32(len(b.Loops))
	b.frequency *= 8
	header := b.begin(entry)
	b.Loops = append(b.Loops, lir.Loop{First: header, Parent: outer})
	phis := b.phis(initial...)
	b.begin(b.end(lir.Branch))
	latch := b.jump(body(slices.Clone(phis))...)
	b.succs[latch] = []int32{header}
	b.Loops[b.loop].End, b.loop = latch+1, outer
	b.frequency /= 8
	b.begin(header)
	return phis
}

func (b *builder) finish() *lir.Func {
	b.end(lir.Return)
	for from, to := range b.succs {
		b.SetSuccessors(int32(from), to...)
	}
	b.LinkPredecessors()
	return &b.Func
}

// A generator writes random structured functions over a set of variables. Variable i always has kind i%len(kinds).
type generator struct {
	*builder
	*rand.Rand
	constants []lir.Value
}

var kinds = []lir.ValueInfo{
	{Bytes: 8}, {Bytes: 8, Ref: true}, {Class: lir.Vector, Bytes: 8}, {Class: lir.Vector, Bytes: 32},
	{Class: lir.Mask, Bytes: 8},
}

func randomFunc(seed uint64, statements int) *lir.Func {
	g := generator{builder: newBuilder(), Rand: rand.New(rand.NewPCG(seed, 0))}
	for _, kind := range kinds {
		kind.Origin = lir.Constant
		g.constants = append(g.constants, g.define(kind))
	}
	variables := make([]lir.Value, len(kinds)*(1+g.IntN(8)))
	for i := range variables {
		variables[i] = g.define(kinds[i%len(kinds)])
	}
	g.statements(variables, statements, 0)
	return g.finish()
}

func (g *generator) pick(variables []lir.Value, kind int) lir.Value {
	if g.IntN(8) == 0 {
		return g.constants[kind%len(kinds)]
	}
	return variables[g.IntN(len(variables)/len(kinds))*len(kinds)+kind%len(kinds)]
}

func (g *generator) statements(variables []lir.Value, count, depth int) {
	for range count {
		switch choice := g.IntN(24); {
		case choice < 3 && depth < 4:
			g.diamond(variables, choice == 0, depth+1)
		case choice < 5 && depth < 4:
			changing := g.IntN(len(variables))
			copy(variables, g.loopOver(variables[:changing], func(phis []lir.Value) []lir.Value {
				inner := append(phis, variables[changing:]...)
				g.statements(inner, g.IntN(8), depth+1)
				return inner[:changing]
			}))
		default:
			g.instruction(variables)
		}
	}
}

func (g *generator) diamond(variables []lir.Value, catches bool, depth int) {
	op, handlerSees := lir.Branch, slices.Clone(variables)
	if catches {
		op = lir.Catch
		g.call(variables)
	}
	fork := g.end(op)
	changing := g.IntN(len(variables))
	var ends []int32
	for side, inner := range [][]lir.Value{slices.Clone(variables), slices.Clone(handlerSees)} {
		whole := g.frequency
		g.frequency *= g.Float32()
		id := g.begin(fork)
		g.Blocks[id].Handler = catches && side == 1
		g.statements(inner, g.IntN(5), depth)
		ends = append(ends, g.jump(inner[:changing]...))
		g.frequency = whole
	}
	g.begin(ends...)
	copy(variables, handlerSees) // the call's result is not defined on both sides
	copy(variables, g.phis(variables[:changing]...))
}

func (g *generator) call(variables []lir.Value) {
	result := g.like(variables[0])
	operands := []lir.Operand{lir.DefFixed(result, 0), lir.Keep(g.pick(variables, g.Int()))}
	for r := range abi.Register(g.IntN(7)) {
		operands = append(operands, lir.UseFixed(g.pick(variables, g.IntN(2)), r), lir.UseFixed(g.pick(variables, 2), 32+r))
	}
	g.Append(lir.Inst{Op: lir.Call}, operands...)
	variables[0] = result
}

func (g *generator) instruction(variables []lir.Value) {
	i := g.IntN(len(variables))
	result, x, y := g.like(variables[i]), g.pick(variables, i), g.pick(variables, i)
	inst := lir.Inst{Op: plainOp}
	switch choice := g.IntN(12); {
	case choice == 0:
		g.call(variables)
		return
	case choice == 1:
		result = x
	case choice == 2:
		g.Append(inst, lir.DefEarly(result), lir.Use(x), lir.UseAny(y), lir.DefEarly(g.like(x)))
	case choice == 3:
		g.Append(inst, lir.Def(result), lir.Use(x), lir.Keep(y), lir.Use(lir.NoValue), lir.Keep(g.pick(variables, g.Int())))
	case choice < 6 && i%len(kinds) < 2:
		g.Append(inst, lir.DefFixed(result, abi.Register(g.IntN(2))*2), lir.UseFixed(x, 0), lir.UseAny(y), lir.Kill(1))
	case choice < 8 && i%len(kinds) < 2:
		g.Append(inst, lir.DefTied(result), lir.Use(x), lir.UseFixed(y, 1))
	case choice < 10:
		inst.Flags = lir.Commutes
		g.Append(inst, lir.DefTied(result), lir.Use(x), lir.UseAny(y))
	default:
		g.Append(inst, lir.DefReuse(result), lir.Use(x), lir.Use(y))
	}
	variables[i] = result
}
