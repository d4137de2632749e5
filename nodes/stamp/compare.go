package stamp

// truth returns the stamp of a condition that holds always, never or sometimes.
func truth(always, never bool) Stamp {
	switch {
	case always:
		return onlyInt(1, 1)
	case never:
		return onlyInt(1, 0)
	}
	return Int(1)
}

// compareFloats returns the stamp of a comparison that is false on NaN, given what holds of the numbers.
func compareFloats(a, b Stamp, always, never bool) Stamp {
	if !a.hasNumbers() || !b.hasNumbers() {
		return truth(false, true)
	}
	return truth(always && !a.CanBeNaN() && !b.CanBeNaN(), never)
}

// Eq returns the stamp of a == b.
func Eq(a, b Stamp) Stamp {
	if a.kind == floatKind {
		aLo, aHi := a.FloatRange()
		bLo, bHi := b.FloatRange()
		return compareFloats(a, b, aLo == bHi && aHi == bLo, aHi < bLo || bHi < aLo)
	}
	_, isConstant := a.Constant()
	return truth(isConstant && a == b, a.Intersect(b).empty)
}

// Lt returns the stamp of the signed or float a < b.
func Lt(a, b Stamp) Stamp {
	if a.kind == floatKind {
		return compareFloats(a, b, fromKey(a.max) < fromKey(b.min), fromKey(a.min) >= fromKey(b.max))
	}
	return truth(a.max < b.min, a.min >= b.max)
}

// Le returns the stamp of the signed or float a <= b.
func Le(a, b Stamp) Stamp {
	if a.kind == floatKind {
		return compareFloats(a, b, fromKey(a.max) <= fromKey(b.min), fromKey(a.min) > fromKey(b.max))
	}
	return Not(Lt(b, a))
}

// Below returns the stamp of the unsigned a < b.
func Below(a, b Stamp) Stamp { return truth(a.umax < b.umin, a.umin >= b.umax) }

// Select returns the stamp of a if p holds, and of b otherwise.
func Select(p, a, b Stamp) Stamp {
	switch {
	case p.umin == 1:
		return a
	case p.umax == 0:
		return b
	}
	return a.Union(b)
}
