package query_test

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/goblet-jit/goblet"
	"github.com/goblet-jit/goblet/examples/filter/query"
	"github.com/goblet-jit/goblet/nodes"
)

func agreesWithGo[T query.Number](t *testing.T) {
	var notes string
	c, err := goblet.NewCompiler(goblet.WithChecks(), goblet.WithObserver(goblet.Observer{
		Note: func(_ string, _ *nodes.Graph, _ nodes.Pos, text string) { notes += text + "\n" },
	}))
	if err != nil {
		t.Fatal(err)
	}
	q, err := query.Compile[T](t.Context(), c, []string{"a", "b"}, "a > 10 && !(b == 3) || a <= -b", "(a - 1) * b")
	if err != nil {
		t.Fatal(err)
	}
	if c.Target().VectorBytes() > 0 && !strings.HasPrefix(notes, "loop vectorized") {
		t.Errorf("the loop is not vectorized: %s", notes)
	}
	random := rand.New(rand.NewPCG(1, 2))
	for rows := range 100 {
		a, b, passes, projected := make([]T, rows), make([]T, rows), make([]bool, rows), make([]T, rows)
		for i := range rows {
			a[i], b[i] = T(random.IntN(40)-10), T(random.IntN(8))
		}
		count, err := q.Call(t.Context(), [][]T{a, b}, passes, projected)
		for i := range rows {
			want := a[i] > 10 && b[i] != 3 || a[i] <= -b[i]
			if passes[i] != want || projected[i] != (a[i]-1)*b[i] {
				t.Fatalf("row %d of %d is %v, %v for %v, %v", i, rows, passes[i], projected[i], a[i], b[i])
			}
			if want {
				count--
			}
		}
		if count != 0 || err != nil {
			t.Fatalf("the count of %d rows is off by %d: %v", rows, count, err)
		}
	}
	if _, err := q.Call(t.Context(), [][]T{make([]T, 99), make([]T, 70)}, make([]bool, 99), make([]T, 99)); err == nil ||
		!strings.Contains(err.Error(), "[70] with length 70 in query (filter:1)") {
		t.Errorf("a short column gave %v", err)
	}
}

func TestAgreesWithGo(t *testing.T) {
	t.Run("int32", agreesWithGo[int32])
	t.Run("int64", agreesWithGo[int64])
	t.Run("float32", agreesWithGo[float32])
	t.Run("float64", agreesWithGo[float64])
}

func TestBadExpressions(t *testing.T) {
	c, err := goblet.NewCompiler()
	if err != nil {
		t.Fatal(err)
	}
	for filter, want := range map[string]string{"a >": "filter:1:4", "a > z": "filter:1:5", "a > 0.5": "filter:1:5", "a + 1": "needs bool"} {
		if _, err := query.Compile[int32](t.Context(), c, []string{"a"}, filter, "a"); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gave %v, want %q", filter, err, want)
		}
	}
}
