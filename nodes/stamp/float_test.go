package stamp

import (
	"math"
	"math/rand/v2"
	"testing"
)

var edgyFloats = []float64{0, 5e-324, 1e-45, 0.1, 0.5, 1, 1.5, 2.5, 3, 1 << 24, 1 << 31, 1 << 63, 3e38, 1e308, math.Inf(1), math.NaN()}

func edgyFloat(r *rand.Rand, width uint8) uint64 {
	if r.IntN(8) == 0 {
		return r.Uint64() & mask(width)
	}
	return floatBits(width, edgyFloats[r.IntN(len(edgyFloats))]) | r.Uint64N(2)<<(width-1)
}

type floatOp struct {
	name    string
	infer   func(a, b, c Stamp) Stamp
	meaning func(x, y, z float64) float64
}

func floatUnary(name string, infer func(Stamp) Stamp, meaning func(float64) float64) floatOp {
	return floatBinary(name, unary(infer), func(x, _ float64) float64 { return meaning(x) })
}

func floatBinary(name string, infer func(a, b Stamp) Stamp, meaning func(x, y float64) float64) floatOp {
	return floatOp{name, func(a, b, _ Stamp) Stamp { return infer(a, b) }, func(x, y, _ float64) float64 { return meaning(x, y) }}
}

var floatOps = []floatOp{
	floatBinary("Add", Add, func(x, y float64) float64 { return x + y }),
	floatBinary("Sub", Sub, func(x, y float64) float64 { return x - y }),
	floatBinary("Mul", Mul, func(x, y float64) float64 { return x * y }),
	floatBinary("Div", Div, func(x, y float64) float64 { return x / y }),
	floatBinary("Rem", Rem, math.Mod),
	floatBinary("Min", Min, func(x, y float64) float64 { return min(x, y) }),
	floatBinary("Max", Max, func(x, y float64) float64 { return max(x, y) }),
	floatBinary("Eq", Eq, func(x, y float64) float64 { return float64(bit(x == y)) }),
	floatBinary("Lt", Lt, func(x, y float64) float64 { return float64(bit(x < y)) }),
	floatBinary("Le", Le, func(x, y float64) float64 { return float64(bit(x <= y)) }),
	floatUnary("Neg", Neg, func(x float64) float64 { return -x }),
	floatUnary("Abs", Abs, math.Abs),
	floatUnary("Sqrt", Sqrt, math.Sqrt),
	floatUnary("Floor", Floor, math.Floor),
	floatUnary("Ceil", Ceil, math.Ceil),
	floatUnary("Trunc", Trunc, math.Trunc),
	floatUnary("RoundEven", RoundEven, math.RoundToEven),
	floatUnary("FloatConvert", func(a Stamp) Stamp { return FloatConvert(a, 96-a.Width()) }, func(x float64) float64 { return x }),
	floatUnary("FloatToInt", func(a Stamp) Stamp { return FloatToInt(a, 32) }, func(x float64) float64 {
		if math.IsNaN(x) {
			return 0
		}
		return min(max(x, math.MinInt32), math.MaxInt32)
	}),
	{"FMA", FMA, math.FMA},
}

func TestFloatsBySampling(t *testing.T) {
	r := rand.New(rand.NewPCG(2, 2))
	for i := range 20000 {
		width := uint8(32 << (i & 1))
		var values [3]float64
		var narrow, wide [3]Stamp
		for j := range values {
			v := edgyFloat(r, width)
			values[j], narrow[j] = floatValue(width, v), onlyFloat(width, v)
			for range r.IntN(3) {
				narrow[j] = narrow[j].Union(onlyFloat(width, edgyFloat(r, width)))
			}
			wide[j] = narrow[j].Union(onlyFloat(width, edgyFloat(r, width)))
			checkFloatStamp(t, narrow[j], wide[j], v)
		}
		for _, op := range floatOps {
			s, result := op.infer(narrow[0], narrow[1], narrow[2]), op.meaning(values[0], values[1], values[2])
			v := floatBits(s.width, result)
			if s.IsInt() {
				v = uint64(int64(result)) & mask(s.width)
			}
			if !s.Contains(v) {
				t.Fatalf("%s%v = %v, but %v give %v", op.name, narrow, s, values, result)
			}
			if wider := op.infer(wide[0], wide[1], wide[2]); !wider.Covers(s) {
				t.Fatalf("%s%v = %v, but %v give %v", op.name, narrow, s, wide, wider)
			}
		}
	}
}

func checkFloatStamp(t *testing.T, s, wider Stamp, member uint64) {
	w := s.Width()
	if got, err := Parse(s.String()); err != nil || got != s {
		t.Fatalf("%v parses to %v, %v", s, got, err)
	}
	if !wider.Covers(s) || wider.Intersect(s) != s || !s.Contains(s.Nearest(12345)) {
		t.Fatalf("%v is not within %v", s, wider)
	}
	asInt := Reinterpret(s, w)
	if !asInt.Contains(member) || !Reinterpret(wider, w).Covers(asInt) || !Reinterpret(asInt, w).Covers(s) {
		t.Fatalf("%v with member %#x reinterprets as %v", s, member, asInt)
	}
	if v := signExtend(s.width, member); !IntToFloat(asInt, 32).Contains(uint64(math.Float32bits(float32(v)))) {
		t.Fatalf("%v converts to %v, without %d", asInt, IntToFloat(asInt, 32), v)
	}
}
