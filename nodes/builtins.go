package nodes

import "github.com/goblet-jit/goblet/nodes/stamp"

const (
	monoid   = Commutative | Associative
	division = Anchored | Divides
	ending   = Fixed | Terminator
	access   = Fixed | Accesses | Sparse
)

var builtins = [NumBuiltinOps]OpInfo{
	Invalid: {Name: "Invalid", Shape: Irregular},
	Const:   {Name: "Const", Shape: Irregular, Check: checkConst},
	Param:   {Name: "Param", Shape: Irregular, Check: checkParam},
	Handle:  {Name: "Handle", Shape: Irregular, Check: yields(Ref)},

	Add:      binary("Add", Numbers, monoid, 1, foldAdd, stamp.Add),
	Sub:      binary("Sub", Numbers, 0, 1, foldSub, stamp.Sub),
	Mul:      binary("Mul", Numbers, monoid, 3, foldMul, stamp.Mul),
	Div:      binary("Div", Numbers, division, 20, foldDiv, stamp.Div),
	Rem:      binary("Rem", Numbers, division, 20, foldRem, stamp.Rem),
	UDiv:     binary("UDiv", Ints, division, 19, foldUDiv, stamp.UDiv),
	URem:     binary("URem", Ints, division, 19, foldURem, stamp.URem),
	MulHigh:  binary("MulHigh", Ints, Commutative, 4, foldMulHigh, stamp.MulHigh),
	UMulHigh: binary("UMulHigh", Ints, Commutative, 4, foldUMulHigh, stamp.UMulHigh),
	Neg:      unary("Neg", Numbers, 1, foldNeg, stamp.Neg),
	Abs:      unary("Abs", Numbers, 2, foldAbs, stamp.Abs),
	Min:      binary("Min", Numbers, monoid, 2, foldMin, stamp.Min),
	Max:      binary("Max", Numbers, monoid, 2, foldMax, stamp.Max),
	UMin:     binary("UMin", Ints, monoid, 2, foldUMin, stamp.UMin),
	UMax:     binary("UMax", Ints, monoid, 2, foldUMax, stamp.UMax),

	And:  binary("And", Ints|Bools, monoid, 1, foldAnd, stamp.And),
	Or:   binary("Or", Ints|Bools, monoid, 1, foldOr, stamp.Or),
	Xor:  binary("Xor", Ints|Bools, monoid, 1, foldXor, stamp.Xor),
	Not:  unary("Not", Ints|Bools, 1, foldNot, stamp.Not),
	Shl:  binary("Shl", Ints, 0, 1, foldShl, stamp.Shl),
	Shr:  binary("Shr", Ints, 0, 1, foldShr, stamp.Shr),
	UShr: binary("UShr", Ints, 0, 1, foldUShr, stamp.UShr),
	Rol:  binary("Rol", Ints, 0, 1, foldRol, stamp.Rol),

	PopCount:      unary("PopCount", Ints, 2, foldPopCount, stamp.PopCount),
	LeadingZeros:  unary("LeadingZeros", Ints, 2, foldLeadingZeros, stamp.LeadingZeros),
	TrailingZeros: unary("TrailingZeros", Ints, 2, foldTrailingZeros, stamp.TrailingZeros),
	ByteSwap:      unary("ByteSwap", Ints, 1, foldByteSwap, stamp.ByteSwap),
	BitReverse:    unary("BitReverse", Ints, 2, foldBitReverse, stamp.BitReverse),
	Compress:      binary("Compress", Ints, 0, 3, foldCompress, stamp.Compress),
	Expand:        binary("Expand", Ints, 0, 3, foldExpand, stamp.Expand),

	Sqrt:      unary("Sqrt", Floats, 15, foldSqrt, stamp.Sqrt),
	Floor:     unary("Floor", Floats, 4, foldFloor, stamp.Floor),
	Ceil:      unary("Ceil", Floats, 4, foldCeil, stamp.Ceil),
	Trunc:     unary("Trunc", Floats, 4, foldTrunc, stamp.Trunc),
	RoundEven: unary("RoundEven", Floats, 4, foldRoundEven, stamp.RoundEven),
	FMA:       {Name: "FMA", Arity: 3, Types: Floats, Cost: 4, Fold: foldFMA, Infer: ternary(stamp.FMA)},

	SignExtend:   conversion("SignExtend", Ints|Bools, Ints, wider, 1, foldSignExtend, stamp.SignExtend),
	ZeroExtend:   conversion("ZeroExtend", Ints|Bools, Ints, wider, 1, foldResize, stamp.ZeroExtend),
	Narrow:       conversion("Narrow", Ints, Ints|Bools, narrower, 1, foldResize, stamp.Narrow),
	IntToFloat:   conversion("IntToFloat", Ints, Floats, anyWidth, 4, foldIntToFloat, stamp.IntToFloat),
	FloatToInt:   conversion("FloatToInt", Floats, Ints, anyWidth, 4, foldFloatToInt, stamp.FloatToInt),
	FloatConvert: conversion("FloatConvert", Floats, Floats, otherWidth, 3, foldFloatConvert, stamp.FloatConvert),
	Reinterpret:  conversion("Reinterpret", Numbers, Numbers, otherKind, 1, foldResize, stamp.Reinterpret),

	Eq:           predicate("Eq", Values, Commutative, 1, foldEq, stamp.Eq),
	Lt:           predicate("Lt", Numbers, 0, 1, foldLt, stamp.Lt),
	Le:           predicate("Le", Floats, 0, 1, foldLe, stamp.Le),
	Below:        predicate("Below", Ints, 0, 1, foldBelow, stamp.Below),
	AddOverflows: predicate("AddOverflows", Ints, Commutative, 2, foldAddOverflows, stamp.AddOverflows),
	SubOverflows: predicate("SubOverflows", Ints, 0, 2, foldSubOverflows, stamp.SubOverflows),
	MulOverflows: predicate("MulOverflows", Ints, Commutative, 4, foldMulOverflows, stamp.MulOverflows),

	Select: {Name: "Select", Arity: 3, Shape: Irregular, Check: checkSelect, Cost: 2, Fold: foldSelect, Infer: ternary(stamp.Select)},
	Pi:     {Name: "Pi", Arity: 1, Types: Values, Traits: Anchored | Unique},
	Phi:    {Name: "Phi", Arity: Variadic, Types: Values, Traits: Unique},
	Result: {Name: "Result", Arity: 1, Shape: Irregular, Check: checkResult},
	State:  {Name: "State", Arity: Variadic, Shape: Irregular, Traits: Stateful | Unique | Sparse, Check: yields(Void)},

	Virtual: {Name: "Virtual", Shape: Irregular, Traits: Unique, Check: yields(Ref)},
	Fields:  {Name: "Fields", Arity: Variadic, Shape: Irregular, Traits: Sparse, Check: yields(Ref, Ref)},

	Broadcast:   laneMove("Broadcast", 1, 1, checkLanes),
	Lanes:       laneMove("Lanes", Variadic, 4, checkLanes),
	ExtractLane: laneMove("ExtractLane", 1, 2, checkPart),
	InsertLane:  laneMove("InsertLane", 2, 2, checkInsertLane),
	Part:        laneMove("Part", 1, 1, checkPart),
	Concat:      laneMove("Concat", 2, 1, checkConcat),
	MaskConvert: laneMove("MaskConvert", 1, 1, checkMaskConvert),
	Shuffle:     {Name: "Shuffle", Arity: 2, Shape: Irregular, Types: Numbers, Cost: 3, Check: checkShuffle},
	Reduce:      {Name: "Reduce", Arity: 1, Shape: Irregular, Types: Ints, Cost: 6, Check: checkReduce},
	Repack:      {Name: "Repack", Arity: 1, Shape: Irregular, Types: Numbers, Check: checkRepack},
	MaskBits:    {Name: "MaskBits", Arity: 1, Shape: Irregular, Types: Bools, Cost: 2, Check: checkMaskBits},

	Begin:       fixed("Begin", 0, Fixed|Anchoring, 0, yields(Void)),
	Load:        fixed("Load", 2, access|Reads|Removable, 4, checkAccess),
	Store:       fixed("Store", 3, access|Writes, 1, checkAccess),
	LoadMasked:  fixed("LoadMasked", 3, access|Reads|Removable, 5, checkAccess),
	StoreMasked: fixed("StoreMasked", 4, access|Writes, 4, checkAccess),
	Guard:       fixed("Guard", Variadic, Fixed|Anchoring, 1, checkCondition),
	Speculate:   fixed("Speculate", 1, Fixed|Anchoring|Stateful, 1, checkCondition),
	Checkpoint:  fixed("Checkpoint", 0, Fixed|Stateful, 0, yields(Void)),
	Call:        fixed("Call", Variadic, Fixed|Stateful|Reads|Writes, 10, checkCall),
	Caught:      fixed("Caught", 0, Fixed, 0, yields(Ref)),
	Allocate:    fixed("Allocate", Variadic, Fixed|Stateful|Removable, 10, yields(Ref)),
	RefToWord:   fixed("RefToWord", 1, Fixed|Removable, 0, yields(I64, Ref)),
	WordToRef:   fixed("WordToRef", 1, Fixed|Removable, 0, yields(Ref, I64)),
	Poll:        fixed("Poll", 0, Fixed, 1, yields(Void)),

	Jump:        fixed("Jump", 0, ending, 0, yields(Void)),
	If:          fixed("If", 1, ending, 1, checkCondition),
	Switch:      fixed("Switch", 1, ending, 3, checkSwitch),
	Catch:       fixed("Catch", 0, ending, 0, yields(Void)),
	Return:      fixed("Return", Variadic, ending|Reads, 1, checkReturn),
	Throw:       fixed("Throw", 1, ending|Reads, 10, yields(Void, Ref)),
	Trap:        fixed("Trap", Variadic, ending|Reads, 10, yields(Void)),
	Deoptimize:  fixed("Deoptimize", 0, ending|Stateful|Reads, 10, yields(Void)),
	Unreachable: fixed("Unreachable", 0, ending, 0, yields(Void)),
}

