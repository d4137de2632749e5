package java_test

import (
	"context"
	"errors"
	"fmt"
	"io"
	"reflect"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/goblet-jit/goblet/java"
)

func TestCallConvertsValues(t *testing.T) {
	r := start(t, java.Options{StressGC: true})
	for _, c := range []struct {
		method string
		args   []any
		want   any
	}{
		{"kind", []any{1}, "int"},
		{"kind", []any{int8(1)}, "int"},
		{"kind", []any{1 << 40}, "long"},
		{"kind(J)", []any{1}, "long"},
		{"kind", []any{float32(1)}, "double"},
		{"kind", []any{"s"}, "text"},
		{"kind", []any{true}, "object"},
		{"narrow", []any{-1, -300, 'x', 0.5, true}, nil}, // a rune is an int32, which does not narrow
		{"narrow", []any{-1, -300, uint16('x'), 0.5, true}, "-1 -300 x 0.5 true"},
		{"narrow", []any{200, 0, 0, 0, true}, nil},
		{"same", []any{"π 😀 \x00"}, "π 😀 \x00"},
		{"same", []any{7}, int32(7)},
		{"same", []any{int16(-7)}, int16(-7)},
		{"same", []any{-2.5}, -2.5},
		{"same", []any{[]byte{1, 255}}, []byte{1, 255}},
		{"same", []any{[]float32{1.5}}, []float32{1.5}},
		{"same", []any{[]bool{}}, []bool{}},
		{"same", []any{[]string{"a", ""}}, []string{"a", ""}},
		{"same", []any{struct{}{}}, nil},
		{"absent", nil, nil},
	} {
		got, err := r.Call(t.Context(), "Embedded", c.method, c.args...)
		if _, refused := errors.AsType[*java.UsageError](err); !reflect.DeepEqual(got, c.want) || refused != (c.want == nil) {
			t.Errorf("%s%v = %#v, %v; want %#v", c.method, c.args, got, err, c.want)
		}
	}
	numbers := []int32{1, 2, 3}
	if _, err := r.Call(t.Context(), "Embedded", "reverse", numbers); err != nil || fmt.Sprint(numbers) != "[3 2 1]" {
		t.Errorf("reversed to %v, %v", numbers, err)
	}
}

func TestHandlesFollowMovingObjects(t *testing.T) {
	ctx, r := t.Context(), start(t, java.Options{})
	list := must(t, func() (*java.Object, error) { return r.NewObject(ctx, "Embedded", "a") })
	for _, name := range []string{"b", "c"} {
		must(t, func() (any, error) { return r.Call(ctx, "java.lang.System", "gc") })
		must(t, func() (any, error) { return list.Call(ctx, "add", name) })
	}
	if got, err := r.Call(ctx, "java.lang.String", "valueOf", list); got != "[a, b, c]" {
		t.Errorf("got %v, %v", got, err)
	}
	if _, err := start(t, java.Options{}).Call(ctx, "Embedded", "same", list); err == nil {
		t.Error("another runtime took the object")
	}
	list.Release()
	if _, err := list.Call(ctx, "toString"); !errors.Is(err, java.ErrClosed) {
		t.Errorf("a released object gave %v", err)
	}
}

func TestExceptionsReachGo(t *testing.T) {
	_, err := start(t, java.Options{}).Call(t.Context(), "Embedded", "divide", 1, 0)
	want := "java.lang.ArithmeticException: / by zero\n\tat Embedded.divide(Embedded.java:38)\n"
	if e, ok := errors.AsType[*java.Exception](err); !ok || e.StackTrace != want {
		t.Errorf("got %#v", err)
	}
}

