package policy

import (
	"slices"

	"github.com/goblet-jit/goblet/java/internal/class"
	"github.com/goblet-jit/goblet/java/internal/parser"
	"github.com/goblet-jit/goblet/jit"
)

// dependents finds the optimized code that a change among the classes affects.
type dependents struct {
	assuming map[*class.Class][]assumer   // by the assumption's receiver
	awaiting map[*class.Class][]*jit.Code // by the class that was not initialized
	checked  int                          // the classes that were compared with the assumptions
}

type assumer struct {
	parser.Assumption
	code *jit.Code
}

func newDependents() dependents {
	return dependents{assuming: map[*class.Class][]assumer{}, awaiting: map[*class.Class][]*jit.Code{}}
}

func (d *dependents) add(code *jit.Code, parsed *parser.Result) {
	for _, a := range parsed.Assumptions {
		d.assuming[a.Receiver] = append(d.assuming[a.Receiver], assumer{a, code})
	}
	for _, c := range parsed.Uninitialized {
		d.awaiting[c] = append(d.awaiting[c], code)
	}
}

// stillHolds reports whether code is as right and as good as when it was parsed.
func (p *Policy) stillHolds(parsed *parser.Result) bool {
	broken := func(a parser.Assumption) bool {
		return p.env.Runtime.Loader.UniqueTarget(a.Receiver, a.Method) != a.Target
	}
	return !slices.ContainsFunc(parsed.Assumptions, broken) && !slices.ContainsFunc(parsed.Uninitialized, (*class.Class).Initialized)
}

// checkNewClasses invalidates the code whose assumptions the classes loaded since the last check break.
func (p *Policy) checkNewClasses() {
	d, classes := &p.dependents, p.env.Runtime.Loader.Classes()
	for _, c := range classes[d.checked:] {
		if len(d.assuming) == 0 || !c.IsInstantiable() {
			continue
		}
		for super := range c.Supertypes {
			if assumers := d.assuming[super]; len(assumers) > 0 {
				d.assuming[super] = slices.DeleteFunc(assumers, func(a assumer) bool {
					target, _ := c.Select(a.Method)
					if target != a.Target {
						p.log("invalidated", "%s: %v overrides %v", a.code.Function().Name(), c, a.Target)
						p.discard(a.code)
					}
					return target != a.Target
				})
			}
		}
	}
	d.checked = len(classes)
}

// discard invalidates optimized code. Its frames deoptimize, and its method starts again from quick code.
func (p *Policy) discard(code *jit.Code) {
	if f := code.Function(); f.Code() == code {
		m := p.methods[f]
		m.failures++
		m.heat, m.optimized = 0, m.optimized && f != m.function
	}
	code.Invalidate()
}

// ClassInitializing comes before a class can have instances.
func (p *Policy) ClassInitializing(*class.Class) { p.checkNewClasses() }

// ClassInitialized drops the code that checks for the class's initialization or
// reads its constants. That code stays right, so frames that are in it go on.
func (p *Policy) ClassInitialized(c *class.Class) {
	for _, code := range p.dependents.awaiting[c] {
		if f := code.Function(); f.Code() == code {
			p.drop(f)
		}
	}
	delete(p.dependents.awaiting, c)
}

// drop has a function compiled anew when it is next needed.
func (p *Policy) drop(f *jit.Function) {
	if m := p.methods[f]; m != nil && m.function == f {
		f.SetLazy(p.env.Runtime.LoaderOf(m.Declared))
	} else {
		f.SetLazy(nil)
	}
}
