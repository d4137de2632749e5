// Package linear reads integers and addresses as a variable part and a constant,
// and comparisons as bounds.
package linear

import "github.com/goblet-jit/goblet/nodes"

// Offset is Base + Const in wrapping arithmetic. Base is None for a constant.
type Offset struct {
	Base  nodes.ID
	Const int64
}

// Split takes the constant out of n, looking through Pi nodes. n may be None.
func Split(v nodes.View, n nodes.ID) Offset {
	t, sum := v.Type(n), uint64(0)
	for n != nodes.None {
		n = v.WithoutPi(n)
		if bits, ok := v.Constant(n); ok {
			n, sum = nodes.None, sum+bits
		} else if v.Op(n) == nodes.Add && v.Op(v.Arg(n, 1)) == nodes.Const {
			n, sum = v.Arg(n, 0), sum+v.Aux(v.Arg(n, 1))
		} else {
			break
		}
	}
	return Offset{n, t.Signed(sum)}
}

// Address is where an access starts. Two with the same Region lie a known distance apart.
type Address struct {
	Region
	Offset int64
}

// Region is the variable part of an address.
type Region struct {
	Base, Index nodes.ID
	Shift       uint8
}

// maxIndexOffset keeps constants small enough that an index which wraps round
// would be one of an object of 4 GB or more.
const maxIndexOffset = 1 << 20

// AddressOf returns the address of a load or store.
func AddressOf(v nodes.View, n nodes.ID) Address {
	access := v.Access(n)
	a := Address{Region{Base: v.WithoutPi(v.Arg(n, 0)), Index: v.Arg(n, 1)}, int64(access.Offset)}
	if bits, ok := v.Constant(a.Base); ok {
		a.Base, a.Offset = nodes.None, a.Offset+int64(bits)
	}
	if index := Split(v, a.Index); -maxIndexOffset < index.Const && index.Const < maxIndexOffset {
		a.Index, a.Offset = index.Base, a.Offset+index.Const<<access.Shift
	}
	if a.Index != nodes.None {
		a.Shift = access.Shift
	}
	return a
}
