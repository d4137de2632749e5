package regalloc

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/goblet-jit/goblet/lir"
)

// Check proves an allocation right, or says where it is wrong. It shares nothing with the allocator: it runs the
// function symbolically, tracking which value each register and stack word holds on all paths, until nothing
// changes. A call destroys the registers, the references that it does not list as roots and all interior addresses.
func Check(f *lir.Func) error {
	c := checker{f: f, entries: make([]contents, len(f.Blocks))}
	c.entries[0] = make(contents, 64+f.FrameBytes/8)
	pending := make([]bool, len(f.Blocks))
	pending[0] = true
	for again := true; again; {
		again = false
		for b := range int32(len(f.Blocks)) {
			if !pending[b] {
				continue
			}
			pending[b] = false
			if err := c.runBlock(b); err != nil {
				return fmt.Errorf("register allocation is wrong in b%d: %w", b, err)
			}
			for _, s := range f.Successors(b) {
				if c.flowInto(s) {
					pending[s], again = true, again || s <= b
				}
			}
		}
	}
	return nil
}

// contents has the 64 registers and then the frame's words.
type contents []lir.Value

type checker struct {
	f         *lir.Func
	entries   []contents
	now       contents
	beforeDef contents // before the latest call defined its results, which is what a handler finds
}

// flowInto meets the current contents with block b's, and reports whether those changed.
func (c *checker) flowInto(b int32) (changed bool) {
	arriving := c.now
	if c.f.Blocks[b].Handler {
		arriving = c.beforeDef
	}
	if c.entries[b] == nil {
		c.entries[b] = slices.Clone(arriving)
		return true
	}
	for i, v := range c.entries[b] {
		if v != arriving[i] && v != lir.NoValue {
			c.entries[b][i], changed = lir.NoValue, true
		}
	}
	return changed
}

// cells returns the part of the contents that value v takes at location l, or nil if it cannot be there.
func (c *checker) cells(v lir.Value, l lir.Location) contents {
	info := c.f.Values[v]
	if l.IsRegister() {
		r := l.Register()
		if r.IsVector() != (info.Class == lir.Vector) || r >= 64 {
			return nil
		}
		return c.now[r : r+1]
	}
	first, end := 64+int(l.Offset())/8, 64+(int(l.Offset())+max(int(info.Bytes), 8))/8
	if !l.IsSlot() || end > len(c.now) {
		return nil
	}
	return c.now[first:end]
}

func (c *checker) read(v lir.Value, l lir.Location) error {
	info := c.f.Values[v]
	if l == lir.Nowhere && info.Origin != lir.Computed {
		return nil
	}
	cells := c.cells(v, l)
	switch {
	case cells != nil && !slices.ContainsFunc(cells, func(w lir.Value) bool { return w != v }):
		return nil
	case info.Interior:
		return fmt.Errorf("%%%d is not in %v: an address inside an object must not live across a call", v, l)
	}
	return fmt.Errorf("%%%d is not in %v", v, l)
}

func (c *checker) write(v lir.Value, l lir.Location) error {
	cells := c.cells(v, l)
	if cells == nil {
		return fmt.Errorf("%%%d cannot be in %v", v, l)
	}
	for i := range cells {
		cells[i] = v
	}
	return nil
}

func (c *checker) runBlock(b int32) error {
	f := c.f
	c.now = append(c.now[:0], c.entries[b]...)
	blk := f.Blocks[b]
	next, _ := slices.BinarySearchFunc(f.Moves, blk.First, func(m lir.Move, at int32) int { return cmp.Compare(m.Before, at) })
	for i := blk.First; i < blk.End; i++ {
		for ; next < len(f.Moves) && f.Moves[next].Before == i; next++ {
			m := f.Moves[next]
			if err := cmp.Or(c.read(m.Value, m.From), c.write(m.Value, m.To)); err != nil {
				return fmt.Errorf("move before instruction %d: %w", i, err)
			}
		}
		var err error
		switch inst := &f.Insts[i]; inst.Op {
		case lir.Phis: // the jumps have defined them
		case lir.Jump:
			err = c.runJump(f.Operands(inst), f.PhisOf(f.Successors(b)[0]))
		default:
			err = c.runInst(i)
		}
		if err != nil {
			return fmt.Errorf("instruction %d, for node %d: %w", i, f.Insts[i].Node, err)
		}
	}
	return nil
}

