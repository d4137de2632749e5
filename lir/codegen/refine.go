package codegen

import "github.com/goblet-jit/goblet/lir"

// A Refiner is a Backend that improves a whole function between selection and register allocation, where it can see
// what the instructions of different nodes have in common.
type Refiner interface {
	Refine(f *lir.Func)
}
