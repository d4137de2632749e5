// Package java runs Java class files inside a Go process, compiled by goblet.
//
// A [Runtime] is one single-threaded Java program with a heap of its own. It takes java.* from an
// installed JDK, without starting a JVM. Go calls Java methods with Go values, holds Java objects
// through [Object] handles, and implements native methods. See docs/java.md.
package java
