package aarch64

import "slices"

// The selection patterns: the ways in which several nodes become one instruction, or a node a cheaper one.
const (
	shiftedOperand = iota
	extendedOperand
	invertedOperand
	bitmaskImmediate
	multiplyAdd
	multiplyLong
	fieldExtraction
	fieldPlacement
	fieldInsertion
	doubleShift
	extendingLoad
	sharedSum
	hoistedOffset
	loadedPair
	storedPair
	jumpOnZero
	jumpOnBit
	testedMask
	chainedCompare
	modifyingSelect
	testedLanes
	numPatterns
)

var patterns = [numPatterns]string{
	shiftedOperand:   "shifted-operand",
	extendedOperand:  "extended-operand",
	invertedOperand:  "inverted-operand",
	bitmaskImmediate: "bitmask-immediate",
	multiplyAdd:      "multiply-add",
	multiplyLong:     "multiply-long",
	fieldExtraction:  "extract-bit-field",
	fieldPlacement:   "place-bit-field",
	fieldInsertion:   "insert-bit-field",
	doubleShift:      "double-shift",
	extendingLoad:    "extending-load",
	sharedSum:        "share-address",
	hoistedOffset:    "hoist-address-offset",
	loadedPair:       "load-pair",
	storedPair:       "store-pair",
	jumpOnZero:       "jump-on-zero",
	jumpOnBit:        "jump-on-bit",
	testedMask:       "test-mask",
	chainedCompare:   "conditional-compare",
	modifyingSelect:  "select-and-modify",
	testedLanes:      "test-any-lane",
}

// Patterns names the selection patterns.
func (t *Target) Patterns() []string { return slices.Clone(patterns[:]) }
