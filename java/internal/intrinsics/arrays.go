package intrinsics

import (
	"github.com/goblet-jit/goblet/nodes"
	"github.com/goblet-jit/goblet/snippets/bulk"
	"github.com/goblet-jit/goblet/snippets/node"
)

const hashMultiplier = 31

type hashable interface {
	int8 | uint8 | int16 | uint16 | int32
}

// has reports whether count elements from an offset on lie within s.
func has[T node.Number](s []T, offset, count int32) bool {
	return node.Likely(uint(uint32(offset))+uint(uint32(count)) <= uint(len(s)))
}

// hasSome reports whether s has count elements, and count is positive.
func hasSome[T node.Number](s []T, count int32) bool {
	return node.Likely(uint(uint32(count-1)) < uint(len(s)))
}

// checkIndex makes one unsigned comparison, the form that loops can move to their entry.
//
//goblet:intrinsic java/util/Objects.checkIndex (II)I T=int32 Bits=uint32 throws
//goblet:intrinsic java/util/Objects.checkIndex (JJ)J T=int64 Bits=uint64 throws
func checkIndex[T signed, Bits unsigned](index, length T) (T, bool) {
	return index, Bits(index) < Bits(max(length, 0))
}

// part returns elements that s has.
func part[T node.Number](s []T, offset, count int32) []T { return s[uint32(offset):][:uint32(count)] }

//goblet:intrinsic java/util/Arrays.equals ([Z[Z)Z T=uint8
//goblet:intrinsic java/util/Arrays.equals ([B[B)Z T=uint8
//goblet:intrinsic java/util/Arrays.equals ([C[C)Z T=uint16
//goblet:intrinsic java/util/Arrays.equals ([S[S)Z T=uint16
//goblet:intrinsic java/util/Arrays.equals ([I[I)Z T=uint32
//goblet:intrinsic java/util/Arrays.equals ([J[J)Z T=uint64
//goblet:intrinsic java/lang/StringLatin1.equals ([B[B)Z T=uint8
//goblet:intrinsic java/lang/StringUTF16.equals ([B[B)Z T=uint8
//goblet:snippet unchecked
func equals[T bulk.Element](a, b []T, width node.Width) bool {
	return len(a) == len(b) && bulk.Mismatch(a, b, width) < 0
}

//goblet:intrinsic jdk/internal/util/ArraysSupport.mismatch ([ZI[ZII)I T=uint8 fallback
//goblet:intrinsic jdk/internal/util/ArraysSupport.mismatch ([BI[BII)I T=uint8 fallback
//goblet:intrinsic jdk/internal/util/ArraysSupport.mismatch ([CI[CII)I T=uint16 fallback
//goblet:intrinsic jdk/internal/util/ArraysSupport.mismatch ([SI[SII)I T=uint16 fallback
//goblet:intrinsic jdk/internal/util/ArraysSupport.mismatch ([II[III)I T=uint32 fallback
//goblet:intrinsic jdk/internal/util/ArraysSupport.mismatch ([JI[JII)I T=uint64 fallback
//goblet:snippet unchecked
func mismatchRanges[T bulk.Element](a []T, aFrom int32, b []T, bFrom, count int32, width node.Width) (int32, bool) {
	if !has(a, aFrom, count) || !has(b, bFrom, count) {
		return 0, false
	}
	return int32(bulk.Mismatch(part(a, aFrom, count), part(b, bFrom, count), width)), true
}

//goblet:intrinsic jdk/internal/util/ArraysSupport.mismatch ([Z[ZI)I T=uint8 fallback
//goblet:intrinsic jdk/internal/util/ArraysSupport.mismatch ([B[BI)I T=uint8 fallback
//goblet:intrinsic jdk/internal/util/ArraysSupport.mismatch ([C[CI)I T=uint16 fallback
//goblet:intrinsic jdk/internal/util/ArraysSupport.mismatch ([S[SI)I T=uint16 fallback
//goblet:intrinsic jdk/internal/util/ArraysSupport.mismatch ([I[II)I T=uint32 fallback
//goblet:intrinsic jdk/internal/util/ArraysSupport.mismatch ([J[JI)I T=uint64 fallback
//goblet:snippet unchecked
func mismatch[T bulk.Element](a, b []T, count int32, width node.Width) (int32, bool) {
	return mismatchRanges(a, 0, b, 0, count, width)
}