func (c *checker) runJump(arguments, phis []lir.Operand) error {
	if len(arguments) != len(phis) {
		return fmt.Errorf("%d arguments for %d phis", len(arguments), len(phis))
	}
	for k, phi := range phis {
		if err := c.read(arguments[k].Value, phi.At); err != nil {
			return err
		}
	}
	for k, phi := range phis {
		if slices.ContainsFunc(phis[:k], func(o lir.Operand) bool { return o.At == phi.At }) {
			return fmt.Errorf("two phis are in %v", phi.At)
		}
		if err := c.write(phi.Value, phi.At); err != nil {
			return err
		}
	}
	return nil
}

func (c *checker) runInst(i int32) error {
	inst := &c.f.Insts[i]
	operands := c.f.Operands(inst)
	for k, o := range operands {
		if o.Value == lir.NoValue && o.Role != lir.RoleKill {
			continue
		}
		if err := checkConstraint(operands, k, c.f.Values[o.Value].Class); err != nil {
			return err
		}
		if o.Role.Reads() {
			if err := c.read(o.Value, o.At); err != nil {
				return err
			}
		}
	}
	if inst.Op == lir.Call {
		if err := c.runCall(i); err != nil {
			return err
		}
	}
	for _, o := range operands {
		if o.Role == lir.RoleKill {
			c.now[o.Fixed] = lir.NoValue
		} else if o.Role.Defines() {
			if err := c.write(o.Value, o.At); err != nil {
				return err
			}
		}
	}
	for _, o := range operands {
		if o.Role == lir.RoleKeep && o.Value != lir.NoValue {
			if err := c.read(o.Value, o.At); err != nil {
				return err
			}
		}
	}
	return nil
}

func (c *checker) runCall(i int32) error {
	roots := c.f.Roots
	next, _ := slices.BinarySearchFunc(roots, i, func(r lir.Root, at int32) int { return cmp.Compare(r.Call, at) })
	c.beforeDef = append(c.beforeDef[:0], c.now...)
	for w, v := range c.beforeDef {
		if info := c.f.Values[v]; w < 64 || info.Ref || info.Interior {
			c.beforeDef[w] = lir.NoValue
		}
	}
	for ; next < len(roots) && roots[next].Call == i; next++ {
		w := 64 + roots[next].Slot.Offset()/8
		if !c.f.Values[c.now[w]].Ref {
			return fmt.Errorf("the root %v holds no reference", roots[next].Slot)
		}
		c.beforeDef[w] = c.now[w]
	}
	copy(c.now, c.beforeDef)
	return nil
}

// checkConstraint checks that operand k is where its role allows.
func checkConstraint(operands []lir.Operand, k int, class lir.Class) error {
	o := operands[k]
	at, ok := o.At, o.At.IsRegister()
	switch o.Role {
	case lir.RoleKeep:
		ok = true
	case lir.RoleUseAny:
		ok = at != lir.Nowhere || class == lir.Vector
	case lir.RoleUseFixed, lir.RoleDefFixed:
		ok = at == lir.InRegister(o.Fixed)
	case lir.RoleDefTied:
		ok = ok && at == operands[1].At
	case lir.RoleKill:
		at, ok = lir.InRegister(o.Fixed), true
	}
	if !ok {
		return fmt.Errorf("operand %d may not be in %v", k, at)
	}
	if o.Role.Reads() {
		return nil
	}
	for j, other := range operands {
		shared := j != k && other.At == at && other.Value != lir.NoValue
		switch {
		case !shared:
		case other.Role.Defines(), o.Role == lir.RoleDefEarly,
			o.Role >= lir.RoleDefFixed && other.Role != lir.RoleUseFixed:
			return fmt.Errorf("operands %d and %d share %v", k, j, at)
		}
	}
	return nil
}
