package amd64

// The selection patterns: the ways in which several nodes become one instruction, or a node a cheaper one.
const (
	foldedLoad = iota
	extendingLoad
	storedImmediate
	updatedMemory
	swappingAccess
	scaledAdd
	threeWayAdd
	multiplyByLEA
	maskByExtension
	andNot
	lowestBit
	comparedMemory
	testedMask
	testedBit
	uncheckedDivision
	wholeDivision
	wholeProduct
	addedCarry
	chainedMoves
	blendedFloats
	orderedChoice
	vectorAndNot
	countedMask
	narrowProduct
	uniformShift
	extendingVectorLoad
	broadcastLoad
	constantShuffle
	gatheredSigns
	numPatterns
)

var patterns = [numPatterns]struct {
	name  string
	needs Features
}{
	foldedLoad:        {"load-in-operation", 0},
	extendingLoad:     {"extending-load", 0},
	storedImmediate:   {"store-immediate", 0},
	updatedMemory:     {"read-modify-write", 0},
	swappingAccess:    {"byte-swapping-access", MOVBE},
	scaledAdd:         {"scaled-add", 0},
	threeWayAdd:       {"three-way-add", 0},
	multiplyByLEA:     {"multiply-by-lea", 0},
	maskByExtension:   {"mask-by-extension", 0},
	andNot:            {"and-not", BMI1},
	lowestBit:         {"lowest-set-bit", BMI1},
	comparedMemory:    {"compare-memory", 0},
	testedMask:        {"test-mask", 0},
	testedBit:         {"test-bit", 0},
	uncheckedDivision: {"division-that-cannot-overflow", 0},
	wholeDivision:     {"quotient-and-remainder", 0},
	wholeProduct:      {"both-halves-of-product", 0},
	addedCarry:        {"add-carry", 0},
	chainedMoves:      {"select-by-two-moves", 0},
	blendedFloats:     {"select-by-blend", AVX2},
	orderedChoice:     {"select-by-float-extreme", 0},

	vectorAndNot:        {"vector-and-not", SSE42},
	countedMask:         {"vector-count-by-mask", SSE42},
	narrowProduct:       {"vector-narrow-product", SSE42},
	uniformShift:        {"vector-uniform-shift", SSE42},
	extendingVectorLoad: {"vector-extending-load", SSE42},
	broadcastLoad:       {"vector-broadcast-load", AVX2},
	constantShuffle:     {"vector-constant-shuffle", SSE42},
	gatheredSigns:       {"vector-gather-signs", SSE42},
}

// Patterns names the selection patterns that can fire with the target's features; the others have empty names.
func (t *Target) Patterns() []string {
	names := make([]string, numPatterns)
	for i, p := range patterns {
		if t.features.has(p.needs) {
			names[i] = p.name
		}
	}
	return names
}
