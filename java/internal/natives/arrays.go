package natives

import (
	"github.com/goblet-jit/goblet/java/classfile"
	"github.com/goblet-jit/goblet/java/internal/class"
	"github.com/goblet-jit/goblet/java/internal/heap"
	"github.com/goblet-jit/goblet/java/internal/offheap"
	"github.com/goblet-jit/goblet/java/internal/vm"
)

var arrayNatives = table{
	{"getLength", func(s *System, a args) (value, error) {
		switch {
		case a.Ref(0) == heap.Null:
			return 0, errNull
		case !s.ClassOf(a.Ref(0)).IsArray():
			return 0, vm.Exception(vm.IllegalArgumentException, "Argument is not an array")
		}
		return vm.Int(a.Ref(0).Length()), nil
	}},
	{"newArray", func(s *System, a args) (value, error) { return s.newArrays(a.Ref(0), []int32{int32(a[1])}) }},
	{"multiNewArray", func(s *System, a args) (value, error) {
		if a.Ref(1) == heap.Null {
			return 0, errNull
		}
		return s.newArrays(a.Ref(0), heap.Elements[int32](a.Ref(1)))
	}},
}

func (s *System) newArrays(component heap.Ref, lengths []int32) (value, error) {
	if component == heap.Null {
		return 0, errNull
	}
	c, err := s.Mirrored(component), error(nil)
	for i := 0; i < len(lengths) && err == nil; i++ {
		c, err = s.Loader.ArrayOf(c)
	}
	if err != nil || len(lengths) == 0 {
		return 0, &vm.Fault{Class: vm.IllegalArgumentException}
	}
	if len(lengths) == 1 && !c.Component.IsPrimitive() {
		s.Prepare(c)
		*s.IntField(component, "arrayId") = int32(c.ID) // with which compiled code does without this call
	}
	return object(s.NewMultiArray(c, lengths))
}

// arraycopy checks in HotSpot's order, and has its messages.
func arraycopy(s *System, a args) (value, error) {
	from, fromIndex, to, toIndex, count := a.Ref(0), a.Int(1), a.Ref(2), a.Int(3), a.Int(4)
	if from == heap.Null || to == heap.Null {
		return 0, errNull
	}
	source, target := s.ClassOf(from), s.ClassOf(to)
	if !source.IsArray() || !target.IsArray() || source.Component.Kind != target.Component.Kind {
		return 0, mismatchedArrays(source, target)
	}
	if fromIndex|toIndex|count < 0 || fromIndex+count > from.Length() || toIndex+count > to.Length() {
		return 0, badRange(elementName(source), fromIndex, from.Length(), toIndex, to.Length(), count)
	}
	if kind := source.Component.Kind; kind != class.Reference {
		shift := class.Shift(kind)
		at := func(array heap.Ref, index int) []byte {
			return offheap.Slice[byte](uint64(array)+heap.ElementsOffset+uint64(index)<<shift, count<<shift)
		}
		copy(at(to, toIndex), at(from, fromIndex))
		return 0, nil
	}
	values := from.Refs()[fromIndex : fromIndex+count]
	if !source.IsSubtypeOf(target) {
		for i, r := range values {
			if r != heap.Null && !s.ClassOf(r).IsSubtypeOf(target.Component) {
				s.Heap.CopyRefs(to, toIndex, values[:i])
				return 0, mismatchedElement(source.Component, target.Component)
			}
		}
	}
	s.Heap.CopyRefs(to, toIndex, values)
	return 0, nil
}

func elementName(array *class.Class) string {
	if array.Component.IsPrimitive() {
		return array.Component.Name
	}
	return "object array"
}

func mismatchedArrays(source, target *class.Class) error {
	switch {
	case !source.IsArray():
		return vm.Exception(vm.ArrayStoreException, "arraycopy: source type %v is not an array", source)
	case !target.IsArray():
		return vm.Exception(vm.ArrayStoreException, "arraycopy: destination type %v is not an array", target)
	}
	return vm.Exception(vm.ArrayStoreException, "arraycopy: type mismatch: can not copy %s[] into %s[]", elementName(source), elementName(target))
}

func mismatchedElement(source, target *class.Class) error {
	from, to := classfile.SourceName(source.Name), classfile.SourceName(target.Name)
	if !target.IsSubtypeOf(source) {
		return vm.Exception(vm.ArrayStoreException, "arraycopy: type mismatch: can not copy %s[] into %s[]", from, to)
	}
	return vm.Exception(vm.ArrayStoreException,
		"arraycopy: element type mismatch: can not cast one of the elements of %s[] to the type of the destination array, %s", from, to)
}

func badRange(element string, fromIndex, fromLength, toIndex, toLength, count int) error {
	outside := func(what string, index, length int) error {
		return vm.Exception(vm.ArrayIndexOutOfBoundsException, "arraycopy: %s index %d out of bounds for %s[%d]", what, index, element, length)
	}
	switch {
	case fromIndex < 0:
		return outside("source", fromIndex, fromLength)
	case toIndex < 0:
		return outside("destination", toIndex, toLength)
	case count < 0:
		return vm.Exception(vm.ArrayIndexOutOfBoundsException, "arraycopy: length %d is negative", count)
	case fromIndex+count > fromLength:
		return outside("last source", fromIndex+count, fromLength)
	}
	return outside("last destination", toIndex+count, toLength)
}
