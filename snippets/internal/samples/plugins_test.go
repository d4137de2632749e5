package samples

import (
	"errors"
	"testing"

	"github.com/goblet-jit/goblet/eval"
	"github.com/goblet-jit/goblet/nodes"
	"github.com/goblet-jit/goblet/plugins"
	"github.com/goblet-jit/goblet/proptest"
	"github.com/goblet-jit/goblet/snippets"
	"github.com/goblet-jit/goblet/snippets/node"
)

// A cpu has every op and feature, or none.
type cpu bool

func (c cpu) Supports(nodes.Op, nodes.Type) bool { return bool(c) }
func (c cpu) HasFeature(string) bool             { return bool(c) }
func (c cpu) VectorBytes() int                   { return 32 }

func newRegistry(t *testing.T, config plugins.Config) *plugins.Registry {
	t.Helper()
	registry, err := plugins.NewRegistry(config, RegisterPlugins)
	if err != nil {
		t.Fatal(err)
	}
	return registry
}

func TestGeneratedPluginsMatchTheirFunctions(t *testing.T) {
	functions := map[string]any{
		"Bits.count(u32)":    count[uint32],
		"Bits.count(u64)":    count[uint64],
		"Bits.swap(u16)":     swap,
		"Bits.high(i64,i64)": node.MulHigh[int64],
		"Math.power(u64,u8)": smallPower,
		"List.get(i32)":      get,
		"Math.scale(i32,u8)": func(x int32, by uint8) int32 { return x >> (by % 32) },
		"Machine.lanes()":    func() int32 { return 8 },
	}
	registry := newRegistry(t, plugins.Config{Target: cpu(true)})
	for _, entry := range registry.All() {
		f := proptest.GoFunction{Func: functions[entry.String()]}
		if err := newTester(t).CheckPlugin(registry.Lookup(entry.Method), f); err != nil {
			t.Errorf("%v: %v", entry.Method, err)
		}
	}
}

func TestPluginsFollowTheCPU(t *testing.T) {
	for _, entry := range newRegistry(t, plugins.Config{Target: cpu(false)}).All() {
		if conditional := entry.Name == "count" || entry.Name == "swap"; conditional != (entry.Status == plugins.Unavailable) {
			t.Errorf("%v is %v", entry.Method, entry.Status)
		}
	}
}

func TestFrontEndsMayUseWiderIntegers(t *testing.T) {
	plugin := newRegistry(t, plugins.Config{Target: cpu(true)}).Lookup(plugins.Method{Owner: "Bits", Name: "swap", Signature: "(u16)"})
	g := build(t, signature([]nodes.Type{nodes.I32}, nodes.I32), func(b *nodes.Builder, cache *snippets.Cache) {
		result, _, _ := plugin.Apply(plugins.Site{Builder: b, Args: []nodes.ID{b.Param(0)}, Result: nodes.I32, Snippets: cache})
		b.Return(result)
	})
	if got, err := eval.Run(g, nil, 0x12ff); err != nil || got[0] != 0xff12 {
		t.Errorf("got %#x with error %v, want 0xff12", got, err)
	}
}

func TestIntrinsicWithoutItsPluginFails(t *testing.T) {
	defer func() {
		err, _ := recover().(error)
		if _, ok := errors.AsType[*plugins.NotInstalledError](err); !ok || err.Error() != "intrinsic not installed: Bits.high" {
			t.Errorf("got %v", err)
		}
	}()
	high(1, 2)
}
