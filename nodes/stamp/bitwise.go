package stamp

import "math/bits"

// Not returns the stamp of ^a.
func Not(a Stamp) Stamp {
	m := mask(a.width)
	a.min, a.max = ^a.max, ^a.min
	a.umin, a.umax = m&^a.umax, m&^a.umin
	a.zeros, a.ones = a.ones, a.zeros
	return a
}

// bitwise returns the full stamp, less the sign bits that a and b both repeat.
func bitwise(a, b *Stamp) Stamp {
	s := Int(a.Width())
	s.max = int64(lowBits(bits.Len64(uint64(max(a.max, ^a.min, b.max, ^b.min)))))
	s.min = ^s.max
	return s
}

// And returns the stamp of a&b.
func And(a, b Stamp) Stamp {
	switch {
	case a.maybeOnes()&^b.ones == 0:
		return a
	case b.maybeOnes()&^a.ones == 0:
		return b
	}
	s := bitwise(&a, &b)
	s.max = max(a.max, b.max)
	s.umax = min(a.umax, b.umax)
	s.zeros, s.ones = a.zeros|b.zeros, a.ones&b.ones
	return s.normalized()
}

// Or returns the stamp of a|b.
func Or(a, b Stamp) Stamp { return Not(And(Not(a), Not(b))) }

// Xor returns the stamp of a^b.
func Xor(a, b Stamp) Stamp {
	s := bitwise(&a, &b)
	s.zeros, s.ones = a.zeros&b.zeros|a.ones&b.ones, a.zeros&b.ones|a.ones&b.zeros
	return s.normalized()
}

// shiftCounts returns the stamp of a count after masking.
func shiftCounts(count Stamp) Stamp { return And(count, count.Only(uint64(count.width-1))) }

// moved returns the bits of a that are known after any of the counts. The
// function moves a mask by a count, and shifts in ones if asked to fill.
func moved(a, counts *Stamp, move func(known uint64, by int, fill bool) uint64) Stamp {
	zeros, ones := a.zeros, a.ones
	for rest := counts.maybeOnes(); rest != 0; rest &= rest - 1 {
		by := rest & -rest
		z, o := move(zeros, int(by), true), move(ones, int(by), false)
		if counts.ones&by == 0 {
			z, o = z&zeros, o&ones
		}
		zeros, ones = z, o
	}
	s := Int(a.Width())
	s.zeros, s.ones = zeros&s.umax, ones&s.umax
	return s
}

// Shl returns the stamp of a<<b. Like every shift, it masks the count.
func Shl(a, b Stamp) Stamp {
	b = shiftCounts(b)
	s := moved(&a, &b, func(known uint64, by int, fill bool) uint64 {
		if fill {
			return ^(^known << by)
		}
		return known << by
	})
	if a.min >= s.min>>b.umax && a.max <= s.max>>b.umax {
		s.min, s.max = min(a.min<<b.umin, a.min<<b.umax), max(a.max<<b.umin, a.max<<b.umax)
	}
	if a.umax <= s.umax>>b.umax {
		s.umin, s.umax = a.umin<<b.umin, a.umax<<b.umax
	}
	return s.normalized()
}

// Shr returns the stamp of the arithmetic a>>b.
func Shr(a, b Stamp) Stamp {
	b = shiftCounts(b)
	s := moved(&a, &b, func(known uint64, by int, _ bool) uint64 { return uint64(signExtend(a.width, known) >> by) })
	s.min, s.max = min(a.min>>b.umin, a.min>>b.umax), max(a.max>>b.umin, a.max>>b.umax)
	return s.normalized()
}

// UShr returns the stamp of the logical a>>b.
func UShr(a, b Stamp) Stamp {
	b = shiftCounts(b)
	m := mask(a.width)
	s := moved(&a, &b, func(known uint64, by int, fill bool) uint64 {
		if fill {
			return m &^ (m &^ known >> by)
		}
		return known >> by
	})
	s.umin, s.umax = a.umin>>b.umax, a.umax>>b.umin
	return s.normalized()
}

// Rol returns the stamp of a rotated left by b.
func Rol(a, b Stamp) Stamp {
	b = shiftCounts(b)
	m := mask(a.width)
	return moved(&a, &b, func(known uint64, by int, _ bool) uint64 { return (known<<by | known>>(a.Width()-by)) & m }).normalized()
}

// PopCount returns the stamp of the number of ones in a.
func PopCount(a Stamp) Stamp {
	fewest := max(uint64(bits.OnesCount64(a.ones)), min(a.umin, 1))
	return Unsigned(a.Width(), fewest, uint64(bits.OnesCount64(a.maybeOnes())))
}

// LeadingZeros returns the stamp of the number of zeros above a's highest one.
func LeadingZeros(a Stamp) Stamp {
	w := a.Width()
	return Unsigned(w, uint64(w-bits.Len64(a.umax)), uint64(w-bits.Len64(a.umin)))
}

// TrailingZeros returns the stamp of the number of zeros below a's lowest one.
func TrailingZeros(a Stamp) Stamp {
	most := a.Width()
	if a.umin > 0 {
		most = min(bits.TrailingZeros64(a.ones), bits.Len64(a.umax)-1)
	}
	return Unsigned(a.Width(), uint64(trailingOnes(a.zeros)), uint64(most))
}

// ByteSwap returns the stamp of a with its bytes in reverse order.
func ByteSwap(a Stamp) Stamp {
	spare := 64 - a.width
	return Bits(a.Width(), bits.ReverseBytes64(a.zeros)>>spare, bits.ReverseBytes64(a.ones)>>spare)
}

// BitReverse returns the stamp of a with its bits in reverse order.
func BitReverse(a Stamp) Stamp {
	spare := 64 - a.width
	return Bits(a.Width(), bits.Reverse64(a.zeros)>>spare, bits.Reverse64(a.ones)>>spare)
}

// Compress returns the stamp of the bits of a that b selects, packed at the low end.
func Compress(a, b Stamp) Stamp {
	s := Unsigned(a.Width(), 0, min(a.umax, lowBits(bits.OnesCount64(b.maybeOnes()))))
	var zeros, ones uint64
	for rest, to := b.knownSelection(), uint64(1); rest != 0; rest, to = rest&(rest-1), to<<1 {
		a.copyBit(rest&-rest, to, &zeros, &ones)
	}
	return s.Intersect(Bits(a.Width(), zeros, ones))
}

// Expand returns the stamp of the low bits of a, spread to the places that b selects.
func Expand(a, b Stamp) Stamp {
	zeros, ones := b.zeros, uint64(0)
	for rest, from := b.knownSelection(), uint64(1); rest != 0; rest, from = rest&(rest-1), from<<1 {
		a.copyBit(from, rest&-rest, &zeros, &ones)
	}
	return Unsigned(a.Width(), 0, b.umax).Intersect(Bits(a.Width(), zeros, ones))
}

// knownSelection returns the ones of a mask that lie below its lowest unknown bit.
func (s *Stamp) knownSelection() uint64 { return s.ones & lowBits(trailingOnes(s.zeros|s.ones)) }

func (s *Stamp) copyBit(from, to uint64, zeros, ones *uint64) {
	if s.zeros&from != 0 {
		*zeros |= to
	}
	if s.ones&from != 0 {
		*ones |= to
	}
}
