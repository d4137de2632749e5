package rule

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/goblet-jit/goblet/nodes"
)

// Limits on the size of one rule.
const (
	MaxExprs   = 256
	MaxClasses = 8
)

// Form is a rule with one pattern, checked, typed and flattened: what matchers, tests and provers work from.
type Form struct {
	Rule *Rewrite
	// Exprs has operands before their users. The pattern's come first, up to its root. A variable is one Expr.
	Exprs      []Expr
	Pattern    int   // index of the pattern's root
	Conditions []int // indices of constant Bool expressions
	Result     int   // index of the result, or -1 if a Go function computes it
	// Classes has the types allowed to each group of expressions that must be of one type. See also Admits.
	Classes []TypeSet
	// Lanewise tells whether the rule also applies to vectors.
	Lanewise bool

	relations []relation
}

// Expr is one occurrence of a term in a [Form]. Its Kind is at most KindComputed.
type Expr struct {
	Kind     Kind
	Op       nodes.Op
	Constant bool // a constant expression: in the pattern it stands for a single constant node
	Single   bool // must have no other user
	Class    int  // index in Form.Classes
	Args     []int
	Value    uint64
	Name     string // of a variable
	Compute  func(t nodes.Type, a, b uint64) uint64
}

func (e *Expr) isVariable() bool { return e.Kind == KindVar || e.Kind == KindConstVar }

// Literal returns the bits of a KindInt, KindFloat or KindMinValue expression at the scalar type t.
func (e *Expr) Literal(t nodes.Type) uint64 {
	switch e.Kind {
	case KindMinValue:
		return 1 << (t.Width() - 1)
	case KindFloat:
		return t.FloatBits(math.Float64frombits(e.Value))
	}
	return t.Truncate(e.Value)
}

// Form returns the rule's form for one of its [Rewrite.Patterns], or says what is wrong with the rule.
func (r *Rewrite) Form(pattern *Term) (*Form, error) {
	f, err := r.flatten(pattern, r.Conditions)
	if err == nil && f.Pattern >= MaxPatternSize {
		err = fmt.Errorf("the pattern has more than %d terms", MaxPatternSize)
	}
	if err != nil {
		return nil, fmt.Errorf("rule %s: %w", r.Name, err)
	}
	return f, nil
}

// TestForms returns the forms from which to generate inputs for the rule:
// those of its examples if it has any, or else those of its patterns.
func (r *Rewrite) TestForms() ([]*Form, error) {
	patterns, conditions := r.Patterns(), r.Conditions
	if r.Procedure != nil && r.Procedure.Examples != nil {
		patterns, conditions = r.Procedure.Examples(), nil
	}
	forms := make([]*Form, len(patterns))
	for i, pattern := range patterns {
		var err error
		if forms[i], err = r.flatten(pattern, conditions); err != nil {
			return nil, fmt.Errorf("rule %s: %w", r.Name, err)
		}
	}
	return forms, nil
}

// flattener turns a rule's terms into a Form.
type flattener struct {
	Form
	types     typeSolver
	terms     []*Term // the source of each of the pattern's expressions
	inPattern bool
	err       error // the first one
}

func (r *Rewrite) flatten(pattern *Term, conditions []*Term) (*Form, error) {
	switch {
	case pattern == nil || pattern.Bare().Kind != KindOp || pattern.IsConstant():
		return nil, errors.New("the pattern must be an op with a variable in it")
	case (r.Result == nil) == (r.Procedure == nil), r.Procedure != nil && r.Procedure.Func == nil:
		return nil, errors.New("it needs either To, or Do with any Also and Examples")
	}
	f := &flattener{Form: Form{Rule: r, Result: -1, Exprs: make([]Expr, 0, 8)}, inPattern: true}
	f.Pattern = f.add(pattern)
	f.inPattern = false
	f.checkBindings()
	for _, condition := range conditions {
		e := f.add(condition)
		if !f.Exprs[e].Constant {
			f.fail("the condition %v must use only constants and facts such as Lo(x)", condition)
		}
		f.types.restrict(e, Bools)
		f.Conditions = append(f.Conditions, e)
	}
	if r.Result != nil {
		f.Result = f.add(r.Result)
		f.types.unify(f.Pattern, f.Result)
	}
	if r.Result != nil && len(f.Exprs) > MaxExprs {
		f.fail("it has more than %d terms", MaxExprs)
	}
	f.assignClasses()
	form := f.Form
	return &form, f.err
}

func (f *flattener) fail(format string, args ...any) {
	if f.err == nil {
		f.err = fmt.Errorf(format, args...)
	}
}

func (f *flattener) emit(t *Term, e Expr, allowed TypeSet) int {
	f.Exprs = append(f.Exprs, e)
	f.types.add(allowed)
	if f.inPattern {
		f.terms = append(f.terms, t)
	}
	return len(f.Exprs) - 1
}

func (f *flattener) add(t *Term) int {
	if t == nil {
		f.fail("a term is nil")
		t = Int(0)
	}
	switch t.Kind {
	case KindOp, KindComputed:
		return f.addOp(t)
	case KindVar, KindConstVar:
		return f.addVariable(t)
	case KindFact:
		return f.addFact(t)
	case KindDefined:
		return f.add(t.expand())
	case KindAs:
		e := f.add(t.Args[0])
		f.types.restrict(e, t.Types)
		return e
	case KindLike:
		e := f.add(t.Args[1])
		f.types.unify(e, f.subterm(t.Args[0]))
		return e
	case KindSingle:
		e := f.add(t.Args[0])
		f.Exprs[e].Single = true
		return e
	}
	leaf := Expr{Kind: t.Kind, Value: t.Value, Constant: true}
	if t.Kind == KindWidth && t.Args[0] != nil {
		leaf.Args = []int{f.subterm(t.Args[0])}
	}
	return f.emit(t, leaf, t.Types)
}

