package debuginfo

import (
	"fmt"

	"github.com/goblet-jit/goblet/nodes"
)

// Check reports a record that refers to one that does not exist. A table that passes can be read without panics,
// wherever it came from.
func (t *Table) Check() error {
	sound := len(t.Positions) > 0
	hasPos := func(p nodes.Pos) { sound = sound && int(p) < len(t.Positions) }
	has := func(s Span, records int) {
		sound = sound && uint64(s.First)+uint64(s.Count) <= uint64(records)
	}
	for _, p := range t.Positions {
		hasPos(p.Caller)
		has(Span{uint32(p.Source), 1}, len(t.Sources))
	}
	for _, l := range t.Lines {
		hasPos(l.Pos)
	}
	for _, v := range t.Values {
		switch v.Form {
		case Constant, Handle:
			has(Span{v.Word, 1}, len(t.Words))
		case Sum:
			has(Span{v.Word, 2}, len(t.Words))
		}
	}
	for _, f := range t.Frames {
		hasPos(f.Pos)
		has(f.Values, len(t.Values))
	}
	for _, o := range t.Objects {
		has(o.Fields, len(t.Values))
	}
	for _, s := range t.Safepoints {
		hasPos(s.Pos)
		has(s.Refs, len(t.Refs))
		has(s.Details, len(t.Values))
		has(s.Frames, len(t.Frames))
		has(s.Objects, len(t.Objects))
	}
	if !sound {
		return fmt.Errorf("the table of %q refers to records that it does not have", t.Name)
	}
	return nil
}
