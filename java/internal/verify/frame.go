package verify

import "slices"

// A frame holds the types at one point. A long or double is followed by top,
// and locals past the end of the slice are top.
type frame struct {
	locals, stack []vtype
	thisIsRaw     bool
}

func (f *frame) local(i int) vtype {
	if i < len(f.locals) {
		return f.locals[i]
	}
	return top
}

func (f *frame) clone() *frame {
	return &frame{locals: slices.Clone(f.locals), stack: slices.Clone(f.stack), thisIsRaw: f.thisIsRaw}
}

// assign makes f a copy of other.
func (f *frame) assign(other *frame) {
	f.locals = append(f.locals[:0], other.locals...)
	f.stack = append(f.stack[:0], other.stack...)
	f.thisIsRaw = other.thisIsRaw
}

func (f *frame) replace(old, with vtype) {
	for _, slots := range [][]vtype{f.locals, f.stack} {
		for i, t := range slots {
			if t == old {
				slots[i] = with
			}
		}
	}
}

func (f *frame) setLocal(i int, t vtype) {
	for len(f.locals) < i+2 {
		f.locals = append(f.locals, top)
	}
	if i > 0 && f.locals[i-1].isWide() {
		f.locals[i-1] = top
	}
	if f.locals[i] = t; t.isWide() {
		f.locals[i+1] = top
	}
}

func (c *checker) push(t vtype) {
	c.stack = appendValue(c.stack, t)
	c.checkDepth(len(c.stack))
}

func (c *checker) checkDepth(depth int) {
	if depth > c.body.MaxStack {
		c.fail("the stack grows past its limit of %d", c.body.MaxStack)
	}
}

// popAny removes one whole value.
func (c *checker) popAny() vtype {
	n := len(c.stack) - 1
	if n < 0 {
		c.fail("%v finds the stack empty", c.in.Op)
		return top
	}
	if n > 0 && c.stack[n-1].isWide() {
		n--
	}
	t := c.stack[n]
	c.stack = c.stack[:n]
	return t
}

func (c *checker) mismatch(found vtype, want string) {
	c.fail("%v needs %s, and finds %s", c.in.Op, want, c.describe(found))
}

func (c *checker) pop(want vtype) vtype {
	found := c.popAny()
	if !c.assignable(found, want) {
		c.mismatch(found, c.describe(want))
	}
	return found
}

func (c *checker) popReference() vtype {
	found := c.popAny()
	if !found.isReference() {
		c.mismatch(found, "a reference")
	}
	return found
}

// wholeValues checks that the top slots of the stack hold values, and none only in part.
func (c *checker) wholeValues(slots int) bool {
	start := len(c.stack) - slots
	for i := start; i < len(c.stack); i++ {
		if i < 0 || c.stack[i] == top {
			c.fail("%v does not fit the values on the stack", c.in.Op)
			return false
		}
		if c.stack[i].isWide() {
			i++
		}
	}
	return true
}

// duplicate copies the top slots to below the next ones.
func (c *checker) duplicate(slots, skipped int) {
	if c.wholeValues(slots) && c.wholeValues(slots+skipped) {
		n := len(c.stack)
		c.stack = slices.Insert(c.stack, n-slots-skipped, c.stack[n-slots:]...)
		c.checkDepth(len(c.stack))
	}
}

func (c *checker) discard(slots int) {
	if c.wholeValues(slots) {
		c.stack = c.stack[:len(c.stack)-slots]
	}
}
