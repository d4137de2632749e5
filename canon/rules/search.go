package rules

import (
	"slices"

	. "github.com/goblet-jit/goblet/canon/rule"
	"github.com/goblet-jit/goblet/nodes"
	"github.com/goblet-jit/goblet/nodes/stamp"
)

func bitSearchRule() *Rewrite {
	count := Select(p, a, b)
	small := And(AtMost(Int(-64), Lo(a)), AtMost(Hi(a), Int(100)))
	return Rule("bit-search", Add(count, y)).When(small).BeforeLowering().
		Also(Add(Add(count, x), y), Sub(count, y), Sub(y, count), Or(count, y),
			Select(q, count, y), Select(q, y, count), Select(q, Add(count, c), y), Select(q, y, Add(count, c))).
		Examples(func() []*Term {
			halve := func(value, count, found *Term, by int64) (*Term, *Term) {
				return Select(found, value, UShr(value, Int(by))), Select(found, count, Add(count, Int(by)))
			}
			high, highCount := halve(As(Int8s, x), zero, Below(x, Int(16)), 4)
			high, highCount = halve(high, highCount, Below(high, Int(4)), 2)
			low, lowCount := halve(As(Int8s, x), zero, Ne(And(x, Int(15)), zero), 4)
			low, lowCount = halve(low, lowCount, Ne(And(low, Int(3)), zero), 2)
			return []*Term{Add(highCount, UShr(high, one)), Add(lowCount, And(Not(low), one))}
		}).
		Do("LeadingZeros(x) or TrailingZeros(x), if it is a binary search for the highest or lowest one", simplifyBitSearch)
}

const (
	maxSearchNodes    = 64
	maxSearchFrontier = 28
	// A search has a select for each step but the last, both for the value and for the count.
	fewestSearchSelects = 4
)

// bitSearch is an expression of one source. It is a search if, whichever bit is the source's first one,
// stamps alone decide the result.
type bitSearch struct {
	nodes.View
	source nodes.ID
	ops    []nodes.ID // users before operands
	stamps []stamp.Stamp
}

func simplifyBitSearch(s nodes.Scratch, m Match) nodes.ID {
	var ops [maxSearchNodes]nodes.ID
	source, count := findSearch(s.View, m.Root, &ops)
	if source == nodes.None || !s.Type(source).IsInt() {
		return m.Root
	}
	search := bitSearch{s.View, source, slices.Clone(ops[:count]), make([]stamp.Stamp, count)}
	for _, op := range [...]nodes.Op{nodes.LeadingZeros, nodes.TrailingZeros} {
		if answer := search.explain(s, op); answer != nodes.None {
			return answer
		}
	}
	return m.Root
}

// findSearch walks down from the root, latest node first, to where all paths meet after enough selects.
func findSearch(v nodes.View, root nodes.ID, ops *[maxSearchNodes]nodes.ID) (source nodes.ID, count int) {
	var storage [maxSearchFrontier]nodes.ID
	frontier, selects := append(storage[:0], root), 0
	for len(frontier) > 1 || selects < fewestSearchSelects {
		at, leaves := -1, 0
		for i, n := range frontier {
			if !v.Floats(n) || v.NumArgs(n) == 0 || v.Op(n) == nodes.Pi || v.Op(n) == nodes.Result {
				leaves++
			} else if at < 0 || n > frontier[at] {
				at = i
			}
		}
		if at < 0 || leaves > 1 || count == len(ops) || len(frontier) > len(storage)-3 {
			return nodes.None, 0
		}
		n := frontier[at]
		if v.Info(n).Fold == nil || v.Info(n).Infer == nil || v.Is(n, nodes.Divides) || v.Type(n).IsFloat() {
			return nodes.None, 0
		}
		frontier = slices.Delete(frontier, at, at+1)
		if ops[count], count = n, count+1; v.Op(n) == nodes.Select {
			selects++
		}
		for i := range v.NumArgs(n) {
			if arg := v.Arg(n, i); v.Op(arg) != nodes.Const && !slices.Contains(frontier, arg) && !slices.Contains(ops[:count], arg) {
				frontier = append(frontier, arg)
			}
		}
	}
	if len(frontier) == 0 {
		return nodes.None, 0
	}
	return frontier[0], count
}

// stampOf infers a node's stamp from the source's. The zero Stamp marks what is not yet inferred.
func (b *bitSearch) stampOf(n nodes.ID, source stamp.Stamp) stamp.Stamp {
	at := slices.Index(b.ops, n)
	switch {
	case n == b.source:
		return source
	case at < 0:
		return b.Stamp(n)
	case b.stamps[at] == stamp.Stamp{}:
		args := make([]stamp.Stamp, b.NumArgs(n))
		for i := range args {
			if args[i] = b.stampOf(b.Arg(n, i), source); args[i].IsEmpty() {
				return b.Type(n).Stamp()
			}
		}
		b.stamps[at] = b.Info(n).Infer(b.Type(n).Stamp(), args)
	}
	return b.stamps[at]
}

// resultFor returns the root's value when the source has that many zeros at one end, unless it cannot have.
func (b *bitSearch) resultFor(op nodes.Op, zeros int) (result uint64, possible, decided bool) {
	t := b.Type(b.source)
	cleared, set := ones(zeros), t.Truncate(1<<zeros)
	if op == nodes.LeadingZeros {
		cleared, set = t.Truncate(^ones(t.Width()-zeros)), 1<<(t.Width()-1)>>zeros
	}
	source := stamp.Bits(t.Width(), cleared, set).Intersect(b.Stamp(b.source))
	if source.IsEmpty() {
		return 0, false, true
	}
	clear(b.stamps)
	result, decided = b.stampOf(b.ops[0], source).Constant()
	return result, true, decided
}

// explain drafts the root as a constant plus or minus a count of zeros, or returns None.
func (b *bitSearch) explain(s nodes.Scratch, op nodes.Op) nodes.ID {
	t, width := b.Type(b.ops[0]), b.Type(b.source).Width()
	var offsets [2]uint64 // if the count is added, and if it is subtracted
	fits, first := [2]bool{true, true}, true
	for zeros := range width {
		result, possible, decided := b.resultFor(op, zeros)
		if !possible {
			continue
		}
		now := [2]uint64{t.Truncate(result - uint64(zeros)), t.Truncate(result + uint64(zeros))}
		if first {
			offsets, first = now, false
		}
		if fits = [2]bool{fits[0] && now[0] == offsets[0], fits[1] && now[1] == offsets[1]}; !decided || fits == [2]bool{} {
			return nodes.None
		}
	}
	ofZero, mayBeZero, decided := b.resultFor(op, width)
	if !decided {
		return nodes.None
	}
	d := draft{s: s, t: t}
	count := d.resized(d.typed(op, b.Type(b.source), b.source))
	answer, expected := d.with(nodes.Add, count, offsets[0]), offsets[0]+uint64(width)
	if !fits[0] {
		answer, expected = d.op(nodes.Sub, d.constant(offsets[1]), count), offsets[1]-uint64(width)
	}
	if mayBeZero && ofZero != t.Truncate(expected) {
		isZero := d.typed(nodes.Eq, nodes.Bool, b.source, s.Const(b.Type(b.source), 0))
		return d.op(nodes.Select, isZero, d.constant(ofZero), answer)
	}
	return answer
}
