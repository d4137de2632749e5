package generate

import (
	"go/types"
	"strings"
)

// libraryPrimitives names the function of package node that does the work of a standard one.
// The sized variants in math/bits share the entry of the plain name.
var libraryPrimitives = map[string]string{
	"math.Abs":                "Abs",
	"math.Sqrt":               "Sqrt",
	"math.Floor":              "Floor",
	"math.Ceil":               "Ceil",
	"math.Trunc":              "Trunc",
	"math.RoundToEven":        "RoundEven",
	"math.FMA":                "FMA",
	"math.Mod":                "Rem",
	"math.Float32bits":        "Reinterpret[uint32]",
	"math.Float64bits":        "Reinterpret[uint64]",
	"math.Float32frombits":    "Reinterpret[float32]",
	"math.Float64frombits":    "Reinterpret[float64]",
	"math/bits.OnesCount":     "PopCount",
	"math/bits.LeadingZeros":  "LeadingZeros",
	"math/bits.TrailingZeros": "TrailingZeros",
	"math/bits.Reverse":       "BitReverse",
	"math/bits.ReverseBytes":  "ByteSwap",
	"math/bits.RotateLeft":    "RotateLeft",
}

// primitive returns the name by which the specializer knows a function, or "" if it does not.
func primitive(callee *types.Func) string {
	if callee.Pkg() == nil {
		return ""
	}
	path := callee.Pkg().Path()
	if receiver := callee.Signature().Recv(); receiver != nil {
		if path != nodePath {
			return ""
		}
		return types.Unalias(receiver.Type()).(*types.Named).Obj().Name() + "." + callee.Name()
	}
	if path == nodePath {
		return callee.Name()
	}
	return libraryPrimitives[path+"."+strings.TrimRight(callee.Name(), "0123456789")]
}
