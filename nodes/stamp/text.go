package stamp

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
)

// String returns s as one word: a type, then what is known, after colons.
//
//	i32               any 32-bit integer
//	i32:-5..5         a signed range
//	i32:u1..9         an unsigned range
//	i32:zeros=0x3     known bits; also ones=
//	f64:-0..+Inf:nan  a range, or any NaN; nan=0x7ff8000000000000 is one NaN
//	ref:nonnull       also null, and class=KEY
//	i8:empty          no value
func (s Stamp) String() string {
	text := [...]string{voidKind: "void", intKind: "i", floatKind: "f", refKind: "ref"}[s.kind]
	if s.kind == intKind || s.kind == floatKind {
		text += strconv.Itoa(s.Width())
	}
	switch {
	case s == s.Full():
		return text
	case s.empty:
		return text + ":empty"
	case s.kind == intKind:
		return text + s.intFacts()
	case s.kind == floatKind:
		return text + s.floatFacts()
	}
	return text + s.refFacts()
}

// intFacts leaves out each fact that follows from the others.
func (s Stamp) intFacts() string {
	facts := [...]string{
		fmt.Sprintf(":%d..%d", s.min, s.max), fmt.Sprintf(":u%d..%d", s.umin, s.umax),
		fmt.Sprintf(":zeros=%#x", s.zeros), fmt.Sprintf(":ones=%#x", s.ones),
	}
	w := s.Width()
	sets := [...]Stamp{Signed(w, s.min, s.max), Unsigned(w, s.umin, s.umax), Bits(w, s.zeros, 0), Bits(w, 0, s.ones)}
	for i := len(sets) - 1; i >= 0; i-- {
		set := sets[i]
		sets[i] = s.Full()
		if sets[0].Intersect(sets[1]).Intersect(sets[2]).Intersect(sets[3]) == s {
			facts[i] = ""
		} else {
			sets[i] = set
		}
	}
	return strings.Join(facts[:], "")
}

func (s Stamp) floatFacts() (text string) {
	if s.hasNumbers() {
		format := func(key int64) string { return strconv.FormatFloat(fromKey(key), 'g', -1, s.Width()) }
		text = ":" + format(s.min) + ".." + format(s.max)
	}
	switch s.flags {
	case anyNaN:
		text += ":nan"
	case oneNaN:
		text += fmt.Sprintf(":nan=%#x", s.ones)
	}
	return text
}

func (s Stamp) refFacts() (text string) {
	switch s.flags {
	case null:
		text = ":null"
	case object:
		text = ":nonnull"
	}
	if s.ones != 0 {
		text += fmt.Sprintf(":class=%#x", s.ones)
	}
	return text
}

// Parse reads a stamp in the form that String writes.
func Parse(text string) (Stamp, error) {
	facts := strings.Split(text, ":")
	s, err := parseType(facts[0])
	if err != nil {
		return Stamp{}, fmt.Errorf("stamp %q: %w", text, err)
	}
	facts = facts[1:]
	if s.kind == floatKind && len(facts) > 0 {
		s = s.Empty()
	}
	for _, fact := range facts {
		set, err := s.parseFact(fact)
		if err != nil {
			return Stamp{}, fmt.Errorf("stamp %q: at %q: %w", text, fact, err)
		}
		if s.kind == floatKind {
			s = s.Union(set)
		} else {
			s = s.Intersect(set)
		}
	}
	return s, nil
}

func parseType(name string) (Stamp, error) {
	switch name {
	case "void":
		return Stamp{}, nil
	case "ref":
		return Ref(), nil
	case "f32":
		return Float(32), nil
	case "f64":
		return Float(64), nil
	}
	digits, isInt := strings.CutPrefix(name, "i")
	width, err := strconv.Atoi(digits)
	if !isInt || err != nil || width < 1 || width > 64 {
		return Stamp{}, fmt.Errorf("unknown type %q", name)
	}
	return Int(width), nil
}

// parseFact returns the set of s's type that one fact describes.
func (s Stamp) parseFact(fact string) (Stamp, error) {
	if lo, hi, isRange := strings.Cut(fact, ".."); isRange {
		return s.parseRange(lo, hi)
	}
	name, digits, hasNumber := strings.Cut(fact, "=")
	var n uint64
	if hasNumber {
		var err error
		if n, err = strconv.ParseUint(digits, 0, s.Width()); err != nil {
			return s, err
		}
		name += "="
	}
	switch {
	case name == "empty":
		return s.Empty(), nil
	case s.kind == intKind && name == "zeros=":
		return Bits(s.Width(), n, 0), nil
	case s.kind == intKind && name == "ones=":
		return Bits(s.Width(), 0, n), nil
	case s.kind == floatKind && name == "nan":
		return noNumbers(s.width, true), nil
	case s.kind == floatKind && name == "nan=" && s.Only(n).CanBeNaN():
		return s.Only(n), nil
	case s.kind == refKind && name == "null":
		return Null(), nil
	case s.kind == refKind && name == "nonnull":
		return NonNull(), nil
	case s.kind == refKind && name == "class=":
		return ref(null|object, n), nil
	}
	return s, errors.New("not a fact of this type")
}

func (s Stamp) parseRange(loText, hiText string) (Stamp, error) {
	w := s.Width()
	switch loText, isUnsigned := strings.CutPrefix(loText, "u"); {
	case s.kind == intKind && isUnsigned:
		lo, loErr := strconv.ParseUint(loText, 0, w)
		hi, hiErr := strconv.ParseUint(hiText, 0, w)
		return Unsigned(w, lo, hi), errors.Join(loErr, hiErr)
	case s.kind == intKind:
		lo, loErr := strconv.ParseInt(loText, 0, w)
		hi, hiErr := strconv.ParseInt(hiText, 0, w)
		return Signed(w, lo, hi), errors.Join(loErr, hiErr)
	case s.kind == floatKind && !isUnsigned:
		lo, loErr := strconv.ParseFloat(loText, w)
		hi, hiErr := strconv.ParseFloat(hiText, w)
		return Floats(w, lo, hi, false), errors.Join(loErr, hiErr)
	}
	return s, errors.New("this type has no such range")
}
