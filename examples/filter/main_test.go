package main

func Example() {
	main()
	// Output:
	// row 1: 8
	// row 2: 9.75
	// row 5: 26
	// 3 of 6 rows
}
