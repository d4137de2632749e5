package class

import (
	"errors"
	"io/fs"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/goblet-jit/goblet/java/classfile"
	"github.com/goblet-jit/goblet/java/internal/heap"
	"github.com/goblet-jit/goblet/java/internal/offheap"
)

// A Linker supplies the code that no class file has.
type Linker interface {
	// Body returns what runs in place of the method's own code, if anything does.
	Body(m *Method) (body Body, replaced bool)
	// Dynamic links an invokedynamic site to a static method with the site's descriptor.
	Dynamic(caller *Pool, index uint16) (*Method, error)
	// Polymorphic links a call of a signature polymorphic method to one with the call's descriptor.
	Polymorphic(generic *Method, descriptor string) (*Method, error)
}

// Config sets a loader up.
type Config struct {
	Heap *heap.Heap
	// Find returns a class file, or fails with fs.ErrNotExist.
	Find func(name string) (data []byte, fromJDK bool, err error)
	// Patch returns nil, or a class file whose members replace or join those of a JDK class.
	// If the JDK has no such class, the patch is the class.
	Patch  func(name string) []byte
	Linker Linker
	// Release is the newest Java release whose class files are accepted; 0 accepts all.
	Release int
}

// A Loader holds every class of a runtime, in one namespace.
type Loader struct {
	config Config
	// Object is java/lang/Object.
	Object *Class

	byID       atomic.Pointer[[]*Class]
	primitives [128]*Class

	mu           sync.Mutex
	byName       map[string]*Class // nil while the class's supertypes load
	fields       uint32
	arrayTargets []*Class // the array classes with a subtype table
	elementTable uint64
}

// NewLoader loads java/lang/Object and defines the primitive types.
func NewLoader(config Config) (*Loader, error) {
	l := &Loader{config: config, byName: map[string]*Class{}}
	l.byID.Store(&[]*Class{nil})
	l.elementTable = config.Heap.Metadata.Allocate(heap.MaxClasses * 8)
	for _, k := range []Kind{Void, Boolean, Byte, Char, Short, Int, Long, Float, Double} {
		c := &Class{Name: k.String(), Kind: k, FromJDK: true, ID: l.nextID(), loader: l}
		c.Flags = classfile.Public | classfile.Final | classfile.Abstract
		c.SetState(Initialized)
		l.primitives[k] = c
		l.register(c)
	}
	var err error
	l.Object, err = l.Load("java/lang/Object")
	return l, err
}

// Primitive returns the class of a primitive type or void.
func (l *Loader) Primitive(k Kind) *Class { return l.primitives[k] }

// ByID returns the class with an ID that the loader gave out.
func (l *Loader) ByID(id heap.ClassID) *Class { return (*l.byID.Load())[id] }

// Classes returns the classes loaded so far.
func (l *Loader) Classes() []*Class { return (*l.byID.Load())[1:] }

// MethodByID returns the method with the ID, or nil if there is none.
func (l *Loader) MethodByID(id uint64) *Method {
	classes, holder, index := *l.byID.Load(), id>>16, int(uint16(id))
	if holder == 0 || holder >= uint64(len(classes)) || index >= len(classes[holder].Methods) {
		return nil
	}
	return classes[holder].Methods[index]
}

func (l *Loader) loading(step func() (*Class, error)) (*Class, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	return step()
}

// Load returns the class with an internal name or an array descriptor. An error is a *LinkError.
func (l *Loader) Load(name string) (*Class, error) {
	return l.loading(func() (*Class, error) { return l.load(name) })
}

// TypeOf returns the class that a field or result descriptor names.
func (l *Loader) TypeOf(descriptor string) (*Class, error) {
	return l.loading(func() (*Class, error) { return l.typeOf(descriptor) })
}

// Loaded is like TypeOf, but returns nil where that would read a class file.
func (l *Loader) Loaded(descriptor string) *Class {
	c, _ := l.loading(func() (*Class, error) {
		if element := strings.TrimLeft(descriptor, "["); element[0] == 'L' && l.byName[classfile.ClassNameOf(element)] == nil {
			return nil, nil
		}
		return l.typeOf(descriptor)
	})
	return c
}

// ArrayOf returns the class of arrays of the component.
func (l *Loader) ArrayOf(component *Class) (*Class, error) {
	if array := component.array.Load(); array != nil {
		return array, nil
	}
	return l.loading(func() (*Class, error) { return l.arrayOf(component) })
}

