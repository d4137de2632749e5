package canon

import (
	"math/bits"
	"slices"

	"github.com/goblet-jit/goblet/nodes"
	"github.com/goblet-jit/goblet/nodes/stamp"
)

const (
	// maxNarrowings ends the descent of a loop's stamps, which could take a step for each value.
	maxNarrowings = 6
	// maxPhiWeb is the most phis that are searched for the one value that they all pass around.
	maxPhiWeb = 8
	// maxInductionNodes is the most nodes of a loop's body that one trial of a stamp evaluates.
	maxInductionNodes = 24
	maxWidenings      = 4
	// fewUses is the most users that are searched for a phi's duplicate.
	fewUses = 8
)

func (d *driver) simplifyPhi(phi nodes.ID) {
	g := d.g
	if value := d.onlyValue(phi); value != nodes.None && d.allow(redundantPhi, phi) {
		// Each way here may have proved something of the value.
		if known := d.unionOfArgs(phi).Intersect(g.Stamp(phi)); !known.Covers(g.Stamp(value)) {
			value = g.Pi(value, g.Begin(g.BlockOf(phi)), known)
		}
		g.Replace(phi, value)
		return
	}
	if twin := d.duplicateOf(phi); twin != nodes.None && d.allow(duplicatePhi, phi) {
		g.Replace(phi, twin)
		return
	}
	d.narrowPhi(phi)
	if bits, ok := g.Stamp(phi).Constant(); ok && d.allow(constantPhi, phi) {
		g.Replace(phi, g.Const(g.Type(phi), bits))
		return
	}
	if preds := g.Preds(g.BlockOf(phi)); len(preds) <= fewUses {
		for _, pred := range preds {
			d.revisitBranchTo(pred, 0)
		}
		if last := g.Last(g.BlockOf(phi)); g.Op(last) == nodes.If {
			g.Enqueue(last)
		}
	}
}

// selectInArms has the ways into a merge choose between two constants themselves, if all but one know which, and the
// phi serves nothing else. It belongs to the Lower stage, since the phases make more of a Select than of a phi.
func (d *driver) selectInArms(phi nodes.ID) {
	g := d.g
	isConst := func(n nodes.ID) bool { return g.Op(n) == nodes.Const }
	test := phi
	if user := d.onlyUser(phi); g.Op(user) == nodes.Eq && isConst(g.Arg(user, 1)) {
		test = user
	}
	choice := d.onlyUser(test)
	if g.Op(choice) != nodes.Select || g.Type(test) != nodes.Bool || !isConst(g.Arg(choice, 1)) || !isConst(g.Arg(choice, 2)) {
		return
	}
	d.args = slices.DeleteFunc(append(d.args[:0], g.Args(phi)...), isConst)
	if len(d.args) > 1 || !d.allow(selectInArms, phi) {
		return
	}
	chosen := g.NewPhi(g.BlockOf(phi), g.Type(choice))
	for i := range g.NumArgs(phi) {
		condition := g.Arg(phi, i)
		if test != phi {
			condition = g.Make(g.Spec(test), condition, g.Arg(test, 1))
		}
		g.AppendPhiArg(chosen, g.Make(g.Spec(choice), condition, g.Arg(choice, 1), g.Arg(choice, 2)))
	}
	g.Replace(choice, chosen)
}

// onlyValue returns the value that a phi always has, if that is all that enters it and the phis that feed it.
func (d *driver) onlyValue(phi nodes.ID) nodes.ID {
	if value := d.onlyInput(phi, 1); value != nodes.None {
		return value
	}
	return d.onlyInput(phi, maxPhiWeb)
}

// onlyInput looks through at most limit phis. If the inputs differ in their Pi nodes, it returns what is below them.
func (d *driver) onlyInput(phi nodes.ID, limit int) nodes.ID {
	g := d.g
	var storage [maxPhiWeb]nodes.ID
	web, only := append(storage[:0], phi), nodes.None
	for i := 0; i < len(web); i++ {
		for _, arg := range g.Args(web[i]) {
			switch bare := g.WithoutPi(arg); {
			case arg == only || slices.Contains(web, bare):
			case g.Op(bare) == nodes.Phi && len(web) < limit:
				web = append(web, bare)
			case only == nodes.None:
				only = arg
			case g.WithoutPi(only) == bare:
				only = bare
			default:
				return nodes.None
			}
		}
	}
	return only
}

