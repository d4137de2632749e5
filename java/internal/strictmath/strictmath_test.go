package strictmath

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"math"
	"math/rand/v2"
	"os/exec"
	"testing"
)

func unary(f func(float64) float64) func(x, y float64) float64 {
	return func(x, _ float64) float64 { return f(x) }
}

// functions is in the order of testdata/Oracle.java.
var functions = []struct {
	name string
	call func(x, y float64) float64
}{
	{"sin", unary(Sin)}, {"cos", unary(Cos)}, {"tan", unary(Tan)},
	{"asin", unary(Asin)}, {"acos", unary(Acos)}, {"atan", unary(Atan)},
	{"sinh", unary(Sinh)}, {"cosh", unary(Cosh)}, {"tanh", unary(Tanh)},
	{"log", unary(Log)}, {"log10", unary(Log10)}, {"log1p", unary(Log1p)}, {"expm1", unary(Expm1)},
	{"atan2", Atan2}, {"IEEEremainder", Remainder},
}

// rangeLimits are the high words at which some function changes its method.
var rangeLimits = []int32{
	0, 1 << 20, 0x3c600000, 0x3c800000, 0x3c900000, 0x3e200000, 0x3e300000, highTiny, 0x3fd2bec3, 0x3fd33333,
	highHalfLn2, 0x3fda827a, 0x3fdc0000, highHalf, 0x3fe59428, 0x3fe60000, 0x3fe6a09e, 0x3fe90000, highQuarterPi,
	0x3fef3333, highOne, 0x3ff0a2b2, 0x3ff30000, 0x3ff6147a, 0x3ff6a09e, 0x3ff6b851, 0x3ff921fb, 0x40000000, 0x4002d97c,
	0x40038000, 0x40080000, high22, 0x4043687a, 0x40862e42, 0x408633ce, highModerate, 0x43400000, 0x44100000,
}

func sample(r *rand.Rand) float64 {
	switch r.IntN(6) {
	case 0:
		return math.Float64frombits(r.Uint64())
	case 1:
		word := rangeLimits[r.IntN(len(rangeLimits))] + r.Int32N(7) - 3
		return withHigh(math.Float64frombits(r.Uint64()>>r.IntN(40)>>32), word)
	case 2:
		nearMultiple := math.Float64bits(float64(r.Int64N(2<<r.IntN(40))) * halfPi)
		return math.Float64frombits(nearMultiple + r.Uint64N(1<<r.IntN(34)))
	case 3:
		return math.Ldexp(r.Float64(), r.IntN(140)-70)
	}
	return math.Ldexp(r.Float64(), r.IntN(12)-1)
}

func arguments() (pairs [][2]float64) {
	const closestToMultipleOfHalfPi = 6381956970095103 * 0x1p797
	specials := []float64{0, 0.5, 1, 2, 3, 5e-324, math.MaxFloat64, math.Inf(1), math.NaN(), closestToMultipleOfHalfPi,
		math.Float64frombits(0x408633ce8fb9f87d), math.Float64frombits(0x408633ce8fb9f87e), 7.09782712893383973096e+02}
	for _, x := range specials {
		for _, y := range specials {
			pairs = append(pairs, [2]float64{x, y}, [2]float64{-x, y}, [2]float64{x, -y}, [2]float64{-x, -y})
		}
	}
	r := rand.New(rand.NewPCG(1, 2))
	for range 100_000 {
		pairs = append(pairs, [2]float64{negateIf(r.IntN(2) == 0, sample(r)), negateIf(r.IntN(2) == 0, sample(r))})
	}
	return pairs
}

func TestMatchesJava(t *testing.T) {
	pairs := arguments()
	input, err := binary.Append(nil, binary.BigEndian, pairs)
	if err != nil {
		t.Fatal(err)
	}
	java := exec.Command("java", "-XX:TieredStopAtLevel=1", "testdata/Oracle.java")
	java.Stdin = bytes.NewReader(input)
	output, err := java.Output()
	if err != nil {
		t.Fatalf("running java: %v", err)
	}
	javaResult := func(row, column int) float64 {
		return math.Float64frombits(binary.BigEndian.Uint64(output[8*(2*row*len(functions)+column):]))
	}
	for column, f := range functions {
		for row, pair := range pairs {
			got, strict, loose := f.call(pair[0], pair[1]), javaResult(row, column), javaResult(row, len(functions)+column)
			// Math runs the same code here. Each side may be off by the documented error.
			if ulpsApart(got, strict) > 0 || ulpsApart(got, loose) > 2*cmp.Or(documentedUlps[f.name], 1) {
				t.Errorf("%s on %x = %x, but StrictMath gives %x and Math %x", f.name, pair, got, strict, loose)
				break
			}
		}
	}
}

// documentedUlps has the errors that Math allows, where they exceed one unit in the last place.
var documentedUlps = map[string]float64{"tan": 1.25, "atan2": 2, "sinh": 2.5, "cosh": 2.5, "tanh": 2.5}

func ulpsApart(x, y float64) float64 {
	if math.IsNaN(x) && math.IsNaN(y) {
		return 0
	}
	a, b := math.Float64bits(x), math.Float64bits(y)
	return float64(max(a, b) - min(a, b))
}