// mismatchMemory serves floats and buffers. Its caller has checked the ranges, and takes -1 to mean
// that no element is left to compare.
//
//goblet:intrinsic jdk/internal/util/ArraysSupport.vectorizedMismatch (Ljava/lang/Object;JLjava/lang/Object;JII)I fallback
//goblet:snippet unchecked
func mismatchMemory(a node.Ref, aOffset int, b node.Ref, bOffset int, count, log2Size int32, width node.Width) (int32, bool) {
	if node.Unlikely(a == nil) || node.Unlikely(b == nil) || node.Unlikely(count < 0) {
		return 0, false
	}
	size := int(count) << (log2Size & 3)
	left := node.Elements[uint8](a, 0, aOffset+size, nodes.AnyLocation)[aOffset:]
	right := node.Elements[uint8](b, 0, bOffset+size, nodes.AnyLocation)[bOffset:]
	return int32(bulk.Mismatch(left, right, width) >> (log2Size & 3)), true
}

//goblet:intrinsic java/util/Arrays.hashCode ([B)I T=int8
//goblet:intrinsic java/util/Arrays.hashCode ([C)I T=uint16
//goblet:intrinsic java/util/Arrays.hashCode ([S)I T=int16
//goblet:intrinsic java/util/Arrays.hashCode ([I)I T=int32
//goblet:snippet unchecked
func hashArray[T hashable](s []T, width node.Width) int32 { return hash(1, s, width) }

//goblet:intrinsic jdk/internal/util/ArraysSupport.hashCode ([BIII)I T=int8 fallback
//goblet:intrinsic jdk/internal/util/ArraysSupport.hashCode ([CIII)I T=uint16 fallback
//goblet:intrinsic jdk/internal/util/ArraysSupport.hashCode ([SIII)I T=int16 fallback
//goblet:intrinsic jdk/internal/util/ArraysSupport.hashCode ([IIII)I T=int32 fallback
//goblet:intrinsic jdk/internal/util/ArraysSupport.hashCodeOfUnsigned ([BIII)I T=uint8 fallback
//goblet:snippet unchecked
func hashRange[T hashable](s []T, from, count, initial int32, width node.Width) (int32, bool) {
	if !has(s, from, count) {
		return 0, false
	}
	return hash(initial, part(s, from, count), width), true
}

func hash[T hashable](initial int32, s []T, width node.Width) int32 {
	return int32(bulk.Hash(uint32(initial), s, hashMultiplier, width))
}

//goblet:intrinsic java/util/Arrays.fill ([BB)V T=uint8
//goblet:intrinsic java/util/Arrays.fill ([CC)V T=uint16
//goblet:intrinsic java/util/Arrays.fill ([SS)V T=uint16
//goblet:intrinsic java/util/Arrays.fill ([II)V T=uint32
//goblet:intrinsic java/util/Arrays.fill ([JJ)V T=uint64
//goblet:snippet unchecked
func fill[T bulk.Element](s []T, x T, width node.Width) { bulk.Fill(s, x, width) }

//goblet:intrinsic java/util/Arrays.fill ([BIIB)V T=uint8 throws
//goblet:intrinsic java/util/Arrays.fill ([CIIC)V T=uint16 throws
//goblet:intrinsic java/util/Arrays.fill ([SIIS)V T=uint16 throws
//goblet:intrinsic java/util/Arrays.fill ([IIII)V T=uint32 throws
//goblet:intrinsic java/util/Arrays.fill ([JIIJ)V T=uint64 throws
//goblet:snippet unchecked
func fillRange[T bulk.Element](s []T, from, to int32, x T, width node.Width) bool {
	if !has(s, from, to-from) {
		return false
	}
	bulk.Fill(part(s, from, to-from), x, width)
	return true
}

//goblet:intrinsic java/util/Arrays.fill ([FF)V T=float32 Bits=uint32
//goblet:intrinsic java/util/Arrays.fill ([DD)V T=float64 Bits=uint64
//goblet:snippet unchecked
func fillFloats[T float, Bits unsigned](s []T, x T, width node.Width) {
	bulk.Fill(node.View[Bits](s), node.Reinterpret[Bits](x), width)
}

//goblet:intrinsic java/util/Arrays.fill ([FIIF)V T=float32 Bits=uint32 throws
//goblet:intrinsic java/util/Arrays.fill ([DIID)V T=float64 Bits=uint64 throws
//goblet:snippet unchecked
func fillFloatRange[T float, Bits unsigned](s []T, from, to int32, x T, width node.Width) bool {
	return fillRange(node.View[Bits](s), from, to, node.Reinterpret[Bits](x), width)
}

//goblet:intrinsic java/util/Arrays.fill ([ZZ)V
//goblet:snippet unchecked
func fillBooleans(s []uint8, x bool, width node.Width) {
	bulk.Fill(s, node.Select[uint8](x, 1, 0), width)
}

//goblet:intrinsic java/util/Arrays.fill ([ZIIZ)V throws
//goblet:snippet unchecked
func fillBooleanRange(s []uint8, from, to int32, x bool, width node.Width) bool {
	return fillRange(s, from, to, node.Select[uint8](x, 1, 0), width)
}
