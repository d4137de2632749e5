package rules

import (
	"math/bits"
	"slices"

	. "github.com/goblet-jit/goblet/canon/rule"
	"github.com/goblet-jit/goblet/nodes"
)

func bitSumRule() *Rewrite {
	return Rule("bit-provenance", Or(x, y)).
		Also(Add(x, y), Xor(x, y), And(x, c), UShr(x, k), Shr(x, k), Rol(x, k), Rem(x, c), ByteSwap(x), As(Integers, Narrow(x))).
		Examples(bitSumExamples).
		Do("a rotation, byte swap, bit reversal or bit count of the one value that its bits come from", simplifyBitSum)
}

func bitSumExamples() []*Term {
	swap := func(x *Term, mask, by int64) *Term {
		return Or(Shl(And(x, Int(mask)), Int(by)), And(UShr(x, Int(by)), Int(mask)))
	}
	sum := func(x *Term, mask, by int64) *Term { return Add(And(x, Int(mask)), And(UShr(x, Int(by)), Int(mask))) }
	word, short, tiny := As(Int32s, x), As(Int16s, x), As(Int8s, x)
	pairs := Sub(short, And(UShr(x, one), Int(0x5555)))
	return []*Term{
		swap(short, 0xFF, 8), Rol(swap(word, 0x00FF00FF, 8), Int(16)), swap(swap(swap(tiny, 0x55, 1), 0x33, 2), 0x0F, 4),
		Or(Shl(And(word, Int(0xFF)), Int(8)), And(UShr(x, Int(8)), Int(0xFF))),
		Add(And(Rol(x, Int(3)), Int(0x70)), Shl(And(x, one), Int(3))),
		sum(sum(sum(tiny, 0x55, 1), 0x33, 2), 0x0F, 4),
		UShr(Mul(sum(sum(pairs, 0x3333, 2), 0x0F0F, 4), Int(0x0101)), Int(8)),
	}
}

// bitSum is a value as the sum, over the bits of one source that are set, of a coefficient for each.
// Coefficients that are distinct powers of two say where each bit goes. If they are all 1, it counts the bits.
type bitSum [64]uint64

const (
	maxBitSumNodes  = 48
	maxFrontier     = 18
	maxOpsAboveJoin = 4
)

// bitCircuit is an expression of shifts, masks and sums of one source.
type bitCircuit struct {
	nodes.View
	ops   [maxBitSumNodes]nodes.ID // users before operands
	count int
}

// operandsInSum returns how many of a node's operands a bit sum goes through, 0 if it ends there.
func operandsInSum(v nodes.View, n nodes.ID) int {
	switch _, isConstant := constantOperand(v, n); v.Op(n) {
	case nodes.And, nodes.Shl, nodes.Shr, nodes.UShr, nodes.Rol, nodes.Mul, nodes.Rem:
		if isConstant {
			return 1
		}
	case nodes.Or, nodes.Xor:
		if !isConstant && mayOnes(v, v.Arg(n, 0))&mayOnes(v, v.Arg(n, 1)) == 0 {
			return 2
		}
	case nodes.Add, nodes.Sub:
		if !isConstant && v.Op(v.Arg(n, 0)) != nodes.Const {
			return 2
		}
	case nodes.ByteSwap, nodes.BitReverse, nodes.PopCount, nodes.ZeroExtend, nodes.SignExtend, nodes.Narrow:
		if v.Type(v.Arg(n, 0)).IsInt() {
			return 1
		}
	}
	return 0
}

