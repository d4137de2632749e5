package parser

import (
	"errors"
	"sync"
	"sync/atomic"

	"github.com/goblet-jit/goblet/java/classfile"
	"github.com/goblet-jit/goblet/java/internal/class"
	"github.com/goblet-jit/goblet/java/internal/flow"
	"github.com/goblet-jit/goblet/java/internal/verify"
	"github.com/goblet-jit/goblet/nodes"
)

// VerifyError is the exception for ill-typed bytecode.
const VerifyError = "java/lang/VerifyError"

// A Method is a method with bytecode, and what the compiler knows of it. It is safe for concurrent use.
type Method struct {
	Declared *class.Method
	*flow.Body
	pool        *class.Pool
	source      nodes.Source
	forceInline bool
	dontInline  bool
	trivial     bool

	profile atomic.Pointer[Profile]
	// CodeSize is the size of the method's optimized machine code, or 0 if it never had any.
	CodeSize atomic.Int32
	failedAt sync.Map // the pcs, as int32, at which a speculation has failed
	tables   sync.Map // the pc of an array literal to the address of its elements
}

func (m *Method) String() string { return m.source.Name }

// Distrust keeps later compiles from speculating at an instruction, and reports whether they were kept from it already.
func (m *Method) Distrust(pc int32) (already bool) {
	_, already = m.failedAt.LoadOrStore(pc, true)
	return already
}

func (m *Method) distrusts(pc int32) bool {
	_, failed := m.failedAt.Load(pc)
	return failed
}

// Methods analyzes each method and verifies each class once. It is safe for concurrent use.
type Methods struct {
	// DontInline, if set, names methods that are always called.
	DontInline func(*class.Method) bool
	Loader     *class.Loader

	analyzed sync.Map // *class.Method to *Method
	verified sync.Map // *class.Class to verdict
}

type verdict struct {
	verify.Facts
	err error
}

// analysisOf returns nil for a method that is yet to be analyzed.
func (t *Methods) analysisOf(declared *class.Method) *Method {
	known, _ := t.analyzed.Load(declared)
	m, _ := known.(*Method)
	return m
}

// Of analyzes a method. It returns nil if the method has no bytecode.
func (t *Methods) Of(declared *class.Method) (*Method, error) {
	if known := t.analysisOf(declared); known != nil {
		return known, nil
	}
	code, err := declared.Body()
	if err != nil || code.Code == nil {
		return nil, err
	}
	body, err := flow.Analyze(code.Code)
	if err != nil {
		return nil, &class.LinkError{Exception: VerifyError, Message: declared.String() + ": " + err.Error()}
	}
	m, _ := t.analyzed.LoadOrStore(declared, &Method{
		Declared: declared, Body: body, pool: code.Pool,
		source:      nodes.Source{Name: declared.String(), File: code.Pool.File.SourceFile(), Key: uint64(declared.ID)},
		forceInline: code.ForceInline,
		dontInline:  body.HasSubroutines || t.DontInline != nil && t.DontInline(declared),
		trivial:     isTrivial(declared, body),
	})
	return m.(*Method), nil
}

// Verify type-checks a class, unless it is the JDK's or the runtime's. An error is a *class.LinkError.
func (t *Methods) Verify(c *class.Class) error { return t.verdictOn(c).err }

// storesBoolean reports whether a bastore is known to write a boolean[].
func (t *Methods) storesBoolean(m *class.Method, pc int32) bool {
	return t.verdictOn(m.Holder).BooleanStores[verify.Place{Method: m.Member, PC: pc}]
}

func (t *Methods) verdictOn(c *class.Class) verdict {
	if c.FromJDK || c.Hidden || c.File == nil {
		return verdict{}
	}
	known, ok := t.verified.Load(c)
	if !ok {
		known, _ = t.verified.LoadOrStore(c, t.verify(c))
	}
	return known.(verdict)
}

func (t *Methods) verify(c *class.Class) verdict {
	facts, err := verify.Class(c.File, func(name string) (*classfile.Class, error) {
		loaded, err := t.Loader.Load(name)
		if err != nil {
			return nil, err
		}
		return loaded.File, nil
	})
	if _, illTyped := errors.AsType[*verify.Error](err); illTyped {
		err = &class.LinkError{Exception: VerifyError, Message: err.Error()}
	} else if _, damaged := errors.AsType[*classfile.FormatError](err); damaged {
		err = &class.LinkError{Exception: class.ClassFormatError, Message: c.Name + ": " + err.Error()}
	}
	return verdict{facts, err}
}
