package goblet

import (
	"github.com/goblet-jit/goblet/nodes"
	"github.com/goblet-jit/goblet/opt"
	"github.com/goblet-jit/goblet/opt/loops"
)

// builtinPhases returns the optimizing phases in order.
func builtinPhases() []Phase {
	return []Phase{
		transform("memory", opt.Memory),
		transform("unroll", loops.Unroll),
		transform("inductions", loops.Inductions),
		transform("conditions", opt.Conditions),
		transform("memory", opt.Memory),
		{Name: "promote", Run: promote},
		transform("closed-forms", loops.ClosedForms),
		transform("hoist", loops.Hoist),
		{Name: "unswitch", Run: func(u *Unit) error { return u.followUp(loops.Unswitch(u.Graph), loops.Unswitch) }},
		transform("wide-loads", opt.WidenLoads),
		transform("wide-stores", opt.JoinByteStores),
		{Name: "loops", Run: optimizeLoops},
		transform("inductions", loops.Inductions),
		transform("relations", opt.Relations),
		transform("merge-guards", opt.MergeGuards),
		{Name: "pack", Run: pack},
		transform("wide-stores", opt.WidenStores),
		transform("balance", loops.Balance),
	}
}

func promote(u *Unit) error {
	return u.followUp(u.Compiler.config.slack && loops.Promote(u.Graph), loops.Inductions)
}

// followUp runs more of a phase, if its first part changed the graph.
func (u *Unit) followUp(changed bool, more func(*nodes.Graph) bool) error {
	if u.unchanged = !changed; u.unchanged {
		return nil
	}
	err := u.simplify()
	if err == nil {
		more(u.Graph)
	}
	return err
}

func optimizeLoops(u *Unit) error {
	target := loops.Target{Slack: u.Compiler.config.slack}
	if backend := u.Compiler.tools.backend; backend != nil {
		target.VectorBytes, target.Supports = backend.target.VectorBytes(), backend.target.SupportsNode
	}
	if u.Compiler.config.observer.Note != nil {
		target.Report = func(at nodes.Pos, outcome string) { u.Notef(at, "loop %s", outcome) }
	}
	u.unchanged = !loops.Optimize(u.Graph, target)
	return nil
}

func pack(u *Unit) error {
	backend := u.Compiler.tools.backend
	u.unchanged = backend == nil || backend.target.VectorBytes() == 0 || !opt.Pack(u.Graph, backend.target.SupportsNode)
	return nil
}
