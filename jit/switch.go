//go:build (linux || darwin) && (amd64 || arm64)

package jit

import "unsafe"

// These switch to the stack at r.sp, and return when generated code stops, with the reason in r.stop.

// enter calls the cell r.cell with the arguments r.passed.
//
//go:noescape
func enter(r *registers)

// CallWords is the short way in for package goblet's typed functions. f takes up to six integers or references, which
// are at words, and returns one at most. If the call has not returned, [Function.CallGo] must go on with the thread,
// which is nil if the call has not even begun.
//
// It borrows the resident thread in assembly, as each Go frame on the way would add a fifth to the time. If code was
// retired just as it gave the thread back, it takes the thread again, so that Go releases that code.
//
//go:noescape
func CallWords(f *Function, words unsafe.Pointer) (result uint64, thread *Thread, returned bool)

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
