//go:build !unix

package natives

// Only streams work on files here: the JDK's other file natives are those of Unix.
func fileTableOf(string) table { return nil }

func osVersion() string { return "" }
