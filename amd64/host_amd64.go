package amd64

import (
	"sync"

	"golang.org/x/sys/cpu"
)

// HostFeatures returns the features of this CPU. On another architecture it returns Haswell.
func HostFeatures() Features { return hostFeatures() }

// CPUID is slow in a virtual machine, so it runs once.
var hostFeatures = sync.OnceValue(func() (features Features) {
	const (
		basicLeaf, movbeBit    = 1, 1 << 22
		extendedLeaf, lzcntBit = 0x8000_0001, 1 << 5
	)
	x := &cpu.X86
	add := func(f Features, present bool) {
		if present {
			features |= f
		}
	}
	add(SSE42, x.HasSSE3 && x.HasSSSE3 && x.HasSSE41 && x.HasSSE42)
	add(POPCNT, x.HasPOPCNT)
	add(AVX2, x.HasAVX && x.HasAVX2)
	// The first CPUs with AVX-512, which slow down for it, lack the last two.
	add(AVX512, x.HasAVX512F && x.HasAVX512CD && x.HasAVX512BW && x.HasAVX512DQ && x.HasAVX512VL &&
		x.HasAVX512VBMI && x.HasAVX512VPOPCNTDQ)
	add(FMA, x.HasFMA)
	add(BMI1, x.HasBMI1)
	add(BMI2, x.HasBMI2)
	add(LZCNT, cpuidECX(extendedLeaf)&lzcntBit != 0)
	add(MOVBE, cpuidECX(basicLeaf)&movbeBit != 0)
	return features
})

// cpuidECX reads the feature bits that package cpu does not report.
func cpuidECX(leaf uint32) uint32
