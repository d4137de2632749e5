package nodes

import "fmt"

// Op names an operation, at every width and for any number of lanes.
type Op uint32

// The built-in ops. "Aux" is a node's constant payload.
const (
	// Invalid is the op of None and of removed nodes.
	Invalid Op = iota

	// Const has its bits in Aux. A vector constant has them in every lane.
	Const
	// Param has its index in Aux.
	Param
	// Handle is an object constant. Aux is the address of a cell that holds it.
	Handle

	Add
	Sub
	Mul
	// Div and the other integer divisions are anchored to the guard that
	// excludes a zero divisor, unless the divisor's own stamp does.
	Div
	Rem
	UDiv
	URem
	MulHigh
	UMulHigh
	Neg
	Abs
	Min
	Max
	UMin
	UMax

	And
	Or
	Xor
	Not
	// Shl and the other shifts take a count of the value's type, modulo its width.
	Shl
	Shr
	UShr
	Rol

	PopCount
	LeadingZeros
	TrailingZeros
	ByteSwap
	BitReverse
	// Compress gathers the bits that its second argument selects; Expand scatters them.
	Compress
	Expand

	Sqrt
	Floor
	Ceil
	Trunc
	RoundEven
	FMA

	SignExtend
	ZeroExtend
	Narrow
	IntToFloat
	FloatToInt
	FloatConvert
	Reinterpret

	// Eq and the other comparisons are false if an argument is NaN.
	Eq
	Lt
	// Le compares floats only. For integers it is Not(Lt(b, a)).
	Le
	// Below is the unsigned Lt.
	Below
	AddOverflows
	SubOverflows
	MulOverflows

	// Select takes a condition, the value if it is true, and the value if not.
	Select
	// Pi is its argument with a stamp that holds only below its anchor.
	Pi
	// Phi takes one argument for each predecessor of its block.
	Phi
	// Result is the result of a Call whose index, from 1, is in Aux.
	Result
	// State is a frame to resume after deoptimization. Its arguments are the
	// frame's values, None where dead, and its own state is the caller's frame.
	// Aux is the front end's.
	State
	// Virtual is the identity of an object that was never allocated, of the class
	// in Aux. Only State and Fields use it.
	Virtual
	// Fields takes a Virtual and what its fields hold. It follows the frame's
	// values among a State's arguments; the innermost State's counts.
	Fields

	// Broadcast repeats a scalar in every lane.
	Broadcast
	// Lanes makes a vector of one scalar for each lane.
	Lanes
	// ExtractLane and InsertLane have the lane's index in Aux.
	ExtractLane
	InsertLane
	// Part is the Aux-th run of its argument's lanes, as many as its type has.
	Part
	// Concat joins two vectors; the first gives the low lanes.
	Concat
	// Shuffle picks lanes by a vector of indices, modulo the number of lanes.
	Shuffle
	// Reduce combines the lanes of an integer vector by the Op in Aux, which is
	// commutative and associative.
	Reduce
	// Repack reads a vector's bytes as other lanes.
	Repack
	// MaskBits is an I64 with one bit for each lane of a mask.
	MaskBits
	// MaskConvert makes a mask control lanes of another width.
	MaskConvert

	// Begin starts every block.
	Begin
	// Load takes a base and an index, which may be None. Aux is an Access.
	Load
	// Store takes a base, an index and a value.
	Store
	// LoadMasked and StoreMasked take a mask last, and touch no memory in the
	// lanes where it is false. Those load as zero.
	LoadMasked
	StoreMasked
	// Guard traps if its first argument is false. The others are details for the
	// trap's handler, and Aux is a Reason.
	Guard
	// Speculate deoptimizes to its state if its argument is false. Unlike a Guard
	// it may be hoisted or merged. Aux is a Reason.
	Speculate
	// Checkpoint has no effect. It offers its state to hoisted speculations.
	Checkpoint
	// Call has its first result as its value.
	Call
	// Caught is the exception that entered a handler block, where it comes first.
	Caught
	// Allocate makes a zeroed object of the class in Aux; an array takes its
	// length. The front end gives it a meaning and a lowering.
	Allocate
	// RefToWord and WordToRef serve allocation and barriers. The word must not
	// live across a call.
	RefToWord
	WordToRef
	// Poll lets Go run, and cancels the call if its context is done.
	Poll

	Jump
	// If goes to its first successor when its argument is true.
	If
	// Switch goes by its Cases, or else to its first successor.
	Switch
	// Catch directly follows a Call, and goes to its second successor if that throws.
	Catch
	Return
	// Throw hands a Ref to the nearest caller with a Catch.
	Throw
	// Trap and Deoptimize are a Guard and a Speculate that always fail.
	Trap
	Deoptimize
	Unreachable

	// NumBuiltinOps is one more than the last built-in op.
	NumBuiltinOps
)

const userOpBit Op = 1 << 31

// OpNamed returns the op of a name. A user's op is a hash of its name, so rules
// and tables can refer to it before any Registry exists.
func OpNamed(name string) Op {
	for op := range NumBuiltinOps {
		if builtins[op].Name == name {
			return op
		}
	}
	hash := Op(2166136261)
	for i := range len(name) {
		hash = (hash ^ Op(name[i])) * 16777619
	}
	return hash | userOpBit
}

// String returns a built-in op's name. A Registry knows those of users' ops.
func (op Op) String() string {
	if op < NumBuiltinOps {
		return builtins[op].Name
	}
	return fmt.Sprintf("op(%#x)", uint32(op))
}
