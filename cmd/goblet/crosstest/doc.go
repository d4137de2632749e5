// Package crosstest holds the tests that build goblet for other processors and run it under qemu, and the
// comparison of its arm64 code with that of Go's compiler.
package crosstest
