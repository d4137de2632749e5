package intrinsics

import (
	"github.com/goblet-jit/goblet/snippets/bulk"
	"github.com/goblet-jit/goblet/snippets/node"
)

// The bits that a char must lack to be in a smaller character set.
const (
	beyondASCII  = 0xff80
	beyondLatin1 = 0xff00
)

// In this file a type parameter Array is the element type of an array of chars: a char[], or a byte[] of UTF-16.

//goblet:intrinsic java/lang/StringLatin1.inflate ([BI[CII)V Array=uint16 fallback
//goblet:intrinsic java/lang/StringLatin1.inflate ([BI[BII)V Array=uint8 fallback
//goblet:snippet unchecked
func inflate[Array unit](source []byte, from int32, target []Array, to, count int32, width node.Width) bool {
	chars := node.View[uint16](target)
	if !has(source, from, count) || !has(chars, to, count) {
		return false
	}
	bulk.Convert(part(chars, to, count), part(source, from, count), width)
	return true
}

//goblet:intrinsic java/lang/StringUTF16.getChars ([BII[CI)V fallback
//goblet:snippet unchecked
func getChars(value []byte, from, end int32, target []uint16, to int32, width node.Width) bool {
	chars, count := node.View[uint16](value), end-from
	if !has(chars, from, count) || !has(target, to, count) {
		return false
	}
	bulk.Copy(part(target, to, count), part(chars, from, count), false, width)
	return true
}

// compressChars leaves a string that does not fit to the bytecode, since releases differ in what they then return.
//
//goblet:intrinsic java/lang/StringUTF16.compress ([CI[BII)I Array=uint16 fallback
//goblet:intrinsic java/lang/StringUTF16.compress ([BI[BII)I Array=uint8 fallback
//goblet:snippet unchecked
func compressChars[Array unit](source []Array, from int32, target []byte, to, count int32, width node.Width) (int32, bool) {
	chars := node.View[uint16](source)
	if !has(chars, from, count) || !has(target, to, count) || bulk.IndexBits(part(chars, from, count), beyondLatin1, width) >= 0 {
		return 0, false
	}
	bulk.Convert(part(target, to, count), part(chars, from, count), width)
	return count, true
}

//goblet:intrinsic java/lang/StringCoding.implEncodeISOArray ([BI[BII)I Array=uint8 fallback
//goblet:intrinsic sun/nio/cs/ISO_8859_1$Encoder.implEncodeISOArray ([CI[BII)I Array=uint16 fallback
//goblet:snippet unchecked
func encodeLatin1[Array unit](source []Array, from int32, target []byte, to, count int32, width node.Width) (int32, bool) {
	return encode(node.View[uint16](source), from, target, to, count, beyondLatin1, width)
}

//goblet:intrinsic java/lang/StringCoding.implEncodeAsciiArray ([CI[BII)I fallback
//goblet:snippet unchecked
func encodeASCII(source []uint16, from int32, target []byte, to, count int32, width node.Width) (int32, bool) {
	return encode(source, from, target, to, count, beyondASCII, width)
}

// encode narrows chars up to the first that has a forbidden bit, and counts them.
func encode(chars []uint16, from int32, target []byte, to, count int32, forbidden uint16, width node.Width) (int32, bool) {
	if !has(chars, from, count) || !has(target, to, count) {
		return 0, false
	}
	count = countWithout(part(chars, from, count), forbidden, width)
	bulk.Convert(part(target, to, count), part(chars, from, count), width)
	return count, true
}

// countWithout counts the elements before the first that has one of some bits.
func countWithout[T unit](s []T, bits T, width node.Width) int32 {
	return int32(min(uint(bulk.IndexBits(s, bits, width)), uint(len(s))))
}

//goblet:intrinsic java/lang/StringCoding.countPositives ([BII)I fallback
//goblet:snippet unchecked
func countPositives(s []byte, from, count int32, width node.Width) (int32, bool) {
	if !has(s, from, count) {
		return 0, false
	}
	return countWithout(part(s, from, count), 0x80, width), true
}

//goblet:intrinsic java/lang/StringCoding.hasNegatives ([BII)Z fallback
//goblet:snippet unchecked
func hasNegatives(s []byte, from, count int32, width node.Width) (found, ok bool) {
	positives, ok := countPositives(s, from, count, width)
	return positives != count, ok
}
