package parser_test

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/goblet-jit/goblet"
	"github.com/goblet-jit/goblet/java"
	"github.com/goblet-jit/goblet/java/internal/jasm"
)

// digits folds the given number of ints on the stack into a decimal number.
func digits(count int) string {
	return strings.Repeat("bipush 10, imul, iadd, ", count-1) + "ireturn"
}

// unusual holds bodies of (I)I methods that javac does not write.
var unusual = []string{
	"iload_0, iconst_2, dup_x1, " + digits(3),
	"iload_0, iconst_2, iconst_3, dup_x2, " + digits(4),
	"iload_0, iconst_2, iconst_3, dup2_x1, " + digits(5),
	"iload_0, iconst_2, iconst_3, iconst_4, dup2_x2, swap, " + digits(6),
	"iload_0, i2l, iconst_3, dup_x2, pop, dconst_1, dup2_x2, pop2, dup2, lmul, l2i, dup_x2, pop, d2i, " + digits(3),
	"iload_0, wide istore 300, wide iinc 300 -1000, wide iload 300, goto_w end, end: ireturn",
	// Three-way comparisons whose results are kept. 0/0 is NaN.
	"iload_0, i2f, dup, fdiv, fconst_2, fcmpl, iload_0, i2d, dup2, ddiv, dconst_1, dcmpg, iload_0, i2l, lconst_1, lcmp, " + digits(3),
	// A subroutine that is called twice, with local 2 of another type each time.
	`iconst_5, istore_2, jsr s, iload_0, iload_2, iadd, istore_0, fconst_2, fstore_2, jsr_w s, iload_0, fload_2, f2i, imul, ireturn
	 s: astore_1, iinc 0 3, ret 1`,
	// Nested subroutines, and an inner one that returns from the outer one too.
	"jsr a, iload_0, ireturn, a: astore_1, jsr b, iinc 0 100, jsr b, ret 1, b: astore_2, iinc 0 7, ret 2",
	"jsr a, iload_0, ireturn, a: astore_1, jsr b, iconst_0, ireturn, b: astore_2, iinc 0 7, ret 1",
	// A subroutine that a loop leaves by a jump.
	"iconst_0, istore_2, loop: jsr s, iload_2, ireturn, s: astore_1, iinc 2 3, iinc 0 -1, iload_0, ifgt loop, ret 1",
	// finally, as old compilers wrote it.
	`a: bipush 100, iload_0, idiv, istore_0, b: jsr s, iload_0, ireturn, h: pop, jsr s, iload_0, ineg, ireturn
	 s: astore_1, iinc 0 1, ret 1, catch a b h`,
	// Loops with two entries; in the second, a constant leaves only the entry in the middle.
	"iconst_1, istore_1, iload_0, iconst_1, iand, ifeq b, a: iload_1, iconst_3, imul, istore_1, b: iinc 1 1, iinc 0 -1, iload_0, ifgt a, iload_1, ireturn",
	"iconst_1, istore_1, iconst_0, ifeq b, a: iload_1, iconst_3, imul, istore_1, b: iinc 1 1, iinc 0 -1, iload_0, ifgt a, iload_1, ireturn",
	"iconst_1, istore_1, iconst_1, ifeq b, a: iload_1, iconst_3, imul, istore_1, b: iinc 1 1, iinc 0 -1, iload_0, ifgt a, iload_1, ireturn",
	// A loop that keeps its sum on the stack, and one whose header is the method's start.
	"lconst_1, loop: iload_0, i2l, ladd, iinc 0 -1, iload_0, ifgt loop, l2i, ireturn",
	"start: iinc 0 -7, iload_0, ifgt start, iload_0, ireturn",
	// A loop that only an exception closes, and a handler that ordinary control also reaches.
	"iconst_0, istore_1, aconst_null, h: pop, iinc 1 1, a: iconst_1, iload_1, iconst_4, idiv, idiv, b: iload_1, iadd, ireturn, catch a b h",
	// Ints that are out of range for a byte result, and for an element of boolean[].
	"iload_0, invokestatic Unusual.toByte:(I)B, ireturn",
	"iconst_1, newarray 4, dup, iconst_0, iload_0, bastore, iconst_0, baload, ireturn",
	"a: aconst_null, checkcast Gone, instanceof Gone, iload_0, ifeq b, new Gone, pop, b: ireturn, h: iconst_m1, ireturn, catch a b h java/lang/NoClassDefFoundError",
	"a: iconst_0, newarray 10, monitorexit, b: iconst_0, ireturn, h: iconst_m1, ireturn, catch a b h java/lang/IllegalMonitorStateException",
}

var arguments = []int32{0, 1, 2, 7, 20_001}

