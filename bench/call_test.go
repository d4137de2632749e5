package main

import (
	"context"
	"testing"

	"github.com/tetratelabs/wazero"

	"github.com/goblet-jit/goblet"
)

// addModule is (func (export "add") (param i64 i64) (result i64) (i64.add (local.get 0) (local.get 1))).
const addModule = "\x00asm\x01\x00\x00\x00" +
	"\x01\x07\x01\x60\x02\x7e\x7e\x01\x7e" +
	"\x03\x02\x01\x00" +
	"\x07\x07\x01\x03add\x00\x00" +
	"\x0a\x09\x01\x07\x00\x20\x00\x20\x01\x7c\x0b"

func BenchmarkCall(b *testing.B) {
	ctx := context.Background()
	b.Run("goblet", func(b *testing.B) {
		compiler, err := goblet.NewCompiler()
		check(b, err)
		add := goblet.NewFunc2[int64, int64, int64](compiler, "add")
		check(b, add.Define(ctx, func(f *goblet.Builder) { f.Return(f.Add(f.Param(0), f.Param(1))) }))
		for b.Loop() {
			if sum, err := add.Call(ctx, 2, 3); sum != 5 {
				b.Fatal(sum, err)
			}
		}
	})
	// CallWithStack is wazero's fastest way in, and this configuration cannot cancel a running function.
	b.Run("wazero", func(b *testing.B) {
		runtime := wazero.NewRuntimeWithConfig(ctx, wazero.NewRuntimeConfigCompiler())
		defer runtime.Close(ctx)
		module, err := runtime.Instantiate(ctx, []byte(addModule))
		check(b, err)
		add, stack := module.ExportedFunction("add"), make([]uint64, 2)
		for b.Loop() {
			stack[0], stack[1] = 2, 3
			if err := add.CallWithStack(ctx, stack); stack[0] != 5 {
				b.Fatal(stack[0], err)
			}
		}
	})
}