func (f *flattener) addVariable(t *Term) int {
	name := t.Symbol.Name
	for i := range f.terms {
		if e := &f.Exprs[i]; e.isVariable() && e.Name == name {
			if e.Kind != t.Kind {
				f.fail("%s is both a variable and a constant variable", name)
			}
			f.types.restrict(i, t.Types)
			return i
		}
	}
	if !f.inPattern {
		f.fail("%s is not in the pattern", name)
	}
	return f.emit(t, Expr{Kind: t.Kind, Name: name, Constant: t.Kind == KindConstVar}, t.Types)
}

func (f *flattener) addFact(t *Term) int {
	x := f.add(t.Args[0])
	if f.inPattern || !f.Exprs[x].isVariable() {
		f.fail("%v must be about a variable, and outside the pattern", t)
	}
	e := f.emit(t, Expr{Kind: KindFact, Value: t.Value, Constant: true, Args: []int{x}}, AnyType)
	switch Fact(t.Value) {
	case FactNotNaN:
		f.types.restrict(x, Floats)
		f.types.restrict(e, Bools)
		return e
	case FactLo, FactHi:
		f.types.restrict(x, Integers|Floats)
	default:
		f.types.restrict(x, Integers)
	}
	f.types.unify(e, x)
	return e
}

func (f *flattener) addOp(t *Term) int {
	operands := t.Operands()
	expr := Expr{Kind: t.Kind, Op: t.Op, Constant: true, Args: make([]int, len(operands))}
	for i, operand := range operands {
		expr.Args[i] = f.add(operand)
		expr.Constant = expr.Constant && f.Exprs[expr.Args[i]].Constant
	}
	sig, known := signatureOf(t.Op)
	if t.Kind == KindComputed {
		expr.Compute, sig, known = t.Symbol.Compute, signature{operands: AnyType}, true
		if !expr.Constant || len(operands) > 2 {
			f.fail("%v must have one or two constant operands", t)
		}
	}
	e := f.emit(t, expr, AnyType)
	if len(operands) == 0 {
		f.fail("an op must have one to three operands")
		return e
	}
	same := e // stands for the operands' type
	if sig.result != 0 {
		same = expr.Args[0]
		f.types.restrict(e, sig.result)
	}
	f.types.restrict(same, sig.operands)
	if sig.holds != nil {
		f.relations = append(f.relations, relation{sig.holds, same, e})
	}
	for i, arg := range expr.Args {
		typed := operands[i].Kind == KindAs || operands[i].Kind == KindLike
		switch {
		case t.Op == nodes.Select && i == 0:
			f.types.restrict(arg, Bools)
		case t.Op == nodes.Select || known || !typed:
			f.types.unify(same, arg)
		}
	}
	return e
}

// subterm returns the first of the pattern's expressions that is spelled like t.
func (f *flattener) subterm(t *Term) int {
	e := slices.IndexFunc(f.terms, func(u *Term) bool { return alike(t, u) })
	if e < 0 {
		f.fail("%v is not in the pattern", t)
		return f.add(Int(0))
	}
	return e
}

func alike(t, u *Term) bool {
	t, u = t.Bare(), u.Bare()
	if t.Kind != u.Kind || t.Op != u.Op || t.Value != u.Value || t.Symbol != nil && t.Symbol.Name != u.Symbol.Name {
		return false
	}
	return slices.EqualFunc(t.Operands(), u.Operands(), alike)
}

// Matched reports whether expression e corresponds to a node of the graph: it is in the pattern,
// and not merely inside a constant expression there.
func (f *Form) Matched(e int) bool {
	if e >= f.Pattern {
		return e == f.Pattern
	}
	return slices.ContainsFunc(f.Exprs[e+1:f.Pattern+1], func(user Expr) bool {
		return !user.Constant && slices.Contains(user.Args, e)
	})
}

func (f *flattener) checkBindings() {
	for i, e := range f.Exprs {
		if e.Kind == KindConstVar && !f.Matched(i) {
			f.fail("%s occurs in the pattern only inside constant expressions", e.Name)
		}
	}
}

// assignClasses numbers the groups of expressions of one type, and checks that a match settles each.
func (f *flattener) assignClasses() {
	var settled []bool // by a matched node
	for i := range f.Exprs {
		e, leader := &f.Exprs[i], f.types.find(i)
		allowed := f.types.allowed[leader]
		switch boolClass := slices.Index(f.Classes, Bools); {
		case leader != i:
			e.Class = f.Exprs[leader].Class
		case allowed == Bools && boolClass >= 0:
			e.Class = boolClass
		default:
			e.Class = len(f.Classes)
			f.Classes, settled = append(f.Classes, allowed), append(settled, false)
		}
		settled[e.Class] = settled[e.Class] || f.Matched(i)
	}
	for i := range f.relations {
		r := &f.relations[i]
		r.from, r.to = f.Exprs[r.from].Class, f.Exprs[r.to].Class
	}
	for class, allowed := range f.Classes {
		switch {
		case allowed == 0:
			f.fail("no type fits all uses of one of its terms")
		case !settled[class] && allowed&(allowed-1) != 0:
			f.fail("the type of a conversion or literal is ambiguous: settle it with As or Like")
		}
	}
	if len(f.Classes) > MaxClasses {
		f.fail("it has more than %d distinct types", MaxClasses)
	}
	// A vector rewrite may use only the vector and mask types that it has matched.
	f.Lanewise = !f.Rule.ScalarOnly && len(f.relations) == 0
	for _, e := range f.Exprs {
		f.Lanewise = f.Lanewise && (e.Constant || settled[e.Class])
	}
}
