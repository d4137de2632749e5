package rules

import (
	. "github.com/goblet-jit/goblet/canon/rule"
	"github.com/goblet-jit/goblet/nodes"
)

func mulHighRule() *Rewrite {
	return Rule("mul-high-from-halves", Add(x, y)).
		Examples(func() []*Term {
			half := Int(4)
			low := func(t *Term) *Term { return And(t, Int(15)) }
			schoolbook := func(high func(x, n *Term) *Term) *Term {
				xHigh, yHigh := high(As(Int8s, x), half), high(y, half)
				first := Add(Mul(xHigh, low(y)), UShr(Mul(low(x), low(y)), half))
				second := Add(low(first), Mul(low(x), yHigh))
				return Add(Add(Mul(xHigh, yHigh), high(first, half)), high(second, half))
			}
			return []*Term{schoolbook(Shr), schoolbook(UShr)}
		}).
		Do("MulHigh(x, y) or UMulHigh(x, y), if it sums the products of their halves", simplifyMulHigh)
}

// With B for 2 to the half width, the upper half of a sum s is (s - low(s)) / B. Expanding each upper half so
// turns a long multiplication into products and lower halves, each divided by some power of B. It is the high
// product if the products add up to x*y / B², and the lower halves, which then are at most one over B and one
// over B², take away less than 1.

const (
	maxMulHighNodes = 24
	maxLowHalves    = 6
	scales          = 3 // 1, 1/B and 1/B²
)

type longMultiplication struct {
	nodes.View
	half     uint64
	factors  [2]nodes.ID
	shift    nodes.Op          // that takes the factors' upper halves
	products [2][2][scales]int // by which half of each factor
	lows     [maxLowHalves]lowHalf
	budget   int
	squares  bool // there is a product of one factor's halves
	failed   bool
}

type lowHalf struct {
	of     nodes.ID
	counts [scales]int
}

// addends says what a sum is made of, to tell whether it can overflow.
type addends struct {
	products, halves int
	signed           bool // some addend may be negative
	unsignedProduct  bool // some product may have its top bit set without being negative
}

func simplifyMulHigh(s nodes.Scratch, m Match) nodes.ID {
	if s.Op(s.Arg(m.Root, 1)) == nodes.Const {
		return m.Root
	}
	l := longMultiplication{View: s.View, half: uint64(s.Type(m.Root).Width() / 2), budget: maxMulHighNodes}
	if l.add(m.Root, 0); l.failed || !l.isHighProduct() {
		return m.Root
	}
	op := nodes.UMulHigh
	if l.shift == nodes.Shr {
		op = nodes.MulHigh
	}
	return s.New(op, s.Type(m.Root), l.factors[0], l.factors[1])
}

func (l *longMultiplication) isHighProduct() bool {
	want := [2][2][scales]int{{{2: 1}, {1: 1}}, {{1: 1}, {0: 1}}}
	if l.squares { // the two middle products are one
		l.factors[1] = l.factors[0]
		want[0][1], want[1][0] = [scales]int{1: 2}, [scales]int{}
	}
	var dropped [scales]int
	for _, low := range l.lows {
		for scale, count := range low.counts {
			if dropped[scale] -= count; count > 0 {
				return false
			}
		}
	}
	return l.products == want && dropped[0] == 0 && dropped[1] <= 1 && dropped[2] <= 1
}

// add adds n, divided by B to the scale.
func (l *longMultiplication) add(n nodes.ID, scale int) addends {
	l.budget--
	switch op := l.Op(n); {
	case l.failed || l.budget < 0:
	case op == nodes.Add:
		x, y := l.add(l.Arg(n, 0), scale), l.add(l.Arg(n, 1), scale)
		return addends{x.products + y.products, x.halves + y.halves, x.signed || y.signed, x.unsignedProduct || y.unsignedProduct}
	case op == nodes.Mul:
		return l.addProduct(n, scale)
	case hasConstant(l.View, n, nodes.And, ones(int(l.half))):
		l.addLow(l.Arg(n, 0), scale, 1)
		return addends{halves: 1}
	case (op == nodes.Shr || op == nodes.UShr) && hasConstant(l.View, n, op, l.half) && scale+1 < scales:
		sum := l.add(l.Arg(n, 0), scale+1)
		l.addLow(l.Arg(n, 0), scale+1, -1)
		l.failed = l.failed || !sum.fits(op)
		return addends{halves: 1, signed: sum.signed}
	}
	l.failed = true
	return addends{}
}

// fits reports whether a sum has its true value when it is read as the shift reads it.
func (a addends) fits(shift nodes.Op) bool {
	switch {
	case a.signed && shift == nodes.UShr:
		return false
	case a.products == 0:
		return a.halves <= 4
	case shift == nodes.UShr:
		return a.products == 1 && a.halves <= 2
	}
	return a.signed && a.products == 1 && a.halves <= 1 && !a.unsignedProduct
}

func (l *longMultiplication) addLow(of nodes.ID, scale, count int) {
	for i := range l.lows {
		if low := &l.lows[i]; low.of == of || low.of == nodes.None {
			low.of = of
			low.counts[scale] += count
			return
		}
	}
	l.failed = true
}

func (l *longMultiplication) addProduct(n nodes.ID, scale int) addends {
	xFactor, xHalf := l.factorOf(l.Arg(n, 0))
	yFactor, yHalf := l.factorOf(l.Arg(n, 1))
	if xFactor > yFactor || xFactor == yFactor && xHalf > yHalf {
		xHalf, yHalf = yHalf, xHalf
	}
	l.products[xHalf][yHalf][scale]++
	l.squares = l.squares || xFactor == yFactor
	l.failed = l.failed || l.squares && l.factors[1] != nodes.None
	signed := l.shift == nodes.Shr && xHalf+yHalf > 0
	return addends{products: 1, signed: signed, unsignedProduct: !signed}
}

// factorOf returns which factor n is a half of, and 1 if it is the upper half.
func (l *longMultiplication) factorOf(n nodes.ID) (factor, half int) {
	switch op := l.Op(n); {
	case hasConstant(l.View, n, nodes.And, ones(int(l.half))):
	case (op == nodes.Shr || op == nodes.UShr) && hasConstant(l.View, n, op, l.half) && (l.shift == op || l.shift == nodes.Invalid):
		l.shift, half = op, 1
	default:
		l.failed = true
		return 0, 0
	}
	for factor := range l.factors {
		if l.factors[factor] == nodes.None || l.factors[factor] == l.Arg(n, 0) {
			l.factors[factor] = l.Arg(n, 0)
			return factor, half
		}
	}
	l.failed = true
	return 0, 0
}
