package aarch64

import (
	"runtime"

	"golang.org/x/sys/cpu"
)

// Features is a set of extensions to ARMv8.0. The built-in ops need none; users' instructions may.
type Features uint16

// The features.
const (
	Baseline Features = 0
	CRC32    Features = 1
)

const crc32Name = "crc32"

// HostFeatures returns the features of this CPU. On another architecture it returns all of them.
func HostFeatures() Features {
	if runtime.GOARCH == "arm64" && !cpu.ARM64.HasCRC32 {
		return Baseline
	}
	return CRC32
}

// FeatureNames returns the names that Without accepts.
func FeatureNames() []string { return []string{crc32Name} }

// Without returns f less the named feature, and reports whether there is one of that name.
func (f Features) Without(name string) (Features, bool) {
	if name == crc32Name {
		return f &^ CRC32, true
	}
	return f, false
}

// Has reports whether f has the named feature.
func (f Features) Has(name string) bool { return name == crc32Name && f.has(CRC32) }

func (f Features) has(all Features) bool { return f&all == all }

func (f Features) String() string {
	if f.has(CRC32) {
		return "armv8+" + crc32Name
	}
	return "armv8"
}
