package canon

import (
	"fmt"
	"slices"
	"strings"

	"github.com/goblet-jit/goblet/canon/rule"
	"github.com/goblet-jit/goblet/nodes"
)

// CycleError reports rules that keep undoing each other.
type CycleError struct {
	Function string
	Rules    []string // those that were still firing, in the order of their first turn
}

func (e *CycleError) Error() string {
	return fmt.Sprintf("canonicalizing %s does not end: these rules keep firing: %s", e.Function, strings.Join(e.Rules, ", "))
}

const (
	// A run that fires more often than this is taken to be in a cycle.
	firingsPerNode, spareFirings = 64, 2048
	// So is one in which a single node sets off more firings than this. The graph cuts those off at twice as many.
	maxBurst = 200
	// cycleSample is how many more firings it then records.
	cycleSample = 256
	// maxEcho is how far up a chain of single uses, or of tests, a change is looked at again, for rules with deep patterns.
	maxEcho = 3
)

// driver is the state of one run. It is pooled for its buffers.
type driver struct {
	stageRules
	g       *nodes.Graph
	firings int             // left before a cycle is suspected
	burst   []*rule.Rewrite // what has fired for the node being visited; nil for a method
	cycle   []string
	edited  bool   // since the last sweep
	selects int    // diamonds that have become selects in this round
	notes   []note // by node

	// Edits that need the graph at rest, by the If that they concern.
	threadable, deadEnded []nodes.ID
	unmerged              []nodes.Block
	flow                  nodes.Flow

	workspace
}

// note is what a run remembers of a node.
type note struct {
	echo       uint8       // its distance from a change
	narrowings uint8       // of a phi's stamp
	tried      [2]nodes.ID // the conditions that an If last failed to join
}

// Run rewrites the nodes that are new or have changed, and those that this affects, until nothing applies.
// The Lower stage also looks at every node that has a rule of that stage. Run removes what is dead, and leaves
// the stage's rules as the graph's canonicalizer. Its error is a [*CycleError] or a [*RuleError].
func (c *Canonicalizer) Run(g *nodes.Graph, stage rule.Stage) (err error) {
	d := c.drivers.Get().(*driver)
	d.stageRules, d.g, d.firings, d.cycle = c.stages[stage], g, firingsPerNode*g.Len()+spareFirings, nil
	d.notes, d.threadable, d.deadEnded, d.unmerged = d.notes[:0], d.threadable[:0], d.deadEnded[:0], d.unmerged[:0]
	if last, ok := g.Canonicalizer().(*stageRules); !ok || last.tables != c.tables || last.stage != stage {
		g.SetCanonicalizer(nil)
	}
	g.WrapCanonicalizer(d)
	defer func() {
		g.WrapCanonicalizer(c.Stage(stage))
		d.g = nil
		c.drivers.Put(d)
		if cause := recover(); cause != nil {
			fault, ok := cause.(*RuleError)
			if !ok {
				panic(cause)
			}
			err = fault
		}
	}()

	g.Sweep()
	d.edited, d.selects = false, 0
	if stage == rule.Lower {
		d.lower()
	}
	for d.drain() {
		if !d.finishRound() {
			return nil
		}
	}
	return &CycleError{g.Name, d.cycle}
}

// lower visits users before their inputs, so that the largest pattern wins.
func (d *driver) lower() {
	for n := nodes.ID(d.g.Len() - 1); n > nodes.None; n-- {
		if d.mayLower(d.g.View, n) {
			d.revisit(n)
		}
		switch d.g.Op(n) {
		case nodes.If:
			d.makeSwitch(n)
		case nodes.Phi:
			d.selectInArms(n)
		case nodes.Load, nodes.Store:
			d.retypeAccess(n)
		}
	}
}

// drain empties the worklist. It reports false if it gave up on a cycle.
func (d *driver) drain() bool {
	for n := d.g.NextChanged(); n != nodes.None; n = d.g.NextChanged() {
		if d.firings < -cycleSample {
			return false
		}
		d.visit(n)
	}
	return d.firings >= -cycleSample
}

