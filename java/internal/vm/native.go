package vm

import (
	"math"

	"github.com/goblet-jit/goblet/java/internal/heap"
	"github.com/goblet-jit/goblet/jit"
)

// A Native is a method written in Go. Its error goes through Runtime.Raise.
type Native func(args Args) (Value, error)

// Args holds a native's arguments, the receiver first. Its references stay valid when objects move.
type Args []uint64

// A Value holds the bits of a Java value as functions pass it.
type Value uint64

// Int returns an argument of type int or narrower.
func (a Args) Int(i int) int { return int(int32(a[i])) }

// Bool returns a boolean argument.
func (a Args) Bool(i int) bool { return uint32(a[i]) != 0 }

// Long returns a long argument.
func (a Args) Long(i int) int64 { return int64(a[i]) }

// Double returns a double argument.
func (a Args) Double(i int) float64 { return math.Float64frombits(a[i]) }

// Ref returns a reference argument.
func (a Args) Ref(i int) heap.Ref { return heap.Ref(a[i]) }

// Int returns the value of an int, or of a narrower type.
func Int(n int) Value { return Value(uint32(n)) }

// Bool returns the value of a boolean.
func Bool(b bool) Value {
	if b {
		return 1
	}
	return 0
}

// Double returns the value of a double.
func Double(x float64) Value { return Value(math.Float64bits(x)) }

func (rt *Runtime) host(native Native) jit.Host {
	return func(_ *jit.Thread, args, results []uint64) error {
		rt.Heap.CatchUp()
		result, err := native(args)
		if err != nil {
			return rt.Raise(err)
		}
		if len(results) > 0 {
			results[0] = uint64(result)
		}
		return nil
	}
}