type (
	inference = func(result stamp.Stamp, args []stamp.Stamp) stamp.Stamp
	checker   = func(v View, n ID) error
)

// The table's constructors are kept out of line, where their closures exist once and not for each op.
//
//go:noinline
func unary(name string, types TypeSet, cost int, fold func(Type, uint64) uint64, infer func(stamp.Stamp) stamp.Stamp) OpInfo {
	return OpInfo{
		Name: name, Arity: 1, Types: types, Cost: cost,
		Fold:  func(t, _ Type, args [3]uint64) (uint64, bool) { return t.Truncate(fold(t, args[0])), true },
		Infer: func(_ stamp.Stamp, args []stamp.Stamp) stamp.Stamp { return infer(args[0]) },
	}
}

//go:noinline
func binary(name string, types TypeSet, traits Traits, cost int,
	fold func(Type, uint64, uint64) uint64, infer func(a, b stamp.Stamp) stamp.Stamp,
) OpInfo {
	return OpInfo{
		Name: name, Arity: 2, Types: types, Traits: traits, Cost: cost,
		Fold: func(result, operand Type, args [3]uint64) (uint64, bool) {
			if traits&Divides != 0 && operand.IsInt() && args[1] == 0 {
				return 0, false
			}
			return result.Truncate(fold(operand, args[0], args[1])), true
		},
		Infer: func(_ stamp.Stamp, args []stamp.Stamp) stamp.Stamp { return infer(args[0], args[1]) },
	}
}

