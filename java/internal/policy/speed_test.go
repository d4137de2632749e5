package policy_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/goblet-jit/goblet"
	"github.com/goblet-jit/goblet/java"
	"github.com/goblet-jit/goblet/java/classpath"
)

// classesOf lists the classes of java.base whose names start with a prefix.
func classesOf(t testing.TB, prefixes ...string) []string {
	jdk, err := classpath.OpenJDK("")
	if err != nil {
		t.Fatal(err)
	}
	defer jdk.Close()
	files, err := jdk.ModuleFiles("java.base")
	if err != nil {
		t.Fatal(err)
	}
	return slices.DeleteFunc(classpath.ClassNames(files), func(name string) bool {
		return !slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(name, prefix) })
	})
}

func newRuntime(t testing.TB, c java.Compilation) *java.Runtime {
	r, err := java.New(java.Options{Compilation: c})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { r.Close() })
	return r
}

func compileAll(t testing.TB, r *java.Runtime, names []string) (methods int) {
	err := r.CompileClasses(t.Context(), names, func(class []java.Compiled) {
		for _, m := range class {
			if methods++; m.Err != nil {
				t.Errorf("%s.%s: %v", m.Class, m.Name, m.Err)
			}
		}
	})
	if err != nil {
		t.Fatal(err)
	}
	return methods
}

var libraryClasses = []string{"java/util/HashMap", "java/util/TreeMap", "java/util/regex/Pattern", "java/math/Mutable", "java/lang/AbstractS", "java/io/Buffered"}

func TestLibraryCodeCompilesUnderChecks(t *testing.T) {
	r := newRuntime(t, java.Compilation{Options: []goblet.Option{goblet.WithChecks()}})
	if methods := compileAll(t, r, classesOf(t, libraryClasses...)); methods < 900 {
		t.Errorf("only %d methods were compiled", methods)
	}
}

// BenchmarkBytecode reports the bytecode, inlined calls included, that one core compiles in a second.
func BenchmarkBytecode(b *testing.B) {
	for name, tier := range map[string]java.Tier{"quick": java.TierQuick, "optimizing": java.TierOptimizing} {
		b.Run(name, func(b *testing.B) {
			r, names := newRuntime(b, java.Compilation{Tier: tier}), classesOf(b, libraryClasses...)
			b.ReportAllocs()
			for b.Loop() {
				compileAll(b, r, names)
			}
			stats := r.Stats()
			bytes := float64(stats.Quick.Bytes + stats.Optimizing.Bytes)
			b.ReportMetric(bytes/(stats.Quick.Seconds+stats.Optimizing.Seconds)/1e3, "KB/s")
			b.ReportMetric(bytes/float64(b.N)/1e3, "KB/op")
		})
	}
}
