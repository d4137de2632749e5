package strictmath

import (
	"math/rand/v2"
	"testing"

	"github.com/goblet-jit/goblet"
	"github.com/goblet-jit/goblet/proptest"
)

func TestPluginsMatchTheGoFunctions(t *testing.T) {
	compiler, err := goblet.NewCompiler(goblet.WithPlugins(RegisterPlugins))
	if err != nil {
		t.Fatal(err)
	}
	references := map[string]func(x, y float64) float64{}
	for _, f := range functions {
		references[f.name] = f.call
	}
	for _, entry := range compiler.Plugins().All() {
		f := proptest.GoFunction{Func: references[entry.Name], Inputs: func(r *rand.Rand) []any {
			return []any{negateIf(r.IntN(2) == 0, sample(r)), negateIf(r.IntN(2) == 0, sample(r))}[:len(entry.Params)]
		}}
		if len(entry.Params) == 1 {
			f.Func = func(x float64) float64 { return references[entry.Name](x, 0) }
		}
		if err := (proptest.Tester{Compiler: compiler, Effort: 5}).CheckPlugin(&entry, f); err != nil {
			t.Error(err)
		}
	}
}