// DefineHidden links a class file that the runtime made. Its pool's class entries resolve through
// known before they do by name, since no name finds a hidden class.
func (l *Loader) DefineHidden(data []byte, fromJDK bool, known ...*Class) (*Class, error) {
	file, err := classfile.Parse(data)
	if err != nil {
		return nil, formatError("a generated class", err)
	}
	return l.loading(func() (*Class, error) {
		return l.link(&Class{File: file, FromJDK: fromJDK, Hidden: true}, nil, known)
	})
}

func (l *Loader) typeOf(descriptor string) (*Class, error) {
	if k := classfile.KindOf(descriptor); k != Reference {
		return l.primitives[k], nil
	}
	return l.load(classfile.ClassNameOf(descriptor))
}

func (l *Loader) load(name string) (*Class, error) {
	if c, seen := l.byName[name]; c != nil {
		return c, nil
	} else if seen {
		return nil, linkError(ClassCircularityError, "%s", name)
	}
	if strings.HasPrefix(name, "[") && classfile.ValidFieldType(name) {
		component, err := l.typeOf(name[1:])
		if err != nil {
			return nil, err
		}
		return l.arrayOf(component)
	}
	c, patch, err := l.read(name)
	if err != nil {
		return nil, err
	}
	l.byName[name] = nil
	if c, err = l.link(c, patch, nil); err != nil {
		delete(l.byName, name)
		return nil, err
	}
	l.byName[name] = c
	return c, nil
}

// read parses a class's file and its patch, if it has one.
func (l *Loader) read(name string) (c *Class, patch *classfile.Class, err error) {
	data, fromJDK, err := l.config.Find(name)
	missing := errors.Is(err, fs.ErrNotExist)
	var patchData []byte
	if fromJDK || missing {
		patchData = l.config.Patch(name)
	}
	switch {
	case missing && patchData != nil:
		data, fromJDK, patchData = patchData, true, nil
	case missing:
		return nil, nil, &LinkError{Exception: NoClassDefFoundError, Message: name, Missing: name}
	case err != nil:
		return nil, nil, linkError(NoClassDefFoundError, "%s: %v", name, err)
	}
	file, err := classfile.Parse(data)
	if err == nil && patchData != nil {
		patch, err = classfile.Parse(patchData)
	}
	switch {
	case err != nil:
		return nil, nil, formatError(name, err)
	case file.Name != name || file.Flags.Has(classfile.Module):
		return nil, nil, linkError(NoClassDefFoundError, "%s (wrong name: %s)", name, file.Name)
	case l.config.Release != 0 && file.Release() > l.config.Release:
		return nil, nil, linkError(UnsupportedClassVersionError,
			"%s was compiled for Java %d, but the JDK in use is %d", name, file.Release(), l.config.Release)
	}
	return &Class{File: file, FromJDK: fromJDK}, patch, nil
}

func (l *Loader) arrayOf(component *Class) (*Class, error) {
	if array := component.array.Load(); array != nil {
		return array, nil
	}
	c := &Class{Name: "[" + component.Descriptor(), Component: component, FromJDK: component.FromJDK}
	if component.Kind == Void || strings.Count(c.Name, "[") > classfile.MaxDimensions {
		return nil, linkError(NoClassDefFoundError, "%s", c.Name)
	}
	c.Flags = component.Flags&classfile.Public | classfile.Final | classfile.Abstract
	if err := l.inherit(c, "java/lang/Object", []string{"java/lang/Cloneable", "java/io/Serializable"}); err != nil {
		return nil, err
	}
	c.SetState(Initialized)
	l.config.Heap.DefineArray(c.ID, Shift(component.Kind), !component.IsPrimitive())
	if !component.IsPrimitive() {
		*offheap.At[uint64](l.elementTable + uint64(c.ID)*8) = l.subtypeTableOf(component)
	}
	l.register(c)
	component.array.Store(c)
	return c, nil
}

func (l *Loader) nextID() heap.ClassID {
	id := len(*l.byID.Load())
	if id == heap.MaxClasses {
		panic(offheap.Exhausted{What: "more than 32767 classes"})
	}
	return heap.ClassID(id)
}

// register publishes a class that has the next ID.
func (l *Loader) register(c *Class) {
	// Readers hold shorter slices of the same array, and never see the new element.
	classes := append(*l.byID.Load(), c)
	l.byID.Store(&classes)
	l.enterInHierarchy(c)
}
