package canon

import (
	"math/bits"
	"slices"
	"sync/atomic"

	"github.com/goblet-jit/goblet/canon/rule"
	"github.com/goblet-jit/goblet/nodes"
)

// opRules holds what may rewrite the nodes of one op. Indices and matchers are built on first use,
// so that setting up costs little; two goroutines that race build the same thing.
type opRules struct {
	methods  []Method
	patterns []rulePattern
	lowers   bool // some of them belong to the Lower stage
	index    atomic.Pointer[opIndex]
}

type rulePattern struct {
	rule    *rule.Rewrite
	pattern *rule.Term
}

func (o *opRules) addMethod(m Method) {
	o.methods = append(o.methods, m)
	o.lowers = o.lowers || m.Stage == rule.Lower
}

func (o *opRules) addPattern(r *rule.Rewrite, pattern *rule.Term) {
	o.patterns = append(o.patterns, rulePattern{r, pattern})
	o.lowers = o.lowers || r.Stage == rule.Lower
}

const indexedOperands = len(rule.Term{}.Args)

// opIndex finds the few candidates that the ops of a node's operands allow.
type opIndex struct {
	groups []*candidateGroup
}

// candidateGroup has a bit for each of up to 64 candidates.
type candidateGroup struct {
	candidates []candidate
	active     [2]uint64                 // by stage
	anyOp      [indexedOperands]uint64   // those that take any operand there
	byOp       [indexedOperands][]uint64 // those that need a certain op there, by its index
	twice      uint64                    // those whose first two operands are one variable

	// otherType has, by the lane type of the first operand, the candidates that were found not to take it.
	otherType [nodes.Ref + 1]atomic.Uint64
}

// allowed returns the candidates of a set that a node's operands do not rule out.
func (group *candidateGroup) allowed(set uint64, t *tables, v nodes.View, n nodes.ID) uint64 {
	count := min(v.NumArgs(n), indexedOperands)
	for i := range count {
		if byOp := group.byOp[i]; byOp != nil {
			set &= group.anyOp[i] | byOp[t.indexOf(v, v.Arg(n, i))]
		}
	}
	if count > 1 && v.Arg(n, 0) != v.Arg(n, 1) {
		set &^= group.twice
	}
	return set &^ group.otherType[firstType(v, n)].Load()
}

func firstType(v nodes.View, n nodes.ID) nodes.Type {
	if v.NumArgs(n) == 0 {
		return nodes.Void
	}
	return v.Type(v.Arg(n, 0)).Lane()
}

// candidate is a pattern with the order of its root's operands decided.
type candidate struct {
	rulePattern
	swapped bool
	matcher *atomic.Pointer[matcher]
}

func (o *opRules) groups(registry *nodes.Registry) []*candidateGroup {
	if index := o.index.Load(); index != nil {
		return index.groups
	}
	return o.buildIndex(registry).groups
}

func (o *opRules) buildIndex(registry *nodes.Registry) *opIndex {
	index := new(opIndex)
	matchers := make([]atomic.Pointer[matcher], len(o.patterns))
	for i, p := range o.patterns {
		index.add(registry, candidate{p, false, &matchers[i]})
		root := p.pattern.Bare()
		if info, _ := registry.Lookup(root.Op); info.Traits&nodes.Commutative != 0 && len(root.Operands()) == 2 {
			// A graph keeps constants on the right, and Go code looks at both operands itself.
			symmetric := p.rule.Procedure != nil && root.Args[0].Bare().Kind == rule.KindVar && root.Args[1].Bare().Kind == rule.KindVar
			if !root.Args[1].IsConstant() && !symmetric {
				index.add(registry, candidate{p, true, &matchers[i]})
			}
		}
	}
	o.index.Store(index)
	return index
}

