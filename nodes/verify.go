package nodes

import (
	"errors"
	"fmt"
	"slices"

	"github.com/hashicorp/go-multierror"
)

// NodeError is something wrong with one node.
type NodeError struct {
	Node ID
	Op   string
	Err  error
}

func (e *NodeError) Error() string { return fmt.Sprintf("%v %s: %v", e.Node, e.Op, e.Err) }

func (e *NodeError) Unwrap() error { return e.Err }

// Verify checks a finished graph's types, blocks and dominance. Its error wraps
// a NodeError for every fault.
func Verify(g *Graph) error {
	v := verifier{Graph: g}
	for b := range g.Blocks() {
		v.checkBlock(b)
	}
	wellFormed := v.errs == nil
	for n := range g.Nodes() {
		v.checkNode(n)
	}
	if wellFormed {
		v.checkDominance()
	}
	return v.errs.ErrorOrNil()
}

type verifier struct {
	*Graph
	errs *multierror.Error
}

func (v *verifier) report(n ID, err error) {
	if err != nil {
		v.errs = multierror.Append(v.errs, &NodeError{n, v.registry.Name(v.Op(n)), err})
	}
}

func (v *verifier) require(n ID, ok bool, fault string) {
	if !ok {
		v.report(n, errors.New(fault))
	}
}

func (v *verifier) checkNode(n ID) {
	if v.Floats(n) && v.Uses(n) == 0 {
		return
	}
	for _, input := range v.Inputs(n) {
		if input != None && v.Op(input) == Invalid {
			v.report(n, fmt.Errorf("uses %v, which was removed", input))
			return
		}
	}
	if err := v.checkTypes(n); err != nil {
		v.report(n, err)
		return
	}
	v.report(n, v.checkExtras(n))
	v.require(n, v.Floats(n) == (v.BlockOf(n) == NoBlock), "is in no block")
	if v.Is(n, Divides) && v.Type(n).IsInt() && v.Anchor(n) == None {
		// An inferred stamp may be yet to come, so only a declared one can convict.
		divisor := v.Arg(n, 1)
		v.require(n, !v.declaresStamp(divisor) || v.Op(divisor) == Phi || !v.Stamp(divisor).Contains(0),
			"has no guard, and its divisor may be zero")
	}
}

// checkExtras checks a node's anchor, state and stamp.
func (v View) checkExtras(n ID) error {
	anchor, state := v.Anchor(n), v.State(n)
	switch op := v.Op(n); {
	case anchor != None && (int(anchor) >= v.Len() || !v.Is(anchor, Anchoring)):
		return fmt.Errorf("is anchored to %v, which is no Begin, Guard or Speculate", anchor)
	case state != None && (int(state) >= v.Len() || v.Op(state) != State):
		return fmt.Errorf("has %v as its state, which is no State", state)
	case op == Pi && anchor == None:
		return errors.New("needs an anchor")
	case state == None && (op == Speculate || op == Deoptimize || op == Checkpoint):
		return errors.New("needs a frame state")
	case v.g.nodes[n].hasOwnStamp() && !v.Stamp(n).SameType(v.Type(n).Stamp()):
		return fmt.Errorf("has the stamp %v, which is not one of %v", v.Stamp(n), v.Type(n))
	case int(v.Pos(n)) >= v.NumPositions():
		return errors.New("has a position that is not of this graph")
	}
	return nil
}

func (v *verifier) checkBlock(b Block) {
	begin, last, preds := v.Begin(b), v.Last(b), v.Preds(b)
	v.require(begin, b != Entry || len(preds) == 0, "the entry block has a predecessor")
	for i, pred := range preds {
		v.require(begin, len(preds) == 1 || v.Op(v.Last(pred)) == Jump, "a branch leads straight to a merge")
		v.require(begin, len(preds) == 1 || v.PredIndex(pred) == i && slices.Contains(v.Succs(pred), b),
			"a predecessor does not lead here")
	}
	for phi := range v.Phis(b) {
		if v.NumArgs(phi) != len(preds) {
			v.report(phi, fmt.Errorf("has %d arguments for %d predecessors", v.NumArgs(phi), len(preds)))
		}
		v.require(phi, len(preds) != 1 || v.Op(v.Last(preds[0])) == Jump, "directly follows a branch")
	}
	for n := range v.Chain(b) {
		v.require(n, v.BlockOf(n) == b && v.Is(n, Fixed), "does not belong in its block")
		v.require(n, (v.Op(n) == Begin) == (n == begin), "a block starts with its only Begin")
		v.require(n, v.Is(n, Terminator) == (n == last), "a block ends with its only terminator")
		if v.Op(n) == Caught {
			v.require(n, v.Prev(n) == begin && len(preds) == 1 && v.Op(v.Last(preds[0])) == Catch && v.Succs(preds[0])[0] != b,
				"is not first in a handler")
		}
	}
	v.checkSuccessors(last, len(v.Succs(b)))
}

func (v *verifier) checkSuccessors(last ID, count int) {
	want := 0
	switch v.Op(last) {
	case Jump:
		want = 1
	case If:
		want = 2
		v.require(last, v.Probability(last) >= 0 && v.Probability(last) <= 1, "has a probability outside 0 to 1")
	case Catch:
		want = 2
		v.require(last, v.Op(v.Prev(last)) == Call, "does not follow a Call")
	case Switch:
		if want = max(count, 1); v.NumArgs(last) == 1 {
			v.report(last, checkCases(v.Cases(last), v.argType(last, 0), count))
		}
	}
	if count != want {
		v.report(last, fmt.Errorf("has %d successors, not %d", count, want))
	}
}

func checkCases(cases []Case, t Type, successors int) error {
	for i, c := range cases {
		switch {
		case i > 0 && c.Value <= cases[i-1].Value:
			return fmt.Errorf("the case %d is repeated or out of order", c.Value)
		case t.Signed(uint64(c.Value)) != c.Value:
			return fmt.Errorf("the case %d does not fit in %v", c.Value, t)
		case c.Successor < 0 || c.Successor >= successors:
			return fmt.Errorf("the case %d has no successor", c.Value)
		}
	}
	return nil
}

// checkDominance gives each floating node the latest place of its inputs, and
// checks that every use is below the place of its value.
func (v *verifier) checkDominance() {
	var flow Flow
	flow.Compute(v.Graph)
	v.require(v.Begin(Entry), !v.known.flow || slices.Equal(flow.blocks, v.work.flow.blocks), "an edit left the graph's Flow outdated")
	type place struct {
		block Block
		index int
	}
	places := make([]place, v.Len())
	places[None] = place{Entry, 0}
	above := func(a, b place) bool {
		return a.block != NoBlock && flow.Dominates(a.block, b.block) && (a.block != b.block || a.index <= b.index)
	}
	use := func(n, input ID, at place) {
		if !above(places[input], at) && v.Op(input) != Invalid {
			v.report(n, fmt.Errorf("uses %v where that is not sure to have been computed", input))
		}
	}
	for i, n := range v.Linear(&flow) {
		at := place{v.BlockOf(n), i}
		if v.Floats(n) {
			at = places[None]
			for _, input := range v.Inputs(n) {
				if above(at, places[input]) {
					at = places[input]
				}
			}
		}
		if v.Op(n) != Phi {
			for _, input := range v.Inputs(n) {
				use(n, input, at)
			}
		}
		if places[n] = at; v.Op(n) == Jump {
			for phi := range v.Phis(v.Succs(at.block)[0]) {
				use(phi, v.Arg(phi, v.PredIndex(at.block)), at)
			}
		}
	}
}
