package java

import (
	"fmt"
	"math"
	"reflect"
	"slices"

	"github.com/goblet-jit/goblet/java/classfile"
	"github.com/goblet-jit/goblet/java/internal/class"
	"github.com/goblet-jit/goblet/java/internal/heap"
	"github.com/goblet-jit/goblet/java/internal/offheap"
	"github.com/goblet-jit/goblet/java/internal/synth"
	"github.com/goblet-jit/goblet/java/internal/vm"
)

const stringType = "Ljava/lang/String;"

// naturalType returns the descriptor of the Java type that a Go value stands for, or "".
func naturalType(v any) string {
	switch v := v.(type) {
	case int:
		if int(int32(v)) == v {
			return "I"
		}
		return "J"
	case string:
		return stringType
	case []string:
		return "[" + stringType
	}
	t := reflect.TypeOf(v)
	if t != nil && t.Kind() == reflect.Slice {
		if element := primitiveKinds(t.Elem().Kind()); element != 0 {
			return "[" + string(rune(element))
		}
	} else if t != nil && primitiveKinds(t.Kind()) != 0 {
		return string(rune(primitiveKinds(t.Kind())))
	}
	return ""
}

func primitiveKinds(k reflect.Kind) class.Kind {
	kinds := [...]class.Kind{
		reflect.Bool: class.Boolean, reflect.Int8: class.Byte, reflect.Uint8: class.Byte, reflect.Uint16: class.Char,
		reflect.Int16: class.Short, reflect.Int32: class.Int, reflect.Int64: class.Long,
		reflect.Float32: class.Float, reflect.Float64: class.Double,
	}
	if int(k) < len(kinds) {
		return kinds[k]
	}
	return 0
}

// widenings lists, for each primitive type, those that it converts to without a cast, nearest first.
func widenings(k class.Kind) []class.Kind {
	const numbers = "BSIJFD"
	switch k {
	case class.Boolean:
		return []class.Kind{k}
	case class.Char:
		return []class.Kind("CIJFD")
	}
	return []class.Kind(numbers)[slices.Index([]class.Kind(numbers), k):]
}

// The costs of passing a value, by which overloads are ranked. Widening and upcasting cost less.
const (
	narrowingCost = 100
	boxingCost    = 200
	misfit        = math.MaxInt32
)

// cost says how well a Go value fits a parameter.
func (r *Runtime) cost(v any, parameter string) int {
	want, natural := classfile.KindOf(parameter), naturalType(v)
	isPrimitive := len(natural) == 1
	if want != class.Reference {
		if !isPrimitive {
			return misfit
		}
		if steps := slices.Index(widenings(class.Kind(natural[0])), want); steps >= 0 {
			return steps
		}
		// Like Java's constants, Go's untyped ones fit whatever can hold them.
		n, isInt := v.(int)
		x, isFloat := v.(float64)
		if isInt && fits(n, want) || isFloat && want == class.Float && float64(float32(x)) == x {
			return narrowingCost
		}
		return misfit
	}
	target, err := r.vm.Loader.TypeOf(parameter)
	if err != nil {
		return misfit
	}
	var source *class.Class
	extra := 0
	switch o, isObject := v.(*Object); {
	case v == nil:
		return 0
	case isObject && o != nil && o.runtime == r && o.cell != 0:
		source = r.vm.ClassOf(o.cell.Get())
	case isPrimitive:
		source, _ = r.vm.Loader.Load(synth.Box(boxedKind(v, parameter)))
		extra = boxingCost
	case natural != "":
		source, _ = r.vm.Loader.TypeOf(natural)
	}
	if source == nil || !source.IsSubtypeOf(target) {
		return misfit
	}
	// The more supertypes a target has, the more specific it is.
	return extra + max(0, count(source)-count(target))
}

func count(c *class.Class) (supertypes int) {
	for range c.Supertypes {
		supertypes++
	}
	return min(supertypes, narrowingCost-1)
}

func fits(n int, k class.Kind) bool {
	return k == class.Byte && int(int8(n)) == n || k == class.Short && int(int16(n)) == n || k == class.Char && int(uint16(n)) == n
}

// boxedKind returns the primitive type in whose box a Go value goes. A Go int also suits a Long.
func boxedKind(v any, parameter string) class.Kind {
	if _, isInt := v.(int); isInt && parameter == "Ljava/lang/Long;" {
		return class.Long
	}
	return class.Kind(naturalType(v)[0])
}

