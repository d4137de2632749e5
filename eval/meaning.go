package eval

import (
	"errors"
	"fmt"

	"github.com/goblet-jit/goblet/nodes"
)

// Operation is one lane of one node, with the values of its arguments.
type Operation struct {
	// Type is the result's lane type, and Operand the first argument's.
	Type, Operand nodes.Type
	Aux           uint64
	// Args is valid only until the meaning returns.
	Args []uint64
	// Frame is the running frame, or nil if the op is computed on its own.
	Frame *Frame
}

// Meaning computes a user's op. Bits beyond the result's width are ignored. An
// error ends the run, and only a fixed op may have an effect or fail.
type Meaning func(Operation) (uint64, error)

// Meanings gives users' ops their meanings. An op that is not in the table
// means what its Fold computes.
type Meanings map[nodes.Op]Meaning

// Lookup returns the meaning of any op that works lane by lane, built in or
// not, given the lane type of its first argument. It returns nil if there is none.
func (m Meanings) Lookup(registry *nodes.Registry, op nodes.Op, operand nodes.Type) Meaning {
	if op < nodes.NumBuiltinOps {
		return builtInMeaning(op, operand)
	}
	if meaning := m[op]; meaning != nil {
		return meaning
	}
	info, _ := registry.Lookup(op)
	fold := info.Fold
	if fold == nil {
		return nil
	}
	return func(o Operation) (uint64, error) {
		var args [3]uint64
		copy(args[:], o.Args)
		if bits, ok := fold(o.Type, o.Operand, args); ok {
			return bits, nil
		}
		return 0, fmt.Errorf("op %s has no meaning for %v, as its Fold declines", registry.Name(op), o.Args)
	}
}

// Check reports every op of a registry that has no meaning.
func (m Meanings) Check(registry *nodes.Registry) error {
	var errs []error
	for op, info := range registry.All() {
		if op >= nodes.NumBuiltinOps && m.Lookup(registry, op, nodes.Void) == nil {
			errs = append(errs, fmt.Errorf("op %s has neither a meaning for the evaluator nor a Fold", info.Name))
		}
	}
	return errors.Join(errs...)
}

func builtInMeaning(op nodes.Op, operand nodes.Type) Meaning {
	f, divides := builtIn(op, operand), divides(op, operand)
	if f == nil {
		return nil
	}
	from := uint(operand.Width())
	return func(o Operation) (uint64, error) {
		var args [3]uint64
		copy(args[:], o.Args)
		if divides && args[1] == 0 {
			return 0, errZeroDivisor
		}
		to := uint(o.Type.Width())
		return f(from, to, args[0], args[1], args[2]) & mask(to), nil
	}
}
