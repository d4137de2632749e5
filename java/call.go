package java

import (
	"context"
	"reflect"
	"runtime"
	"slices"
	"strings"

	"github.com/goblet-jit/goblet/java/classfile"
	"github.com/goblet-jit/goblet/java/internal/class"
	"github.com/goblet-jit/goblet/java/internal/heap"
	"github.com/goblet-jit/goblet/java/internal/synth"
)

// Call calls a static method, after initializing its class. The method is a name, with a descriptor
// such as "max(JJ)J" where the arguments do not settle which overload is meant.
//
// Values convert both ways as follows, boxed or not. An argument may also be a Go int, and widens
// as in Java. Strings and slices are copied; what the method writes to a slice of primitives is
// copied back.
//
//	bool int8 uint16 int16 int32 int64 float32 float64    boolean byte char short int long float double
//	string, []string                                      String, String[]
//	[]byte, and slices of the other primitives            arrays of them
//	*Object, nil                                          any other object, null
//
// The call fails with an *Exception, *ExitError, *UnsupportedError or *UsageError, with the error of
// a Native, or with the context's error soon after the context is done.
func (r *Runtime) Call(ctx context.Context, className, method string, args ...any) (result any, err error) {
	err = r.enter(ctx, func() error {
		m, err := r.prepare(ctx, className, method, staticMethod, args)
		if err == nil {
			result, err = r.invoke(ctx, m, nil, args)
		}
		return err
	})
	return result, err
}

// NewObject calls a constructor. A descriptor such as "(I)V" may follow the class's name.
func (r *Runtime) NewObject(ctx context.Context, className string, args ...any) (object *Object, err error) {
	err = r.enter(ctx, func() error {
		className, descriptor := splitDescriptor(className)
		m, err := r.prepare(ctx, className, "<init>"+descriptor, constructor, args)
		if err != nil {
			return err
		}
		if !m.Holder.IsInstantiable() {
			return usage("%v is abstract", m.Holder)
		}
		fresh := r.handle(r.vm.NewObject(m.Holder))
		if _, err = r.invoke(ctx, m, fresh, args); err == nil {
			object = fresh
		}
		return err
	})
	return object, err
}

type methodKind string

const (
	staticMethod   methodKind = "static method"
	instanceMethod methodKind = "instance method"
	constructor    methodKind = "constructor"
)

func (r *Runtime) prepare(ctx context.Context, className, method string, kind methodKind, args []any) (*class.Method, error) {
	c, err := r.class(className)
	if err != nil {
		return nil, err
	}
	m, err := r.choose(c, method, kind, args)
	if err != nil {
		return nil, err
	}
	return m, r.vm.Initialize(ctx, m.Holder)
}

func splitDescriptor(method string) (name, descriptor string) {
	at := strings.IndexByte(method+"(", '(')
	return method[:at], method[at:]
}

// overloads returns the methods that a name, with or without a descriptor, may mean for a class.
func overloads(c *class.Class, method string, kind methodKind) (found []*class.Method, err error) {
	name, descriptor := splitDescriptor(method)
	for holder := range c.Supertypes {
		for _, m := range holder.Methods {
			if m.Name != name || m.IsStatic() != (kind == staticMethod) || m.IsConstructor() != (kind == constructor) ||
				!strings.HasPrefix(m.Descriptor, descriptor) || m.Name == "<clinit>" {
				continue
			}
			if kind == instanceMethod {
				if m, err = c.Select(m); err != nil {
					continue
				}
			}
			hidden := slices.ContainsFunc(found, func(other *class.Method) bool { return other.Descriptor == m.Descriptor })
			if !hidden && (holder == c || kind == instanceMethod || kind == staticMethod && !holder.IsInterface()) {
				found = append(found, m)
			}
		}
	}
	if len(found) == 0 {
		return nil, usage("%v has no %s %s", c, kind, method)
	}
	return found, nil
}

func parametersOf(m *class.Method) []string {
	return slices.Collect(classfile.Parameters(m.Descriptor))
}

