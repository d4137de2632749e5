package classfile

import "strings"

// A Tag is the kind of a constant pool entry.
type Tag uint8

// The tags of JVMS table 4.4-B. TagNone marks an index that names no entry.
const (
	TagNone            Tag = 0
	TagUTF8            Tag = 1
	TagInteger         Tag = 3
	TagFloat           Tag = 4
	TagLong            Tag = 5
	TagDouble          Tag = 6
	TagClass           Tag = 7
	TagString          Tag = 8
	TagField           Tag = 9
	TagMethod          Tag = 10
	TagInterfaceMethod Tag = 11
	TagNameAndType     Tag = 12
	TagMethodHandle    Tag = 15
	TagMethodType      Tag = 16
	TagDynamic         Tag = 17
	TagInvokeDynamic   Tag = 18
	TagModule          Tag = 19
	TagPackage         Tag = 20
)

// entrySizes holds the bytes that follow each tag; for TagUTF8, those before the text.
var entrySizes = [256]uint8{
	TagUTF8: 2, TagInteger: 4, TagFloat: 4, TagLong: 8, TagDouble: 8, TagClass: 2, TagString: 2,
	TagField: 4, TagMethod: 4, TagInterfaceMethod: 4, TagNameAndType: 4, TagMethodHandle: 3,
	TagMethodType: 2, TagDynamic: 4, TagInvokeDynamic: 4, TagModule: 2, TagPackage: 2,
}

// A Pool is a constant pool. An accessor fails with a *FormatError
// when its index names no well-formed entry of the right kind.
type Pool struct {
	text    string   // the file up to the pool's end, so that names are slices of it
	offsets []uint32 // where each entry's tag is; 0 for the unusable indices
}

func (p *Pool) read(r *reader) {
	const smallestEntry = 3
	count := int(r.u2())
	if !r.has((count - 1) * smallestEntry) {
		return
	}
	offsets := make([]uint32, count)
	for i := 1; i < count && r.err == nil; i++ {
		offsets[i] = uint32(r.at)
		switch tag := Tag(r.u1()); {
		case tag == TagUTF8:
			if !validModifiedUTF8(r.bytes(int(r.u2()))) {
				r.fail("constant %d is not modified UTF-8", i)
			}
		case entrySizes[tag] == 0:
			r.fail("constant %d has the unknown tag %d", i, tag)
		default:
			r.bytes(int(entrySizes[tag]))
			if tag == TagLong || tag == TagDouble {
				i++
			}
		}
	}
	if r.err == nil {
		p.text, p.offsets = string(r.data[:r.at]), offsets
	}
}

// Len returns one more than the highest index.
func (p *Pool) Len() int { return len(p.offsets) }

// Tag returns the kind of an entry.
func (p *Pool) Tag(index uint16) Tag {
	if int(index) >= len(p.offsets) || p.offsets[index] == 0 {
		return TagNone
	}
	return Tag(p.text[p.offsets[index]])
}

// half returns the 16 bits at the given distance after an entry's tag.
func (p *Pool) half(index uint16, distance uint32) uint16 {
	at := p.offsets[index] + 1 + distance
	return uint16(p.text[at])<<8 | uint16(p.text[at+1])
}

func wrongConstant(index uint16, want string) error {
	return damaged("constant %d is not %s", index, want)
}

// UTF8 returns the text of a TagUTF8 entry.
func (p *Pool) UTF8(index uint16) (string, error) {
	if p.Tag(index) != TagUTF8 {
		return "", wrongConstant(index, "text")
	}
	start := p.offsets[index] + 3
	return p.text[start : start+uint32(p.half(index, 0))], nil
}

func (p *Pool) wrappedText(index uint16, tag Tag, want string) (string, error) {
	if p.Tag(index) != tag {
		return "", wrongConstant(index, want)
	}
	return p.UTF8(p.half(index, 0))
}

// ClassName returns the name in a TagClass entry: an internal name or an array descriptor.
func (p *Pool) ClassName(index uint16) (string, error) {
	name, err := p.wrappedText(index, TagClass, "a class")
	if err == nil && !validClassName(name) && !(strings.HasPrefix(name, "[") && ValidFieldType(name)) {
		return "", damaged("%q is not a class name", name)
	}
	return name, err
}

// StringLiteral returns the modified UTF-8 of a TagString entry.
func (p *Pool) StringLiteral(index uint16) (string, error) {
	return p.wrappedText(index, TagString, "a string")
}

