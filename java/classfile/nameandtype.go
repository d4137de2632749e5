package classfile

// NameAndType returns a TagNameAndType entry, whose descriptor must be a method's or else a field's.
func (p *Pool) NameAndType(index uint16, isMethod bool) (name, descriptor string, err error) {
	return p.nameAndType(index, isMethod)
}
