package main

func Example() {
	main()
	// Output:
	// [goblet Runs Java]
	// 1 4/7
	// java.lang.ArithmeticException - The denominator must not be zero
}
