package nodes

import (
	"cmp"
	"fmt"
	"slices"
)

// Branch goes to yes if the condition is true, which it is with the given
// probability, and otherwise to no.
func (b *Builder) Branch(condition ID, probability float64, yes, no Label) {
	if !(probability >= 0 && probability <= 1) {
		b.Fail(fmt.Errorf("%v is not a probability", probability))
	}
	if holds, known := b.known(condition); known {
		if !holds {
			yes = no
		}
		b.Jump(yes)
		return
	}
	if b.g.canonicalizer != nil && b.Type(condition) == Bool && b.g.Op(condition) == Not {
		condition, probability, yes, no = b.g.Arg(condition, 0), 1-probability, no, yes
	}
	b.fanOut(b.terminate(Spec{Op: If, Aux: ProbabilityAux(probability)}, condition), yes, no)
}

func (b *Builder) fanOut(from Block, targets ...Label) {
	for _, target := range targets {
		b.enter(b.successor(from))
		b.Jump(target)
	}
}

// SwitchCase sends one value of a switch to a label.
type SwitchCase struct {
	Value int64
	Label Label
}

// Switch goes to the label of an integer's case, or to otherwise. Values are signed.
func (b *Builder) Switch(value ID, cases []SwitchCase, otherwise Label) {
	t := b.Type(value)
	table, targets := make([]Case, 0, len(cases)), []Label{otherwise}
	successors := map[Label]int{otherwise: 0}
	for _, c := range cases {
		if _, seen := successors[c.Label]; !seen {
			successors[c.Label] = len(targets)
			targets = append(targets, c.Label)
		}
		table = append(table, Case{c.Value, successors[c.Label]})
	}
	slices.SortFunc(table, func(x, y Case) int { return cmp.Compare(x.Value, y.Value) })
	if err := checkCases(table, t, len(targets)); err != nil && t.IsInt() {
		b.Fail(fmt.Errorf("%v: %w", Switch, err))
	}
	if b.g.canonicalizer != nil && t.IsInt() && b.g.Op(value) == Const {
		b.Jump(targets[SuccessorFor(table, t.Signed(b.g.Aux(value)))])
		return
	}
	b.fanOut(b.terminate(Spec{Op: Switch, Aux: b.g.AddCases(table)}, value), targets...)
}

// SuccessorFor returns the index of the successor that a Switch's cases give a value.
func SuccessorFor(cases []Case, value int64) int {
	i, found := slices.BinarySearchFunc(cases, value, func(c Case, value int64) int { return cmp.Compare(c.Value, value) })
	if !found {
		return 0
	}
	return cases[i].Successor
}

// If builds then for when the condition is true.
func (b *Builder) If(condition ID, then func()) { b.IfElse(condition, then, func() {}) }

// IfElse builds then for when the condition is true, and otherwise for when it is not.
func (b *Builder) IfElse(condition ID, then, otherwise func()) {
	yes, no, done := b.Label(), b.Label(), b.Label()
	b.Branch(condition, Unknown, yes, no)
	b.arm(yes, then, done)
	b.arm(no, otherwise, done)
	b.Bind(done)
}

func (b *Builder) arm(start Label, build func(), end Label) {
	if b.Bind(start) {
		locals := b.Vars(0)
		build()
		b.Jump(end)
		b.Release(locals)
	}
}

// While builds a loop that runs body for as long as condition is true. To leave
// it early, Jump to a label that is bound after it.
func (b *Builder) While(condition func() ID, body func()) {
	head, inside, done := b.Label(), b.Label(), b.Label()
	if b.BindLoop(head) {
		b.Branch(condition(), Unknown, inside, done)
		b.arm(inside, body, head)
		b.Bind(done)
	}
}

// For builds a loop that runs body for each integer from from up to, but not including, to.
func (b *Builder) For(from, to ID, body func(i ID)) {
	i := b.Var(from)
	b.While(func() ID { return b.Lt(b.Get(i), to) }, func() {
		body(b.Get(i))
		b.Set(i, b.Add(b.Get(i), b.Int(b.Type(from), 1)))
	})
	b.Release(i)
}
