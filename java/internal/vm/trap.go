package vm

import (
	"fmt"

	"github.com/goblet-jit/goblet/java/internal/class"
	"github.com/goblet-jit/goblet/java/internal/heap"
	"github.com/goblet-jit/goblet/jit"
	"github.com/goblet-jit/goblet/nodes"
)

// Why Java code traps, beyond the reasons of package nodes. All details are of type I32.
const (
	// NegativeSize has the length of the array.
	NegativeSize nodes.Reason = nodes.FirstUserReason + iota
	// BadCast has the class IDs of the object and of the target.
	BadCast
	// BadStore has the class ID of the object.
	BadStore
	// NotImplemented has the class IDs of the receiver and of the interface.
	NotImplemented
	// NotOwner is the exit from a monitor that is not held.
	NotOwner

	// FirstCompilerReason is free for a compiler's speculations, as are those after it.
	FirstCompilerReason
)

func (rt *Runtime) trap(_ *jit.Thread, trap *jit.Trap) error {
	if rt.Path.JDK == nil {
		return fmt.Errorf("%w: %w", rt.trapError(trap.Reason, trap.Details), trap)
	}
	return rt.Raise(rt.trapError(trap.Reason, trap.Details))
}

// trapError words its messages as HotSpot does.
func (rt *Runtime) trapError(reason nodes.Reason, details Args) error {
	classAt := func(i int) *class.Class { return rt.Loader.ByID(heap.ClassID(details[i])) }
	switch reason {
	case nodes.DivideByZero:
		return Exception(ArithmeticException, "/ by zero")
	case nodes.OutOfBounds:
		return Exception(ArrayIndexOutOfBoundsException, "Index %d out of bounds for length %d", details.Int(0), details.Int(1))
	case nodes.NullReference:
		return &Fault{Class: NullPointerException}
	case nodes.StackOverflow:
		return &Fault{Class: StackOverflowError}
	case NegativeSize:
		return Exception(NegativeArraySizeException, "%d", details.Int(0))
	case BadCast:
		return rt.badCast(classAt(0), classAt(1))
	case BadStore:
		return Exception(ArrayStoreException, "%v", classAt(0))
	case NotImplemented:
		return class.NotImplemented(classAt(0), classAt(1))
	case NotOwner:
		return Exception(IllegalMonitorStateException, "current thread is not owner")
	}
	return fmt.Errorf("compiled code trapped for an unknown %v", reason)
}

func (rt *Runtime) badCast(from, to *class.Class) error {
	place := func(c *class.Class) string {
		if module := rt.ModuleOf(c); module != "" {
			return "module " + module + " of loader 'bootstrap'"
		}
		return "unnamed module of loader 'app'"
	}
	where := fmt.Sprintf("%v is in %s; %v is in %s", from, place(from), to, place(to))
	if place(from) == place(to) {
		where = fmt.Sprintf("%v and %v are in %s", from, to, place(to))
	}
	return Exception(ClassCastException, "class %v cannot be cast to class %v (%s)", from, to, where)
}

// ModuleOf returns the name of a JDK class's module, and "" for other classes.
func (rt *Runtime) ModuleOf(c *class.Class) string {
	for c.IsArray() {
		c = c.Component
	}
	if !c.FromJDK || rt.Path.JDK == nil {
		return ""
	}
	if module, err := rt.Path.JDK.ModuleOf(c.Name); err == nil && module != "" {
		return module
	}
	return "java.base"
}
