// Package arena resizes the tables that the compiler reuses between functions.
package arena

// Zeroed returns n zero elements, in the storage of s if that is large enough.
func Zeroed[T any](s []T, n int) []T {
	s = Sized(s, n)
	clear(s)
	return s
}

// Sized is Zeroed for a caller that will write every element.
func Sized[T any](s []T, n int) []T {
	if n > cap(s) { // Functions tend to come in growing sizes, and fresh memory is slow to touch.
		return make([]T, n, max(n, 2*cap(s)))
	}
	return s[:n]
}
