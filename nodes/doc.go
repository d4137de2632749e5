// Package nodes is goblet's intermediate representation: a graph in static
// single assignment form whose pure nodes float, and whose effects are fixed
// in basic blocks.
//
// A [Builder] makes a [Graph], [Verify] checks it, and [Format] and [Parse]
// turn it into text and back. A [View] reads a graph and cannot change it;
// rewrites see it through a [Scratch], which adds nodes that enter the graph
// only when their answer is committed. Phases edit the Graph itself.
//
// Arithmetic is Java's: it wraps, shift counts are masked, MIN / -1 is MIN,
// floats saturate on conversion to integers, and IEEE rounding is strict. A
// scalar value at rest is a uint64 that holds its bits, zero-extended.
package nodes
