// Package manual holds the manual's code that is in no example, so that it is compiled and run.
package manual

import "github.com/goblet-jit/goblet/snippets/node"

//go:generate go run github.com/goblet-jit/goblet/cmd/goblet-gen

//goblet:intrinsic Math.clamp (III)I
func clamp(x, low, high int32) int32 { return min(max(x, low), high) }

//goblet:snippet const=exponent
func power(x uint64, exponent int) uint64 {
	result := uint64(1)
	for range exponent {
		node.Unroll()
		result *= x
	}
	return result
}
