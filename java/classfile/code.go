package classfile

// MaxCodeSize is the most bytes of bytecode that a method may have.
const MaxCodeSize = 65535

// Code is the body of a method.
type Code struct {
	MaxStack, MaxLocals int
	Bytes               []byte
	Handlers            []Handler // in the order in which they are tried
	Attributes
}

// A Handler catches exceptions thrown at Start <= pc < End and continues at Target.
type Handler struct {
	Start, End, Target int
	CatchType          uint16 // the pool index of a class, or 0 for every exception
}

// Covers reports whether the handler is active at pc.
func (h Handler) Covers(pc int) bool { return h.Start <= pc && pc < h.End }

// Code decodes a method's body. It returns nil for a native or abstract method.
func (m *Member) Code() (*Code, error) {
	code, err := decode(m.Attributes, "Code", readCode)
	if err != nil {
		return nil, err
	}
	switch bodiless := m.Flags.Has(Native | Abstract); {
	case code == nil && !bodiless:
		return nil, damaged("method %s has no code", m.Name)
	case code != nil && bodiless:
		return nil, damaged("method %s is native or abstract, but has code", m.Name)
	}
	return code, nil
}

func readCode(r *reader) *Code {
	c := &Code{MaxStack: int(r.u2()), MaxLocals: int(r.u2()), Bytes: r.bytes(int(r.u4()))}
	size := len(c.Bytes)
	if size == 0 || size > MaxCodeSize {
		r.fail("a method has %d bytes of code", size)
	}
	c.Handlers = readList(r, 8, func(r *reader) Handler {
		h := Handler{Start: int(r.u2()), End: int(r.u2()), Target: int(r.u2()), CatchType: r.u2()}
		if h.Start >= h.End || h.End > size || h.Target >= size {
			r.fail("an exception handler lies outside its method")
		}
		if h.CatchType != 0 && r.pool.Tag(h.CatchType) != TagClass {
			r.check(wrongConstant(h.CatchType, "a class"))
		}
		return h
	})
	c.Attributes = r.attributes()
	return c
}

// A Line says that the code from PC on belongs to a source line.
type Line struct{ PC, Number uint16 }

// Lines yields the entries of the line number tables, in no particular order.
func (c *Code) Lines(yield func(Line) bool) {
	for table := range c.named("LineNumberTable") {
		r := reader{data: table}
		for count := r.u2(); count > 0 && r.has(4); count-- {
			if !yield(Line{PC: r.u2(), Number: r.u2()}) {
				return
			}
		}
	}
}

// LineAt returns the source line of the instruction at pc, or 0 if that is unknown.
func (c *Code) LineAt(pc int) int {
	var best Line
	for line := range c.Lines {
		if int(line.PC) <= pc && line.PC >= best.PC {
			best = line
		}
	}
	return int(best.Number)
}
