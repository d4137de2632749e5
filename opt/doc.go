// Package opt holds the phases that see a whole graph. Each reports whether it
// changed anything, and leaves the tidying to the canonicalizer.
package opt
