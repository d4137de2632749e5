//go:build !amd64

package amd64

// HostFeatures returns the features of this CPU. On another architecture it returns Haswell.
func HostFeatures() Features { return Haswell }
