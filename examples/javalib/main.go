// Command javalib calls Apache Commons Lang from Go, with no JVM. It needs a JDK for the java.* classes, and the jar:
//
//	go run ./examples/javalib -jar commons-lang3.jar
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"log"

	"github.com/goblet-jit/goblet/java"
)

var jar = flag.String("jar", "/usr/share/java/commons-lang3.jar", "the library, which Debian has as libcommons-lang3-java")

const (
	stringUtils = "org.apache.commons.lang3.StringUtils"
	fraction    = "org.apache.commons.lang3.math.Fraction"
)

func main() {
	flag.Parse()
	if err := run(context.Background()); err != nil {
		log.Fatal(err)
	}
}

func run(ctx context.Context) error {
	runtime, err := java.New(java.Options{ClassPath: []string{*jar}})
	if err != nil {
		return err
	}
	defer runtime.Close()

	// Strings, numbers and slices convert by themselves.
	words, err := runtime.Call(ctx, stringUtils, "splitByCharacterTypeCamelCase", "gobletRunsJava")
	if err != nil {
		return err
	}
	fmt.Println(words)

	// Other objects stay in Java's heap, and Go holds handles.
	result, err := runtime.Call(ctx, fraction, "getReducedFraction", 22, 14)
	if err != nil {
		return err
	}
	ratio := result.(*java.Object)
	defer ratio.Release()
	text, err := ratio.Call(ctx, "toProperString")
	if err != nil {
		return err
	}
	fmt.Println(text)

	// An exception is an error.
	_, err = runtime.Call(ctx, fraction, "getReducedFraction", 1, 0)
	if exception, ok := errors.AsType[*java.Exception](err); ok {
		fmt.Println(exception.Class, "-", exception.Message)
		return nil
	}
	return err
}
