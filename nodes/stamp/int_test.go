package stamp

import (
	"math/big"
	"math/bits"
	"math/rand/v2"
	"testing"
	"unsafe"
)

// A number is an integer of a width, with exact arithmetic.
type number struct {
	width uint8
	bits  uint64
}

func (n number) signed() int64      { return signExtend(n.width, n.bits) }
func (n number) big() *big.Int      { return big.NewInt(n.signed()) }
func (n number) count() uint64      { return n.bits & uint64(n.width-1) }
func (n number) unsigned() *big.Int { return new(big.Int).SetUint64(n.bits) }

func (n number) overflowsTo(exact *big.Int) uint64 {
	return bit(!exact.IsInt64() || signExtend(n.width, uint64(exact.Int64())) != exact.Int64())
}

func bit(b bool) uint64 {
	if b {
		return 1
	}
	return 0
}

type intOp struct {
	name    string
	infer   func(a, b Stamp) Stamp
	meaning func(x, y number) uint64
}

func (op intOp) divides() bool {
	return op.name == "Div" || op.name == "Rem" || op.name == "UDiv" || op.name == "URem"
}

func (op intOp) exists(width int) bool {
	switch op.name {
	case "Shl", "Shr", "UShr", "Rol":
		return width&(width-1) == 0
	case "ByteSwap":
		return width%8 == 0
	}
	return true
}

func unary(f func(Stamp) Stamp) func(a, b Stamp) Stamp { return func(a, _ Stamp) Stamp { return f(a) } }

func toWidth(f func(Stamp, int) Stamp, width func(int) int) func(a, b Stamp) Stamp {
	return func(a, _ Stamp) Stamp { return f(a, width(a.Width())) }
}

func doubled(width int) int { return min(2*width, 64) }
func halved(width int) int  { return (width + 1) / 2 }

var intOps = []intOp{
	{"Add", Add, func(x, y number) uint64 { return x.bits + y.bits }},
	{"Sub", Sub, func(x, y number) uint64 { return x.bits - y.bits }},
	{"Mul", Mul, func(x, y number) uint64 { return x.bits * y.bits }},
	{"Div", Div, func(x, y number) uint64 { return uint64(x.signed() / y.signed()) }},
	{"Rem", Rem, func(x, y number) uint64 { return uint64(x.signed() % y.signed()) }},
	{"UDiv", UDiv, func(x, y number) uint64 { return x.bits / y.bits }},
	{"URem", URem, func(x, y number) uint64 { return x.bits % y.bits }},
	{"MulHigh", MulHigh, func(x, y number) uint64 {
		p := new(big.Int).Mul(x.big(), y.big())
		return uint64(p.Rsh(p, uint(x.width)).Int64())
	}},
	{"UMulHigh", UMulHigh, func(x, y number) uint64 {
		p := new(big.Int).Mul(x.unsigned(), y.unsigned())
		return p.Rsh(p, uint(x.width)).Uint64()
	}},
	{"Min", Min, func(x, y number) uint64 { return uint64(min(x.signed(), y.signed())) }},
	{"Max", Max, func(x, y number) uint64 { return uint64(max(x.signed(), y.signed())) }},
	{"UMin", UMin, func(x, y number) uint64 { return min(x.bits, y.bits) }},
	{"UMax", UMax, func(x, y number) uint64 { return max(x.bits, y.bits) }},
	{"And", And, func(x, y number) uint64 { return x.bits & y.bits }},
	{"Or", Or, func(x, y number) uint64 { return x.bits | y.bits }},
	{"Xor", Xor, func(x, y number) uint64 { return x.bits ^ y.bits }},
	{"Shl", Shl, func(x, y number) uint64 { return x.bits << y.count() }},
	{"Shr", Shr, func(x, y number) uint64 { return uint64(x.signed() >> y.count()) }},
	{"UShr", UShr, func(x, y number) uint64 { return x.bits >> y.count() }},
	{"Rol", Rol, func(x, y number) uint64 { return x.bits<<y.count() | x.bits>>(uint64(x.width)-y.count()) }},
	{"Compress", Compress, func(x, y number) (packed uint64) {
		for i := 63; i >= 0; i-- {
			if y.bits>>i&1 != 0 {
				packed = packed<<1 | x.bits>>i&1
			}
		}
		return packed
	}},
	{"Expand", Expand, func(x, y number) (spread uint64) {
		for i := range 64 {
			if y.bits>>i&1 != 0 {
				spread |= x.bits & 1 << i
				x.bits >>= 1
			}
		}
		return spread
	}},
	{"Eq", Eq, func(x, y number) uint64 { return bit(x == y) }},
	{"Lt", Lt, func(x, y number) uint64 { return bit(x.signed() < y.signed()) }},
	{"Le", Le, func(x, y number) uint64 { return bit(x.signed() <= y.signed()) }},
	{"Below", Below, func(x, y number) uint64 { return bit(x.bits < y.bits) }},
	{"AddOverflows", AddOverflows, func(x, y number) uint64 { return x.overflowsTo(new(big.Int).Add(x.big(), y.big())) }},
	{"SubOverflows", SubOverflows, func(x, y number) uint64 { return x.overflowsTo(new(big.Int).Sub(x.big(), y.big())) }},
	{"MulOverflows", MulOverflows, func(x, y number) uint64 { return x.overflowsTo(new(big.Int).Mul(x.big(), y.big())) }},
	{"Neg", unary(Neg), func(x, _ number) uint64 { return -x.bits }},
	{"Not", unary(Not), func(x, _ number) uint64 { return ^x.bits }},
	{"Abs", unary(Abs), func(x, _ number) uint64 { return uint64(max(x.signed(), -x.signed())) }},
	{"PopCount", unary(PopCount), func(x, _ number) uint64 { return uint64(bits.OnesCount64(x.bits)) }},
	{"LeadingZeros", unary(LeadingZeros), func(x, _ number) uint64 { return uint64(int(x.width) - bits.Len64(x.bits)) }},
	{"TrailingZeros", unary(TrailingZeros), func(x, _ number) uint64 { return uint64(min(bits.TrailingZeros64(x.bits), int(x.width))) }},
	{"ByteSwap", unary(ByteSwap), func(x, _ number) uint64 { return bits.ReverseBytes64(x.bits) >> (64 - x.width) }},
	{"BitReverse", unary(BitReverse), func(x, _ number) uint64 { return bits.Reverse64(x.bits) >> (64 - x.width) }},
	{"SignExtend", toWidth(SignExtend, doubled), func(x, _ number) uint64 { return uint64(x.signed()) }},
	{"ZeroExtend", toWidth(ZeroExtend, doubled), func(x, _ number) uint64 { return x.bits }},
	{"Narrow", toWidth(Narrow, halved), func(x, _ number) uint64 { return x.bits }},
}

