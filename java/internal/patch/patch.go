// Package patch holds the changes that let the JDK's classes run without a JVM's boot sequence.
//
// They are written in Java, under src. A class JAVA.lang.System there patches java.lang.System, and
// likewise for JDK and SUN: its methods replace those of the same signature, and members that the
// JDK's class lacks are added to it. A native method, constructor or field only names the JDK's own, so that
// the patch can use what is private. The package goblet has new classes.
//
// The class files are checked in, so that building goblet needs no Java.
package patch

//go:generate sh compile.sh

import (
	"bytes"
	"embed"
	"strings"
)

//go:embed classes
var classes embed.FS

// The real packages cannot be compiled against and declared at once. These names are as long as
// theirs, so replacing them leaves a class file well formed.
var packages = [...]struct{ patch, real string }{{"JAVA/", "java/"}, {"JDK/", "jdk/"}, {"SUN/", "sun/"}}

// Find returns the patch for a class, under the class's own name, or nil if it has none.
func Find(name string) []byte {
	for _, p := range packages {
		if rest, found := strings.CutPrefix(name, p.real); found {
			name = p.patch + rest
		}
	}
	data, err := classes.ReadFile("classes/" + name + ".class")
	if err != nil {
		return nil
	}
	for _, p := range packages {
		data = bytes.ReplaceAll(data, []byte(p.patch), []byte(p.real))
	}
	return data
}
