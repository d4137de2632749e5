package class

import "github.com/goblet-jit/goblet/java/classfile"

// applyPatch adds the members that the class lacks, and gives its methods the patch's code and its
// fields the patch's constants. The patch's other members, constructors among them, only name the
// class's own.
func (l *Loader) applyPatch(c *Class, patch *classfile.Class) {
	pool := NewPool(c, patch)
	c.patched = true
	for i, member := range patch.Fields {
		f := c.Field(member.Name)
		if _, isConstant := member.Attribute("ConstantValue"); f == nil {
			l.addFields(c, pool, patch.Fields[i:i+1])
		} else if isConstant {
			f.Member, f.pool = &patch.Fields[i], pool
		}
	}
	for i, member := range patch.Methods {
		switch m := c.Method(member.Name, member.Descriptor); {
		case m == nil:
			addMethods(c, pool, patch.Methods[i:i+1])
		case !member.Flags.Has(classfile.Native|classfile.Abstract) && !m.IsConstructor():
			member.Flags = m.Flags&^(classfile.Native|classfile.Synchronized) | member.Flags&classfile.Synchronized
			m.Member, m.pool = &member, pool
		}
	}
}

// Effective returns the field that stands in for f, which is usually f. A patch moves a static field
// x to its nested class Lazy_x, whose initializer then runs only if the field is used.
func (f *Field) Effective() (*Field, error) {
	if !f.Holder.patched || !f.IsStatic() {
		return f, nil
	}
	l, name := f.Holder.loader, f.Holder.Name+"$Lazy_"+f.Name
	if l.config.Patch(name) == nil {
		return f, nil
	}
	holder, err := l.Load(name)
	if err != nil {
		return nil, err
	}
	return holder.Field(f.Name), nil
}
