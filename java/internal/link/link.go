// Package link writes the code that no class file has: what invokedynamic sites and VarHandle calls
// stand for. It decodes the JDK's bootstrap methods rather than run them, so that linking runs no
// Java code and the result is ordinary bytecode, which inlines like any other.
package link

import (
	"fmt"
	"sync"
	"sync/atomic"

	"github.com/goblet-jit/goblet/java/classfile"
	"github.com/goblet-jit/goblet/java/internal/class"
	"github.com/goblet-jit/goblet/java/internal/synth"
)

const (
	objectClass = "java/lang/Object"
	stringClass = "java/lang/String"
	stringType  = "Ljava/lang/String;"

	hiddenFlags = classfile.Final | classfile.Synthetic
	siteFlags   = classfile.Public | classfile.Static
	siteMethod  = "link$site"
)

// A Linker implements class.Linker. It is safe for concurrent use.
type Linker struct {
	Loader *class.Loader
	// Initialize initializes a class if that takes no Java code.
	Initialize func(*class.Class) bool
	// Singleton puts an instance of a field's holder in that static field.
	Singleton func(*class.Field)

	serial   atomic.Int64
	accesses sync.Map // of VarHandle, by name and descriptor
}

// Body implements class.Linker.
func (l *Linker) Body(m *class.Method) (class.Body, bool) {
	if m.Holder != l.Loader.Object || m.Name != "hashCode" {
		return class.Body{}, false
	}
	// As bytecode, the virtual method gets the code of identityHashCode's plugin.
	c := synth.NewClass(classfile.Public, objectClass, "")
	c.Method(classfile.Public, m.Name, m.Descriptor, func(code *synth.Code) {
		code.This()
		code.Static("java/lang/System", "identityHashCode", "("+synth.Object+")I")
		code.Return()
	})
	file, err := classfile.Parse(c.Bytes())
	if err != nil {
		return class.Body{}, false
	}
	code, err := file.Methods[0].Code()
	return class.Body{Code: code, Pool: class.NewPool(m.Holder, file), ForceInline: true}, err == nil
}

// A site is an invokedynamic instruction or a dynamic constant. Its methods decode the bootstrap
// arguments, and keep the first error.
type site struct {
	classfile.Dynamic
	caller    *class.Pool
	pool      *classfile.Pool
	bootstrap classfile.MethodHandle
	arguments []uint16
	err       error
}

func decodeSite(caller *class.Pool, index uint16) *site {
	s := &site{caller: caller, pool: &caller.File.Pool}
	s.Dynamic = keep(s, index, s.pool.Dynamic)
	bootstrap := keep(s, s.Dynamic.Bootstrap, caller.Bootstrap)
	s.bootstrap, s.arguments = keep(s, bootstrap.Handle, s.pool.MethodHandle), bootstrap.Arguments
	return s
}

func keep[T any](s *site, index uint16, read func(uint16) (T, error)) T {
	value, err := read(index)
	if s.err == nil {
		s.err = err
	}
	return value
}

func (s *site) refuse(format string, args ...any) {
	if s.err == nil {
		s.err = fmt.Errorf(format, args...)
	}
}

// next returns the pool index of the next bootstrap argument.
func (s *site) next() (index uint16) {
	if len(s.arguments) == 0 {
		s.refuse("too few bootstrap arguments")
		return 0
	}
	index, s.arguments = s.arguments[0], s.arguments[1:]
	return index
}

func (s *site) nextInt() int {
	kind, bits, _ := s.pool.Number(s.next())
	if kind != class.Int {
		s.refuse("a bootstrap argument is not an int")
	}
	return int(int32(bits))
}

// Dynamic implements class.Linker.
func (l *Linker) Dynamic(caller *class.Pool, index uint16) (*class.Method, error) {
	s := decodeSite(caller, index)
	var write func(*site, string) *synth.Class
	suffix := "$$Site$"
	switch s.bootstrap.Class + "." + s.bootstrap.Name {
	case "java/lang/invoke/LambdaMetafactory.metafactory", "java/lang/invoke/LambdaMetafactory.altMetafactory":
		write, suffix = lambda, "$$Lambda$"
	case "java/lang/invoke/StringConcatFactory.makeConcatWithConstants", "java/lang/invoke/StringConcatFactory.makeConcat":
		write = plainSite(concatenate)
	case "java/lang/runtime/ObjectMethods.bootstrap":
		write = plainSite(recordMethod)
	case "java/lang/runtime/SwitchBootstraps.typeSwitch", "java/lang/runtime/SwitchBootstraps.enumSwitch":
		write = plainSite(patternSwitch)
	default:
		if s.err == nil {
			return nil, class.Unsupported("invokedynamic with the bootstrap method %s.%s", classfile.SourceName(s.bootstrap.Class), s.bootstrap.Name)
		}
	}
	var file *synth.Class
	if s.err == nil {
		file = write(s, fmt.Sprint(caller.Holder.Name, suffix, l.serial.Add(1)))
	}
	if s.err != nil {
		return nil, &class.LinkError{Exception: "java/lang/BootstrapMethodError", Message: fmt.Sprintf("in %v: %v", caller.Holder, s.err)}
	}
	c, err := l.Loader.DefineHidden(file.Bytes(), caller.Holder.FromJDK)
	if err != nil {
		return nil, err
	}
	if f := c.Field(singletonField); f != nil {
		l.Singleton(f)
	}
	if !l.Initialize(c) {
		return l.initializingSite(c, s.Descriptor)
	}
	return c.Method(siteMethod, s.Descriptor), nil
}

// initializingSite serves a lambda whose interface has an initializer yet to run. A call from
// another class runs it, as it would for any static method.
func (l *Linker) initializingSite(lambda *class.Class, descriptor string) (*class.Method, error) {
	file := synth.NewClass(hiddenFlags, lambda.Name+"$Site", objectClass)
	file.Method(siteFlags, siteMethod, descriptor, func(code *synth.Code) {
		for i := range code.Params {
			code.Param(i)
		}
		code.Static(lambda.Name, siteMethod, descriptor)
		code.Return()
	})
	c, err := l.Loader.DefineHidden(file.Bytes(), lambda.FromJDK, lambda)
	if err != nil {
		return nil, err
	}
	l.Initialize(c)
	return c.Methods[0], nil
}

// plainSite makes a class with nothing but the site's method.
func plainSite(write func(*site, *synth.Code)) func(*site, string) *synth.Class {
	return func(s *site, name string) *synth.Class {
		c := synth.NewClass(hiddenFlags, name, objectClass)
		c.Method(siteFlags, siteMethod, s.Descriptor, func(code *synth.Code) { write(s, code) })
		return c
	}
}
