package main

func Example() {
	main()
	// Output:
	// compiling next
	// compiling steps
	// 59542
	// deoptimizing steps (collatz.tiny:2)
	// 1000001
	// compiling steps
	// 113
	// division by zero in main (collatz.tiny:26)
}
