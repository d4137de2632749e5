package loops

import (
	"errors"
	"fmt"
	"slices"

	"github.com/goblet-jit/goblet/nodes"
	"github.com/goblet-jit/goblet/opt/internal/linear"
)

// body is what the vectorizer learns of a loop before it chooses a lane width.
type body struct {
	*plan
	target       Target
	accesses     []access
	reductions   []reduction
	delayed      []nodes.ID
	assumed      []nodes.ID // conditions for the gate
	lastExit     nodes.ID   // the last test that the gate leaves open
	beforeExit   int        // how many accesses come before it; the stores among them wait for it
	widestAccess int        // in bits
	stores       bool
	exits        bool
	descending   bool // no access goes up, so the first trip takes the last lane
	maskedTail   bool
}

// access is a load or store that moves by its own size on each trip, a load that
// stays, or an access that skips elements.
type access struct {
	node      nodes.ID
	span      nodes.Type // what it reads to get an element: its own type, or a wider one if it skips
	spans     int64      // how many spans it moves by, of which a load skips all but one
	direction int64      // 1, -1 or 0
	stride    int64      // of its index
	// leader is the first access whose index differs from this one's by a constant, distance.
	leader   nodes.ID
	distance int64
}

// size returns the bytes that a trip moves by, or reads if it stays.
func (a access) size() int64 { return a.spans * int64(a.span.Size()) }

func (b *body) onlySearches() bool { return !b.stores && len(b.reductions) == 0 }

func (b *body) worthUnrolling() bool {
	const mostAccesses, fewTrips = 4, 16
	return !(b.profiled() && b.Trips < fewTrips) && len(b.accesses) <= mostAccesses && len(invariantDivisions(b.loop)) == 0
}

func examine(p *plan, target Target) (*body, error) {
	if len(p.counters) == 0 || p.skipping != nodes.None {
		return nil, errors.New("its trips cannot be counted beforehand")
	}
	b := &body{plan: p, target: target, widestAccess: 8, descending: true, maskedTail: target.Slack}
	var open []nodes.ID // the conditions so far on which a trip may skip what follows
	for _, block := range p.Blocks {
		for n := range p.g.Chain(block) {
			if err := b.examineNode(n, &open); err != nil {
				return nil, err
			}
		}
	}
	if err := b.findReductions(); err != nil {
		return nil, err
	}
	if b.onlySearches() && !b.exits {
		return nil, errors.New("it does nothing that vectors could")
	}
	if b.profiled() && b.Trips < b.breakEven() {
		return nil, errors.New("it makes too few trips")
	}
	b.descending = b.descending && len(b.accesses) > 0
	return b, nil
}

func (b *body) profiled() bool {
	n := b.counters[0].node
	if b.countsByChecks {
		n = b.lastExit
	}
	return b.g.Op(n) == nodes.If && b.g.Probability(n) != nodes.Unknown
}

// breakEven returns the runs of the header below which vectors lose.
func (b *body) breakEven() float64 {
	const smallBody = 16
	switch {
	case b.onlySearches() && b.countsByChecks: // The scalar loop has little to do.
		return 6
	case b.onlySearches():
		return 1.5
	case b.exits && !b.maskedTail: // The scalar loop does the last step's trips again.
		return 12
	case b.stores && len(b.accesses) == 2 && b.countNodes() <= smallBody: // A wide load waits for recent narrow stores.
		return 10
	case b.exits:
		return 5
	}
	return 3
}

// isCounted reports whether a test passes on all the trips that the gate counts.
func (b *body) isCounted(n nodes.ID) bool {
	return b.isSettled(n) || slices.ContainsFunc(b.counters, func(c counter) bool { return c.node == n })
}

