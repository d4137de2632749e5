package loops

import (
	"math/bits"

	"github.com/goblet-jit/goblet/nodes"
)

// searchTrips counts the whole trips of a loop that looks for a bit until a counter
// runs out, or returns None. It leaves the counter's test in exit.
func (c *closer) searchTrips() nodes.ID {
	most := c.mostTrips()
	if most == nodes.None {
		c.exit, c.search = c.search, c.exit
		most = c.mostTrips()
	}
	if most == nodes.None {
		return nodes.None
	}
	trips, found := c.bitTrips(c.search)
	if w, _ := c.watchOf(c.search); trips == nodes.None || w.whileSet && !c.isTrue(found) {
		trips, _ = c.chosenBitTrips(c.search, c.Stamp(most).UMax())
		found = c.Const(nodes.Bool, 1)
	}
	if trips == nodes.None {
		return nodes.None
	}
	// There are no more trips than bits, so any type holds their number.
	return c.choose(found, c.op(nodes.UMin, c.resize(trips, c.Type(most), false), most), most)
}

// mostTrips returns the trips that exit allows, if it tests a counter or drains a constant.
func (c *closer) mostTrips() nodes.ID {
	most, ends := c.countedTrips()
	if most == nodes.None {
		if most, ends = c.bitTrips(c.exit); c.Op(most) != nodes.Const {
			return nodes.None
		}
	}
	if !c.isTrue(ends) {
		return nodes.None
	}
	return most
}

// chosenBitTrips serves a test that goes up or down an invariant's bits, for at most
// count trips. If it finds no bit before the word ends, the trips are at least count.
func (c *closer) chosenBitTrips(t test, count uint64) (trips, found nodes.ID) {
	const depth = 6
	leaves := c.is(t.condition, !t.stays)
	source, from, whenSet := c.bitOf(leaves, depth)
	if ok := whenSet; !ok {
		if source, from, ok = c.bitOf(c.not(leaves), depth); !ok {
			return nodes.None, nodes.None
		}
	}
	if from.position == nodes.None || c.variant(source) {
		return nodes.None, nodes.None
	}
	first, stride, known := c.positions(from)
	width := uint64(c.Type(source).Width())
	if first %= width; !known || stride*stride != 1 || count > bitsAhead(first, stride, width) {
		return nodes.None, nodes.None
	}
	if source = c.apply(&c.first, source); !whenSet {
		source = c.not(source)
	}
	shift, distance, zeros := nodes.UShr, first, nodes.TrailingZeros
	if stride < 0 {
		shift, distance, zeros = nodes.Shl, width-1-first, nodes.LeadingZeros
	}
	source = c.op(shift, source, c.like(source, int64(distance)))
	return c.op(zeros, source), c.not(c.test(nodes.Eq, source, c.like(source, 0)))
}

// bitsAhead counts the bits from first to the end of the word that a stride of 1 or -1 leads to.
func bitsAhead(first uint64, stride int64, width uint64) uint64 {
	if stride < 0 {
		return first + 1
	}
	return width - first
}

// maskPositions is positions for a phi that starts as one bit and is shifted by one on each trip.
func (c *closer) maskPositions(phi nodes.ID) (first uint64, stride int64, known bool) {
	mask, constant := c.Constant(c.initial(phi))
	d, drains := c.drainOf(phi)
	if !constant || bits.OnesCount64(mask) != 1 || !drains || d.count != 1 || d.nonNegative && c.Type(phi).Signed(mask) < 0 {
		return 0, 0, false
	}
	if stride = -1; d.op == nodes.Shl {
		stride = 1
	}
	return uint64(bits.TrailingZeros64(mask)), stride, true
}
