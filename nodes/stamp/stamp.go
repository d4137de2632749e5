// Package stamp describes the set of values that a node can have, and infers
// the set of an op's result from those of its operands.
//
// A value is a uint64 of its bits, zero-extended. Every stamp is normalized,
// so two stamps of the same set are equal under ==.
//
// The transfer functions (Add, Shl, Lt and so on) are named after their ops.
// They take stamps that are not empty. Each is sound, in that its answer
// contains every result of the op, and monotone, in that smaller operands
// never give a larger answer.
package stamp

type kind uint8

const (
	voidKind kind = iota
	intKind
	floatKind
	refKind
)

// flags are the members of a float or reference stamp that no range describes.
type flags uint8

const (
	oneNaN flags = 1 << iota // the NaN whose bits are in Stamp.ones
	anyNaN
	null
	object
)

// A Stamp is a set of values of one type. The zero Stamp belongs to nodes that
// have no value, and is not empty.
type Stamp struct {
	min, max    int64  // integers: signed bounds; floats: bounds as order keys
	umin, umax  uint64 // integers: unsigned bounds
	zeros, ones uint64 // integers: known bits; floats: see oneNaN; references: ones is the class
	kind        kind
	width       uint8
	flags       flags
	empty       bool
}

// IsInt reports whether s is a set of integers or booleans.
func (s Stamp) IsInt() bool { return s.kind == intKind }

// IsFloat reports whether s is a set of floats.
func (s Stamp) IsFloat() bool { return s.kind == floatKind }

// IsRef reports whether s is a set of references.
func (s Stamp) IsRef() bool { return s.kind == refKind }

// Width returns the number of bits in a value: 1 for booleans, 64 for references.
func (s Stamp) Width() int { return int(s.width) }

// IsEmpty reports whether s has no member, which marks dead code.
func (s Stamp) IsEmpty() bool { return s.empty }

// Empty returns the stamp of s's type that has no member.
func (s Stamp) Empty() Stamp { return Stamp{kind: s.kind, width: s.width, empty: true} }

// Full returns the stamp of every value of s's type.
func (s Stamp) Full() Stamp {
	switch s.kind {
	case intKind:
		return Int(s.Width())
	case floatKind:
		return Float(s.Width())
	case refKind:
		return Ref()
	}
	return Stamp{}
}

// Only returns the stamp of one value of s's type. The only reference that a
// stamp can name is null, so any other gives NonNull.
func (s Stamp) Only(bits uint64) Stamp {
	switch s.kind {
	case intKind:
		return onlyInt(s.width, bits)
	case floatKind:
		return onlyFloat(s.width, bits)
	case refKind:
		if bits == 0 {
			return Null()
		}
		return NonNull()
	}
	return Stamp{}
}

// Constant returns s's member if it has exactly one.
func (s Stamp) Constant() (uint64, bool) {
	switch {
	case s.empty:
	case s.kind == intKind && s.umin == s.umax:
		return s.umin, true
	case s.kind == floatKind && s.flags == 0 && s.min == s.max:
		return floatBits(s.width, fromKey(s.min)), true
	case s.kind == floatKind && s.flags == oneNaN && !s.hasNumbers():
		return s.ones, true
	case s.kind == refKind && s.flags == null:
		return 0, true
	}
	return 0, false
}

// Contains reports whether a value is a member of s. It cannot see the class
// of a reference, and takes it to be the right one.
func (s Stamp) Contains(bits uint64) bool {
	switch {
	case s.empty:
		return false
	case s.kind == intKind:
		v := signExtend(s.width, bits)
		return s.umin <= bits && bits <= s.umax && s.min <= v && v <= s.max && bits&s.zeros == 0 && bits&s.ones == s.ones
	}
	return s.Covers(s.Only(bits)) || s.kind == refKind && bits != 0 && s.flags&object != 0
}

// Covers reports whether every member of t is a member of s.
func (s Stamp) Covers(t Stamp) bool {
	switch {
	case t.empty:
		return true
	case s.empty || !s.SameType(t):
		return false
	case s.kind == intKind:
		return s.min <= t.min && t.max <= s.max && s.umin <= t.umin && t.umax <= s.umax &&
			s.zeros&^t.zeros == 0 && s.ones&^t.ones == 0
	}
	return s.Union(t) == s
}

// Union returns the smallest stamp that covers s and t, which are of one type.
func (s Stamp) Union(t Stamp) Stamp {
	switch {
	case s.empty:
		return t
	case t.empty:
		return s
	case s.kind == intKind:
		// Each bound is met by a member of s or t, so the result is normal.
		s.min, s.max = min(s.min, t.min), max(s.max, t.max)
		s.umin, s.umax = min(s.umin, t.umin), max(s.umax, t.umax)
		s.zeros &= t.zeros
		s.ones &= t.ones
	case s.kind == floatKind:
		return unionFloats(s, t)
	case s.kind == refKind:
		return unionRefs(s, t)
	}
	return s
}

// Intersect returns the stamp of the values in both s and t, which are of one type.
func (s Stamp) Intersect(t Stamp) Stamp {
	switch {
	case s.empty || t.empty:
		return s.Empty()
	case s.kind == intKind:
		if t.Covers(s) {
			return s
		}
		if s.Covers(t) {
			return t
		}
		s.min, s.max = max(s.min, t.min), min(s.max, t.max)
		s.umin, s.umax = max(s.umin, t.umin), min(s.umax, t.umax)
		s.zeros |= t.zeros
		s.ones |= t.ones
		return s.normalized()
	case s.kind == floatKind:
		return intersectFloats(s, t)
	case s.kind == refKind:
		return intersectRefs(s, t)
	}
	return s
}

// Nearest returns bits if that is a member of s, and otherwise a member close
// to it. It turns any source of values into a source of members. The stamp is
// not empty.
func (s Stamp) Nearest(bits uint64) uint64 {
	switch {
	case s.Contains(bits):
		return bits
	case s.kind == intKind:
		return s.nearestInt(bits)
	case s.kind == floatKind:
		return s.nearestFloat(bits)
	case s.flags&null != 0:
		return 0
	}
	return 8
}

// SameType reports whether s and t are sets of values of one type.
func (s Stamp) SameType(t Stamp) bool { return s.kind == t.kind && s.width == t.width }
