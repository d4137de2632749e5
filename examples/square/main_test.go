package main

func Example() {
	main()
	// Output: 144 <nil>
}