// simplifyBitSum walks down from the root, latest node first. Whenever all paths have met in one node,
// that may be the source. The deepest source that explains the root wins.
func simplifyBitSum(s nodes.Scratch, m Match) nodes.ID {
	if operandsInSum(s.View, m.Root) == 0 {
		return m.Root
	}
	c := bitCircuit{View: s.View}
	var storage [maxFrontier]nodes.ID
	var sources [maxBitSumNodes]nodes.ID // by the number of ops above them, less one
	frontier, leaf, joined := append(storage[:0], m.Root), nodes.None, false
	for len(frontier) > 0 && len(frontier) < maxFrontier-1 && c.count < maxBitSumNodes {
		at := slices.Index(frontier, slices.Max(frontier))
		n := frontier[at]
		frontier = slices.Delete(frontier, at, at+1)
		operands := operandsInSum(s.View, n)
		if operands == 0 {
			if leaf != nodes.None && leaf != n || c.count == 0 {
				break
			}
			leaf = n
		} else {
			c.ops[c.count] = n
			c.count++
		}
		for i := range operands {
			operand := s.Arg(n, i)
			if operand != leaf && !slices.Contains(frontier, operand) && !slices.Contains(c.ops[:c.count], operand) {
				frontier = append(frontier, operand)
			}
		}
		joined = joined || operands == 2
		switch {
		case !joined && c.count > maxOpsAboveJoin:
			return m.Root
		case joined && len(frontier) == 1 && leaf == nodes.None:
			sources[c.count-1] = frontier[0]
		case joined && len(frontier) == 0:
			sources[c.count-1] = leaf
		}
	}
	const fewestOps, mostTrials = 3, 8
	firstCut := slices.IndexFunc(c.ops[:c.count], c.cuts) // without one, it is a multiple of its source
	for trials := 0; firstCut >= 0 && c.count >= max(fewestOps, firstCut+1) && trials < mostTrials; c.count-- {
		if source := sources[c.count-1]; source != nodes.None {
			if answer := c.explain(s, source); answer != nodes.None {
				return answer
			}
			trials++
		}
	}
	return m.Root
}

func (c *bitCircuit) cuts(n nodes.ID) bool {
	op := c.Op(n)
	return op != nodes.Add && op != nodes.Sub && op != nodes.Shl && op != nodes.Mul && op != nodes.SignExtend
}

// bitSums holds the sum of each op of a circuit, once it is needed.
type bitSums struct {
	*bitCircuit
	source nodes.ID
	sums   [maxBitSumNodes + 1]bitSum // the last is the source's
	done   [maxBitSumNodes]bool
	weight int
}

// explain returns a lighter way to compute the circuit's root from the source, or None.
func (c *bitCircuit) explain(s nodes.Scratch, source nodes.ID) nodes.ID {
	all := bitSums{bitCircuit: c, source: source}
	possible := mayOnes(c.View, source)
	for i := range len(bitSum{}) {
		all.sums[maxBitSumNodes][i] = possible & (1 << i)
	}
	sum := all.of(c.ops[0])
	if sum == nil {
		return nodes.None
	}
	d := draft{s: s, t: c.Type(c.ops[0])}
	answer := sum.asCount(&d, source)
	if answer == nodes.None {
		answer = sum.asPermutation(&d, source)
	}
	if d.weight >= all.weight || d.ops > 2 && d.weight >= c.dyingWeight() {
		return nodes.None
	}
	return answer
}

// dyingWeight sums the ops that have no user outside the circuit.
func (c *bitCircuit) dyingWeight() int {
	var uses [maxBitSumNodes]int
	total := 0
	for i, n := range c.ops[:c.count] {
		if i > 0 && (uses[i] != c.Uses(n) || c.Uses(c.ops[0]) == 0) {
			continue
		}
		total += weightOf(c.View, n)
		for arg := range c.NumArgs(n) {
			if at := slices.Index(c.ops[:c.count], c.Arg(n, arg)); at >= 0 {
				uses[at]++
			}
		}
	}
	return total
}

// of returns a node's sum, or nil if it has none.
func (all *bitSums) of(n nodes.ID) *bitSum {
	if n == all.source {
		return &all.sums[maxBitSumNodes]
	}
	at := slices.Index(all.ops[:all.count], n)
	if at < 0 {
		return nil
	}
	if sum := &all.sums[at]; all.done[at] || all.compute(n, sum) {
		all.done[at] = true
		return sum
	}
	return nil
}

func (all *bitSums) compute(n nodes.ID, sum *bitSum) bool {
	first := all.of(all.Arg(n, 0))
	if first == nil {
		return false
	}
	all.weight += weightOf(all.View, n)
	op, t, from := all.Op(n), all.Type(n), all.Type(all.Arg(n, 0))
	constant, isConstant := constantOperand(all.View, n)
	if all.NumArgs(n) == 2 && !isConstant {
		second := all.of(all.Arg(n, 1))
		if second == nil {
			return false
		}
		for i := range sum {
			if sum[i] = t.Truncate(first[i] + second[i]); op == nodes.Sub {
				sum[i] = t.Truncate(first[i] - second[i])
			}
		}
		return true
	}
	// Any other op applies to each coefficient, provided that no carry crosses a place where it cuts the value.
	if cuts := cutsOf(op, from, constant); cuts != 0 && first.carries(from)&cuts != 0 {
		return false
	}
	fold := all.Info(n).Fold
	for i, coefficient := range first {
		if coefficient != 0 {
			sum[i], _ = fold(t, from, [3]uint64{coefficient, constant})
		}
	}
	return op != nodes.Rem || first.total() < 1<<(t.Width()-1) && t.Signed(constant) > 0 && sum.total() < constant
}