// everyStamp returns each stamp of a tiny width once.
func everyStamp(width int) []Stamp {
	stamps := []Stamp{Int(width).Empty()}
	seen := map[Stamp]bool{}
	for i := 0; i < len(stamps); i++ {
		for v := range uint64(1) << width {
			if s := stamps[i].Union(stamps[i].Only(v)); !seen[s] {
				seen[s] = true
				stamps = append(stamps, s)
			}
		}
	}
	return stamps[1:]
}

func members(s Stamp) (values []uint64) {
	for v := range uint64(1) << s.width {
		if s.Contains(v) {
			values = append(values, v)
		}
	}
	return values
}

func hull(like Stamp, values []uint64) Stamp {
	s := like.Empty()
	for _, v := range values {
		s = s.Union(s.Only(v))
	}
	return s
}

func TestSize(t *testing.T) {
	if size := unsafe.Sizeof(Stamp{}); size > 56 {
		t.Errorf("a Stamp takes %d bytes", size)
	}
}

func TestNormalFormIsTheTightest(t *testing.T) {
	const width = 3
	for n := range uint64(1) << (6 * width) {
		field := func(i int) uint64 { return n >> (i * width) & mask(width) }
		s := Int(width)
		s.min, s.max = signExtend(width, field(0)), signExtend(width, field(1))
		s.umin, s.umax, s.zeros, s.ones = field(2), field(3), field(4), field(5)
		if got, want := s.normalized(), hull(s, members(s)); got != want {
			t.Fatalf("%#v normalizes to %v, want %v", s, got, want)
		}
	}
}

func TestEveryStampPrintsParsesAndYieldsMembers(t *testing.T) {
	for _, s := range everyStamp(4) {
		if got, err := Parse(s.String()); err != nil || got != s {
			t.Fatalf("%v parses to %v, %v", s, got, err)
		}
		for v := range uint64(16) {
			if !s.Contains(s.Nearest(v)) {
				t.Fatalf("%v: nearest to %d is %d", s, v, s.Nearest(v))
			}
			if rest := s.Without(v); !s.Covers(rest) || !rest.Union(s.Only(v)).Covers(s) {
				t.Fatalf("%v without %d is %v", s, v, rest)
			}
		}
	}
}

func TestTinyIntegersExhaustively(t *testing.T) {
	for width := 1; width <= 3; width++ {
		stamps := everyStamp(width)
		for _, op := range intOps {
			if op.exists(width) {
				checkExhaustively(t, op, stamps)
			}
		}
	}
}

