package asm_test

import (
	"fmt"

	"github.com/goblet-jit/goblet/aarch64/asm"
)

// This adds R2 words at R1 to R0.
func Example() {
	var a asm.Assembler
	a.KeepText(true)
	loop := a.Here()
	a.Emit(asm.LDR, asm.Double, asm.R3, asm.PostIndex(asm.R1, 8))
	a.Emit(asm.ADD, asm.Double, asm.R0, asm.R0, asm.R3)
	a.Emit(asm.SUBS, asm.Word, asm.R2, asm.R2, asm.Imm(1))
	a.JumpIf(asm.NotEqual, loop)
	a.Emit(asm.RET, asm.NoSize)
	code, err := a.Finish()
	fmt.Printf("%d bytes, %v\n%s", len(code), err, a.Listing())
	// Output:
	// 20 bytes, <nil>
	// L1:
	//      0  ldr x3, [x1], #8
	//      4  add x0, x0, x3
	//      8  subs w2, w2, #1
	//      c  b.ne L1
	//     10  ret
}