func (b *body) examineNode(n nodes.ID, open *[]nodes.ID) error {
	g := b.g
	switch g.Op(n) {
	case nodes.Begin, nodes.Jump, nodes.Checkpoint:
	case nodes.If, nodes.Guard, nodes.Speculate:
		if b.isCounted(n) {
			break
		}
		*open = append(*open, g.Arg(n, 0))
		if _, leaves := b.testAt(n); leaves {
			b.exits, b.lastExit, b.beforeExit = true, n, len(b.accesses)
		}
	case nodes.Switch:
		const mostCases = 12
		if *open = append(*open, g.Arg(n, 0)); len(g.Cases(n)) > mostCases || b.switchesOut(n) {
			return errors.New("it has a large Switch, or one that leaves it")
		}
	case nodes.Load, nodes.Store:
		if b.variant(n) {
			return b.examineAccess(n, *open)
		}
	default:
		return fmt.Errorf("it has a %s", g.Info(n).Name)
	}
	return nil
}

func (b *body) examineAccess(n nodes.ID, open []nodes.ID) error {
	g, t := b.g, b.g.AccessType(n)
	base, index, size := g.Arg(n, 0), g.Arg(n, 1), int64(t.Size())
	stride, known := b.stride(index, b.constantStep)
	bytes, span := stride<<g.Access(n).Shift, t
	const mostSpans = 4
	spans := int64(1)
	switch wide := nodes.IntType(8 * int(max(bytes, -bytes))); {
	case !b.target.Slack || !b.staysInObject(n) || bytes == 0:
	case wide.Size() > t.Size() && t.IsInt():
		span, size = wide, int64(wide.Size())
	case g.Op(n) == nodes.Load:
		spans = min(max(bytes/size, -bytes/size, 1), mostSpans)
		size *= spans
	}
	switch {
	case t == nodes.Ref || t.IsVector():
		return fmt.Errorf("it moves values of type %v", t)
	case b.variant(base) || !known || bytes != size && bytes != -size && (bytes != 0 || g.Op(n) == nodes.Store):
		return errors.New("an access does not go from one element to the next")
	case (b.mayHaveLeft || !b.onSpine(g.BlockOf(n))) && !b.safeAhead(n, open):
		return errors.New("an access is not known to be safe on trips that skip it")
	}
	a := access{node: n, span: span, spans: spans, direction: bytes / size, stride: stride, leader: n}
	own := linear.Split(g.View, index)
	for _, other := range b.accesses {
		offset := linear.Split(g.View, g.Arg(other.leader, 1))
		if distance := own.Const - offset.Const; offset.Base == own.Base && own.Base != nodes.None && max(distance, -distance) < maxStride {
			a.leader, a.distance = other.leader, distance
			break
		}
	}
	b.accesses = append(b.accesses, a)
	b.stores = b.stores || g.Op(n) == nodes.Store
	b.widestAccess = max(b.widestAccess, span.Width())
	b.descending = b.descending && a.direction <= 0
	b.maskedTail = b.maskedTail && b.staysInObject(n)
	return nil
}

// safeAhead reports whether an access may be made on every counted trip, even
// those that would not reach it. Through a Ref, only tests of base and index
// can be what makes it safe.
func (b *body) safeAhead(n nodes.ID, open []nodes.ID) bool {
	g := b.g
	base, index := g.WithoutPi(g.Arg(n, 0)), linear.Split(g.View, g.Arg(n, 1))
	if !b.staysInObject(n) || g.Op(base) == nodes.Const {
		return false
	}
	bounded := slices.ContainsFunc(b.ranges, func(r rangeCheck) bool {
		return linear.Split(g.View, r.index) == index && b.limitHolds(r.length, n, open)
	}) || slices.ContainsFunc(b.counters, func(c counter) bool {
		return !c.exact && linear.Split(g.View, c.low) == index && g.Stamp(c.low).Min() >= 0 && b.limitHolds(c.high, n, open)
	})
	if bounded {
		return !b.concerns(open, base)
	}
	return !b.concerns(b.open, base) && !b.concerns(b.open, g.Arg(n, 1)) && !slices.ContainsFunc(b.open, func(condition nodes.ID) bool {
		return !b.variant(condition) || b.mentions(condition, func(n nodes.ID) bool { return b.isPhi(n) && b.step(n) != nodes.None })
	})
}

func (b *body) accessAt(n nodes.ID) access {
	return b.accesses[slices.IndexFunc(b.accesses, func(a access) bool { return a.node == n })]
}
