package verify

import (
	"slices"

	cf "github.com/goblet-jit/goblet/java/classfile"
	"github.com/goblet-jit/goblet/java/internal/flow"
)

// maxWork bounds the slots that one method's frames hold, and those that are compared for its handlers.
const maxWork = 1 << 26

// checkAgainstMaps is verification by type checking (JVMS 4.10.1).
func (c *checker) checkAgainstMaps() {
	entry := c.entryFrame()
	c.assign(&entry)
	m := &mapChecker{checker: c, maps: make([]*frame, len(c.body.Instructions))}
	m.readMaps(entry.locals)
	for _, h := range c.body.Handlers {
		m.catchTypes = append(m.catchTypes, c.caught(h.CatchType))
	}
	fallsThrough := true
	for i := 0; i < len(c.body.Instructions) && !c.failed(); i++ {
		c.in = c.body.Instructions[i].Instruction
		if fallsThrough && m.maps[i] != nil || !fallsThrough && m.maps[i] == nil {
			m.flowTo(c.in.PC, c.stack)
		}
		if m.maps[i] != nil {
			c.assign(m.maps[i])
		}
		m.checkInstruction()
		fallsThrough = c.in.Op.FallsThrough()
	}
	if fallsThrough {
		c.fail("control runs off the end of the code")
	}
}

type mapChecker struct {
	*checker
	maps       []*frame // by instruction
	catchTypes []vtype  // by handler
	table      []byte   // what is left of the StackMapTable attribute
	work       int
}

func (m *mapChecker) charge(work int) {
	if m.work += work; m.work > maxWork {
		m.accept(flow.ErrTooComplex)
	}
}

func (m *mapChecker) checkInstruction() {
	if m.in.Op == cf.OpJsr || m.in.Op == cf.OpRet {
		m.fail("%v is not allowed from class file version %d on", m.in.Op, versionNoSubroutines)
	}
	m.flowToHandlers()
	m.step()
	if m.in.Op == cf.OpInvokespecial {
		// A handler must not be able to use an object whose constructor failed half way.
		m.flowToHandlers()
	}
	m.body.EachTarget(m.in, func(pc int32) { m.flowTo(pc, m.stack) })
}

func (m *mapChecker) flowToHandlers() {
	m.charge(len(m.body.Handlers))
	for i, h := range m.body.Handlers {
		if h.Covers(int(m.in.PC)) && !m.failed() {
			m.flowTo(int32(h.Target), m.catchTypes[i:i+1])
		}
	}
}

// flowTo checks that the current locals and the given stack suit the frame declared at pc.
func (m *mapChecker) flowTo(pc int32, stack []vtype) {
	declared := m.maps[m.body.At(pc)]
	switch {
	case declared == nil:
		m.fail("there is no stack map frame at %d", pc)
		return
	case len(stack) != len(declared.stack):
		m.fail("the stack has %d slots, and the frame at %d has %d", len(stack), pc, len(declared.stack))
		return
	case m.thisIsRaw && !declared.thisIsRaw:
		m.fail("the frame at %d forgets that this is unconstructed", pc)
	}
	m.charge(len(declared.locals) + len(stack))
	for i, want := range declared.locals {
		if !m.assignable(m.local(i), want) {
			m.fail("local %d holds %s, and the frame at %d wants %s", i, m.describe(m.local(i)), pc, m.describe(want))
		}
	}
	for i, want := range declared.stack {
		if !m.assignable(stack[i], want) {
			m.fail("stack slot %d holds %s, and the frame at %d wants %s", i, m.describe(stack[i]), pc, m.describe(want))
		}
	}
}

// The first frame type of each form in a StackMapTable (JVMS 4.7.4).
const (
	frameOneItem         = 64
	frameReserved        = 128
	frameOneItemExtended = 247
	frameSameExtended    = 251 // those just below chop locals, those just above append some
	frameFull            = 255
)

func (m *mapChecker) readMaps(locals []vtype) {
	var found bool
	if m.table, found = m.body.Attribute("StackMapTable"); !found {
		return
	}
	pc := -1
	for count := m.u2(); count > 0 && !m.failed(); count-- {
		delta, f := m.readFrame(locals)
		pc, locals = pc+delta+1, f.locals
		m.charge(len(locals))
		f.thisIsRaw = slices.Contains(locals, rawThis)
		m.checkDepth(len(f.stack))
		if i := m.body.At(int32(pc)); i < 0 || len(locals) > m.body.MaxLocals {
			m.fail("the stack map frame at %d does not fit the code", pc)
		} else {
			m.maps[i] = f
		}
	}
	if len(m.table) > 0 {
		m.fail("extra bytes follow the stack map frames")
	}
}

func (m *mapChecker) readFrame(locals []vtype) (delta int, f *frame) {
	f = &frame{locals: locals}
	form := m.u1()
	if delta = form % frameOneItem; form >= frameOneItemExtended {
		delta = m.u2()
	}
	switch {
	case form < frameOneItem:
	case form < frameReserved || form == frameOneItemExtended:
		f.stack = m.readTypes(nil, 1)
	case form < frameOneItemExtended:
		m.fail("stack map frame type %d is reserved", form)
	case form <= frameSameExtended:
		f.locals = m.chop(locals, frameSameExtended-form)
	case form < frameFull:
		f.locals = m.readTypes(slices.Clip(locals), form-frameSameExtended)
	default:
		f.locals = m.readTypes(nil, m.u2())
		f.stack = m.readTypes(nil, m.u2())
	}
	return delta, f
}

func (m *mapChecker) chop(locals []vtype, count int) []vtype {
	for range count {
		n := len(locals) - 1
		if n < 0 {
			m.fail("a stack map frame drops more locals than there are")
			break
		}
		if n > 0 && locals[n-1].isWide() {
			n--
		}
		locals = locals[:n]
	}
	return locals
}

func (m *mapChecker) readTypes(to []vtype, count int) []vtype {
	const itemObject, itemRaw = 7, 8
	for ; count > 0 && !m.failed(); count-- {
		t := vtype(m.u1())
		switch {
		case t == itemObject:
			t = m.classAt(uint16(m.u2()))
		case t == itemRaw:
			pc := m.u2()
			if i := m.body.At(int32(pc)); i < 0 || m.body.Instructions[i].Op != cf.OpNew {
				m.fail("a stack map frame names a new at %d, where there is none", pc)
			}
			t = firstRaw + vtype(pc)
		case t > itemRaw:
			m.fail("a stack map frame has the unknown type %d", t)
		}
		to = appendValue(to, t)
	}
	return to
}

func (m *mapChecker) u1() int {
	if len(m.table) == 0 {
		m.fail("the stack map frames end too early")
		return 0
	}
	b := m.table[0]
	m.table = m.table[1:]
	return int(b)
}

func (m *mapChecker) u2() int { return m.u1()<<8 | m.u1() }
