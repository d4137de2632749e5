package proptest

import (
	"encoding/binary"
	"fmt"
	"reflect"
	"strings"
	"unsafe"

	"github.com/goblet-jit/goblet/nodes"
	"github.com/goblet-jit/goblet/proptest/internal/draw"
	"github.com/goblet-jit/goblet/snippets"
	"github.com/goblet-jit/goblet/snippets/node"
)

var widthType = reflect.TypeFor[node.Width]()

// A goArgument is an argument of a GoFunction.
type goArgument struct {
	value    reflect.Value
	constant bool
	node     nodes.ID // while a graph is built
	memory   []byte   // of a copied slice: a header, and the value's elements
}

func graphTypeOf(t reflect.Type) nodes.Type {
	if t.Kind() == reflect.Slice {
		return nodes.Ref
	}
	return snippets.GraphType(t.Kind())
}

func checkGoSignature(signature reflect.Type) error {
	isScalar := func(t reflect.Type) bool { return graphTypeOf(t) != nodes.Void && graphTypeOf(t) != nodes.Ref }
	for t := range signature.Ins() {
		if !isScalar(t) && !(t.Kind() == reflect.Slice && isScalar(t.Elem())) {
			return fmt.Errorf("cannot make an argument of type %v: call it from a snippet that takes numbers and slices", t)
		}
	}
	for t := range signature.Outs() {
		if !isScalar(t) {
			return fmt.Errorf("cannot compare a result of type %v", t)
		}
	}
	return nil
}

func bitsOfGo(v reflect.Value) uint64 {
	switch t := graphTypeOf(v.Type()); {
	case v.CanInt():
		return t.Truncate(uint64(v.Int()))
	case v.CanUint():
		return v.Uint()
	case v.CanFloat():
		return t.FloatBits(v.Float())
	case v.Bool():
		return 1
	}
	return 0
}

func setGoBits(v reflect.Value, bits uint64) {
	switch t := graphTypeOf(v.Type()); {
	case v.CanInt():
		v.SetInt(t.Signed(bits))
	case v.CanUint():
		v.SetUint(bits)
	case v.CanFloat():
		v.SetFloat(t.Float(bits))
	default:
		v.SetBool(bits != 0)
	}
}

// copied returns the argument with a slice's elements in fresh memory.
func (a goArgument) copied() goArgument {
	if a.value.Kind() != reflect.Slice {
		return a
	}
	element, length := a.value.Type().Elem(), a.value.Len()
	size := testArrayHeader + length*int(element.Size())
	words := make([]uint64, size/8+1)
	a.memory = unsafe.Slice((*byte)(unsafe.Pointer(&words[0])), size)
	binary.LittleEndian.PutUint32(a.memory, uint32(length))
	elements := reflect.SliceAt(element, unsafe.Pointer(&words[testArrayHeader/8]), length).Convert(a.value.Type())
	reflect.Copy(elements, a.value)
	a.value = elements
	return a
}

// bits returns what compiled code is passed.
func (a goArgument) bits() uint64 {
	if a.memory != nil {
		return uint64(uintptr(unsafe.Pointer(&a.memory[0])))
	}
	return bitsOfGo(a.value)
}

func showGoArguments(arguments []goArgument) string {
	var texts []string
	for _, a := range arguments {
		text := fmt.Sprint(a.value)
		if a.constant {
			text = "const " + text
		}
		texts = append(texts, text)
	}
	return strings.Join(texts, ", ")
}

// drawArguments returns the arguments of one call. Each new choice of constants costs a compilation, so only
// the first calls have optional ones.
func (c *goComparison) drawArguments(d draw.Dice, call int) ([]goArgument, error) {
	const callsWithConstants = 12
	var given []any
	if c.Inputs != nil {
		given = c.Inputs(d.Rand)
	}
	var arguments []goArgument
	for t := range reflect.TypeOf(c.Func).Ins() {
		a := goArgument{value: reflect.New(t).Elem(), constant: c.isConstant(len(arguments))}
		switch {
		case t == widthType:
			a.value.SetInt(int64(c.Compiler.Target().VectorBytes()))
		case c.Inputs == nil:
			drawGoValue(d, a, arguments)
		case len(given) == 0 || !reflect.ValueOf(given[0]).IsValid() || !reflect.TypeOf(given[0]).ConvertibleTo(t):
			return nil, fmt.Errorf("the Inputs give no %v for parameter %d", t, len(arguments))
		default:
			a.value, given = reflect.ValueOf(given[0]).Convert(t), given[1:]
		}
		a.constant = a.constant || call < callsWithConstants && t.Kind() != reflect.Slice && (call%4 == 0 || d.OneIn(2))
		arguments = append(arguments, a)
	}
	if len(given) > 0 {
		return nil, fmt.Errorf("the Inputs give %d values too many", len(given))
	}
	return arguments, nil
}

// drawGoValue often draws what is related to an earlier argument: a near number, an index, a near copy.
func drawGoValue(d draw.Dice, a goArgument, earlier []goArgument) {
	var related reflect.Value
	if len(earlier) > 0 && !d.OneIn(3) {
		related = draw.Pick(d, earlier...).value
	}
	switch t := graphTypeOf(a.value.Type()); {
	case a.value.Kind() == reflect.Slice:
		a.value.Set(drawGoSlice(d, a.value.Type(), related))
	case a.constant && t.IsInt():
		setGoBits(a.value, d.Uint64N(10))
	case related.Kind() == reflect.Slice && t.IsInt():
		setGoBits(a.value, t.Truncate(d.Uint64N(uint64(related.Len()>>d.IntN(3))+2)))
	case related.IsValid() && related.Kind() != reflect.Slice && d.OneIn(3):
		setGoBits(a.value, d.Near(t, graphTypeOf(related.Type()), bitsOfGo(related)))
	default:
		setGoBits(a.value, d.Value(t))
	}
}

func drawGoSlice(d draw.Dice, t reflect.Type, related reflect.Value) reflect.Value {
	length, element := d.IntN(draw.Pick(d, 4, 20, 70, 300)), graphTypeOf(t.Elem())
	alike := related.IsValid() && related.Type() == t
	if alike && !d.OneIn(3) {
		length = related.Len()
	}
	s, common, rarity := reflect.MakeSlice(t, length, length), d.Value(element), draw.Pick(d, 1, 4, 60)
	for i := range length {
		switch {
		case d.OneIn(rarity):
			setGoBits(s.Index(i), d.Value(element))
		case alike && i < related.Len():
			s.Index(i).Set(related.Index(i))
		default:
			setGoBits(s.Index(i), common)
		}
	}
	return s
}
