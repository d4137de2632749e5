package class

import (
	"slices"

	"github.com/goblet-jit/goblet/java/classfile"
	"github.com/goblet-jit/goblet/java/internal/heap"
	"github.com/goblet-jit/goblet/java/internal/offheap"
)

// link completes a class of which the file is known, and registers it.
func (l *Loader) link(c *Class, patch *classfile.Class, known []*Class) (*Class, error) {
	c.Name, c.Flags = c.File.Name, c.File.Flags
	if err := l.inherit(c, c.File.Super, c.File.Interfaces); err != nil {
		return nil, err
	}
	own := NewPool(c, c.File, known...)
	l.addFields(c, own, c.File.Fields)
	addMethods(c, own, c.File.Methods)
	if patch != nil {
		l.applyPatch(c, patch)
	}
	l.layOut(c)
	l.register(c)
	return c, nil
}

// inherit loads the class's supertypes, and then gives it the next ID.
func (l *Loader) inherit(c *Class, super string, interfaces []string) (err error) {
	c.Kind, c.loader = Reference, l
	if super != "" {
		if c.Super, err = l.load(super); err != nil {
			return err
		}
		if c.Super.IsInterface() {
			return linkError(IncompatibleClassChangeError, "class %v has interface %v as super class", c, c.Super)
		}
		if c.Super.Flags.Has(classfile.Final) {
			return linkError(IncompatibleClassChangeError, "class %v cannot inherit from final class %v", c, c.Super)
		}
		c.ancestors, c.allInterfaces = slices.Clip(c.Super.ancestors), slices.Clip(c.Super.allInterfaces)
	}
	c.ancestors = append(c.ancestors, c)
	for _, name := range interfaces {
		direct, err := l.load(name)
		if err != nil {
			return err
		}
		if !direct.IsInterface() {
			return linkError(IncompatibleClassChangeError,
				"class %v can not implement %v, because it is not an interface", c, direct)
		}
		c.Interfaces = append(c.Interfaces, direct)
		for i := range direct.Supertypes {
			if i.IsInterface() && !slices.Contains(c.allInterfaces, i) {
				c.allInterfaces = append(c.allInterfaces, i)
			}
		}
	}
	c.ID = l.nextID()
	return nil
}

func (l *Loader) addFields(c *Class, pool *Pool, members []classfile.Member) {
	fields := make([]Field, len(members))
	c.Fields = slices.Grow(c.Fields, len(members))
	for i := range members {
		member := &members[i]
		fields[i] = Field{Member: member, Holder: c, ID: l.fields, Kind: classfile.KindOf(member.Descriptor), pool: pool}
		c.Fields = append(c.Fields, &fields[i])
		l.fields++
	}
}

func addMethods(c *Class, pool *Pool, members []classfile.Member) {
	methods := make([]Method, len(members))
	kinds := make([]Kind, 0, 4*len(members))
	c.Methods = slices.Grow(c.Methods, len(members))
	for i := range members {
		m, first := &methods[i], len(kinds)
		m.Member, m.Holder, m.pool = &members[i], c, pool
		m.ID = uint32(c.ID)<<16 | uint32(len(c.Methods))
		if !m.IsStatic() {
			kinds = append(kinds, Reference)
		}
		end := len("(")
		for p := range classfile.Parameters(m.Descriptor) {
			kinds, end = append(kinds, classfile.KindOf(p)), end+len(p)
		}
		m.Params, m.Result = slices.Clip(kinds[first:]), classfile.KindOf(m.Descriptor[end+1:])
		c.Methods = append(c.Methods, m)
	}
}

// layOut places the widest fields first, and narrower ones in the gap that the superclass left.
func (l *Loader) layOut(c *Class) {
	end := heap.HeaderSize
	if c.Super != nil {
		end, c.refOffsets = c.Super.fieldsEnd, slices.Clip(c.Super.refOffsets)
	}
	var unplaced []*Field
	for _, f := range c.Fields {
		switch {
		case !f.IsStatic():
			unplaced = append(unplaced, f)
		case f.Kind == Reference:
			f.Address = uint64(l.config.Heap.NewCell(heap.Null))
		default:
			f.Address = l.config.Heap.Metadata.Allocate(8)
		}
	}
	slices.SortStableFunc(unplaced, func(a, b *Field) int { return int(Shift(b.Kind)) - int(Shift(a.Kind)) })
	for len(unplaced) > 0 {
		aligned := slices.IndexFunc(unplaced, func(f *Field) bool { return end%(1<<Shift(f.Kind)) == 0 })
		if aligned < 0 {
			end++
			continue
		}
		f := unplaced[aligned]
		f.Offset, end = end, end+1<<Shift(f.Kind)
		if f.Kind == Reference {
			c.refOffsets = append(c.refOffsets, f.Offset)
		}
		copy(unplaced[1:], unplaced[:aligned])
		unplaced = unplaced[1:]
	}
	c.fieldsEnd, c.Size = end, int(offheap.RoundUp(uint64(end), heap.Alignment))
	l.config.Heap.DefineInstance(c.ID, c.Size, c.refOffsets)
	if c.Super != nil {
		c.strength = max(c.Super.strength, strengthOf(c.Name))
	}
	if c.strength != heap.Strong {
		l.config.Heap.DefineReference(c.ID, c.strength, c.ancestors[1].Field("referent").Offset)
	}
}

// strengthOf knows the direct subclasses of java.lang.ref.Reference.
func strengthOf(name string) heap.Strength {
	switch name {
	case "java/lang/ref/SoftReference":
		return heap.Soft
	case "java/lang/ref/WeakReference", "java/lang/ref/PhantomReference":
		return heap.Weak
	}
	return heap.Strong
}