func unusualClass() []byte {
	class := jasm.Class{Name: "Unusual", Major: 49}
	add := func(name, descriptor, code string) {
		class.Methods = append(class.Methods, jasm.Method{Name: name, Descriptor: descriptor, MaxStack: 8, MaxLocals: 301, Code: code})
	}
	var main strings.Builder
	for i, code := range unusual {
		add(fmt.Sprint("f", i), "(I)I", code)
		for _, x := range arguments {
			fmt.Fprintf(&main, "getstatic java/lang/System.out:Ljava/io/PrintStream;, sipush %d, invokestatic Unusual.f%d:(I)I\n", x, i)
			main.WriteString("invokevirtual java/io/PrintStream.println:(I)V\n")
		}
	}
	add("toByte", "(I)B", "iload_0, sipush 200, iadd, ireturn")
	add("main", "([Ljava/lang/String;)V", main.String()+"return")
	return class.Bytes()
}

func runtimeFor(t *testing.T, name string, class []byte, c java.Compilation) *java.Runtime {
	t.Helper()
	r, err := java.New(java.Options{Classes: fstest.MapFS{name + ".class": {Data: class}}, Compilation: c})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { r.Close() })
	return r
}

func TestUnusualBytecodeAgreesWithHotSpot(t *testing.T) {
	folder, class := t.TempDir(), unusualClass()
	if err := os.WriteFile(filepath.Join(folder, "Unusual.class"), class, 0o644); err != nil {
		t.Fatal(err)
	}
	out, err := exec.Command("java", "-Xint", "-cp", folder, "Unusual").CombinedOutput()
	if err != nil {
		t.Fatalf("java: %v\n%s", err, out)
	}
	checks := []goblet.Option{goblet.WithChecks()}
	for name, c := range map[string]java.Compilation{
		"tiered":     {Sync: true, Options: checks},
		"stressed":   {Sync: true, StressDeopt: true, Options: checks},
		"optimizing": {Tier: java.TierOptimizing, Options: checks},
	} {
		r, want := runtimeFor(t, "Unusual", class, c), strings.Fields(string(out))
		for i, code := range unusual {
			for j, x := range arguments {
				got, err := r.Call(t.Context(), "Unusual", fmt.Sprint("f", i), x)
				if want := want[i*len(arguments)+j]; err != nil || fmt.Sprint(got) != want {
					t.Errorf("%s, on %d: %s\n\tgives %v, %v; want %s", name, x, code, got, err, want)
				}
			}
		}
	}
}

func TestAnIllTypedClassGetsAVerifyError(t *testing.T) {
	class := jasm.Class{Name: "Forged", Major: 52, Methods: []jasm.Method{
		{Name: "fine", Descriptor: "()I", MaxStack: 1, Code: "iconst_0, ireturn"},
		{Name: "forge", Descriptor: "()I", MaxStack: 1, Code: "sipush 4096, arraylength, ireturn"},
	}}
	_, err := runtimeFor(t, "Forged", class.Bytes(), java.Compilation{}).Call(t.Context(), "Forged", "fine")
	if err == nil || !strings.Contains(err.Error(), "VerifyError: Forged.forge()I at bytecode 3") {
		t.Errorf("got %v", err)
	}
}

// Each of these is at or near a limit of the class file format, and would expose work that is quadratic or recursive.
func TestHugeMethods(t *testing.T) {
	var cases, targets, opening, closing strings.Builder
	const caseCount, depth = 5_000, 200
	for i := range caseCount {
		fmt.Fprintf(&cases, " %d c%d", 3*i, i)
		fmt.Fprintf(&targets, "c%d: sipush %d, ireturn\n", i, i*i%9973)
	}
	for i := 1; i <= depth; i++ {
		fmt.Fprintf(&opening, "iload_0, istore %d, l%[1]d: nop\n", i)
		fmt.Fprintf(&closing, "iinc %d -1, iload %[1]d, ifgt l%[1]d\n", depth+1-i)
	}
	for name, test := range map[string]struct {
		code    string
		x, want int32
	}{
		"straight": {"iload_0, " + strings.Repeat("iload_0, iadd, ", 32_700) + "ireturn", 2, 2 * 32_701},
		"switch":   {"iload_0, lookupswitch c0" + cases.String() + "\n" + targets.String(), 3 * 4321, 4321 * 4321 % 9973},
		"loops":    {"iconst_0, istore 255\n" + opening.String() + "iinc 255 1\n" + closing.String() + "iload 255, ireturn", 1, 1},
	} {
		class := jasm.Class{Name: "Huge", Major: 49, Methods: []jasm.Method{{Name: "f", Descriptor: "(I)I", MaxStack: 2, MaxLocals: 256, Code: test.code}}}
		for _, tier := range []java.Tier{java.TierAuto, java.TierOptimizing} {
			got, err := runtimeFor(t, "Huge", class.Bytes(), java.Compilation{Tier: tier}).Call(t.Context(), "Huge", "f", test.x)
			if err != nil || got != test.want {
				t.Errorf("%s, tier %d: got %v, %v; want %d", name, tier, got, err, test.want)
			}
		}
	}
}
