package intrinsics

import (
	"testing"

	"github.com/goblet-jit/goblet/plugins"
)

func TestDisablingByJavaName(t *testing.T) {
	registry, err := NewRegistry(nil, []string{"java.lang.Math.abs", "java.lang.Math.min(II)I"})
	if err != nil {
		t.Fatal(err)
	}
	for method, want := range map[[2]string]bool{{"abs", "(D)D"}: false, {"min", "(II)I"}: false, {"min", "(JJ)J"}: true} {
		m := plugins.Method{Owner: "java/lang/Math", Name: method[0], Signature: method[1]}
		if got := registry.Lookup(m) != nil; got != want {
			t.Errorf("%v is installed: %v, want %v", m, got, want)
		}
	}
}

func BenchmarkNewRegistry(b *testing.B) {
	for b.Loop() {
		if _, err := NewRegistry(nil, nil); err != nil {
			b.Fatal(err)
		}
	}
}
