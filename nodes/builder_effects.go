package nodes

import (
	"fmt"

	"github.com/goblet-jit/goblet/nodes/stamp"
)

// Load reads memory. index may be None.
func (b *Builder) Load(t Type, base, index ID, access Access) ID {
	return b.Make(Spec{Op: Load, Type: t, Aux: b.accessAux(access)}, base, index)
}

// Store writes memory. index may be None.
func (b *Builder) Store(base, index, value ID, access Access) {
	b.Make(Spec{Op: Store, Aux: b.accessAux(access)}, base, index, value)
}

func (b *Builder) accessAux(access Access) uint64 {
	if access.Shift > maxAccessShift || access.Location > MaxLocation {
		b.Fail(fmt.Errorf("the shift or location of %+v is out of range", access))
	}
	return access.Aux()
}

// FailureFunc builds what happens when a guard fails. It must not fall through.
type FailureFunc func(b *Builder, reason Reason, details []ID)

// OnFailure chooses what the guards and traps that follow do: branch to the
// code that f builds, or trap if f is nil. It returns the previous choice.
func (b *Builder) OnFailure(f FailureFunc) FailureFunc {
	previous := b.onFail
	b.onFail = f
	return previous
}

// Guard goes on only if the condition is true. It returns the anchor for what
// relies on that.
func (b *Builder) Guard(condition ID, reason Reason, details ...ID) ID {
	switch holds, known := b.known(condition); {
	case known && holds:
	case known:
		b.Trap(reason, details...)
	case b.onFail != nil:
		pass, fail := b.Label(), b.Label()
		b.Branch(condition, Always, pass, fail)
		b.Bind(fail)
		b.Trap(reason, details...)
		b.Bind(pass)
	default:
		b.operands = append(append(b.operands[:0], condition), details...)
		b.Make(Spec{Op: Guard, Aux: uint64(reason)}, b.operands...)
	}
	return b.Anchor()
}

// Trap is a guard that always fails.
func (b *Builder) Trap(reason Reason, details ...ID) {
	f := b.onFail
	if f == nil || !b.Reachable() {
		b.terminate(Spec{Op: Trap, Aux: uint64(reason)}, details...)
		return
	}
	b.onFail = nil
	f(b, reason, append([]ID(nil), details...))
	b.onFail = f
	b.Unreachable()
}

// Speculate goes on if the condition is true, and otherwise deoptimizes to the
// current state. It returns the anchor for what relies on the condition.
func (b *Builder) Speculate(condition ID, reason Reason) ID {
	if holds, known := b.known(condition); known && !holds {
		b.Deoptimize(reason)
	} else {
		b.Make(Spec{Op: Speculate, Aux: uint64(reason)}, condition)
	}
	return b.Anchor()
}

// Deoptimize leaves the compiled code for the current state.
func (b *Builder) Deoptimize(reason Reason) { b.terminate(Spec{Op: Deoptimize, Aux: uint64(reason)}) }

// known returns a condition's value, if the builder folds and it is constant.
func (b *Builder) known(condition ID) (value, ok bool) {
	if b.g.canonicalizer == nil || b.Type(condition) != Bool {
		return false, false
	}
	bits, ok := b.g.Constant(condition)
	return bits != 0, ok
}

// Handler is where exceptions go. The zero Handler leaves them to the callers.
type Handler struct {
	Label Label
	// Exception is set to the Ref that was thrown.
	Exception Var
}

// OnException chooses the handler of the calls and throws that follow, and
// returns the previous one.
func (b *Builder) OnException(h Handler) Handler {
	previous := b.handler
	b.handler = h
	return previous
}

// Call calls a function and returns its first result, if it has one.
func (b *Builder) Call(callee Callee, args ...ID) ID {
	return b.call(Spec{Op: Call, Type: callee.Signature.firstResult(), Aux: b.g.AddCallee(callee)}, args)
}

func (b *Builder) call(spec Spec, args []ID) ID {
	call := b.Make(spec, args...)
	if b.handler.Label == NoLabel || !b.Reachable() || b.g.Op(call) != Call {
		return call
	}
	from := b.terminate(Spec{Op: Catch})
	normal := b.successor(from)
	b.enter(b.successor(from))
	b.Throw(b.Make(Spec{Op: Caught, Type: Ref, Stamp: stamp.NonNull()}))
	b.enter(normal)
	return call
}

// Results returns all the results of a call of callee.
func (b *Builder) Results(callee Callee, call ID) []ID {
	results := make([]ID, len(callee.Signature.Results))
	for i, t := range callee.Signature.Results {
		switch {
		case i == 0:
			results[i] = call
		case b.Reachable():
			results[i] = b.Make(Spec{Op: Result, Type: t, Aux: uint64(i)}, call)
		default:
			results[i] = b.placeholder(t)
		}
	}
	return results
}

// Throw throws a Ref, which must not be null.
func (b *Builder) Throw(exception ID) {
	h := b.handler
	if h.Label == NoLabel || !b.hasVar(h.Exception) {
		b.terminate(Spec{Op: Throw}, exception)
		return
	}
	old := b.vars[h.Exception]
	b.vars[h.Exception] = exception
	b.Jump(h.Label)
	b.vars[h.Exception] = old
}

// Return leaves the function with its results.
func (b *Builder) Return(results ...ID) { b.terminate(Spec{Op: Return}, results...) }

// Unreachable ends a path that never runs.
func (b *Builder) Unreachable() { b.terminate(Spec{Op: Unreachable}) }

// terminate ends the current block and returns it, or NoBlock.
func (b *Builder) terminate(spec Spec, args ...ID) Block {
	if !b.Reachable() {
		return NoBlock
	}
	n := b.checked(&spec, args)
	if n == None {
		return NoBlock
	}
	block := b.leave()
	b.g.attach(n)
	b.g.chain(n, block, b.g.Last(block), None)
	return block
}

// leave returns the current block, open at its end, and makes the place unreachable.
func (b *Builder) leave() Block {
	block := b.block
	if b.before != None {
		b.rest, b.before = b.g.SplitBefore(b.before), None
	}
	b.enter(NoBlock)
	return block
}

// successor adds a new way out of a block that was just terminated.
func (b *Builder) successor(from Block) Block {
	if from == NoBlock {
		return NoBlock
	}
	block := b.g.NewBlock()
	b.g.Connect(from, block)
	return block
}
