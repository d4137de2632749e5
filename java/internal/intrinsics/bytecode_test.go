package intrinsics_test

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"os/exec"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/goblet-jit/goblet"
	"github.com/goblet-jit/goblet/java"
	"github.com/goblet-jit/goblet/java/classfile"
	"github.com/goblet-jit/goblet/java/internal/intrinsics"
	"github.com/goblet-jit/goblet/nodes"
	"github.com/goblet-jit/goblet/plugins"
	"github.com/goblet-jit/goblet/proptest"
)

var goTypes = map[byte]reflect.Type{
	'Z': reflect.TypeFor[bool](), 'B': reflect.TypeFor[int8](), 'C': reflect.TypeFor[uint16](), 'S': reflect.TypeFor[int16](),
	'I': reflect.TypeFor[int32](), 'J': reflect.TypeFor[int64](), 'F': reflect.TypeFor[float32](), 'D': reflect.TypeFor[float64](),
}

// signatureOf returns the Go type of a method, or nil if it takes or returns what is not copied.
func signatureOf(descriptor string) reflect.Type {
	var params, results []reflect.Type
	for param := range classfile.Parameters(descriptor) {
		t := goTypes[param[len(param)-1]]
		if t == nil {
			return nil
		} else if param[0] == '[' {
			t = reflect.SliceOf(t)
		}
		params = append(params, t)
	}
	if result := classfile.Result(descriptor); len(result) > 1 {
		return nil
	} else if result != "V" {
		results = append(results, goTypes[result[0]])
	}
	return reflect.FuncOf(params, results, false)
}

// bytecodeOf returns a Go function that runs a method, and panics if that throws.
func bytecodeOf(t *testing.T, r *java.Runtime, m plugins.Method, signature reflect.Type) reflect.Value {
	return reflect.MakeFunc(signature, func(values []reflect.Value) []reflect.Value {
		var args []any
		for _, v := range values {
			args = append(args, v.Interface())
		}
		result, err := r.Call(t.Context(), classfile.SourceName(m.Owner), m.Name+m.Signature, args...)
		if err != nil {
			panic(err)
		}
		return []reflect.Value{reflect.ValueOf(result)}[:signature.NumOut()]
	})
}

// arrayInputs makes arrays that are alike and hold whole chars, and numbers that are mostly indices or elements.
func arrayInputs(signature reflect.Type) func(*rand.Rand) []any {
	return func(r *rand.Rand) (args []any) {
		length, seed, rarity := 2*r.IntN(2+r.IntN(70)), r.Uint64(), 1+r.IntN(100)
		elements := []int{0, 0, 0, 1, 1, 0, 1, -1}[:3+r.IntN(6)]
		for t := range signature.Ins() {
			if t.Kind() != reflect.Slice {
				n := []int{0, 1, r.IntN(4), r.IntN(length/4 + 1), r.IntN(length/2 + 1), length / 2, length, r.IntN(3) - 2, r.Int()}
				args = append(args, valueOf(t, n[r.IntN(5+r.IntN(5))]).Interface())
				continue
			}
			s, common := reflect.MakeSlice(t, length, length), rand.New(rand.NewPCG(seed, 0))
			for i := range length {
				if s.Index(i).Set(valueOf(t.Elem(), elements[common.IntN(len(elements))])); r.IntN(10*rarity) == 0 {
					s.Index(i).Set(valueOf(t.Elem(), r.Int()))
				}
			}
			if r.IntN(3) == 0 {
				s = s.Slice(2*r.IntN(length/2+1), length)
			}
			args = append(args, s.Interface())
		}
		return args
	}
}

func valueOf(t reflect.Type, n int) reflect.Value {
	if t.Kind() == reflect.Bool {
		return reflect.ValueOf(n&1 != 0)
	}
	return reflect.ValueOf(n).Convert(t)
}

// hasBytecode reports whether this JDK has a method, and not as a native one that only its plugin implements.
func hasBytecode(bytecode reflect.Value) (found bool) {
	defer func() {
		err, _ := recover().(error)
		found = err == nil || errors.As(err, new(*java.Exception))
	}()
	var zeros []reflect.Value
	for t := range bytecode.Type().Ins() {
		zeros = append(zeros, reflect.Zero(t))
	}
	bytecode.Call(zeros)
	return true
}

func TestPluginsMatchTheirBytecode(t *testing.T) {
	compiler, err := goblet.NewCompiler(goblet.WithChecks())
	if err != nil {
		t.Fatal(err)
	}
	registry, err := intrinsics.NewRegistry(compiler.Target(), nil)
	if err != nil {
		t.Fatal(err)
	}
	r, err := java.New(java.Options{Compilation: java.Compilation{Tier: java.TierQuick, Disable: []string{plugins.Optional, "java.lang.Math.fma"}}})
	if err != nil {
		t.Fatal(err)
	}
	defer r.Close()
	// Those of the Vector API take objects, and have tests of their own.
	checked, all := 0, slices.DeleteFunc(registry.All(), func(entry plugins.Entry) bool { return entry.Origin == "vectorapi" })
	for _, entry := range all {
		signature := signatureOf(entry.Signature)
		if signature == nil || !hasBytecode(bytecodeOf(t, r, entry.Method, signature)) {
			continue
		}
		f := proptest.GoFunction{Func: bytecodeOf(t, r, entry.Method, signature).Interface()}
		if strings.Contains(entry.Signature, "[") {
			f.Inputs = arrayInputs(signature)
		}
		if err := (proptest.Tester{Compiler: compiler}).CheckPlugin(&entry, f); err != nil {
			t.Error(err)
		}
		checked++
	}
	if checked < len(all)*3/4 {
		t.Errorf("this JDK has the methods of only %d of %d plugins", checked, len(all))
	}
}

func TestPluginsOverObjectsMatchJava(t *testing.T) {
	classes := t.TempDir()
	if output, err := exec.Command("javac", "-d", classes, "testdata/Indirect.java").CombinedOutput(); err != nil {
		t.Fatalf("javac: %v\n%s", err, output)
	}
	want, err := exec.Command("java", "-cp", classes, "Indirect").Output()
	if err != nil {
		t.Fatalf("java: %v", err)
	}
	wide := false
	observer := goblet.Observer{Phase: func(_ string, g *nodes.Graph) {
		wide = wide || slices.ContainsFunc(slices.Collect(g.Nodes()), func(n nodes.ID) bool { return g.Op(n) == nodes.UMulHigh && g.Type(n) == nodes.I64 })
	}}
	r, err := java.New(java.Options{
		ClassPath:   []string{classes},
		Compilation: java.Compilation{Sync: true, Options: []goblet.Option{goblet.WithChecks(), goblet.WithObserver(observer)}},
	})
	if err != nil {
		t.Fatal(err)
	}
	defer r.Close()
	if got, err := r.Call(t.Context(), "Indirect", "run"); err != nil || fmt.Sprint(got) != string(want) {
		t.Errorf("got %v with error %v, want %s", got, err, want)
	}
	if !wide {
		t.Error("no code multiplied 64-bit limbs")
	}
}
