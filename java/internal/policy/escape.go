package policy

import (
	"sync"

	"github.com/goblet-jit/goblet"
	"github.com/goblet-jit/goblet/java/internal/emit"
	"github.com/goblet-jit/goblet/opt/escape"
)

// escapeOptions add escape analysis. It runs first, and again once the tests that it has decided are gone,
// together with the calls that they guarded.
func escapeOptions(e *emit.Emitter) goblet.Option {
	const name = "escape"
	var named sync.Map
	layouts := func(key uint64, length int64) (escape.Layout, bool) {
		if _, done := named.LoadOrStore(key, true); !done {
			e.NameClass(key)
		}
		return e.Layout(key, length)
	}
	analyze := func(u *goblet.Unit) error {
		if u.Compiler.Disabled(name) || !escape.Run(u.Graph, layouts) {
			u.Unchanged()
		}
		return nil
	}
	lowerBoxes := func(u *goblet.Unit) error {
		changed, err := e.LowerBoxes(u.Graph)
		if !changed {
			u.Unchanged()
		}
		return err
	}
	return goblet.Options(
		goblet.WithPhases(
			goblet.Phase{Name: name, Run: analyze},
			goblet.Phase{Name: name + "-again", After: []string{"memory"}, Run: analyze},
		),
		goblet.WithLowering(goblet.Phase{Name: "java-boxes", Run: lowerBoxes}),
	)
}
