package world

import (
	"fmt"
	"slices"
	"strings"

	"github.com/goblet-jit/goblet/nodes"
	"github.com/goblet-jit/goblet/proptest/internal/equation"
)

type exit uint8

const (
	returned exit = iota
	trapped
	threw
	deoptimized
)

// An ending is how a run ended, with the values that it gave out: results, a
// trap's details, an exception or a frame state.
type ending struct {
	exit   exit
	reason nodes.Reason // of a trap
	types  []nodes.Type
	values []uint64
}

func (e *ending) begin(how exit, reason nodes.Reason) {
	*e = ending{how, reason, e.types[:0], e.values[:0]}
}

func (e *ending) add(t nodes.Type, lanes ...uint64) {
	for _, lane := range lanes {
		e.types, e.values = append(e.types, t.Lane()), append(e.values, lane)
	}
}

// addAll adds values of the given types, whose lanes follow each other.
func (e *ending) addAll(types []nodes.Type, lanes []uint64) {
	for _, t := range types {
		e.add(t, lanes[:t.Lanes()]...)
		lanes = lanes[t.Lanes():]
	}
}

// Outcome is all that a run was seen to do. Its storage is reused by the next run that is given it.
type Outcome struct {
	ending
	memory, calls uint64
}

// record turns the world's ending and present state into an outcome.
func (w *World) record(out *Outcome) {
	out.begin(w.ending.exit, w.ending.reason)
	out.memory, out.calls = 0, w.calls
	w.startDigest()
	for i, t := range w.ending.types {
		out.types, out.values = append(out.types, t), append(out.values, w.portable(t, w.ending.values[i]))
	}
	if len(w.seen) > 0 || len(w.objectArgs) > 0 || w.hasBuffers {
		out.memory = w.digestMemory()
	}
}

// Deoptimized reports whether the run left through a frame state.
func (o *Outcome) Deoptimized() bool { return o.exit == deoptimized }

func (o *Outcome) sameEnding(other *Outcome) bool {
	return o.exit == other.exit && o.reason == other.reason && slices.Equal(o.values, other.values)
}

// Equal reports whether two runs did the same.
func (o *Outcome) Equal(other *Outcome) bool {
	return o.sameEnding(other) && o.memory == other.memory && o.calls == other.calls
}

// Difference says how a run differs from the one that it should equal.
func (o *Outcome) Difference(want *Outcome) string {
	switch {
	case !o.sameEnding(want):
		return fmt.Sprintf("%v, but should have %v", o, want)
	case o.calls != want.calls:
		return "made other calls, or made them with other arguments or memory"
	}
	return fmt.Sprintf("%v, but left other contents in memory", o)
}

func (o *Outcome) String() string {
	values := make([]string, len(o.values))
	for i, t := range o.types {
		if values[i] = equation.Show(t, o.values[i]); t == nodes.Ref && o.values[i] != 0 {
			values[i] = fmt.Sprint("object ", int64(o.values[i]))
		}
	}
	verb := [...]string{returned: "returned", trapped: "trapped on " + o.reason.String(), threw: "thrown", deoptimized: "deoptimized"}[o.exit]
	return verb + " (" + strings.Join(values, ", ") + ")"
}
