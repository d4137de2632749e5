package rule

// Fact is something that a variable's stamp tells, as a constant. All that a rule may assume about a fact
// is the relation to the variable x that is given here.
type Fact uint8

const (
	FactLo      Fact = iota // Lo <= x, signed; a float x may also be NaN, which Lo never is
	FactHi                  // x <= Hi, likewise
	FactULo                 // ULo <= x, unsigned
	FactUHi                 // x <= UHi, unsigned
	FactOnes                // Ones &^ x == 0
	FactMayOnes             // x &^ MayOnes == 0
	FactNotNaN              // a Bool that is false if x is NaN
)

//go:noinline
func fact(f Fact, x *Term) *Term { return &Term{Kind: KindFact, Value: uint64(f), Args: [3]*Term{x}} }

// Lo is a signed lower bound of the variable x.
//
//go:noinline
func Lo(x *Term) *Term { return fact(FactLo, x) }

// Hi is a signed upper bound of the variable x.
//
//go:noinline
func Hi(x *Term) *Term { return fact(FactHi, x) }

// ULo is an unsigned lower bound of the variable x.
//
//go:noinline
func ULo(x *Term) *Term { return fact(FactULo, x) }

// UHi is an unsigned upper bound of the variable x.
//
//go:noinline
func UHi(x *Term) *Term { return fact(FactUHi, x) }

// Ones has the bits that are known to be set in the variable x.
//
//go:noinline
func Ones(x *Term) *Term { return fact(FactOnes, x) }

// MayOnes has the bits that are not known to be clear in the variable x.
//
//go:noinline
func MayOnes(x *Term) *Term { return fact(FactMayOnes, x) }

// NotNaN holds if the float variable x is known to be a number.
//
//go:noinline
func NotNaN(x *Term) *Term { return fact(FactNotNaN, x) }

// Ne is x != y.
//
//go:noinline
func Ne(x, y *Term) *Term { return Not(Eq(x, y)) }

// AtMost is x <= y, of signed integers.
//
//go:noinline
func AtMost(x, y *Term) *Term { return Not(Lt(y, x)) }

// UAtMost is x <= y, of unsigned integers.
//
//go:noinline
func UAtMost(x, y *Term) *Term { return Not(Below(y, x)) }

// MaxValue is the greatest signed integer of the type where it is used.
//
//go:noinline
func MaxValue() *Term { return maxValue.Of() }

// Log2 is the exponent of a constant power of two.
//
//go:noinline
func Log2(c *Term) *Term { return log2.Of(c) }

// LowMask has the low k bits set, for a constant k below the width.
//
//go:noinline
func LowMask(k *Term) *Term { return lowMask.Of(k) }

// PowerOfTwo holds if the constant c has exactly one bit set, which may be the sign bit.
//
//go:noinline
func PowerOfTwo(c *Term) *Term { return powerOfTwo.Of(c) }

// Subset holds if every bit of the constant c is set in the constant d.
//
//go:noinline
func Subset(c, d *Term) *Term { return subset.Of(c, d) }

// NonNegative holds if the stamp of x has no negative integer.
//
//go:noinline
func NonNegative(x *Term) *Term { return nonNegative.Of(x) }

// NonZero holds if the stamp of x excludes zero.
//
//go:noinline
func NonZero(x *Term) *Term { return nonZero.Of(x) }

// Disjoint holds if, by their stamps, no bit is set in both x and y.
//
//go:noinline
func Disjoint(x, y *Term) *Term { return disjoint.Of(x, y) }

// AddFits holds if, by their stamps, the signed x + y does not wrap.
//
//go:noinline
func AddFits(x, y *Term) *Term { return addFits.Of(x, y) }

// SubFits holds if, by their stamps, the signed x - y does not wrap.
//
//go:noinline
func SubFits(x, y *Term) *Term { return subFits.Of(x, y) }

// ShlFits holds if, by the stamp of x, shifting it left by the constant k keeps its signed value.
//
//go:noinline
func ShlFits(x, k *Term) *Term { return shlFits.Of(x, k) }

var (
	maxValue = Symbol{Name: "MAX", Expand: func(_, _, _ *Term) *Term { return Not(MinValue()) }}
	log2     = Symbol{Name: "log2($1)", Expand: func(c, _, _ *Term) *Term { return TrailingZeros(c) }}
	lowMask  = Symbol{Name: "mask($1)", Expand: func(k, _, _ *Term) *Term { return Not(Shl(Int(-1), k)) }}

	powerOfTwo = Symbol{Name: "powerOfTwo($1)", Expand: func(c, _, _ *Term) *Term {
		return And(Ne(c, Int(0)), Eq(And(c, Sub(c, Int(1))), Int(0)))
	}}
	subset = Symbol{Name: "subset($1, $2)", Expand: func(c, d, _ *Term) *Term {
		return Eq(And(c, Not(d)), Int(0))
	}}
	nonNegative = Symbol{Name: "nonNegative($1)", Expand: func(x, _, _ *Term) *Term {
		return AtMost(Int(0), Lo(x))
	}}
	nonZero = Symbol{Name: "nonZero($1)", Expand: func(x, _, _ *Term) *Term {
		return Ne(ULo(x), Int(0))
	}}
	disjoint = Symbol{Name: "disjoint($1, $2)", Expand: func(x, y, _ *Term) *Term {
		return Eq(And(MayOnes(x), MayOnes(y)), Int(0))
	}}
	addFits = Symbol{Name: "addFits($1, $2)", Expand: func(x, y, _ *Term) *Term {
		return Not(Or(AddOverflows(Lo(x), Lo(y)), AddOverflows(Hi(x), Hi(y))))
	}}
	subFits = Symbol{Name: "subFits($1, $2)", Expand: func(x, y, _ *Term) *Term {
		return Not(Or(SubOverflows(Lo(x), Hi(y)), SubOverflows(Hi(x), Lo(y))))
	}}
	shlFits = Symbol{Name: "shlFits($1, $2)", Expand: func(x, k, _ *Term) *Term {
		return And(AtMost(Shr(MinValue(), k), Lo(x)), AtMost(Hi(x), Shr(MaxValue(), k)))
	}}
)
