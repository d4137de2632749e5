package debuginfo

import (
	"encoding/binary"

	"github.com/goblet-jit/goblet/lir/abi"
	"github.com/goblet-jit/goblet/nodes"
)

// A Value says how to get one value at a safepoint.
type Value struct {
	Type nodes.Type // for a vector, this gives the lane type and count
	Form Form
	Word uint32 // what Form says
}

// A Form is a way to get a Value.
type Form uint8

// The forms of a Value.
const (
	Dead     Form = iota // the value is never used again
	Located              // Word is a Location
	Constant             // Word indexes Table.Words, which has the bits of every lane
	Handle               // Word indexes Table.Words, which has the address of a cell that holds the Ref
	Virtual              // Word indexes the safepoint's objects
	Sum                  // Word indexes Table.Words, which has an integer's Location and then a constant to add to it
)

// StackValue returns a value that is offset bytes above the frame's stack pointer.
func StackValue(t nodes.Type, offset int) Value {
	return Value{t, Located, uint32(OnStack(locationType(t, false), offset))}
}

// RegisterValue returns a value that is in a register.
func RegisterValue(t nodes.Type, r abi.Register) Value {
	return Value{t, Located, uint32(InRegister(locationType(t, true), r))}
}

func locationType(t nodes.Type, inRegister bool) LocationType {
	switch {
	case t.IsVector():
		return Vector
	case t == nodes.Ref:
		return Oop
	case t == nodes.I64:
		return Long
	case t == nodes.F64:
		return Double
	case !inRegister:
		return Normal
	case t == nodes.F32:
		return FloatInDouble
	}
	return IntInLong
}

// Location returns where a Located value is.
func (v Value) Location() Location { return Location(v.Word) }

// terms takes a Sum apart.
func (t *Table) terms(v Value) (base Value, addend int64) {
	return Value{v.Type, Located, uint32(t.Words[v.Word])}, int64(t.Words[v.Word+1])
}

// A Reader gives access to a stopped frame. A method returns nil for what it cannot read.
type Reader interface {
	// Stack returns size bytes from offset bytes above the frame's stack pointer.
	Stack(offset, size int) []byte
	// Register returns at least the low size bytes of a register, lowest first.
	Register(r abi.Register, size int) []byte
	Memory(address uint64, size int) []byte
}

// AppendLanes appends the bits of each lane of v, zero-extended. A scalar has one lane. It appends nothing if v is
// dead or virtual, or cannot be read.
func (t *Table) AppendLanes(lanes []uint64, v Value, from Reader) []uint64 {
	var bytes []byte
	size := v.Type.Size()
	switch l := v.Location(); v.Form {
	case Constant:
		for range v.Type.Lanes() {
			lanes = append(lanes, t.Words[v.Word])
		}
		return lanes
	case Sum:
		base, addend := t.terms(v)
		sum := t.AppendLanes(lanes, base, from)
		for i := len(lanes); i < len(sum); i++ {
			sum[i] = v.Type.Truncate(sum[i] + uint64(addend))
		}
		return sum
	case Handle:
		bytes = from.Memory(t.Words[v.Word], size)
	case Located:
		switch size = l.Type().size(v.Type); {
		case l.IsRegister():
			bytes = from.Register(l.Register(), size)
		default:
			bytes = from.Stack(l.Offset(), size)
		}
	}
	if size == 0 || len(bytes) < size {
		return lanes
	}
	step := size / v.Type.Lanes()
	for i := range v.Type.Lanes() {
		var word [8]byte
		copy(word[:], bytes[i*step:][:step])
		lanes = append(lanes, v.Type.Truncate(binary.LittleEndian.Uint64(word[:])))
	}
	return lanes
}

// size returns how many bytes of a location hold a value of a type, or 0 if they cannot be read.
func (t LocationType) size(of nodes.Type) int {
	if !t.Known() {
		return 0
	}
	return min(locationTypes[t].bytes, of.Size())
}
