package nodes

import (
	"math"
	"math/big"
	"math/rand/v2"
	"testing"
)

func TestFoldingAnFMAOfF32RoundsOnce(t *testing.T) {
	random, doublyRounded := rand.New(rand.NewPCG(1, 2)), 0
	for range 20_000 {
		// Such a product is often halfway between two floats, and the addend decides by less than an f64 can hold.
		a, b := float64(random.IntN(1<<13)-1<<12|1), float64(random.IntN(1<<14)|1)
		c := math.Ldexp(float64(random.IntN(9)-4), -random.IntN(80))
		want, _ := new(big.Float).SetPrec(256).Add(big.NewFloat(a*b), big.NewFloat(c)).Float32()
		if bits, _ := foldFMA(F32, F32, [3]uint64{F32.FloatBits(a), F32.FloatBits(b), F32.FloatBits(c)}); F32.Float(bits) != float64(want) {
			t.Fatalf("%v * %v + %v folds to %v, want %v", a, b, c, F32.Float(bits), want)
		}
		if float32(math.FMA(a, b, c)) != want {
			doublyRounded++
		}
	}
	if doublyRounded == 0 {
		t.Error("no case tells one rounding from two")
	}
}
