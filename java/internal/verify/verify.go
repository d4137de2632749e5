// Package verify type-checks bytecode as JVMS 4.10 describes: against the stack map frames of
// a class file that has them, and by type inference in one from before Java 6.
package verify

import (
	"errors"
	"fmt"

	"github.com/goblet-jit/goblet/java/classfile"
	"github.com/goblet-jit/goblet/java/internal/flow"
)

// The class file versions at which the rules change.
const (
	versionClassConstants = 49
	versionStackMaps      = 50
	versionNoSubroutines  = 51
	versionDefaultMethods = 52
)

// A Hierarchy gives the file of a class, which it may have to load. The superclasses of a class
// that it returns must not form a cycle.
type Hierarchy func(name string) (*classfile.Class, error)

// An Error says why a method is ill-typed.
type Error struct {
	Method string
	PC     int
	Reason string
}

func (e *Error) Error() string { return fmt.Sprintf("%s at bytecode %d: %s", e.Method, e.PC, e.Reason) }

// A Place is an instruction of one of a class's methods.
type Place struct {
	Method *classfile.Member
	PC     int32
}

// Facts are what verification learns and a compiler needs.
type Facts struct {
	// BooleanStores holds each bastore whose array is a boolean[], and so keeps just one bit.
	BooleanStores map[Place]bool
}

// Class checks the format of a class, and every method. It fails with an *Error, with a *classfile.FormatError
// if the file is damaged, or with the error that the hierarchy gave.
func Class(class *classfile.Class, hierarchy Hierarchy) (Facts, error) {
	if err := class.Check(); err != nil {
		return Facts{}, err
	}
	types := newTypes(class, hierarchy)
	for i := range class.Methods {
		if err := checkMethod(types, &class.Methods[i]); err != nil {
			return Facts{}, err
		}
	}
	return types.facts, nil
}

// A checker follows the types through one method. It keeps its first failure.
type checker struct {
	*types
	frame
	method *classfile.Member
	body   *flow.Body
	in     classfile.Instruction
	reason string
}

func checkMethod(types *types, method *classfile.Member) error {
	code, err := method.Code()
	if code == nil {
		return err
	}
	c := &checker{types: types, method: method}
	if c.body, err = flow.Analyze(code); c.accept(err) {
		c.check()
	}
	if types.loadError != nil {
		return types.loadError
	}
	if c.reason == "" {
		return nil
	}
	name := classfile.SourceName(types.class.Name) + "." + method.Name + method.Descriptor
	return &Error{Method: name, PC: int(c.in.PC), Reason: c.reason}
}

func (c *checker) check() {
	version := c.class.Major
	if version >= versionStackMaps {
		c.checkAgainstMaps()
	}
	if version < versionStackMaps || version == versionStackMaps && c.reason != "" {
		c.reason = ""
		c.infer()
	}
}

func (c *checker) fail(format string, args ...any) {
	if c.reason == "" {
		c.reason = fmt.Sprintf(format, args...)
	}
}

func (c *checker) failed() bool { return c.reason != "" || c.loadError != nil }

// accept fails with err, if there is one, and reports whether there was none.
func (c *checker) accept(err error) bool {
	if format, ok := errors.AsType[*classfile.FormatError](err); ok {
		c.fail("%s", format.Reason)
	} else if err != nil {
		c.fail("%v", err)
	}
	return err == nil
}

func (c *checker) isConstructor() bool { return c.method.Name == constructorName }

// entryFrame holds the method's arguments. Its locals stop after the last of them.
func (c *checker) entryFrame() (f frame) {
	switch {
	case c.method.Flags.Has(classfile.Static):
	case c.isConstructor() && c.class.Super != "":
		f.locals, f.thisIsRaw = []vtype{rawThis}, true
	default:
		f.locals = []vtype{c.named(c.class.Name)}
	}
	for parameter := range classfile.Parameters(c.method.Descriptor) {
		f.locals = appendValue(f.locals, c.described(parameter))
	}
	if len(f.locals) > c.body.MaxLocals {
		c.fail("the arguments do not fit in %d locals", c.body.MaxLocals)
	}
	return f
}

// caught returns the type of what a handler catches.
func (c *checker) caught(catchType uint16) vtype {
	throwable := c.named(throwableName)
	if catchType == 0 {
		return throwable
	}
	t := c.classAt(catchType)
	if !c.assignable(t, throwable) {
		c.fail("a handler catches %s, which is not Throwable", c.describe(t))
	}
	return t
}
