package opt

import "github.com/goblet-jit/goblet/nodes"

// origin tells where a byte of a value comes from. The zero origin is a zero byte.
type origin struct {
	value nodes.ID
	index int8
}

const (
	signByte        = -1 // eight copies of the value's sign
	byteSearchDepth = 6
)

// bytesOf traces each byte of an integer through shifts, masks and resizing.
func bytesOf(g *nodes.Graph, n nodes.ID, depth int) (bytes [8]origin) {
	size := g.Type(n).Size()
	if depth > 0 && g.Floats(n) && g.NumArgs(n) > 0 && g.Type(g.Arg(n, 0)).IsInt() && !g.Type(g.Arg(n, 0)).IsVector() {
		if traced, ok := traceBytes(g, n, bytesOf(g, g.Arg(n, 0), depth-1)); ok {
			clear(traced[size:])
			return traced
		}
	}
	for i := range size {
		bytes[i] = origin{n, int8(i)}
	}
	return bytes
}

func traceBytes(g *nodes.Graph, n nodes.ID, in [8]origin) (out [8]origin, ok bool) {
	from := g.Type(g.Arg(n, 0)).Size()
	sign, hasSign := in[from-1], true
	if sign != (origin{}) {
		hasSign = sign.index == signByte || int(sign.index) == g.Type(sign.value).Size()-1
		sign.index = signByte
	}
	operand, constant := g.Constant(g.Arg(n, g.NumArgs(n)-1))
	count := int(operand & uint64(8*from-1))
	switch op := g.Op(n); op {
	case nodes.Pi, nodes.ZeroExtend, nodes.Narrow:
		return in, true
	case nodes.Shl:
		copy(out[count/8:], in[:])
		return out, constant && count%8 == 0
	case nodes.SignExtend, nodes.Shr, nodes.UShr:
		if op == nodes.SignExtend {
			count, constant = 0, true
		}
		for i := copy(out[:], in[count/8:from]); op != nodes.UShr && i < len(out); i++ {
			out[i] = sign
		}
		return out, constant && count%8 == 0 && (hasSign || op == nodes.UShr)
	case nodes.And:
		for i := range from {
			if mask := byte(operand >> (8 * i)); mask == 0xFF {
				out[i] = in[i]
			} else if mask != 0 && in[i] != (origin{}) {
				return out, false
			}
		}
		return out, constant
	}
	return out, false
}