// primitiveBits converts a Go value that fits a primitive type.
func primitiveBits(v any, k class.Kind) uint64 {
	value := reflect.ValueOf(v)
	switch k {
	case class.Boolean:
		return uint64(vm.Bool(value.Bool()))
	case class.Float:
		return uint64(math.Float32bits(float32(value.Convert(reflect.TypeFor[float32]()).Float())))
	case class.Double:
		return math.Float64bits(value.Convert(reflect.TypeFor[float64]()).Float())
	}
	if value.Kind() == reflect.Uint8 {
		value = reflect.ValueOf(int8(value.Uint()))
	}
	n := value.Convert(reflect.TypeFor[int64]()).Int()
	if k == class.Long {
		return uint64(n)
	}
	return uint64(uint32(n))
}

// sizeOf returns roughly the bytes that a Go value takes in Java's heap.
func sizeOf(v any) (size uint64) {
	const overhead = 64
	switch v := v.(type) {
	case string:
		return overhead + 2*uint64(len(v))
	case []string:
		for _, s := range v {
			size += sizeOf(s)
		}
		return overhead + size
	}
	if value := reflect.ValueOf(v); value.Kind() == reflect.Slice {
		size = uint64(value.Len()) * uint64(value.Type().Elem().Size())
	}
	return overhead + size
}

// elementsOf returns a primitive array's elements as a Go slice of a type.
func elementsOf(array heap.Ref, element reflect.Type) reflect.Value {
	first := reflect.ValueOf(offheap.At[byte](uint64(array) + heap.ElementsOffset))
	return reflect.SliceAt(element, first.UnsafePointer(), array.Length())
}

// toJava converts a Go value that fits a parameter. Nothing moves, so boxes are made directly, and
// their classes must have been initialized.
func (r *Runtime) toJava(v any, parameter string) (uint64, error) {
	if k := classfile.KindOf(parameter); k != class.Reference {
		return primitiveBits(v, k), nil
	}
	var ref heap.Ref
	var err error
	switch v := v.(type) {
	case nil:
	case *Object:
		ref = v.cell.Get()
	case string:
		ref, err = r.vm.NewString(v)
	case []string:
		ref, err = r.vm.NewStrings(v)
	default:
		if slice := reflect.ValueOf(v); slice.Kind() != reflect.Slice {
			ref, err = r.box(v, boxedKind(v, parameter))
		} else if ref, err = r.vm.NewArray(naturalType(v), slice.Len()); err == nil {
			reflect.Copy(elementsOf(ref, slice.Type().Elem()), slice)
		}
	}
	return uint64(ref), err
}

func (r *Runtime) box(v any, k class.Kind) (heap.Ref, error) {
	c, err := r.vm.Loader.Load(synth.Box(k))
	if err != nil {
		return heap.Null, err
	}
	box, bits := r.vm.NewObject(c), primitiveBits(v, k)
	field := offheap.Slice[byte](uint64(box)+uint64(c.Field("value").Offset), 1<<class.Shift(k))
	for i := range field {
		field[i] = byte(bits >> (8 * i))
	}
	return box, nil
}

// toGo converts a Java value.
func (r *Runtime) toGo(bits uint64, k class.Kind) any {
	switch k {
	case class.Void:
		return nil
	case class.Boolean:
		return uint8(bits) != 0
	case class.Byte:
		return int8(bits)
	case class.Char:
		return uint16(bits)
	case class.Short:
		return int16(bits)
	case class.Int:
		return int32(bits)
	case class.Long:
		return int64(bits)
	case class.Float:
		return math.Float32frombits(uint32(bits))
	case class.Double:
		return math.Float64frombits(bits)
	}
	return r.objectToGo(heap.Ref(bits))
}

func (r *Runtime) objectToGo(ref heap.Ref) any {
	if ref == heap.Null {
		return nil
	}
	switch c := r.vm.ClassOf(ref); {
	case c.Name == "java/lang/String":
		return r.vm.GoString(ref)
	case synth.Unboxed(c.Name) != class.Reference:
		f := c.Field("value")
		return r.toGo(vm.ReadBits(uint64(ref)+uint64(f.Offset), f.Kind), f.Kind)
	case c.Name == "[B":
		return slices.Clone(heap.Elements[byte](ref))
	case c.IsArray() && c.Component.IsPrimitive():
		elements := elementsOf(ref, reflect.TypeOf(r.toGo(0, c.Component.Kind)))
		return reflect.AppendSlice(reflect.MakeSlice(elements.Type(), 0, elements.Len()), elements).Interface()
	case c.Name == "["+stringType && !slices.Contains(ref.Refs(), heap.Null):
		texts := make([]string, ref.Length())
		for i, s := range ref.Refs() {
			texts[i] = r.vm.GoString(s)
		}
		return texts
	}
	return r.handle(ref)
}

func typesOf(args []any) []string {
	types := make([]string, len(args))
	for i, arg := range args {
		if o, ok := arg.(*Object); ok && o != nil {
			types[i] = o.Class()
		} else {
			types[i] = fmt.Sprintf("%T", arg)
		}
	}
	return types
}
