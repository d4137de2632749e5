//go:build amd64 || arm64

package jit_test

import (
	"context"
	"fmt"
	"math/rand/v2"
	"os"
	"runtime"
	"strings"
	"testing"

	"github.com/goblet-jit/goblet/jit"
	"github.com/goblet-jit/goblet/jit/symbols"
	"github.com/goblet-jit/goblet/nodes"
)

func returning(value int64) func(*nodes.Builder) {
	return func(b *nodes.Builder) { b.Return(b.Int(i64, value)) }
}

func codeMappings(t *testing.T) int {
	maps, err := os.ReadFile("/proc/self/maps")
	if err != nil {
		t.Fatal(err)
	}
	if strings.Contains(string(maps), " rwx") && runtime.GOARCH == "amd64" {
		t.Errorf("a mapping is writable and executable:\n%s", maps)
	}
	return strings.Count(string(maps), "goblet-code")
}

// Some functions outlive thousands of others, so their chunks can be reused only around them.
func TestFreedCodeMemoryIsReused(t *testing.T) {
	perfMap, err := symbols.NewPerfMap()
	if err != nil {
		t.Fatal(err)
	}
	defer os.Remove(perfMap.Path())
	defer perfMap.Close()
	for name, observers := range map[string][]jit.CodeObserver{"two views": nil, "pages": {perfMap}} {
		w := newWorld(t, native)
		m, random := jit.NewMachine(jit.Config{Observers: observers}), rand.New(rand.NewPCG(1, 1))
		var bodies []jit.Body
		for i := range 16 {
			body := w.body(m.Declare("f", takes()), returning(int64(i)))
			body.Text = append(body.Text, make([]byte, i*i*i)...)
			bodies = append(bodies, body)
		}
		functions, want := make([]*jit.Function, 40), make([]uint64, 40)
		for round := range 6000 {
			i, body := min(round, random.IntN(1+random.IntN(len(functions)))), random.IntN(len(bodies))
			if functions[i] == nil {
				functions[i] = m.Declare("f", takes())
			}
			if _, err := functions[i].Install(bodies[body]); err != nil {
				t.Fatal(err)
			}
			want[i] = uint64(body)
			for _, j := range []int{i, random.IntN(len(functions))} {
				if got := words(0); functions[j] != nil && (m.Call(context.Background(), functions[j], nil, got) != nil || got[0] != want[j]) {
					t.Fatalf("%s: round %d: got %d, want %d", name, round, got[0], want[j])
				}
			}
		}
		if u := m.Usage(); u.MappedBytes > 512<<10 {
			t.Errorf("%s: %+v", name, u)
		}
		if m.Close(); m.Usage().MappedBytes != 0 {
			t.Errorf("%s: %+v after Close", name, m.Usage())
		}
	}
	var start, size uint64
	var name string
	lines, _ := os.ReadFile(perfMap.Path())
	if _, err := fmt.Sscanf(string(lines), "%x %x %s\n", &start, &size, &name); err != nil || name != "f" || strings.Count(string(lines), "\n") != 6000 {
		t.Errorf("the perf map starts with %.40q", lines)
	}
}

func TestRunningCodeOutlivesFreeButNothingElseDoes(t *testing.T) {
	w := newWorld(t, native)
	outer, churned := w.machine.Declare("outer", takes()), w.machine.Declare("churned", takes())
	body := w.body(churned, returning(1))
	var most int
	churn := w.host("churn", takes(), func(*jit.Thread, []uint64, []uint64) error {
		outer.Free()
		most = max(most, w.machine.Usage().CodeBytes)
		_, err := churned.Install(body)
		return err
	})
	w.install(outer, func(b *nodes.Builder) {
		b.For(b.Int(i64, 0), b.Int(i64, 10_000), func(nodes.ID) { b.Call(churn.Callee()) })
		b.Return(b.Int(i64, 7))
	})
	outerBytes := w.machine.Usage().CodeBytes
	w.expect(outer, nil, 7)
	if now := w.machine.Usage().CodeBytes; most != outerBytes+len(body.Text) || now != len(body.Text) {
		t.Errorf("there were up to %d bytes of code and are %d, for functions of %d and %d", most, now, outerBytes, len(body.Text))
	}
}

func TestABlockedCallbackHoldsUpOnlyItsOwnCode(t *testing.T) {
	w := newWorld(t, native)
	blocked, done := make(chan bool), make(chan bool)
	wait := w.host("wait", takes(), func(*jit.Thread, []uint64, []uint64) error {
		blocked <- true
		<-blocked
		return nil
	})
	outer := w.define("outer", takes(), func(b *nodes.Builder) { b.Return(b.Add(b.Call(wait.Callee()), b.Int(i64, 7))) })
	outerBytes := w.machine.Usage().CodeBytes
	go func() {
		w.expect(outer, nil, 7)
		close(done)
	}()
	<-blocked
	outer.Free()
	churned := w.machine.Declare("churned", takes())
	body := w.body(churned, returning(1))
	for range 10_000 {
		if _, err := churned.Install(body); err != nil {
			t.Fatal(err)
		}
	}
	during := w.machine.Usage().CodeBytes
	blocked <- true
	<-done
	if after := w.machine.Usage().CodeBytes; during > outerBytes+100*len(body.Text) || after != len(body.Text) {
		t.Errorf("there were %d bytes of code and are %d", during, after)
	}
}

func TestAForgottenMachineGivesItsMemoryBack(t *testing.T) {
	w := newWorld(t, native)
	before := codeMappings(t)
	for range 20 {
		m := jit.NewMachine(jit.Config{})
		f := m.Declare("f", takes())
		w.install(f, returning(1))
		if err := m.Call(context.Background(), f, nil, words(0)); err != nil {
			t.Fatal(err)
		}
	}
	for range 1000 {
		if runtime.GC(); codeMappings(t) <= before {
			return
		}
	}
	t.Errorf("there are %d mappings of code, from %d", codeMappings(t), before)
}
