package classpath

import "slices"

// ModuleDescriptors returns the module-info.class of every module, ordered by the modules' names.
func (j *JDK) ModuleDescriptors() (descriptors [][]byte, err error) {
	im := j.image
	var names []string
	err = im.withIndex(func() {
		var base []byte
		for slot := uint32(0); slot < im.slots && im.err == nil; slot++ {
			if l := im.location(slot); l[attributeParent] == 0 {
				if base = im.appendString(base[:0], l[attributeBase]); string(base) == "module-info" {
					names = append(names, string(im.appendName(nil, l)))
				}
			}
		}
	})
	slices.Sort(names)
	descriptors = make([][]byte, len(names))
	for i := 0; i < len(names) && err == nil; i++ {
		descriptors[i], err = im.read(names[i])
	}
	return descriptors, err
}