// MethodType returns the descriptor in a TagMethodType entry.
func (p *Pool) MethodType(index uint16) (string, error) {
	descriptor, err := p.wrappedText(index, TagMethodType, "a method type")
	if err == nil && !ValidMethodType(descriptor) {
		return "", wrongConstant(index, "a method type")
	}
	return descriptor, err
}

// Number returns the kind and the zero-extended bits of an int, float, long or double entry.
func (p *Pool) Number(index uint16) (kind Kind, bits uint64, err error) {
	tag := p.Tag(index)
	if tag < TagInteger || tag > TagDouble {
		return Void, 0, wrongConstant(index, "a number")
	}
	for at := uint32(0); at < uint32(entrySizes[tag]); at += 2 {
		bits = bits<<16 | uint64(p.half(index, at))
	}
	return [...]Kind{Int, Float, Long, Double}[tag-TagInteger], bits, nil
}

func (p *Pool) nameAndType(index uint16, isMethod bool) (name, descriptor string, err error) {
	if p.Tag(index) != TagNameAndType {
		return "", "", wrongConstant(index, "a name and type")
	}
	if name, err = p.UTF8(p.half(index, 0)); err != nil {
		return "", "", err
	}
	if descriptor, err = p.UTF8(p.half(index, 2)); err != nil {
		return "", "", err
	}
	if isMethod && !ValidMethodType(descriptor) || !isMethod && !ValidFieldType(descriptor) {
		return "", "", damaged("%s has the descriptor %q", name, descriptor)
	}
	return name, descriptor, nil
}

// A Ref is a symbolic reference to a field or method. Its descriptor is well formed.
type Ref struct {
	Tag                     Tag // TagField, TagMethod or TagInterfaceMethod
	Class, Name, Descriptor string
}

// Ref returns a TagField, TagMethod or TagInterfaceMethod entry.
func (p *Pool) Ref(index uint16) (ref Ref, err error) {
	ref.Tag = p.Tag(index)
	if ref.Tag < TagField || ref.Tag > TagInterfaceMethod {
		return Ref{}, wrongConstant(index, "a field or method")
	}
	if ref.Class, err = p.ClassName(p.half(index, 0)); err != nil {
		return Ref{}, err
	}
	ref.Name, ref.Descriptor, err = p.nameAndType(p.half(index, 2), ref.Tag != TagField)
	return ref, err
}

// A HandleKind says what a method handle does with its member.
type HandleKind uint8

// The kinds of JVMS table 5.4.3.5-A.
const (
	HandleGetField HandleKind = iota + 1
	HandleGetStatic
	HandlePutField
	HandlePutStatic
	HandleInvokeVirtual
	HandleInvokeStatic
	HandleInvokeSpecial
	HandleNewInvokeSpecial
	HandleInvokeInterface
)

// A MethodHandle is a TagMethodHandle entry.
type MethodHandle struct {
	Kind HandleKind
	Ref
	RefIndex uint16
}

// MethodHandle returns a TagMethodHandle entry.
func (p *Pool) MethodHandle(index uint16) (h MethodHandle, err error) {
	if p.Tag(index) != TagMethodHandle {
		return h, wrongConstant(index, "a method handle")
	}
	h.Kind, h.RefIndex = HandleKind(p.half(index, 0)>>8), p.half(index, 1)
	if h.Ref, err = p.Ref(h.RefIndex); err != nil {
		return h, err
	}
	if h.Kind == 0 || h.Kind > HandleInvokeInterface || (h.Kind <= HandlePutStatic) != (h.Tag == TagField) {
		return h, damaged("method handle %d has the kind %d", index, h.Kind)
	}
	return h, nil
}

// A Dynamic is a call site or constant that a bootstrap method computes.
type Dynamic struct {
	Bootstrap        uint16 // an index into Class.Bootstraps
	Name, Descriptor string
}

// Dynamic returns a TagDynamic or TagInvokeDynamic entry.
func (p *Pool) Dynamic(index uint16) (d Dynamic, err error) {
	tag := p.Tag(index)
	if tag != TagDynamic && tag != TagInvokeDynamic {
		return d, wrongConstant(index, "dynamic")
	}
	d.Bootstrap = p.half(index, 0)
	d.Name, d.Descriptor, err = p.nameAndType(p.half(index, 2), tag == TagInvokeDynamic)
	return d, err
}
