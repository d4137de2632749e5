// Package parser turns bytecode into graphs. It inlines, devirtualizes and applies plugins as it goes.
//
// The same code serves every tier. For the quick tier it adds counters; for the optimizing tier it
// reads them, and speculates. It can start anywhere in a method, which gives both on-stack
// replacement and the continuations of deoptimized frames. It runs no Java code.
package parser

import (
	"fmt"

	"github.com/goblet-jit/goblet/java/internal/class"
	"github.com/goblet-jit/goblet/java/internal/emit"
	"github.com/goblet-jit/goblet/java/internal/vm"
	"github.com/goblet-jit/goblet/nodes"
	"github.com/goblet-jit/goblet/plugins"
	"github.com/goblet-jit/goblet/snippets"
)

// An Environment is what all the compiles of one runtime share.
type Environment struct {
	Runtime  *vm.Runtime
	Emitter  *emit.Emitter
	Methods  *Methods
	Plugins  *plugins.Registry
	Snippets *snippets.Cache
}

// Options say what kind of code to make. The zero value makes plain code that never deoptimizes.
type Options struct {
	// Triggers, if set, makes the code gather a profile and report when it is hot.
	Triggers *Triggers
	// Optimize inlines by profile or by estimate. Without it only trivial methods are inlined.
	Optimize bool
	// Assume gives calls frame states, and lets the code rely on the classes loaded so far.
	Assume bool
	// Speculate, which needs Assume, leaves what has never happened to deoptimization.
	Speculate bool
	// Postpone leaves each block that makes and throws an exception to deoptimization, unless it is distrusted.
	Postpone bool
	// Initialized takes every class as initialized.
	Initialized bool
	// StressSeed, unless 0, is the address of a random number generator's 32 bits,
	// by which speculating code deoptimizes at random.
	StressSeed uint64
	// Note, if set, is told of plugins and of decisions about calls.
	Note func(at nodes.Pos, text string)
}

// An Assumption says that a virtual call has one target for all subtypes of a class.
type Assumption struct {
	Receiver       *class.Class
	Method, Target *class.Method
}

// A Result is a graph and what it rests on.
type Result struct {
	Graph *nodes.Graph
	// Bytes counts the instructions that were built, in the method and in each inlined call.
	Bytes       int
	Assumptions []Assumption
	// Uninitialized lists classes whose initialization would allow better code.
	Uninitialized []*class.Class
	// Unlinked holds the errors that the code raises where a reference could not be resolved.
	Unlinked []error
}

// A Parser keeps its storage from one method to the next. It is not safe for concurrent use.
type Parser struct {
	*Environment
	Options
	b      *nodes.Builder
	g      *nodes.Graph
	result Result

	frames     []*frame // by inlining depth, for reuse
	f          *frame   // the innermost one in use
	hottest    float64  // see heat
	speculated bool     // whether the code can deoptimize by itself
	handled    bool     // whether the builder has a handler for exceptions
	onFail     nodes.FailureFunc
	checked    [checkCacheSize]passedCheck

	// Buffers that mean nothing between calls.
	values  []nodes.ID
	carried []nodes.Var
	cases   []nodes.SwitchCase
}

// New returns a parser.
func New(env *Environment) *Parser {
	p := &Parser{Environment: env}
	p.onFail = p.failCheck
	return p
}

// Parse builds the code from an entry on. The builder must be new, with the entry's signature.
func (p *Parser) Parse(b *nodes.Builder, entry Entry, options Options) (result Result, err error) {
	p.Options, p.b, p.g, p.result, p.f = options, b, b.Graph(), Result{}, nil
	p.hottest, p.handled, p.speculated, p.checked = 1, false, false, [checkCacheSize]passedCheck{}
	if entry.Method.HasSubroutines {
		// A frame state could not say which jsr is active.
		p.Assume, p.Speculate, p.Postpone = false, false, false
	}
	defer func() {
		if raised := recover(); raised != nil {
			err = fmt.Errorf("the parser failed: %v", raised)
		}
		if err != nil && p.f != nil && p.f.in != nil {
			err = fmt.Errorf("%v at bytecode %d of %v: %w", p.f.in.Op, p.f.in.PC, p.f.Method, err)
		}
	}()
	if err = p.parseFrom(entry); err == nil {
		p.lightenRecursion(entry)
		p.result.Graph, err = b.Finish()
	}
	return p.result, err
}

func (p *Parser) note(format string, about fmt.Stringer) {
	if p.Note != nil {
		p.Note(p.b.Pos(), fmt.Sprintf(format, about))
	}
}

func (p *Parser) int32(value int32) nodes.ID { return p.b.Int(nodes.I32, int64(value)) }
