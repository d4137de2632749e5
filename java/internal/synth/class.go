// Package synth writes small class files, for the glue that the runtime makes as it links.
// They have no stack maps, and so are not for verifying.
package synth

import (
	"encoding/binary"

	"github.com/goblet-jit/goblet/java/classfile"
)

const version = 52

// A Class is a class file being written.
type Class struct {
	Name string

	header          []byte
	fields, methods list
	pool            list
	indices         map[string]uint16
}

// A list is a run of encoded items and their number.
type list struct {
	count uint16
	bytes []byte
}

func u2(to []byte, values ...uint16) []byte {
	for _, v := range values {
		to = binary.BigEndian.AppendUint16(to, v)
	}
	return to
}

func (l list) appendTo(to []byte) []byte { return append(u2(to, l.count), l.bytes...) }

// NewClass starts a class. super is empty only for java/lang/Object.
func NewClass(flags classfile.Flags, name, super string, interfaces ...string) *Class {
	c := &Class{Name: name, pool: list{count: 1}, indices: map[string]uint16{}}
	superIndex := uint16(0)
	if super != "" {
		superIndex = c.class(super)
	}
	c.header = u2(nil, uint16(flags), c.class(name), superIndex, uint16(len(interfaces)))
	for _, i := range interfaces {
		c.header = u2(c.header, c.class(i))
	}
	return c
}

// Field adds a field.
func (c *Class) Field(flags classfile.Flags, name, descriptor string) {
	c.fields.count++
	c.fields.bytes = u2(c.fields.bytes, uint16(flags), c.utf8(name), c.utf8(descriptor), 0)
}

// Method adds a method with the code that write gives it.
func (c *Class) Method(flags classfile.Flags, name, descriptor string, write func(*Code)) {
	code := newCode(c, flags, descriptor)
	write(code)
	body := u2(nil, uint16(2*code.locals+stackMargin+code.extra), uint16(code.locals))
	body = append(binary.BigEndian.AppendUint32(body, uint32(len(code.bytes))), code.bytes...)
	body = u2(body, 0, 0)

	c.methods.count++
	c.methods.bytes = u2(c.methods.bytes, uint16(flags), c.utf8(name), c.utf8(descriptor), 1, c.utf8("Code"))
	c.methods.bytes = append(binary.BigEndian.AppendUint32(c.methods.bytes, uint32(len(body))), body...)
}

// Bytes returns the class file.
func (c *Class) Bytes() []byte {
	file := append(c.pool.appendTo(u2(nil, 0xCAFE, 0xBABE, 0, version)), c.header...)
	return u2(c.methods.appendTo(c.fields.appendTo(file)), 0)
}

func (c *Class) constant(tag classfile.Tag, contents []byte) uint16 {
	entry := string(rune(tag)) + string(contents)
	index, known := c.indices[entry]
	if !known {
		index, c.indices[entry] = c.pool.count, c.pool.count
		c.pool.bytes = append(c.pool.bytes, entry...)
		if c.pool.count++; tag == classfile.TagLong || tag == classfile.TagDouble {
			c.pool.count++
		}
	}
	return index
}

func (c *Class) utf8(text string) uint16 {
	return c.constant(classfile.TagUTF8, append(u2(nil, uint16(len(text))), text...))
}

func (c *Class) class(name string) uint16 {
	return c.constant(classfile.TagClass, u2(nil, c.utf8(name)))
}

func (c *Class) ref(r classfile.Ref) uint16 {
	nameAndType := c.constant(classfile.TagNameAndType, u2(nil, c.utf8(r.Name), c.utf8(r.Descriptor)))
	return c.constant(r.Tag, u2(nil, c.class(r.Class), nameAndType))
}

// RootClass returns the few classes that programs need when there is no JDK, and nil for others.
func RootClass(name string) []byte {
	switch name {
	case "java/lang/Object":
		c := NewClass(classfile.Public, name, "")
		c.Method(classfile.Public, "<init>", "()V", (*Code).Return)
		return c.Bytes()
	case "java/lang/Cloneable", "java/io/Serializable":
		return NewClass(classfile.Public|classfile.Interface|classfile.Abstract, name, "java/lang/Object").Bytes()
	}
	return nil
}
