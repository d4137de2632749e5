package stamp

import "math/bits"

// Int returns the stamp of every integer of a width from 1 to 64. Booleans
// have width 1, so true is 1 unsigned and -1 signed.
func Int(width int) Stamp {
	m := mask(uint8(width))
	return Stamp{kind: intKind, width: uint8(width), min: ^int64(m >> 1), max: int64(m >> 1), umax: m}
}

// Signed returns the stamp of the integers from lo to hi, taken as signed.
func Signed(width int, lo, hi int64) Stamp {
	s := Int(width)
	s.min, s.max = max(s.min, lo), min(s.max, hi)
	return s.normalized()
}

// Unsigned returns the stamp of the integers from lo to hi, taken as unsigned.
func Unsigned(width int, lo, hi uint64) Stamp {
	s := Int(width)
	s.umin, s.umax = lo, min(s.umax, hi)
	return s.normalized()
}

// Bits returns the stamp of the integers in which every bit of zeros is clear
// and every bit of ones is set. Bits beyond the width are ignored.
func Bits(width int, zeros, ones uint64) Stamp {
	s := Int(width)
	s.zeros, s.ones = zeros&s.umax, ones&s.umax
	return s.normalized()
}

// Min returns the least member of an integer stamp, taken as signed.
func (s Stamp) Min() int64 { return s.min }

// Max returns the greatest member of an integer stamp, taken as signed.
func (s Stamp) Max() int64 { return s.max }

// UMin returns the least member of an integer stamp, taken as unsigned.
func (s Stamp) UMin() uint64 { return s.umin }

// UMax returns the greatest member of an integer stamp, taken as unsigned.
func (s Stamp) UMax() uint64 { return s.umax }

// Zeros returns the bits, within the width, that are clear in every member of an integer stamp.
func (s Stamp) Zeros() uint64 { return s.zeros }

// Ones returns the bits that are set in every member of an integer stamp.
func (s Stamp) Ones() uint64 { return s.ones }

// Without returns the smallest stamp of the members of s other than one value.
// It is s itself unless the value is at an end of a range, or is null.
func (s Stamp) Without(value uint64) Stamp {
	if c, ok := s.Constant(); ok && c == value {
		return s.Empty()
	}
	switch {
	case s.empty:
	case s.kind == refKind && value == 0:
		return ref(s.flags&^null, s.ones)
	case s.kind == intKind:
		t := s
		switch value {
		case s.umin:
			t.umin++
		case s.umax:
			t.umax--
		}
		switch signExtend(s.width, value) {
		case s.min:
			t.min++
		case s.max:
			t.max--
		}
		return t.normalized()
	}
	return s
}

func mask(width uint8) uint64 { return ^uint64(0) >> ((64 - width) & 63) }

func signExtend(width uint8, v uint64) int64 {
	shift := (64 - width) & 63
	return int64(v<<shift) >> shift
}

func onlyInt(width uint8, v uint64) Stamp {
	m := mask(width)
	v &= m
	signed := signExtend(width, v)
	return Stamp{kind: intKind, width: width, min: signed, max: signed, umin: v, umax: v, zeros: m &^ v, ones: v}
}

// isFullInt reports whether an integer stamp says nothing.
func (s Stamp) isFullInt() bool {
	m := mask(s.width)
	return s.umin == 0 && s.umax == m && s.max == int64(m>>1) && s.min == ^s.max
}

// maybeOnes returns the bits that are set in some member.
func (s Stamp) maybeOnes() uint64 { return mask(s.width) &^ s.zeros }

// A span is an unsigned range within one sign, where the signed and unsigned
// orders agree. It is empty if lo > hi.
type span struct{ lo, hi uint64 }

func (p span) isEmpty() bool { return p.lo > p.hi }

var noSpan = span{1, 0}

// spans returns what the two ranges of s leave of the non-negative and of the negative values.
func (s *Stamp) spans() (nonNegative, negative span) {
	nonNegative, negative = noSpan, noSpan
	if s.max >= 0 {
		nonNegative = span{max(uint64(max(s.min, 0)), s.umin), min(uint64(s.max), s.umax)}
	}
	if s.min < 0 {
		m := mask(s.width)
		negative = span{max(uint64(s.min)&m, s.umin), min(uint64(min(s.max, -1))&m, s.umax)}
	}
	return nonNegative, negative
}

// normalized returns the tightest ranges and known bits of the set that s describes.
func (s Stamp) normalized() Stamp {
	if s.min > s.max || s.umin > s.umax || s.zeros&s.ones != 0 {
		return s.Empty()
	}
	if s.zeros|s.ones == 0 && s.isFullInt() {
		return s
	}
	low, high := s.spans()
	low, high = s.fit(low), s.fit(high)
	switch {
	case low.isEmpty() && high.isEmpty():
		return s.Empty()
	case low.isEmpty():
		low = high
	case high.isEmpty():
		high = low
	}
	lowKnown, highKnown := low.commonPrefix(), high.commonPrefix()
	s.umin, s.umax = low.lo, high.hi
	s.min, s.max = signExtend(s.width, high.lo), signExtend(s.width, low.hi)
	s.zeros |= lowKnown &^ low.lo & highKnown &^ high.lo & mask(s.width)
	s.ones |= lowKnown & low.lo & highKnown & high.lo
	return s
}

// commonPrefix returns the mask of the high bits that all of p shares.
func (p span) commonPrefix() uint64 { return ^uint64(0) << bits.Len64(p.lo^p.hi) }

// fit moves the ends of p inward to values that have s's known bits.
func (s *Stamp) fit(p span) span {
	if p.isEmpty() {
		return p
	}
	m := mask(s.width)
	lo, loOK := nextWithBits(p.lo, s.zeros|^m, s.ones)
	hi, hiOK := nextWithBits(m&^p.hi, s.ones|^m, s.zeros)
	if !loOK || !hiOK {
		return noSpan
	}
	return span{lo, m &^ hi}
}

// nextWithBits returns the least value from v upward that has the given known bits.
func nextWithBits(v, zeros, ones uint64) (uint64, bool) {
	wrong := v&zeros | ones&^v
	if wrong == 0 {
		return v, true
	}
	// Raise the lowest bit that may rise and is not below the highest wrong one,
	// and make everything under it as small as it may be.
	candidates := ^v &^ zeros & (^uint64(0) << (bits.Len64(wrong) - 1))
	raised := candidates & -candidates
	return v&-raised | raised | ones, candidates != 0
}

func (s Stamp) nearestInt(v uint64) uint64 {
	v &= mask(s.width)
	p, other := s.spans()
	if p.isEmpty() || signExtend(s.width, v) < 0 && !other.isEmpty() {
		p = other
	}
	if v < p.lo || v > p.hi {
		v = p.lo + v%(p.hi-p.lo+1)
	}
	return s.fit(span{v, p.hi}).lo
}
