package intrinsics

import (
	"github.com/goblet-jit/goblet/snippets/bulk"
	"github.com/goblet-jit/goblet/snippets/node"
)

// A unit is what a string's byte array holds: Latin-1 bytes, or UTF-16 chars in the machine's byte order.
type unit interface{ uint8 | uint16 }

//goblet:intrinsic java/lang/StringUTF16.getChar ([BI)C throws
//goblet:snippet unchecked
func getChar(value []byte, index int32) (uint16, bool) {
	chars := node.View[uint16](value)
	if node.Unlikely(uint32(index) >= uint32(len(chars))) {
		return 0, false
	}
	return chars[uint32(index)], true
}

//goblet:intrinsic java/lang/StringUTF16.putChar ([BII)V throws
//goblet:snippet unchecked
func putChar(value []byte, index, c int32) bool {
	chars := node.View[uint16](value)
	if node.Unlikely(uint32(index) >= uint32(len(chars))) {
		return false
	}
	chars[uint32(index)] = uint16(c)
	return true
}

//goblet:intrinsic java/lang/StringLatin1.hashCode ([B)I T=uint8
//goblet:intrinsic java/lang/StringUTF16.hashCode ([B)I T=uint16
//goblet:snippet unchecked
func hashString[T unit](value []byte, width node.Width) int32 {
	return hash(0, node.View[T](value), width)
}

//goblet:intrinsic jdk/internal/util/ArraysSupport.hashCodeOfUTF16 ([BIII)I fallback
//goblet:snippet unchecked
func hashChars(value []byte, from, count, initial int32, width node.Width) (int32, bool) {
	return hashRange(node.View[uint16](value), from, count, initial, width)
}

//goblet:intrinsic java/lang/StringLatin1.compareTo ([B[B)I A=uint8 B=uint8
//goblet:intrinsic java/lang/StringUTF16.compareTo ([B[B)I A=uint16 B=uint16
//goblet:intrinsic java/lang/StringUTF16.compareToLatin1 ([B[B)I A=uint16 B=uint8
//goblet:snippet unchecked
func compareStrings[A, B unit](a, b []byte, width node.Width) int32 {
	return compare(node.View[A](a), node.View[B](b), width)
}

//goblet:intrinsic java/lang/StringLatin1.compareToUTF16 ([B[B)I
//goblet:snippet unchecked
func compareToUTF16(a, b []byte, width node.Width) int32 {
	return -compareStrings[uint16, uint8](b, a, width)
}

//goblet:intrinsic java/lang/StringLatin1.compareTo ([B[BII)I A=uint8 B=uint8 fallback
//goblet:intrinsic java/lang/StringUTF16.compareTo ([B[BII)I A=uint16 B=uint16 fallback
//goblet:intrinsic java/lang/StringUTF16.compareToLatin1 ([B[BII)I A=uint16 B=uint8 fallback
//goblet:snippet unchecked
func comparePrefixes[A, B unit](a, b []byte, aCount, bCount int32, width node.Width) (int32, bool) {
	left, right := node.View[A](a), node.View[B](b)
	if !has(left, 0, aCount) || !has(right, 0, bCount) {
		return 0, false
	}
	return compare(part(left, 0, aCount), part(right, 0, bCount), width), true
}

func compare[A, B unit](a []A, b []B, width node.Width) int32 {
	if at := bulk.Mismatch(a[:min(len(a), len(b))], b, width); at >= 0 {
		return int32(a[at]) - int32(b[at])
	}
	return int32(len(a) - len(b))
}

// isUnit reports whether a char can occur in a string of T. Releases differ in who checks that.
func isUnit[T unit](c int32) bool { return node.Likely(uint32(c) <= uint32(^T(0))) }

// shifted turns an index within a part of a string into one within the string, or keeps -1.
func shifted(index int, from int32) int32 { return node.Select(index < 0, -1, int32(index)+from) }

//goblet:intrinsic java/lang/StringLatin1.indexOfChar ([BIII)I T=uint8 fallback
//goblet:intrinsic java/lang/StringUTF16.indexOfChar ([BIII)I T=uint16 fallback
//goblet:snippet unchecked
func indexOfChar[T unit](value []byte, c, from, to int32, width node.Width) (int32, bool) {
	text := node.View[T](value)
	if !has(text, 0, to) || node.Unlikely(uint32(from) > uint32(to)) || !isUnit[T](c) {
		return 0, false
	}
	return int32(bulk.Next(part(text, 0, to), int(uint32(from)), T(c), width)), true
}

//goblet:intrinsic java/lang/StringLatin1.lastIndexOf ([BII)I T=uint8 fallback
//goblet:intrinsic java/lang/StringUTF16.lastIndexOf ([BII)I T=uint16 fallback
//goblet:snippet unchecked
func lastIndexOfChar[T unit](value []byte, c, from int32, width node.Width) (int32, bool) {
	if !isUnit[T](c) {
		return 0, false
	}
	text := node.View[T](value)
	return int32(bulk.LastIndex(text[:max(min(int(from)+1, len(text)), 0)], T(c), width)), true
}

//goblet:intrinsic java/lang/StringLatin1.indexOf ([B[B)I T=uint8 N=uint8
//goblet:intrinsic java/lang/StringUTF16.indexOf ([B[B)I T=uint16 N=uint16
//goblet:intrinsic java/lang/StringUTF16.indexOfLatin1 ([B[B)I T=uint16 N=uint8
//goblet:snippet unchecked
func indexOf[T, N unit](value, wanted []byte, width node.Width) int32 {
	return int32(bulk.Search(node.View[T](value), node.View[N](wanted), width))
}

//goblet:intrinsic java/lang/StringLatin1.indexOf ([BI[BII)I T=uint8 N=uint8 fallback
//goblet:intrinsic java/lang/StringUTF16.indexOf ([BI[BII)I T=uint16 N=uint16 fallback
//goblet:intrinsic java/lang/StringUTF16.indexOfLatin1 ([BI[BII)I T=uint16 N=uint8 fallback
//goblet:snippet unchecked
func indexOfFrom[T, N unit](value []byte, count int32, wanted []byte, wantedCount, from int32, width node.Width) (int32, bool) {
	text, needle := node.View[T](value), node.View[N](wanted)
	if !has(text, from, count-from) || !hasSome(needle, wantedCount) {
		return 0, false
	}
	return shifted(bulk.Search(part(text, from, count-from), part(needle, 0, wantedCount), width), from), true
}

//goblet:intrinsic java/lang/StringLatin1.lastIndexOf ([BI[BII)I T=uint8 N=uint8 fallback
//goblet:intrinsic java/lang/StringUTF16.lastIndexOf ([BI[BII)I T=uint16 N=uint16 fallback
//goblet:intrinsic java/lang/StringUTF16.lastIndexOfLatin1 ([BI[BII)I T=uint16 N=uint8 fallback
//goblet:snippet unchecked
func lastIndexOf[T, N unit](value []byte, _ int32, wanted []byte, wantedCount, from int32, width node.Width) (int32, bool) {
	text, needle := node.View[T](value), node.View[N](wanted)
	if !has(text, from, wantedCount) || !hasSome(needle, wantedCount) {
		return 0, false
	}
	return int32(bulk.SearchLast(part(text, 0, from+wantedCount), part(needle, 0, wantedCount), width)), true
}