//go:noinline
func predicate(name string, types TypeSet, traits Traits, cost int,
	test func(Type, uint64, uint64) bool, infer func(a, b stamp.Stamp) stamp.Stamp,
) OpInfo {
	info := binary(name, types, traits, cost, func(t Type, a, b uint64) uint64 { return boolBits(test(t, a, b)) }, infer)
	info.Shape = Predicate
	return info
}

func ternary(infer func(a, b, c stamp.Stamp) stamp.Stamp) inference {
	return func(_ stamp.Stamp, args []stamp.Stamp) stamp.Stamp { return infer(args[0], args[1], args[2]) }
}

//go:noinline
func conversion(name string, from, to TypeSet, related func(from, to Type) bool, cost int,
	fold func(to, from Type, value uint64) uint64, infer func(stamp.Stamp, int) stamp.Stamp,
) OpInfo {
	return OpInfo{
		Name: name, Arity: 1, Shape: Conversion, Types: from, Cost: cost, Check: converts(to, related),
		Fold: func(to, from Type, args [3]uint64) (uint64, bool) {
			return to.Truncate(fold(to, from, args[0])), true
		},
		Infer: func(result stamp.Stamp, args []stamp.Stamp) stamp.Stamp { return infer(args[0], result.Width()) },
	}
}

// laneMove describes an op that only moves lanes about.
func laneMove(name string, arity, cost int, check checker) OpInfo {
	return OpInfo{Name: name, Arity: arity, Shape: Irregular, Types: Numbers | Bools, Cost: cost, Check: check, Infer: unionOfLanes}
}

func unionOfLanes(_ stamp.Stamp, args []stamp.Stamp) stamp.Stamp {
	result := args[0]
	for _, arg := range args[1:] {
		result = result.Union(arg)
	}
	return result
}

func fixed(name string, arity int, traits Traits, cost int, check checker) OpInfo {
	return OpInfo{Name: name, Arity: arity, Shape: Irregular, Traits: traits, Cost: cost, Check: check}
}
