// Package goblet is an optimizing JIT compiler for Go programs to embed. It turns a function that is described as a
// graph into machine code, and calls that from Go without cgo.
//
// There are two ways in. [NewFunc1] and its siblings give a function Go types: [Function.Define] builds and compiles
// its body, and Call calls it. A front end with a runtime of its own builds graphs with [Compiler.Build], compiles
// them with [Compiler.Compile] and runs them on a [jit.Machine].
//
// Options extend a [Compiler] with ops, rules, phases, plugins, snippets and instructions.
package goblet