func TestNativesInGo(t *testing.T) {
	var r *java.Runtime
	failure := errors.New("failed in Go")
	r = start(t, java.Options{Natives: map[string]java.Native{
		"Embedded.greet": func(ctx context.Context, args []any) (any, error) {
			return args[0].(*java.Object).Call(ctx, "toString")
		},
		"Embedded.inGo(ILjava/lang/String;)J": func(ctx context.Context, args []any) (any, error) {
			switch args[0].(int32) {
			case 0:
				_, err := r.Call(ctx, "java.lang.System", "gc")
				return len(args[1].(string)), err
			case 1:
				return nil, &java.Exception{Class: "java.lang.IllegalStateException", Message: "from Go"}
			case 2:
				return r.Call(ctx, "Embedded", "divide", 1, 0)
			case 3:
				return "not a long", nil
			}
			return nil, failure
		},
	}})
	for n, want := range []string{
		"9 [live] [live] <nil>",
		"java.lang.IllegalStateException: from Go <nil>",
		"java.lang.ArithmeticException: / by zero <nil>",
		"<nil> the Go implementation of Embedded.inGo(ILjava/lang/String;)J returned string",
		"<nil> failed in Go",
	} {
		result, err := r.Call(t.Context(), "Embedded", "callGo", n)
		if got := fmt.Sprintf("%v %v", result, err); got != want {
			t.Errorf("case %d: got %s, want %s", n, got, want)
		}
	}
}

func TestContextCancelsAndRuntimeGoesOn(t *testing.T) {
	silent, _ := io.Pipe()
	defer silent.Close()
	r := start(t, java.Options{Stdin: silent})
	for _, method := range []string{"spin", "read", "sleep"} {
		ctx, cancel := context.WithTimeout(t.Context(), 50*time.Millisecond)
		if _, err := r.Call(ctx, "Embedded", method); !errors.Is(err, context.DeadlineExceeded) {
			t.Errorf("%s ended with %v", method, err)
		}
		cancel()
	}
	if got, err := r.Call(t.Context(), "Embedded", "divide", 6, 3); got != int32(2) {
		t.Errorf("got %v, %v", got, err)
	}
}

func TestUnsupportedFeaturesAreNamed(t *testing.T) {
	r := start(t, java.Options{})
	for method, feature := range map[string]string{
		"thread": "threads", "deadlock": "threads", "library": "JNI", "jni": "JNI", "reflection": "general reflection", "handle": "method handles",
	} {
		_, err := r.Call(t.Context(), "Embedded", method)
		e, ok := errors.AsType[*java.UnsupportedError](err)
		if !ok || !strings.HasPrefix(e.Feature, feature) || !strings.HasPrefix(e.Caller, "Embedded."+method+"(Embedded.java:") {
			t.Errorf("%s: got %v", method, err)
		}
	}
}

func TestExitStopsOnlyItsRuntime(t *testing.T) {
	r := start(t, java.Options{})
	for _, method := range []string{"exit", "kind"} {
		_, err := r.Call(t.Context(), "Embedded", method, 7)
		if exit, ok := errors.AsType[*java.ExitError](err); !ok || exit.Code != 7 {
			t.Errorf("%s: got %v", method, err)
		}
	}
}

func TestRuntimesShareNothing(t *testing.T) {
	var group sync.WaitGroup
	for range 4 {
		r := start(t, java.Options{})
		group.Go(func() {
			for want := int32(1); want <= 3; want++ {
				_, churnErr := r.Call(t.Context(), "Embedded", "churn", 20, 1)
				if got, err := r.Call(t.Context(), "Embedded", "count"); got != want || churnErr != nil {
					t.Errorf("counted %v (%v, %v), want %d", got, err, churnErr, want)
				}
			}
		})
	}
	group.Wait()
}

func TestPrimitivesNeedNoJDK(t *testing.T) {
	r := start(t, java.Options{NoJDK: true})
	if got, _, err := r.CallText(t.Context(), "Sieve", "run", nil); got != must(t, checksums)["Sieve"] {
		t.Errorf("got %v, %v", got, err)
	}
	if _, err := r.Call(t.Context(), "Embedded$Plain", "divide", 1, 0); err == nil || !strings.Contains(err.Error(), "/ by zero") {
		t.Errorf("got %v", err)
	}
}