// total returns the sum with every bit of the source set, or the largest number if that overflows.
func (sum *bitSum) total() (total uint64) {
	for _, coefficient := range sum {
		total += min(coefficient, ^total)
	}
	return total
}

// cutsOf returns the carries that would make an op differ from its sum over the coefficients.
// Bit i is the carry out of bit i.
func cutsOf(op nodes.Op, t nodes.Type, constant uint64) uint64 {
	top := uint64(1) << (t.Width() - 1)
	switch op {
	case nodes.Shl, nodes.Mul, nodes.Narrow, nodes.Rem:
		return 0
	case nodes.And:
		return (constant ^ constant>>1) &^ top
	case nodes.ZeroExtend:
		return top
	case nodes.SignExtend:
		return top | top>>1
	case nodes.UShr:
		return top | 1<<constant>>1
	case nodes.Shr:
		return top | top>>1 | 1<<constant>>1
	case nodes.Rol:
		return top | top>>constant
	}
	return ones(t.Width())
}

// carries returns the bits out of which adding up the coefficients can carry.
func (sum *bitSum) carries(t nodes.Type) uint64 {
	var total, carries uint64
	for _, coefficient := range sum {
		next := total + coefficient
		carries |= total&coefficient | (total|coefficient)&^next
		total = t.Truncate(next)
	}
	return carries
}

// asCount drafts the sum as a count of some of the source's bits, or returns None.
func (sum *bitSum) asCount(d *draft, source nodes.ID) nodes.ID {
	var counted uint64
	for i, coefficient := range sum {
		if coefficient > 1 {
			return nodes.None
		}
		counted |= coefficient << i
	}
	if counted&(counted-1) == 0 {
		return nodes.None
	}
	t := d.t
	if d.t = d.s.Type(source); d.t.Width() < min(32, t.Width()) {
		d.t = t
		source = d.resized(source)
	}
	if counted != mayOnes(d.s.View, source) {
		source = d.with(nodes.And, source, counted)
	}
	count := d.op(nodes.PopCount, source)
	d.t = t
	return d.resized(count)
}

// asPermutation drafts the sum as the source, possibly reversed, then rotated and masked, or returns None.
func (sum *bitSum) asPermutation(d *draft, source nodes.ID) nodes.ID {
	t := d.t
	for _, reversal := range [...]nodes.Op{nodes.Invalid, nodes.ByteSwap, nodes.BitReverse} {
		for _, at := range [...]nodes.Type{t, d.s.Type(source)} {
			turn, mask, ok := sum.rotationAfter(reversal, at)
			if !ok {
				continue
			}
			d.t = at
			value := d.resized(source)
			if reversal != nodes.Invalid {
				value = d.op(reversal, value)
			}
			value = d.rotatedAndMasked(value, turn, mask, t)
			d.t = t
			return d.resized(value)
		}
	}
	return nodes.None
}

// rotationAfter finds the rotation that, after a reversal at some type, takes every bit that is used to its place.
func (sum *bitSum) rotationAfter(reversal nodes.Op, t nodes.Type) (turn int, mask uint64, ok bool) {
	last := t.Width() - 1
	for from, coefficient := range sum {
		if coefficient == 0 {
			continue
		}
		to := bits.TrailingZeros64(coefficient)
		if coefficient != 1<<to || max(from, to) > last {
			return 0, 0, false
		}
		switch reversal {
		case nodes.ByteSwap:
			from ^= last &^ 7
		case nodes.BitReverse:
			from ^= last
		}
		if mask != 0 && turn != (to-from)&last {
			return 0, 0, false
		}
		turn, mask = (to-from)&last, mask|coefficient
	}
	return turn, mask, true
}

// rotatedAndMasked uses a shift where that will do, and a mask only if it clears something that the result keeps.
func (d *draft) rotatedAndMasked(value nodes.ID, turn int, mask uint64, result nodes.Type) nodes.ID {
	switch wrapped := ones(turn); {
	case turn == 0:
	case mask&wrapped == 0:
		value = d.with(nodes.Shl, value, uint64(turn))
	case mask&^wrapped == 0:
		value = d.with(nodes.UShr, value, uint64(d.t.Width()-turn))
	default:
		value = d.with(nodes.Rol, value, uint64(turn))
	}
	if result.Truncate(mayOnes(d.s.View, value))&^mask != 0 {
		value = d.with(nodes.And, value, mask)
	}
	return value
}
