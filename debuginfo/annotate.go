package debuginfo

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/goblet-jit/goblet/nodes"
)

// Annotate describes the safepoint with a return address for a listing, a line at a time. It returns nil if there
// is none.
func (t *Table) Annotate(offset int) []string {
	s := t.SafepointAt(uint32(offset))
	if s == nil {
		return nil
	}
	heading := fmt.Sprintf("%v in %v", s.Kind, Resolve(t, t.Name, s.Pos))
	if s.Kind == Trap || s.Kind == Deoptimize {
		heading += ": " + s.Reason.String()
	}
	if s.Handler != 0 {
		heading += fmt.Sprintf(", handler at %#x", s.Handler)
	}
	lines := []string{heading}
	if refs := t.RefsOf(s); len(refs) > 0 {
		lines = append(lines, "refs: "+joined(refs, Location.String))
	}
	if s.Kind != Call && s.Details.Count > 0 {
		lines = append(lines, "details: "+joined(t.ValuesIn(s.Details), t.Format))
	}
	for _, f := range t.FramesOf(s) {
		lines = append(lines, fmt.Sprintf("frame %v: %s", Resolve(t, t.Name, f.Pos), joined(t.ValuesIn(f.Values), t.Format)))
	}
	for i, o := range t.ObjectsOf(s) {
		lines = append(lines, fmt.Sprintf("object#%d of class %#x: %s", i, o.Class, joined(t.ValuesIn(o.Fields), t.Format)))
	}
	return lines
}

func joined[T any](items []T, format func(T) string) string {
	texts := make([]string, len(items))
	for i, item := range items {
		texts[i] = format(item)
	}
	return strings.Join(texts, " | ")
}

// Format says what type v has and where it is, as in "i32x4 stack[0],vector".
func (t *Table) Format(v Value) string {
	switch v.Form {
	case Dead:
		return "dead"
	case Located:
		return fmt.Sprintf("%v %s", v.Type, v.Location().Format(t.Arch))
	case Sum:
		base, addend := t.terms(v)
		return fmt.Sprintf("%s%+d", t.Format(base), addend)
	case Constant:
		return fmt.Sprintf("%v constant %s", v.Type, FormatLane(v.Type, t.Words[v.Word]))
	case Handle:
		return fmt.Sprintf("%v handle %#x", v.Type, t.Words[v.Word])
	case Virtual:
		return fmt.Sprintf("object#%d", v.Word)
	}
	return "unknown"
}

// FormatLane prints the bits of one lane of t: integers as signed, references in hexadecimal.
func FormatLane(t nodes.Type, bits uint64) string {
	switch t = t.Lane(); {
	case t == nodes.Bool:
		return strconv.FormatBool(bits != 0)
	case t.IsFloat():
		return strconv.FormatFloat(t.Float(bits), 'g', -1, t.Width())
	case t.IsInt():
		return strconv.FormatInt(t.Signed(bits), 10)
	case bits == 0:
		return "null"
	}
	return fmt.Sprintf("%#x", bits)
}