// checkExhaustively shows soundness from two facts: the op is right on
// constants, and adding one value to an operand never shrinks the answer.
func checkExhaustively(t *testing.T, op intOp, stamps []Stamp) {
	t.Helper()
	for _, a := range stamps {
		for _, b := range stamps {
			s := op.infer(a, b)
			if !s.empty && s.normalized() != s {
				t.Fatalf("%s(%v, %v) = %#v is not normal", op.name, a, b, s)
			}
			if a.umin == a.umax && b.umin == b.umax {
				checkValue(t, op, a, b, a.umin, b.umin)
			}
			for v := range uint64(1) << a.width {
				if !a.Contains(v) {
					checkMonotone(t, op, a, b, a.Union(a.Only(v)), b)
				}
				if !b.Contains(v) {
					checkMonotone(t, op, a, b, a, b.Union(b.Only(v)))
				}
			}
		}
	}
}

func checkValue(t *testing.T, op intOp, a, b Stamp, x, y uint64) {
	if y == 0 && op.divides() {
		return
	}
	s := op.infer(a, b)
	if v := op.meaning(number{a.width, x}, number{a.width, y}) & mask(s.width); !s.Contains(v) {
		t.Fatalf("%s(%v, %v) = %v, but %d and %d give %d", op.name, a, b, s, x, y, v)
	}
}

func checkMonotone(t *testing.T, op intOp, a, b, widerA, widerB Stamp) {
	if s, wider := op.infer(a, b), op.infer(widerA, widerB); !wider.Covers(s) {
		t.Fatalf("%s(%v, %v) = %v, but (%v, %v) give %v", op.name, a, b, s, widerA, widerB, wider)
	}
}

func edgyInt(r *rand.Rand, width int) uint64 {
	v := [...]uint64{0, 1 << (width - 1), 1 << r.IntN(width), r.Uint64() >> r.IntN(64)}[r.IntN(4)] + r.Uint64N(7) - 3
	return (v ^ -r.Uint64N(2)) & mask(uint8(width))
}

func TestWideIntegersBySampling(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	for _, width := range []int{4, 8, 16, 32, 64} {
		grow := func(s Stamp) Stamp {
			for range r.IntN(3) {
				s = s.Union(s.Only(edgyInt(r, width)))
			}
			return s
		}
		for range 4000 {
			x, y := edgyInt(r, width), edgyInt(r, width)
			a, b := grow(Int(width).Only(x)), grow(Int(width).Only(y))
			for _, op := range intOps {
				if op.exists(width) {
					checkValue(t, op, a, b, x, y)
					checkValue(t, op, a, b, a.Nearest(edgyInt(r, width)), b.Nearest(edgyInt(r, width)))
					checkMonotone(t, op, a, b, grow(a), grow(b))
				}
			}
		}
	}
}

func TestTightness(t *testing.T) {
	for _, c := range []struct {
		op         func(a, b Stamp) Stamp
		a, b, want string
	}{
		{Div, "i32:6..12", "i32:2..3", "i32:2..6"},
		{Div, "i32:0..100", "i32:2..5", "i32:0..50"},
		{Div, "i32:10..20", "i32:-2..2", "i32:-20..20:u5..4294967291"},
		{Div, "i8:-128..-128", "i8:-1..-1", "i8:-128..-128"},
		{Div, "i32", "i32:0..0", "i32:empty"},
		{Rem, "i32:0..1000", "i32:-7..7", "i32:0..6"},
		{URem, "i32", "i32:10..10", "i32:0..9"},
		{Add, "i8:126..127", "i8:2..3", "i8:-128..-126"},
		{Mul, "i32:-3..4", "i32:-5..2", "i32:-20..15"},
		{Shl, "i32", "i32:34..34", "i32:zeros=3"},
		{UShr, "i32", "i32:24..31", "i32:0..255"},
		{unary(Abs), "i32:-7..3", "i32", "i32:0..7"},
		{unary(Abs), "i8", "i8", "i8:u0..128"},
		{Div, "f64:1..2", "f64:0..4", "f64:0.25..+Inf"},
		{Mul, "f32:0..0", "f32:-1..+Inf", "f32:-0..0:nan"},
		{Eq, "ref:nonnull:class=1", "ref:class=2", "i1:0..0"},
		{Stamp.Union, "ref:nonnull:class=1", "ref:null", "ref:class=1"},
		{Stamp.Intersect, "ref:class=1", "ref:class=2", "ref:null"},
	} {
		if got := c.op(mustParse(t, c.a), mustParse(t, c.b)); got != mustParse(t, c.want) {
			t.Errorf("%s and %s give %v, want %s", c.a, c.b, got, c.want)
		}
	}
}

func mustParse(t *testing.T, text string) Stamp {
	t.Helper()
	s, err := Parse(text)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func TestParseRefusesNonsense(t *testing.T) {
	for _, text := range []string{"", "i0", "i65", "f16", "i8:0..128", "i8:nan", "ref:1..2", "f32:nan=1", "i8:", "void:ones=1"} {
		if s, err := Parse(text); err == nil {
			t.Errorf("%q parses to %v", text, s)
		}
	}
}
