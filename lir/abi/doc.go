// Package abi is the contract between generated code and the runtime that runs it.
//
// # Calls
//
// Every register is caller-saved. Two are reserved: [Convention.Context] points at the thread's [Context] and
// [Convention.Fuel] counts down to the next poll. Arguments and results use the same registers, handed out by an
// [Assigner]. Those that do not fit take 8-byte slots from the caller's stack pointer upward, and the caller
// reserves the larger of the two areas. An I32 has zeros above it and a Bool is 0 or 1 in its low byte. Other
// bits above a value's width are undefined. Vectors are not passed.
//
// A call puts the address of the callee's cell in [Convention.Cell] and calls the address in the cell's first word.
// Generated code never reads that register on entry, so a function may call its own first instruction directly.
//
// # Frames
//
// A function has one frame size, and there is no frame pointer:
//
//	SP+size+8*i   stack argument or result i, in the caller's frame
//	SP+size-8     return address
//	...           spill slots
//	SP+8*i        outgoing stack argument or result i
//
// The size is a multiple of [Convention.StackAlign]. The frame must be complete at every safepoint and need not be
// anywhere else. Nothing is stored below SP. The runtime walks a stack by looking up a return address, which gives
// the code, its frame size and the safepoint. A Ref passed on the stack belongs to the callee, which lists it as
// stack[size+8*i] for as long as it needs it.
//
// # Stack check
//
// Before it builds its frame, a function compares SP with the word at [StackLimitOffset], unsigned. A frame larger
// than [SmallFrame] is subtracted first. If SP is lower, the function jumps to the address at [OverflowOffset] with
// the stack and the return address as they were on entry. A function that calls no other and has a small frame
// needs no check.
//
// # Exits
//
// Polls, traps, throws and deoptimizations all leave the same way: they call the address at [ExitOffset] and record
// a safepoint at the return address. The runtime saves every register and learns the rest from that record, so a
// value may be in any register or slot, or be a constant. Only a poll returns, with every register as it was except
// the flags, the fuel and, on arm64, X16, X17 and X30. Each exit needs a return address of its own.
//
// # Polls
//
// On retreating edges, and on entry to a function that calls, code subtracts its cost from the fuel and exits with
// a poll safepoint if the result is negative. One unit stands for up to [NodesPerFuel] nodes.
//
// # Handlers
//
// A call's safepoint may name a handler. It is entered with the frame's SP, the exception in the first integer
// argument register and every other register undefined.
//
// # Wide vectors
//
// On amd64, code may leave the upper halves of vector registers dirty. The runtime clears them on the way to Go.
package abi