func (d *driver) duplicateOf(phi nodes.ID) nodes.ID {
	g := d.g
	for _, arg := range g.Args(phi)[:min(2, g.NumArgs(phi))] {
		if g.Uses(arg) > fewUses {
			continue
		}
		for other := range g.Users(arg) {
			if other != phi && g.Op(other) == nodes.Phi && g.BlockOf(other) == g.BlockOf(phi) && slices.Equal(g.Args(other), g.Args(phi)) {
				return other
			}
		}
	}
	return nodes.None
}

func (d *driver) unionOfArgs(phi nodes.ID) stamp.Stamp {
	union := d.g.Stamp(phi).Empty()
	for _, arg := range d.g.Args(phi) {
		union = union.Union(d.g.Stamp(arg))
	}
	return union
}

// narrowPhi improves a phi's stamp by those of its arguments and, in a loop, by induction.
func (d *driver) narrowPhi(phi nodes.ID) {
	g := d.g
	if d.note(phi).narrowings == maxNarrowings {
		return
	}
	known := d.unionOfArgs(phi).Intersect(g.Stamp(phi))
	// What a loop's body computes was made after the loop's phis.
	if slices.Max(g.Args(phi)) > phi && !d.disabled[loopPhiStamp] {
		if invariant := d.invariantOf(phi); !invariant.Covers(known) && d.allow(loopPhiStamp, phi) {
			known = known.Intersect(invariant)
		}
	}
	if known != g.Stamp(phi) {
		d.note(phi).narrowings++
		g.SetStamp(phi, known)
	}
}

// invariantOf guesses a stamp from a phi's first values, and widens it until the loop keeps it.
func (d *driver) invariantOf(phi nodes.ID) stamp.Stamp {
	full := d.g.Type(phi).Stamp()
	guess := full.Empty()
	for range maxWidenings + 1 {
		trial := induction{driver: d, phi: phi, assumed: guess, budget: maxInductionNodes}
		next := trial.union(phi)
		switch {
		case !trial.cyclic || next == full:
			return full
		case guess.Covers(next):
			return next
		case guess.IsEmpty() || !guess.IsInt():
			guess = guess.Union(next)
		default:
			guess = widened(guess, guess.Union(next))
		}
	}
	return full
}

// widened moves each bound that grew to the next of a few stops, and keeps the known bits at the low end.
func widened(old, grown stamp.Stamp) stamp.Stamp {
	full := old.Full()
	lo, hi := grown.Min(), grown.Max()
	if lo < old.Min() {
		if lo = full.Min(); grown.Min() >= -1 {
			lo = min(grown.Min(), 0)
		}
	}
	if hi > old.Max() {
		hi = full.Max()
	}
	low := uint64(1)<<bits.TrailingZeros64(^(grown.Zeros()|grown.Ones())) - 1
	return stamp.Signed(old.Width(), lo, hi).Intersect(stamp.Bits(old.Width(), grown.Zeros()&low, grown.Ones()&low))
}

// induction infers stamps under an assumption about one phi.
type induction struct {
	*driver
	phi     nodes.ID
	assumed stamp.Stamp
	budget  int
	cyclic  bool // the assumption was used
}

func (in *induction) union(phi nodes.ID) stamp.Stamp {
	union := in.g.Type(phi).Stamp().Empty()
	for _, arg := range in.g.Args(phi) {
		union = union.Union(in.stampOf(arg))
	}
	return union
}

func (in *induction) stampOf(n nodes.ID) stamp.Stamp {
	g := in.g
	if n == in.phi {
		in.cyclic = true
		return in.assumed
	}
	known := g.Stamp(n)
	if n < in.phi && g.Op(n) != nodes.Phi || g.Is(n, nodes.Fixed) || g.NumArgs(n) == 0 || g.NumArgs(n) > in.budget {
		return known
	}
	in.budget -= g.NumArgs(n)
	switch g.Op(n) {
	case nodes.Pi:
		return known.Intersect(in.stampOf(g.Arg(n, 0)))
	case nodes.Phi:
		if g.BlockOf(n) == g.BlockOf(in.phi) || n < in.phi {
			return known
		}
		return known.Intersect(in.union(n))
	}
	infer := g.Info(n).Infer
	if infer == nil {
		return known
	}
	base := len(in.stamps)
	defer func() { in.stamps = in.stamps[:base] }()
	for _, arg := range g.Args(n) {
		s := in.stampOf(arg)
		if s.IsEmpty() {
			return known.Empty()
		}
		in.stamps = append(in.stamps, s)
	}
	return known.Intersect(infer(known.Full(), in.stamps[base:]))
}
