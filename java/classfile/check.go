package classfile

import (
	"cmp"
	"math/bits"
	"strings"
)

// The versions at which the format's rules change.
const (
	versionGenerics       = 49
	versionStrictClinit   = 51
	versionDefaultMethods = 52
	versionNoMinor        = 56
)

// Check makes the format checks of JVMS 4.8 that Parse leaves out because running a class does not need them:
// of every constant, of names and flags, and of the attributes that a JVM knows. An error is a *FormatError.
func (c *Class) Check() error {
	if c.Major >= versionNoMinor && c.Minor != 0 {
		return damaged("version %d.%d has a minor number, or needs preview features", c.Major, c.Minor)
	}
	if !c.validFlags() {
		return damaged("the class has the flags %#x", uint16(c.Flags))
	}
	for index := range c.Pool.Len() {
		if err := c.Pool.checkEntry(uint16(index)); err != nil {
			return err
		}
	}
	declared := map[[2]string]bool{}
	for _, members := range [][]Member{c.Fields, c.Methods} {
		for i := range members {
			m := &members[i]
			if declared[[2]string{m.Name, m.Descriptor}] {
				return damaged("%s %s is declared twice", m.Name, m.Descriptor)
			}
			declared[[2]string{m.Name, m.Descriptor}] = true
			if err := c.checkMember(m); err != nil {
				return err
			}
		}
	}
	_, bootstrapsErr := c.Bootstraps()
	_, innerErr := c.InnerClasses()
	_, hostErr := c.NestHost()
	_, membersErr := c.NestMembers()
	return cmp.Or(bootstrapsErr, innerErr, hostErr, membersErr, c.checkText("SourceFile"), c.checkText("Signature"))
}

func (c *Class) validFlags() bool {
	f := c.Flags
	if f.Has(Interface) {
		return !f.Has(Final) && (c.Major < versionGenerics || !f.Has(Super|Enum))
	}
	return f&(Abstract|Final) != Abstract|Final && (c.Major < versionGenerics || !f.Has(Annotation))
}

func (p *Pool) checkEntry(index uint16) (err error) {
	switch p.Tag(index) {
	case TagClass:
		_, err = p.ClassName(index)
	case TagString:
		_, err = p.StringLiteral(index)
	case TagMethodType:
		_, err = p.MethodType(index)
	case TagMethodHandle:
		_, err = p.MethodHandle(index)
	case TagDynamic, TagInvokeDynamic:
		_, err = p.Dynamic(index)
	case TagField, TagMethod, TagInterfaceMethod:
		_, err = p.Ref(index)
	case TagNameAndType:
		descriptor, _ := p.UTF8(p.half(index, 2))
		var name string
		if name, _, err = p.nameAndType(index, isMethodType(descriptor)); err == nil {
			err = checkName(name, descriptor)
		}
	}
	return err
}

func isMethodType(descriptor string) bool { return strings.HasPrefix(descriptor, "(") }

// checkName applies JVMS 4.2.2.
func checkName(name, descriptor string) error {
	forbidden := ".;[/"
	if isMethodType(descriptor) && (name != "<init>" && name != "<clinit>" || Result(descriptor) != "V") {
		forbidden += "<>"
	}
	if name == "" || strings.ContainsAny(name, forbidden) {
		return damaged("%q is not a name for a member of type %s", name, descriptor)
	}
	return nil
}

func (c *Class) checkMember(m *Member) error {
	valid := c.validFieldFlags
	if isMethodType(m.Descriptor) {
		valid = c.validMethodFlags
	}
	if !valid(m) {
		return damaged("%s has the flags %#x", m.Name, uint16(m.Flags))
	}
	if err := cmp.Or(checkName(m.Name, m.Descriptor), m.checkText("Signature")); err != nil || !isMethodType(m.Descriptor) {
		return err
	}
	code, err := m.Code()
	if _, thrownErr := decodeList(m.Attributes, "Exceptions", 2, (*reader).className); code == nil || thrownErr != nil {
		return cmp.Or(err, thrownErr)
	}
	return code.checkDebugTables()
}

func oneAccessAtMost(f Flags) bool {
	return bits.OnesCount16(uint16(f&(Public|Private|Protected))) <= 1
}

func (c *Class) validFieldFlags(m *Member) bool {
	const constant = Public | Static | Final
	if c.Flags.Has(Interface) {
		return m.Flags&(constant|Private|Protected|Volatile|Transient) == constant
	}
	return oneAccessAtMost(m.Flags) && m.Flags&(Final|Volatile) != Final|Volatile
}

func (c *Class) validMethodFlags(m *Member) bool {
	switch f, inInterface := m.Flags, c.Flags.Has(Interface); {
	case m.Name == "<clinit>":
		return f.Has(Static) || c.Major < versionStrictClinit
	case !oneAccessAtMost(f), f.Has(Abstract) && f.Has(Private|Static|Final|Native):
		return false
	case m.Name == "<init>":
		return !inInterface && !f.Has(Static|Final|Synchronized|Native|Abstract) && (c.Major < versionGenerics || !f.Has(Bridge))
	case inInterface && c.Major < versionDefaultMethods:
		return f.Has(Public) && f.Has(Abstract)
	case inInterface:
		return f.Has(Public|Private) && !f.Has(Final|Synchronized|Native)
	}
	return true
}

// checkText checks an attribute that is one UTF-8 constant, and comes at most once.
func (a Attributes) checkText(name string) error {
	count := 0
	for range a.named(name) {
		if count++; count > 1 {
			return damaged("there are several %s attributes", name)
		}
	}
	_, err := decode(a, name, (*reader).utf8)
	return err
}

func (c *Code) checkDebugTables() error {
	const outside = "a table for debuggers does not fit its method"
	_, linesErr := decodeList(c.Attributes, "LineNumberTable", 4, func(r *reader) uint16 {
		if int(r.u2()) >= len(c.Bytes) {
			r.fail(outside)
		}
		return r.u2()
	})
	_, localsErr := decodeList(c.Attributes, "LocalVariableTable", 10, func(r *reader) string {
		end, name, descriptor := int(r.u2())+int(r.u2()), r.utf8(), r.utf8()
		if end > len(c.Bytes) || int(r.u2()) >= c.MaxLocals || !ValidFieldType(descriptor) {
			r.fail(outside)
		}
		return name
	})
	return cmp.Or(linesErr, localsErr)
}
