//go:build (linux || darwin) && (amd64 || arm64)

package jit

import "unsafe"

// These switch to the stack at r.sp, and return when generated code stops, with the reason in r.stop.

// enter calls the cell r.cell with the arguments r.passed.
//
//go:noescape
func enter(r *registers)

// enterWords is enter for a function of at most six integers or references, which it takes from words, and of at
// most one such result. It spares a short call the other registers.
//
//go:noescape
func enterWords(r *registers, words unsafe.Pointer)

// forward is like enter, but the callee returns to r.pc.
//
//go:noescape
func forward(r *registers)

// resume continues at r.pc with the results r.passed.
//
//go:noescape
func resume(r *registers)

// resumeAll continues at r.pc with the registers that stopSafepoint saved.
//
//go:noescape
func resumeAll(r *registers)

//go:noescape
func findStubs(s *stubs)
