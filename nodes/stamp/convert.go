package stamp

import "math"

// SignExtend returns the stamp of a, taken as signed, at a greater width.
func SignExtend(a Stamp, width int) Stamp {
	m := mask(uint8(width))
	widen := func(v uint64) uint64 { return uint64(signExtend(a.width, v)) & m }
	a.umin, a.umax, a.zeros, a.ones = widen(a.umin), widen(a.umax), widen(a.zeros), widen(a.ones)
	a.width = uint8(width)
	return a
}

// ZeroExtend returns the stamp of a, taken as unsigned, at a greater width.
func ZeroExtend(a Stamp, width int) Stamp {
	if width == a.Width() {
		return a
	}
	a.min, a.max = int64(a.umin), int64(a.umax)
	a.zeros |= mask(uint8(width)) &^ mask(a.width)
	a.width = uint8(width)
	return a
}

// Narrow returns the stamp of the low bits of a.
func Narrow(a Stamp, width int) Stamp {
	result := Int(width).Empty()
	w, m := result.width, mask(result.width)
	nonNegative, negative := a.spans()
	for _, p := range [...]span{nonNegative, negative} {
		if p.isEmpty() {
			continue
		}
		s := Int(width)
		s.zeros, s.ones = a.zeros&m, a.ones&m
		if p.hi-p.lo <= m && p.lo&m <= p.hi&m {
			s.umin, s.umax = p.lo&m, p.hi&m
		}
		if lo, hi := signExtend(w, p.lo), signExtend(w, p.hi); p.hi-p.lo <= m && lo <= hi {
			s.min, s.max = lo, hi
		}
		result = result.Union(s.normalized())
	}
	return result
}

// IntToFloat returns the stamp of the signed a, rounded to a float of a width.
func IntToFloat(a Stamp, width int) Stamp {
	if width == 32 {
		return Floats(width, float64(float32(a.min)), float64(float32(a.max)), false)
	}
	return Floats(width, float64(a.min), float64(a.max), false)
}

// FloatToInt returns the stamp of a, truncated and saturated to a signed integer. NaN gives 0.
func FloatToInt(a Stamp, width int) Stamp {
	full := Int(width)
	saturate := func(f float64) int64 {
		switch {
		case f <= float64(full.min):
			return full.min
		case f >= float64(full.max):
			return full.max
		}
		return int64(f)
	}
	s := full.Empty()
	if a.hasNumbers() {
		s = Signed(width, saturate(fromKey(a.min)), saturate(fromKey(a.max)))
	}
	if a.CanBeNaN() {
		s = s.Union(full.Only(0))
	}
	return s
}

// FloatConvert returns the stamp of a, rounded to a float of another width.
func FloatConvert(a Stamp, width int) Stamp {
	return rising(a, width, func(f float64) float64 { return f })
}

// Reinterpret returns the stamp of an integer's bits as a float, or of a float's as an integer.
func Reinterpret(a Stamp, width int) Stamp {
	if a.kind == floatKind {
		return bitsOfFloats(a, width)
	}
	s := Float(width).Empty()
	sign := uint64(1) << (width - 1)
	nonNegative, negative := a.spans()
	for _, p := range [...]span{nonNegative, negative} {
		if p.isEmpty() {
			continue
		}
		infinity := p.lo&sign | floatBits(s.width, math.Inf(1))
		s = s.Union(s.Only(p.lo)).Union(s.Only(p.hi))
		if p.lo <= infinity && infinity < p.hi {
			s = s.Union(s.Only(infinity)).Union(noNumbers(s.width, true))
		}
	}
	return s
}

func bitsOfFloats(a Stamp, width int) Stamp {
	s := Int(width)
	if a.flags == anyNaN {
		return s
	}
	s = s.Empty()
	if a.flags == oneNaN {
		s = s.Only(a.ones)
	}
	bitsAt := func(key int64) uint64 { return floatBits(a.width, fromKey(key)) }
	if a.min < 0 {
		s = s.Union(Unsigned(width, bitsAt(min(a.max, -1)), bitsAt(a.min)))
	}
	if a.max >= 0 {
		s = s.Union(Unsigned(width, bitsAt(max(a.min, 0)), bitsAt(a.max)))
	}
	return s
}
