package loops

import "github.com/goblet-jit/goblet/nodes"

// searchTrips counts the whole trips of a loop that looks for a bit until a counter
// runs out, or returns None. It leaves the counter's test in exit.
func (c *closer) searchTrips() nodes.ID {
	if _, counts := c.counterOf(c.exit, c.constantStep); !counts {
		c.exit, c.search = c.search, c.exit
	}
	most, ends := c.countedTrips()
	if most == nodes.None || !c.isTrue(ends) {
		return nodes.None
	}
	trips, found := c.bitTrips(c.search)
	if w, _ := c.watchOf(c.search); trips == nodes.None || w.whileSet && !c.isTrue(found) {
		trips, found = c.chosenBitTrips(most), ends
	}
	if trips == nodes.None {
		return nodes.None
	}
	// There are no more trips than bits, so any type holds their number.
	return c.choose(found, c.op(nodes.UMin, c.resize(trips, c.Type(most), false), most), most)
}

// chosenBitTrips serves a search that goes up or down an invariant's bits by a
// counter. If none of the first most trips ends it, the result is at least most.
func (c *closer) chosenBitTrips(most nodes.ID) nodes.ID {
	const depth = 6
	leaves := c.is(c.search.condition, !c.search.stays)
	source, from, whenSet := c.bitOf(leaves, depth)
	if ok := whenSet; !ok {
		if source, from, ok = c.bitOf(c.not(leaves), depth); !ok {
			return nodes.None
		}
	}
	if from.position == nodes.None || c.variant(source) {
		return nodes.None
	}
	first, stride, known := c.positions(from)
	width, count := uint64(c.Type(source).Width()), c.Stamp(most).UMax()
	if source = c.apply(&c.first, source); !whenSet {
		source = c.not(source)
	}
	switch first %= width; {
	case known && stride == 1 && count <= width-first:
		return c.op(nodes.TrailingZeros, c.op(nodes.UShr, source, c.like(source, int64(first))))
	case known && stride == -1 && count <= first+1:
		return c.op(nodes.LeadingZeros, c.op(nodes.Shl, source, c.like(source, int64(width-1-first))))
	}
	return nodes.None
}
