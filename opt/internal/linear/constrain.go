package linear

import (
	"github.com/goblet-jit/goblet/nodes"
	"github.com/goblet-jit/goblet/nodes/stamp"
)

// Constrain returns stamps that hold for the two sides of an Eq, Lt or Below of
// integers or references, once its outcome is known.
func Constrain(op nodes.Op, holds bool, x, y stamp.Stamp) [2]stamp.Stamp {
	switch {
	case x.IsEmpty() || y.IsEmpty():
	case op == nodes.Eq && holds:
		x, y = y, x
	case op == nodes.Eq:
		x, y = without(x, y), without(y, x)
	case holds:
		x, y = order(op, x, y, 1)
	default:
		y, x = order(op, y, x, 0)
	}
	return [2]stamp.Stamp{x, y}
}

func without(s, other stamp.Stamp) stamp.Stamp {
	bits, ok := other.Constant()
	switch {
	case !ok:
		return s
	case s.IsRef():
		return stamp.NonNull()
	}
	return s.Without(bits)
}

// order returns stamps for x and y, given that x + gap <= y without wrapping.
func order(op nodes.Op, x, y stamp.Stamp, gap int64) (stamp.Stamp, stamp.Stamp) {
	width, full := x.Width(), x.Full()
	if op == nodes.Below {
		if gap > 0 && (y.UMax() == 0 || x.UMin() == full.UMax()) {
			return x, y
		}
		return stamp.Unsigned(width, 0, y.UMax()-uint64(gap)), stamp.Unsigned(width, x.UMin()+uint64(gap), full.UMax())
	}
	if gap > 0 && (y.Max() == full.Min() || x.Min() == full.Max()) {
		return x, y
	}
	return stamp.Signed(width, full.Min(), y.Max()-gap), stamp.Signed(width, x.Min()+gap, full.Max())
}
