package verify

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/goblet-jit/goblet/java/classfile"
	"github.com/goblet-jit/goblet/java/classpath"
)

func openJDK(t testing.TB) (*classpath.JDK, Hierarchy) {
	jdk, err := classpath.OpenJDK("")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { jdk.Close() })
	loaded := map[string]*classfile.Class{}
	return jdk, func(name string) (*classfile.Class, error) {
		if loaded[name] == nil {
			data, err := jdk.ReadFile(name + ".class")
			if err != nil {
				return nil, err
			}
			if loaded[name], err = classfile.Parse(data); err != nil {
				return nil, err
			}
		}
		return loaded[name], nil
	}
}

func TestJavaBaseIsWellTyped(t *testing.T) {
	jdk, hierarchy := openJDK(t)
	files, err := jdk.ModuleFiles("java.base")
	if err != nil {
		t.Fatal(err)
	}
	for _, name := range classpath.ClassNames(files) {
		class, err := hierarchy(name)
		if err != nil {
			t.Fatal(err)
		}
		if _, err := Class(class, hierarchy); err != nil {
			t.Error(err)
		}
		old := *class
		old.Major = versionClassConstants
		// Such a file can neither have nor name the static and default methods of interfaces.
		if _, err := Class(&old, hierarchy); err != nil && !old.Flags.Has(classfile.Interface) && !strings.Contains(err.Error(), "cannot call constant") {
			t.Errorf("by inference: %v", err)
		}
	}
}

// parseAndVerify reports whether a file is a well-typed class. It must not panic.
func parseAndVerify(data []byte, hierarchy Hierarchy) bool {
	class, err := classfile.Parse(data)
	if err != nil || class.Super == class.Name || class.Name == objectName {
		return false
	}
	_, _ = class.Bootstraps()
	_, _ = class.InnerClasses()
	for i := range class.Pool.Len() {
		_, _ = class.Pool.MethodHandle(uint16(i))
	}
	for _, method := range class.Methods {
		method.HasAnnotation("Ljava/lang/Deprecated;")
	}
	_, err = Class(class, hierarchy)
	return err == nil
}

func sampleClass(t testing.TB, jdk *classpath.JDK) []byte {
	data, err := jdk.ReadFile("java/util/Base64$Decoder.class")
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func TestDamagedClassesAreRefused(t *testing.T) {
	const rounds, majorVersionAt = 6000, 7
	jdk, hierarchy := openJDK(t)
	sample := sampleClass(t, jdk)
	random, refused := rand.New(rand.NewPCG(3, 4)), 0
	for round := range rounds {
		data := slices.Clone(sample)
		if round%2 == 0 {
			data[majorVersionAt] = versionClassConstants
		}
		for range 1 + random.IntN(3) {
			data[random.IntN(len(data))] = byte(random.Uint32())
		}
		if !parseAndVerify(data, hierarchy) {
			refused++
		}
	}
	if refused < rounds/2 || refused == rounds {
		t.Errorf("%d of %d damaged classes were refused", refused, rounds)
	}
}

func FuzzClass(f *testing.F) {
	jdk, hierarchy := openJDK(f)
	f.Add(sampleClass(f, jdk))
	f.Fuzz(func(_ *testing.T, data []byte) { parseAndVerify(data, hierarchy) })
}
