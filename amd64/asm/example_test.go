package asm_test

import (
	"fmt"

	"github.com/goblet-jit/goblet/amd64/asm"
)

// This sums RSI words at RDI.
func Example() {
	var a asm.Assembler
	a.KeepText(true)
	a.Emit(asm.XOR, asm.Dword, asm.RAX, asm.RAX)
	loop := a.Here()
	a.Emit(asm.ADD, asm.Qword, asm.RAX, asm.Indexed(asm.RDI, asm.RSI, 8, -8))
	a.Emit(asm.DEC, asm.Qword, asm.RSI)
	a.JumpIf(asm.NotEqual, loop)
	a.Emit(asm.RET, asm.NoSize)
	code, err := a.Finish()
	fmt.Printf("%x %v\n%s", code, err, a.Listing())
	// Output:
	// 31c0480344f7f848ffce75f6c3 <nil>
	//      0  xor eax, eax
	// L1:
	//      2  add rax, qword ptr [rdi + 8*rsi - 8]
	//      7  dec rsi
	//      a  jne L1
	//      c  ret
}
