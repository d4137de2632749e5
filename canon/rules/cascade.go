package rules

import (
	. "github.com/goblet-jit/goblet/canon/rule"
	"github.com/goblet-jit/goblet/nodes"
)

// A cascade combines a value with itself shifted right, several times over: x |= x >>> 1; x |= x >>> 2; and so on.

func cascadeExample(combine func(x, y *Term) *Term, value *Term, counts ...int64) *Term {
	for _, count := range counts {
		value = combine(value, UShr(value, Int(count)))
	}
	return value
}

func smearRule() *Rewrite {
	return Rule("smear", Or(x, UShr(x, k))).Also(Or(x, Shr(x, k))).
		Examples(func() []*Term {
			return []*Term{cascadeExample(Or, As(Int8s, x), 1, 2, 4), cascadeExample(Or, As(Int16s, x), 8, 4, 2, 1)}
		}).
		Do("smeared(x), if it ends a cascade that copies the highest one to every bit below", simplifySmear)
}

func parityRule() *Rewrite {
	return Rule("parity", And(Xor(x, y), one)).Also(And(UShr(c, And(Xor(x, y), d)), one)).
		Examples(func() []*Term {
			return []*Term{
				And(cascadeExample(Xor, As(Int8s, x), 4, 2, 1), one),
				And(UShr(Int(0x6996), And(cascadeExample(Xor, As(Int16s, x), 8, 4), Int(15))), one),
			}
		}).
		Do("PopCount(x) & 1, if it ends a cascade that folds bits together", simplifyParity)
}

// cascadeStep returns the value that n combines with itself by op, the shift's count, and whether it is arithmetic.
func cascadeStep(v nodes.View, n nodes.ID, op nodes.Op) (value nodes.ID, count uint64, signed bool) {
	for i := 0; i < 2 && v.Op(n) == op; i++ {
		shift := v.Arg(n, i)
		if count, ok := constantOperand(v, shift); ok && v.Arg(shift, 0) == v.Arg(n, 1-i) {
			if v.Op(shift) == nodes.UShr || v.Op(shift) == nodes.Shr {
				return v.Arg(shift, 0), count, v.Op(shift) == nodes.Shr
			}
		}
	}
	return nodes.None, 0, false
}

// maxCascade allows a few steps more than the six that 64 bits need.
const maxCascade = 8

// simplifySmear takes either shift: a negative value smears to all ones with both.
func simplifySmear(s nodes.Scratch, m Match) nodes.ID {
	const fewestSteps = 3
	source, distances := m.Root, uint64(1) // the distances by which the source is shifted, as a set
	for steps := 1; steps <= maxCascade; steps++ {
		value, count, _ := cascadeStep(s.View, source, nodes.Or)
		if value == nodes.None {
			break
		}
		source, distances = value, distances|distances<<count
		if steps >= fewestSteps && lowBitsThrough(mayOnes(s.View, source))&^distances == 0 {
			d := draft{s: s, t: s.Type(source)}
			filled := d.op(nodes.UShr, d.constant(^uint64(0)), d.op(nodes.LeadingZeros, source))
			return d.op(nodes.Select, d.typed(nodes.Eq, nodes.Bool, source, d.constant(0)), d.constant(0), filled)
		}
	}
	return m.Root
}

func simplifyParity(s nodes.Scratch, m Match) nodes.ID {
	const nibbleParities, fewestSteps = 0x6996, 2
	source, folded := s.Arg(m.Root, 0), uint64(1) // the bits of the source whose parity the root is
	t := s.Type(source)
	if s.Op(source) == nodes.UShr {
		if s.Aux(s.Arg(source, 0)) != nibbleParities || !hasConstant(s.View, s.Arg(source, 1), nodes.And, 15) {
			return m.Root
		}
		source, folded = s.Arg(s.Arg(source, 1), 0), 15
	}
	steps := 0
	for ; steps < maxCascade; steps++ {
		value, count, signed := cascadeStep(s.View, source, nodes.Xor)
		if value == nodes.None || signed && folded&^(ones(t.Width())>>count) != 0 {
			break
		}
		source, folded = value, t.Truncate(folded^folded<<count)
	}
	if steps < fewestSteps {
		return m.Root
	}
	d := draft{s: s, t: t}
	return d.with(nodes.And, d.op(nodes.PopCount, d.with(nodes.And, source, folded)), 1)
}
