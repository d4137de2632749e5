package nodes

import (
	"errors"
	"fmt"
	"iter"
	"math"
	"slices"
	"strings"
	"unicode"

	"github.com/hashicorp/go-multierror"

	"github.com/goblet-jit/goblet/nodes/stamp"
)

// OpInfo describes an op. Without the Fixed trait the op is pure: it floats,
// has no effect and cannot fail.
type OpInfo struct {
	Name string
	// Arity is the number of arguments, or Variadic.
	Arity int
	Shape Shape
	// Types holds the lane types that the first argument may have. Empty means any.
	Types TypeSet
	// Check, if set, reports what else is wrong with a node's arguments or type.
	Check  func(v View, n ID) error
	Traits Traits
	// Cost is the op's rough latency in cycles. Rewrites go downhill by it.
	Cost int
	// Fold, if set, computes one lane from up to three constant arguments.
	// operand is the first argument's lane type. It may decline.
	Fold func(result, operand Type, args [3]uint64) (uint64, bool)
	// Infer, if set, narrows the result's full stamp by the arguments' stamps,
	// none of which is empty.
	Infer func(result stamp.Stamp, args []stamp.Stamp) stamp.Stamp
}

// Variadic is the Arity of an op that takes any number of arguments.
const Variadic = -1

// Shape relates the types of an op's arguments and result.
type Shape uint8

// The shapes of ops.
const (
	// Uniform arguments and result all have one type.
	Uniform Shape = iota
	// Predicate arguments have one type, and the result is its mask.
	Predicate
	// Conversion takes one argument, and keeps the number of lanes.
	Conversion
	// Irregular leaves the types to Check.
	Irregular
)

// Traits is a set of facts about an op.
type Traits uint16

// The traits of ops.
const (
	Commutative Traits = 1 << iota
	// Associative holds for integers only.
	Associative
	// Fixed nodes stand in a block and run in its order.
	Fixed
	// Terminator nodes end a block.
	Terminator
	// Anchored nodes may have an anchor, above which they do not float.
	Anchored
	// Anchoring nodes can be anchors.
	Anchoring
	// Divides marks the ops whose integer second argument must not be zero.
	Divides
	// Stateful nodes may have a frame state.
	Stateful
	// Reads and Writes touch memory: the location of their Access if they have
	// the trait Accesses, otherwise any.
	Reads
	Writes
	// Accesses marks the ops that take a base and an index, with an Access in Aux.
	Accesses
	// Removable fixed nodes go when nothing uses their value.
	Removable
	// Unique floating nodes are not value-numbered.
	Unique
	// Sparse nodes accept None as an argument.
	Sparse
)

// Registry is an immutable table of ops. The nil Registry holds the built-in ones.
type Registry struct {
	infos []OpInfo
	users []Op
}

// NewRegistry returns a registry of the built-in ops and the given ones. It
// reports every faulty definition at once.
func NewRegistry(ops ...OpInfo) (*Registry, error) {
	if len(ops) == 0 {
		return nil, nil
	}
	r := &Registry{infos: slices.Clone(builtins[:])}
	var errs *multierror.Error
	for _, info := range ops {
		if err := r.admit(info); err != nil {
			errs = multierror.Append(errs, fmt.Errorf("op %q %w", info.Name, err))
			continue
		}
		r.infos = append(r.infos, info)
		r.users = append(r.users, OpNamed(info.Name))
	}
	return r, errs.ErrorOrNil()
}

func (r *Registry) admit(info OpInfo) error {
	foreign := func(c rune) bool { return !unicode.IsLetter(c) && !unicode.IsDigit(c) && c != '_' && c != '.' }
	taken, found := r.Lookup(OpNamed(info.Name))
	switch {
	case info.Name == "" || strings.ContainsFunc(info.Name, foreign):
		return errors.New("needs a name of letters, digits, dots and underscores")
	case found && taken.Name == info.Name:
		return errors.New("is defined twice")
	case found:
		return fmt.Errorf("has the hash of %q: rename one", taken.Name)
	case info.Traits&Terminator != 0:
		return errors.New("cannot be a terminator: only built-in ops end blocks")
	case info.Shape != Irregular && info.Arity < 1:
		return errors.New("needs an Arity of 1 or more, or the Irregular shape")
	case info.Traits&Commutative != 0 && info.Arity != 2:
		return errors.New("is commutative, so it needs an Arity of 2")
	case info.Fold != nil && (info.Arity > 3 || info.Arity == Variadic):
		return errors.New("has a Fold, which takes at most 3 arguments")
	case r.Len() > math.MaxUint16:
		return fmt.Errorf("is one too many: the limit is %d", math.MaxUint16)
	}
	return nil
}

func (r *Registry) table() []OpInfo {
	if r == nil {
		return builtins[:]
	}
	return r.infos
}

// Len returns the number of ops, which bounds their indices.
func (r *Registry) Len() int { return len(r.table()) }

// Index returns an op's dense index, for tables keyed by op. A built-in op is
// its own index, and an unknown one has that of Invalid.
func (r *Registry) Index(op Op) int {
	if op < NumBuiltinOps {
		return int(op)
	}
	if r != nil {
		if i := slices.Index(r.users, op); i >= 0 {
			return int(NumBuiltinOps) + i
		}
	}
	return int(Invalid)
}

// Lookup returns an op's description, and whether the registry has it.
func (r *Registry) Lookup(op Op) (OpInfo, bool) {
	i := r.Index(op)
	return r.table()[i], i != int(Invalid)
}

// Name returns an op's name.
func (r *Registry) Name(op Op) string {
	if info, ok := r.Lookup(op); ok {
		return info.Name
	}
	return op.String()
}

// All yields every op in the order of their indices.
func (r *Registry) All() iter.Seq2[Op, OpInfo] {
	return func(yield func(Op, OpInfo) bool) {
		for i, info := range r.table() {
			op := Op(i)
			if op >= NumBuiltinOps {
				op = r.users[op-NumBuiltinOps]
			}
			if op != Invalid && !yield(op, info) {
				return
			}
		}
	}
}
