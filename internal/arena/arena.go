// Package arena resizes the tables that the compiler reuses between functions.
package arena

import "slices"

// Zeroed returns n zero elements, in the storage of s if that is large enough.
func Zeroed[T any](s []T, n int) []T {
	s = Sized(s, n)
	clear(s)
	return s
}

// Sized is Zeroed for a caller that will write every element.
func Sized[T any](s []T, n int) []T { return slices.Grow(s[:0], n)[:n] }
