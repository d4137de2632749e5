package program_test

import (
	"errors"
	"testing"

	"github.com/goblet-jit/goblet/canon/rules"
	"github.com/goblet-jit/goblet/nodes"
	"github.com/goblet-jit/goblet/proptest/internal/draw"
	"github.com/goblet-jit/goblet/proptest/internal/equation"
	"github.com/goblet-jit/goblet/proptest/internal/program"
	"github.com/goblet-jit/goblet/proptest/internal/world"
)

func TestFunctionsAreValidAndSurviveTheirText(t *testing.T) {
	w, other := world.New(equation.Ops{}), world.New(equation.Ops{})
	defer w.Close()
	defer other.Close()
	gen, err := program.NewGenerator(w, rules.All())
	if err != nil {
		t.Fatal(err)
	}
	const count = 3000
	endless := 0
	for i := range uint64(count) {
		d := draw.Seeded(1, i)
		g, err := gen.Function(d)
		if err != nil {
			t.Fatalf("function %d: %v", i, err)
		}
		parsed, err := other.Parse(nodes.Format(g))
		if err != nil {
			t.Fatalf("function %d: %v\n%s", i, err, nodes.Format(g))
		}
		comparison, err := other.Compare(parsed)
		if err == nil {
			err = comparison.SetInput(comparison.Shape.Draw(d))
		}
		if errors.Is(err, world.ErrTooLong) {
			endless++
		} else if err != nil {
			t.Fatalf("function %d: %v\n%v", i, err, parsed)
		}
	}
	if endless > count/100 {
		t.Errorf("%d of %d functions run for too long", endless, count)
	}
}