// cheapest returns the overload for which cost is least. Bridges and what is not public come last.
func cheapest(methods []*class.Method, given string, cost func(parameters []string) int) (*class.Method, error) {
	var best []*class.Method
	least := misfit
	for _, m := range methods {
		total := cost(parametersOf(m))
		if total < misfit && (m.Flags.Has(classfile.Bridge) || !m.Flags.Has(classfile.Public)) {
			total += misfit / 2
		}
		if total < least {
			least, best = total, nil
		}
		if total == least && total < misfit {
			best = append(best, m)
		}
	}
	name := methods[0].Holder.String() + "." + methods[0].Name
	switch len(best) {
	case 0:
		return nil, usage("%s does not take (%s): it takes %s", name, given, describeOverloads(methods))
	case 1:
		return best[0], nil
	}
	return nil, usage("%s is ambiguous for (%s): add the descriptor of %s", name, given, describeOverloads(best))
}

func describeOverloads(methods []*class.Method) string {
	var all []string
	for _, m := range methods {
		_, parameters := splitDescriptor(class.Declaration("", "", m.Descriptor))
		all = append(all, parameters+", which is "+m.Descriptor)
	}
	return strings.Join(all, ", or ")
}

func (r *Runtime) choose(c *class.Class, method string, kind methodKind, args []any) (*class.Method, error) {
	methods, err := overloads(c, method, kind)
	if err != nil {
		return nil, err
	}
	return cheapest(methods, strings.Join(typesOf(args), ", "), func(parameters []string) (total int) {
		if len(parameters) != len(args) {
			return misfit
		}
		for i, parameter := range parameters {
			total += r.cost(args[i], parameter)
		}
		return total
	})
}

// makeRoom does all that may move objects before Go values that fit some types are converted.
func (r *Runtime) makeRoom(ctx context.Context, values []any, types []string) error {
	size := uint64(0)
	for i, v := range values {
		if classfile.KindOf(types[i]) != class.Reference {
			continue
		}
		if size += sizeOf(v); len(naturalType(v)) == 1 {
			box, err := r.class(synth.Box(boxedKind(v, types[i])))
			if err != nil {
				return err
			}
			if err := r.vm.Initialize(ctx, box); err != nil {
				return err
			}
		}
	}
	return r.vm.Reserve(size)
}

func (r *Runtime) invoke(ctx context.Context, m *class.Method, receiver *Object, args []any) (any, error) {
	bits, err := r.invokeForBits(ctx, m, receiver, args)
	if err != nil {
		return nil, err
	}
	return r.toGo(bits, m.Result), nil
}

func (r *Runtime) invokeForBits(ctx context.Context, m *class.Method, receiver *Object, args []any) (uint64, error) {
	parameters := parametersOf(m)
	if err := r.makeRoom(ctx, args, parameters); err != nil {
		return 0, err
	}
	raw := make([]uint64, 0, len(m.Params))
	if receiver != nil {
		raw = append(raw, uint64(receiver.cell.Get()))
	}
	for i, arg := range args {
		bits, err := r.toJava(arg, parameters[i])
		if err != nil {
			return 0, err
		}
		if raw = append(raw, bits); len(naturalType(arg)) == len("[I") {
			defer r.copyBack(r.vm.Heap.NewCell(heap.Ref(bits)), reflect.ValueOf(arg))
		}
	}
	defer runtime.KeepAlive(args)
	return r.vm.Invoke(ctx, m, raw...)
}

// copyBack writes to a slice only if the array has changed, so that callers may share input.
func (r *Runtime) copyBack(array heap.Cell, slice reflect.Value) {
	size := slice.Len() * int(slice.Type().Elem().Size())
	asBytes := func(v reflect.Value) []byte {
		return reflect.SliceAt(reflect.TypeFor[byte](), v.UnsafePointer(), size).Bytes()
	}
	if now := asBytes(elementsOf(array.Get(), slice.Type().Elem())); !slices.Equal(now, asBytes(slice)) {
		copy(asBytes(slice), now)
	}
	r.vm.Heap.FreeCell(array)
}
