package jit

import (
	"fmt"
	"slices"
	"strings"

	"github.com/goblet-jit/goblet/debuginfo"
	"github.com/goblet-jit/goblet/nodes"
)

// A Trap is a guard that failed, or a stack overflow.
type Trap struct {
	Reason nodes.Reason

	// Details are the guard's, of the types DetailTypes. Those of type Ref are roots while the Trap hook runs.
	Details     []uint64
	DetailTypes []nodes.Type

	// Position is where the guard or the overflowing call is, followed by the calls that were inlined.
	Position []debuginfo.Position
}

func (t *Trap) Error() string {
	var text strings.Builder
	text.WriteString(t.Reason.String())
	details := make([]string, len(t.DetailTypes))
	for i, typ := range t.DetailTypes {
		details[i] = debuginfo.FormatLane(typ, t.Details[i])
	}
	switch {
	case t.Reason == nodes.OutOfBounds && len(details) == 2:
		fmt.Fprintf(&text, " [%s] with length %s", details[0], details[1])
	case len(details) > 0:
		fmt.Fprintf(&text, " [%s]", strings.Join(details, ", "))
	}
	if len(t.Position) > 0 {
		fmt.Fprintf(&text, " in %v", t.Position[0])
	}
	return text.String()
}

func (t *Thread) trapAt(f *frame) *Trap {
	return &Trap{f.safepoint.Reason, slices.Clone(t.details(f)), f.detailTypes(), slices.Collect(f.positions)}
}

// raise returns the error that a trap becomes.
func (t *Thread) raise(trap *Trap) error {
	if hook := t.machine.config.Trap; hook != nil {
		t.roots = append(t.roots, rootSet{trap.DetailTypes, trap.Details})
		if err := hook(t, trap); err != nil {
			return err
		}
	}
	return trap
}

// hasRoom reports whether a call through Go may take this many bytes of stack.
func (t *Thread) hasRoom(bytes uint64) bool {
	if t.depth >= maxGoCalls && (t.depth >= maxGoCalls+reserveBytes/goCallBytes || !t.reportingOverflow()) {
		return false
	}
	return int64(t.top-bytes) >= int64(t.registers.StackLimit)
}

func (t *Thread) reportingOverflow() bool { return t.registers.StackLimit == t.limit(0) }

// overflow returns the error that a stack overflow becomes. It is put down to the innermost frame, or else to f.
func (t *Thread) overflow(f *Function) error {
	trap := &Trap{Reason: nodes.StackOverflow, Position: []debuginfo.Position{{Function: f.name}}}
	for caller := range t.frames() {
		trap.Position = slices.Collect(caller.positions)
		break
	}
	if t.reportingOverflow() {
		return trap
	}
	t.registers.StackLimit = t.limit(0)
	return t.raise(trap)
}