// finishRound makes the edits that wait for an empty worklist, and reports whether there is new work.
func (d *driver) finishRound() bool {
	if d.selects > 1 {
		d.revisitSelects()
		return true
	}
	before := d.firings
	d.mergeLongBlocks()
	d.dropDeadEnds()
	d.threadJumps()
	if d.firings == before && d.edited {
		d.edited = false
		d.g.Sweep() // for dead cycles of phis
		return true
	}
	return d.firings != before
}

// revisitSelects looks again at what uses selects. A rule that reads a cascade of them may have seen its end
// while its start was still a phi.
func (d *driver) revisitSelects() {
	d.selects = 0
	for n := range d.g.Nodes() {
		if d.g.Op(n) == nodes.Select {
			d.g.EnqueueUsers(n)
		}
	}
}

func (d *driver) visit(n nodes.ID) {
	g := d.g
	switch {
	case g.Op(n) == nodes.Phi:
		if d.revisit(n) {
			d.simplifyPhi(n)
		}
	case g.Floats(n):
		if d.revisit(n) {
			d.echo(n)
		}
	case g.Is(n, nodes.Terminator) || g.Op(n) == nodes.Begin || d.revisit(n):
		d.simplifyFixed(n)
	}
}

// echo has the only user of a node that was looked at again looked at too.
func (d *driver) echo(n nodes.ID) {
	level := d.note(n).echo
	d.note(n).echo = 0
	if user := d.onlyUser(n); level < maxEcho && user != nodes.None {
		d.note(user).echo = level + 1
		d.g.Enqueue(user)
	}
}

func (d *driver) note(n nodes.ID) *note {
	if known := len(d.notes); int(n) >= known {
		d.notes = slices.Grow(d.notes, d.g.Len()-known)[:d.g.Len()]
		clear(d.notes[known:])
	}
	return &d.notes[n]
}

// Canonical implements nodes.Canonicalizable, counting what fires.
func (d *driver) Canonical(s nodes.Scratch, n nodes.ID) nodes.ID { return d.rewrite(s, n, d) }

func (d *driver) count(f Firing) {
	d.edited = true
	if f.Answer != nodes.None {
		if d.burst = append(d.burst, f.Rule); len(d.burst) == maxBurst {
			d.firings = min(d.firings, 0)
		}
	}
	if d.firings--; d.firings < 0 {
		d.suspect(f.Name)
	}
}

func (d *driver) suspect(name string) {
	if !slices.Contains(d.cycle, name) {
		d.cycle = append(d.cycle, name)
	}
}

// revisit canonicalizes a node, and reports whether it stays. If equations have led from it back to it, value
// numbering has merely hidden their cycle. Go code is let off: it weighs its answer before other rules see it.
func (d *driver) revisit(n nodes.ID) bool {
	if d.g.IsAsMade(n) && d.hasNothingNew(n) {
		return true
	}
	d.burst = d.burst[:0]
	stays := d.g.Revisit(n) == n
	isGoCode := func(r *rule.Rewrite) bool { return r == nil || r.Procedure != nil }
	if stays && len(d.burst) > 1 && !slices.ContainsFunc(d.burst, isGoCode) {
		for _, r := range d.burst {
			d.suspect(r.Name)
		}
		d.firings = -cycleSample - 1
	}
	return stays
}

// hasNothingNew reports whether a second look at an unchanged node would be the same as the first. Only now are
// its operands' uses all known, which matters to rules that look into them.
func (d *driver) hasNothingNew(n nodes.ID) bool {
	g := d.g
	if g.Uses(n) == 0 && (g.Floats(n) || g.Is(n, nodes.Removable)) {
		return false
	}
	if rules := &d.byOp[d.indexOf(g.View, n)]; len(rules.patterns) == 0 && len(rules.methods) == 0 {
		return true
	}
	return !slices.ContainsFunc(g.Args(n), func(arg nodes.ID) bool {
		return g.Floats(arg) && g.NumArgs(arg) > 0 && g.Op(arg) != nodes.Pi
	})
}
