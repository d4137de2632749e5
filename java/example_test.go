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

func ExampleNative() {
	ctx := context.Background()
	options := java.Options{Natives: map[string]java.Native{
		"java.lang.System.currentTimeMillis": func(ctx context.Context, args []any) (any, error) {
			return 86_400_000, nil
		},
	}}
	runtime, err := java.New(options)
	if err != nil {
		log.Fatal(err)
	}
	defer runtime.Close()

	now, err := runtime.NewObject(ctx, "java.util.Date")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(now.Call(ctx, "getTime"))
	// Output: 86400000 <nil>
}