func (x *opIndex) add(registry *nodes.Registry, c candidate) {
	if len(x.groups) == 0 || len(x.groups[len(x.groups)-1].candidates) == 64 {
		x.groups = append(x.groups, new(candidateGroup))
	}
	group := x.groups[len(x.groups)-1]
	bit := uint64(1) << len(group.candidates)
	group.candidates = append(group.candidates, c)
	for stage := range group.active {
		if c.rule.RunsIn(rule.Stage(stage)) {
			group.active[stage] |= bit
		}
	}
	operands := c.pattern.Bare().Args
	if x, y := operands[0], operands[1]; x != nil && y != nil && x.Bare().Kind == rule.KindVar && x.Bare() == y.Bare() {
		group.twice |= bit
	}
	for i, operand := range operands {
		if c.swapped && i < 2 {
			i = 1 - i
		}
		if operand == nil || operand.Bare().Kind == rule.KindVar {
			group.anyOp[i] |= bit
			continue
		}
		op := operand.Bare().Op
		if operand.IsConstant() {
			op = nodes.Const
		}
		if group.byOp[i] == nil {
			group.byOp[i] = make([]uint64, registry.Len())
		}
		group.byOp[i][registry.Index(op)] |= bit
	}
}

// stageRules is the Canonicalizable of one stage.
type stageRules struct {
	*tables
	stage    rule.Stage
	observer Observer
}

// Canonical implements nodes.Canonicalizable.
func (r *stageRules) Canonical(s nodes.Scratch, n nodes.ID) nodes.ID {
	return r.rewrite(s, n, nil)
}

// rewrite returns the first answer other than n, and tells the driver, if there is one, what gave it.
func (r *stageRules) rewrite(s nodes.Scratch, n nodes.ID, d *driver) nodes.ID {
	op := r.indexOf(s.View, n)
	for i := range r.byOp[op].methods {
		if m := &r.byOp[op].methods[i]; m.Stage <= r.stage {
			if answer := m.call(s, n); answer != n {
				return r.fire(Firing{m.Name, nil, s.View, n, answer}, d)
			}
		}
	}
	if len(r.byOp[op].patterns) == 0 {
		return n
	}
	for _, group := range r.byOp[op].groups(r.registry) {
		if set := group.allowed(group.active[r.stage], r.tables, s.View, n); set != 0 {
			if answer := r.tryEach(group, set, s, n, d); answer != n {
				return answer
			}
		}
	}
	return n
}

func (r *stageRules) tryEach(group *candidateGroup, set uint64, s nodes.Scratch, n nodes.ID, d *driver) nodes.ID {
	a, t := attempt{s: s}, firstType(s.View, n)
	for ; set != 0; set &= set - 1 {
		c := &group.candidates[bits.TrailingZeros64(set)]
		if m := c.compiled(r.registry); t != nodes.Void && !m.firstTypes.Has(t) {
			group.otherType[t].Or(set & -set)
		} else if answer := a.apply(m, n, c.swapped); answer != n {
			return r.fire(Firing{c.rule.Name, c.rule, s.View, n, answer}, d)
		}
	}
	return n
}

// mayLower reports whether anything that only the Lower stage does may apply to a node.
func (t *tables) mayLower(v nodes.View, n nodes.ID) bool {
	rules := &t.byOp[t.indexOf(v, n)]
	return rules.lowers && (len(rules.methods) > 0 || slices.ContainsFunc(rules.groups(t.registry), func(group *candidateGroup) bool {
		return group.allowed(group.active[rule.Lower]&^group.active[rule.Simplify], t, v, n) != 0
	}))
}

// indexOf goes by the canonicalizer's registry, as a graph's may have more ops or fewer.
func (t *tables) indexOf(v nodes.View, n nodes.ID) int { return t.registry.Index(v.Op(n)) }

func (r *stageRules) fire(f Firing, d *driver) nodes.ID {
	if r.observer != nil {
		r.observer(f)
	}
	if d != nil {
		d.count(f)
	}
	return f.Answer
}

func (m *Method) call(s nodes.Scratch, n nodes.ID) nodes.ID {
	defer blame(m.Name)
	return m.Canonical(s, n)
}

func (c *candidate) compiled(registry *nodes.Registry) *matcher {
	m := c.matcher.Load()
	if m == nil {
		var err error
		if m, err = compile(registry, c.rule, c.pattern); err != nil {
			panic(&RuleError{c.rule.Name, err})
		}
		c.matcher.Store(m)
	}
	return m
}
