package main

func Example() {
	main()
	// Output:
	// halve-double: (x << 1) >> 1 -> x
	//   passes the tests: false, z3: refuted
	// halve-double: (x << 1) >> 1 -> x if addFits(x, x)
	//   passes the tests: true, z3: proved
	// fired: halve-double
	// -21 <nil>
}
