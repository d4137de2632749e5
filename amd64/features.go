package amd64

import "strings"

// Features is a set of extensions to plain x86-64.
type Features uint16

// The features that code generation uses.
const (
	SSE42 Features = 1 << iota // with SSE3, SSSE3 and SSE4.1
	POPCNT
	AVX2 // with AVX
	FMA
	BMI1
	BMI2
	LZCNT
	MOVBE
	AVX512 // F, CD, BW, DQ, VL, VBMI and VPOPCNTDQ
)

// The usual levels of CPU.
const (
	Baseline Features = 0
	Nehalem           = SSE42 | POPCNT
	Haswell           = Nehalem | AVX2 | FMA | BMI1 | BMI2 | LZCNT | MOVBE
	IceLake           = Haswell | AVX512
)

// The level sse4.2 or avx2 takes with it every feature of that level and above.
var featureTable = [...]struct {
	name         string
	is, disables Features
}{
	{"sse4.2", SSE42, IceLake},
	{"popcnt", POPCNT, POPCNT},
	{"avx2", AVX2, IceLake &^ Nehalem},
	{"fma", FMA, FMA},
	{"bmi1", BMI1, BMI1},
	{"bmi2", BMI2, BMI2},
	{"lzcnt", LZCNT, LZCNT},
	{"movbe", MOVBE, MOVBE},
	{"avx512", AVX512, AVX512},
}

// FeatureNames returns the names that Without accepts.
func FeatureNames() []string {
	names := make([]string, len(featureTable))
	for i, f := range featureTable {
		names[i] = f.name
	}
	return names
}

// Without returns f less the named feature, and reports whether there is one of that name. The names sse4.2, avx2
// and avx512 stand for a level of CPU and those above it.
func (f Features) Without(name string) (Features, bool) {
	for _, row := range featureTable {
		if row.name == name {
			return f &^ row.disables, true
		}
	}
	return f, false
}

// Has reports whether f has the named feature.
func (f Features) Has(name string) bool {
	for _, row := range featureTable {
		if row.name == name {
			return f&row.is != 0
		}
	}
	return false
}

func (f Features) has(all Features) bool { return f&all == all }

func (f Features) String() string {
	names := []string{"x86-64"}
	for _, row := range featureTable {
		if f&row.is != 0 {
			names = append(names, row.name)
		}
	}
	return strings.Join(names, "+")
}
