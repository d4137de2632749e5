package java_test

import (
	"context"
	"errors"
	"fmt"
	"log"

	"github.com/goblet-jit/goblet/java"
)

func Example() {
	ctx := context.Background()
	runtime, err := java.New(java.Options{})
	if err != nil {
		log.Fatal(err)
	}
	defer runtime.Close()

	fmt.Println(runtime.Call(ctx, "java.lang.Long", "toString", 255, 2))

	two, err := runtime.NewObject(ctx, "java.math.BigInteger", "2")
	if err != nil {
		log.Fatal(err)
	}
	power, err := two.Call(ctx, "pow", 100)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(power.(*java.Object).Call(ctx, "toString"))

	_, err = runtime.Call(ctx, "java.lang.Integer", "parseInt", "twelve")
	if exception, ok := errors.AsType[*java.Exception](err); ok {
		fmt.Println(exception.Message)
	}
	// Output:
	// 11111111 <nil>
	// 1267650600228229401496703205376 <nil>
	// For input string: "twelve"
}
