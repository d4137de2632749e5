package stamp

// Ref returns the stamp of every reference, null included.
func Ref() Stamp { return ref(null|object, 0) }

// Null returns the stamp of the null reference.
func Null() Stamp { return ref(null, 0) }

// NonNull returns the stamp of every object.
func NonNull() Stamp { return ref(object, 0) }

// Exact returns the stamp of the objects of exactly one class, named by a key
// of the front end's choosing. The key 0 stands for any class.
func Exact(class uint64) Stamp { return ref(object, class) }

// IsNonNull reports whether s is a set of references without null.
func (s Stamp) IsNonNull() bool { return s.kind == refKind && s.flags&null == 0 }

// IsNull reports whether null is the only member of s.
func (s Stamp) IsNull() bool { return s.kind == refKind && s.flags == null }

// Class returns the class of every object in s, or 0 if that is not known.
// The stamp may still contain null.
func (s Stamp) Class() uint64 {
	if s.kind != refKind {
		return 0
	}
	return s.ones
}

func ref(members flags, class uint64) Stamp {
	if members&object == 0 {
		class = 0
	}
	return Stamp{kind: refKind, width: 64, flags: members, ones: class, empty: members == 0}
}

func unionRefs(s, t Stamp) Stamp {
	var class uint64
	if s.IsNull() || t.IsNull() || s.ones == t.ones {
		class = s.ones | t.ones
	}
	return ref(s.flags|t.flags, class)
}

func intersectRefs(s, t Stamp) Stamp {
	members := s.flags & t.flags
	if s.ones != 0 && t.ones != 0 && s.ones != t.ones {
		members &^= object
	}
	return ref(members, s.ones|t.ones)
}
