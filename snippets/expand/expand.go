// Package expand holds the portable expansions: for each op that some CPU lacks, one snippet that computes
// it from simpler ops.
package expand

//go:generate go run github.com/goblet-jit/goblet/cmd/goblet-gen

import (
	"github.com/goblet-jit/goblet/nodes"
	"github.com/goblet-jit/goblet/snippets"
)

// Portable returns the expansions, for snippets.NewLowering.
func Portable() []snippets.Expansion {
	return []snippets.Expansion{
		{Op: nodes.PopCount, Snippet: popCountSnippet},
		{Op: nodes.LeadingZeros, Snippet: leadingZerosSnippet},
		{Op: nodes.TrailingZeros, Snippet: trailingZerosSnippet},
		{Op: nodes.ByteSwap, Snippet: byteSwapSnippet},
		{Op: nodes.BitReverse, Snippet: bitReverseSnippet},
		{Op: nodes.Compress, Snippet: compressSnippet},
		{Op: nodes.Expand, Snippet: expandSnippet},
		{Op: nodes.Rol, Snippet: rotateSnippet},
		{Op: nodes.MulHigh, Snippet: mulHighSnippet},
		{Op: nodes.UMulHigh, Snippet: unsignedMulHighSnippet},
		{Op: nodes.Abs, Snippet: absSnippet},
		{Op: nodes.Min, Snippet: minimumSnippet},
		{Op: nodes.Max, Snippet: maximumSnippet},
		{Op: nodes.UMin, Snippet: unsignedMinimumSnippet},
		{Op: nodes.UMax, Snippet: unsignedMaximumSnippet},
		{Op: nodes.AddOverflows, Snippet: addOverflowsSnippet},
		{Op: nodes.SubOverflows, Snippet: subOverflowsSnippet},
		{Op: nodes.MulOverflows, Snippet: mulOverflowsSnippet},

		{Op: nodes.Floor, Snippet: floorSnippet},
		{Op: nodes.Ceil, Snippet: ceilSnippet},
		{Op: nodes.Trunc, Snippet: truncSnippet},
		{Op: nodes.RoundEven, Snippet: roundEvenSnippet},
		{Op: nodes.FMA, Snippet: fusedMultiplyAddSnippet},
		{Op: nodes.Rem, Snippet: remainderSnippet},

		{Op: nodes.Div, Snippet: narrowDivSnippet},
		{Op: nodes.Rem, Snippet: narrowRemSnippet},
		{Op: nodes.UDiv, Snippet: narrowUDivSnippet},
		{Op: nodes.URem, Snippet: narrowURemSnippet},
		{Op: nodes.Shl, Snippet: narrowShlSnippet},
		{Op: nodes.Shr, Snippet: narrowShrSnippet},
		{Op: nodes.UShr, Snippet: narrowUShrSnippet},
		{Op: nodes.PopCount, Snippet: narrowPopCountSnippet},
		{Op: nodes.LeadingZeros, Snippet: narrowLeadingZerosSnippet},
		{Op: nodes.TrailingZeros, Snippet: narrowTrailingZerosSnippet},
		{Op: nodes.ByteSwap, Snippet: narrowByteSwapSnippet},
		{Op: nodes.BitReverse, Snippet: narrowBitReverseSnippet},
		{Op: nodes.Compress, Snippet: narrowCompressSnippet},
		{Op: nodes.Expand, Snippet: narrowExpandSnippet},
	}
}
