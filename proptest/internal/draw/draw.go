// Package draw makes the values and stamps at which compilers tend to go wrong.
package draw

import (
	"math"
	"math/rand/v2"

	"pgregory.net/rapid"

	"github.com/goblet-jit/goblet/nodes"
	"github.com/goblet-jit/goblet/nodes/stamp"
)

// Dice is a source of choices.
type Dice struct{ *rand.Rand }

// Seeded returns the dice of a seed and a stream within it.
func Seeded(seed, stream uint64) Dice {
	return Dice{rand.New(rand.NewPCG(scramble(seed), scramble(stream)))}
}

// Rapid returns dice that rapid throws, records and shrinks.
func Rapid(t *rapid.T) Dice { return Dice{rand.New(rapidSource{t, rapid.Uint64()})} }

type rapidSource struct {
	t     *rapid.T
	words *rapid.Generator[uint64]
}

// Uint64 spreads rapid's words, which are mostly small. The word that it
// shrinks toward makes every choice the first, but is not 0, on which the
// rejection loops of package rand would spin.
func (s rapidSource) Uint64() uint64 { return scramble(s.words.Draw(s.t, "")) + 1<<32 }

func scramble(v uint64) uint64 {
	v = (v ^ v>>31) * 0x9e3779b97f4a7c15
	return (v ^ v>>29) * 0xd1342543de82ef95
}

// OneIn is true once in n times.
func (d Dice) OneIn(n int) bool { return d.IntN(n) == n-1 }

// Pick returns one of the choices.
func Pick[T any](d Dice, choices ...T) T { return choices[d.IntN(len(choices))] }

// Value returns the bits of a lane of type t.
func (d Dice) Value(t nodes.Type) uint64 {
	switch t = t.Lane(); {
	case t == nodes.Ref:
		return 8 * d.Uint64N(3)
	case t.IsFloat():
		return d.float(t)
	case t == nodes.Bool:
		return d.Uint64N(2)
	}
	return t.Truncate(d.integer(t.Width()))
}

func (d Dice) integer(width int) uint64 {
	power := uint64(1) << d.IntN(width)
	switch d.IntN(16) {
	case 0, 1:
		return d.Uint64N(5)
	case 2, 3:
		return d.Uint64N(uint64(width) + 2)
	case 4:
		return -d.Uint64N(uint64(Pick(d, 4, width+2)))
	case 5:
		return 1<<(width-1) + d.Uint64N(5) - 2
	case 6:
		return power
	case 7:
		return Pick(d, power-1, -power, power+1, ^power)
	case 8:
		return power - 1<<d.IntN(width)
	case 9:
		return uint64(width>>d.IntN(3)) - d.Uint64N(2)
	case 10:
		return Pick(d, uint64(0x55), 0x33, 0x0f, 0x01, 0x80, 0xff) * Pick(d, uint64(1), 0x0101010101010101, 0x0001000100010001) << (8 * d.IntN(width/8))
	case 11:
		return uint64(int64(d.Uint64()) >> (63 - d.IntN(width)))
	case 12:
		return power | 1<<d.IntN(width) | 1<<d.IntN(width)
	case 13: // at or next to a tie between two floats
		digits := Pick(d, 24, 24, 53)
		tie := (1<<digits | d.Uint64N(1<<digits) | 1) << d.IntN(max(width-digits-1, 1))
		return (tie + d.Uint64N(3) - 1) * Pick(d, 1, ^uint64(0))
	}
	return d.Uint64()
}

func (d Dice) float(t nodes.Type) uint64 {
	sign := d.Uint64N(2) << (t.Width() - 1)
	var f float64
	switch d.IntN(8) {
	case 0:
		f = float64(d.IntN(3))
	case 1:
		f = Pick(d, 0, math.Inf(1), math.NaN())
	case 2:
		f = float64(d.IntN(12)) / Pick(d, 1.0, 2, 4, 10)
	case 3:
		f = math.Ldexp(1, Pick(d, -1074, -1023, -149, -127, -1, 23, 24, 31, 32, 52, 53, 63, 64, 127, 1023))
		return t.Truncate(t.FloatBits(f)+Pick(d, 0, 0, 1, ^uint64(0))) | sign
	case 4:
		f = Pick(d, math.MaxFloat32, math.MaxFloat64, 1e10, 0.49999999999999994)
	case 5:
		f = float64(int64(d.integer(64)))
	case 6:
		f = float64(float32(d.NormFloat64() * 100))
	default:
		return t.Truncate(d.Uint64())
	}
	return t.FloatBits(f) | sign
}

// Near returns a value of type t that is simply related to a value of type like.
func (d Dice) Near(t, like nodes.Type, value uint64) uint64 {
	switch t, like = t.Lane(), like.Lane(); {
	case t.IsFloat() && like.IsFloat():
		return t.FloatBits(like.Float(value) * Pick(d, 1.0, 1, -1))
	case !t.IsInt() || !like.IsInt():
		return d.Value(t)
	case d.OneIn(2):
		value = uint64(like.Signed(value))
	}
	width, count := uint64(t.Width()), value&uint64(t.Width()-1)
	return t.Truncate(Pick(d,
		value, value, value+1, value-1, -value, ^value, width-value, value^1<<d.Uint64N(width),
		1<<count, 1<<count-1, ^uint64(0)<<count, t.Truncate(^uint64(0))>>count,
		value*d.Uint64N(6), value&d.Uint64(), value|d.Uint64(), ^value&d.Uint64(), value<<d.Uint64N(4)|d.Uint64N(2)))
}

// Stamp returns a stamp of type t that contains a value.
func (d Dice) Stamp(t nodes.Type, member uint64) stamp.Stamp {
	s := t.Stamp().Only(member)
	switch choice := d.IntN(8); {
	case choice == 0:
		return t.Stamp()
	case choice == 1 && t.IsInt():
		known := d.integer(t.Width())
		return stamp.Bits(t.Width(), known&^member, known&member)
	case choice == 2 && t.IsInt():
		other := t.Signed(d.Value(t))
		return stamp.Signed(t.Width(), min(s.Min(), other), max(s.Max(), other))
	case choice == 3:
		return s.Union(s.Only(d.Value(t))).Union(s.Only(d.Value(t)))
	case choice < 6 && t.IsInt():
		return s.Union(s.Only(Pick(d, member+1, member-1, member^1<<d.IntN(t.Width()))))
	}
	return s.Union(s.Only(d.Value(t)))
}

// Member returns a value of a stamp of type t, often one of its ends.
func (d Dice) Member(t nodes.Type, s stamp.Stamp) uint64 {
	if t.IsInt() && s != t.Stamp() && d.OneIn(3) {
		return t.Truncate(Pick(d, uint64(s.Min()), uint64(s.Max()), s.UMin(), s.UMax()))
	}
	return s.Nearest(d.Value(t))
}
