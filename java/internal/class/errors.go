package class

import (
	"fmt"

	"github.com/goblet-jit/goblet/java/classfile"
)

// The exceptions that linking raises.
const (
	AbstractMethodError          = "java/lang/AbstractMethodError"
	ClassCircularityError        = "java/lang/ClassCircularityError"
	ClassFormatError             = "java/lang/ClassFormatError"
	IncompatibleClassChangeError = "java/lang/IncompatibleClassChangeError"
	InstantiationError           = "java/lang/InstantiationError"
	NoClassDefFoundError         = "java/lang/NoClassDefFoundError"
	NoSuchFieldError             = "java/lang/NoSuchFieldError"
	NoSuchMethodError            = "java/lang/NoSuchMethodError"
	UnsupportedClassVersionError = "java/lang/UnsupportedClassVersionError"
)

// A LinkError is a failure to load or resolve, which Java code sees as an exception.
type LinkError struct {
	Exception string // the internal name of its class
	Message   string
	// Missing is the class that could not be found, if that is the reason.
	Missing string
}

func (e *LinkError) Error() string { return classfile.SourceName(e.Exception) + ": " + e.Message }

func linkError(exception, format string, args ...any) error {
	return &LinkError{Exception: exception, Message: fmt.Sprintf(format, args...)}
}

func formatError(class string, err error) error {
	return linkError(ClassFormatError, "%s: %v", class, err)
}

// An UnsupportedError names a feature of Java that goblet does not have.
type UnsupportedError struct {
	Feature string
	// Caller is the method that asked for it, once that is known.
	Caller string
}

func (e *UnsupportedError) Error() string {
	if e.Caller == "" {
		return "not supported: " + e.Feature
	}
	return "not supported: " + e.Feature + ", reached from " + e.Caller
}

// Unsupported returns an *UnsupportedError.
func Unsupported(format string, args ...any) error {
	return &UnsupportedError{Feature: fmt.Sprintf(format, args...)}
}
