package explain

import (
	"fmt"
	"slices"
	"unicode/utf8"
)

// Sizes in pixels, for the page's 12-pixel monospace font.
const (
	charWidth  = 7.3
	lineHeight = 15
	padding    = 8
	gap        = 26
	laneWidth  = 9
	widestLine = 72
)

type rectangle struct{ X, Y, Width, Height int }

// drawing is a graph's boxes in a column. Each arrow to another box than the next
// takes a lane at the side: those that go on, the right; those that go back, the left.
type drawing struct {
	Boxes         []*box
	Paths         []path
	Width, Height int
}

type path struct {
	Data, Label string
	Back        bool
	X, Y        int // of the label
}

func draw(boxes []*box) drawing {
	skipEmpty(boxes)
	d, row := drawing{Height: gap}, map[*box]int{}
	for _, b := range boxes {
		if b.Lines != nil {
			b.measure()
			b.Y, row[b] = d.Height, len(d.Boxes)
			d.Boxes, d.Width, d.Height = append(d.Boxes, b), max(d.Width, b.Width), d.Height+b.Height+3*gap/2
		}
	}
	var left, right lanes
	type detour struct {
		from, to *box
		arrow
		lane, exit int
	}
	var detours []detour
	for _, from := range d.Boxes {
		for i, a := range from.arrows {
			to, lane := boxes[a.to], -1
			if a.back {
				lane = left.take(row[to], row[from])
			} else if row[to] != row[from]+1 {
				lane = right.takeFor(to, row[from], row[to])
			}
			detours = append(detours, detour{from, to, a, lane, (i + 1) * min(from.Width, 160) / (len(from.arrows) + 1)})
		}
	}
	margin := gap + laneWidth*len(left.ends)
	for _, b := range d.Boxes {
		b.X = margin
	}
	for _, e := range detours {
		x, y := margin+e.exit, e.from.Y+e.from.Height
		data := fmt.Sprintf("M%d %d", x, y)
		if e.back {
			data += fmt.Sprintf("V%dH%dV%dH%d", y+gap/2+2, margin-gap/2-laneWidth*e.lane, e.to.Y+lineHeight, margin)
		} else if e.lane >= 0 {
			data += fmt.Sprintf("V%dH%dV%dH%d", y+gap/2+2, margin+d.Width+gap+laneWidth*e.lane, e.to.Y+lineHeight, margin+e.to.Width)
		} else {
			data += fmt.Sprintf("V%d", e.to.Y)
		}
		d.Paths = append(d.Paths, path{data, e.label, e.back, x + 3, y + 11})
	}
	d.Width += margin + laneWidth*len(right.ends) + 2*gap
	return d
}

// skipEmpty leads arrows past the blocks that only jump on.
func skipEmpty(boxes []*box) {
	for _, from := range boxes {
		for i, a := range from.arrows {
			if to := boxes[a.to]; len(from.arrows) > 1 && len(to.Lines) == 1 && len(to.arrows) == 1 {
				from.arrows[i].to, from.arrows[i].back = to.arrows[0].to, to.arrows[0].back
				to.Lines = nil
			}
		}
	}
}

func (b *box) measure() {
	columns := min(utf8.RuneCountInString(b.Title), widestLine)
	for _, l := range b.Lines {
		columns = max(columns, min(utf8.RuneCountInString(l.Text), widestLine))
	}
	b.Width, b.Height = int(float64(columns)*charWidth)+2*padding+2, (len(b.Lines)+1)*lineHeight+padding
}

// lanes hands out side lanes to spans of rows.
type lanes struct {
	ends   [][][2]int
	shared map[*box]int
}

func (l *lanes) take(first, last int) int {
	for lane, spans := range l.ends {
		if !slices.ContainsFunc(spans, func(s [2]int) bool { return s[0] <= last && first <= s[1] }) {
			l.ends[lane] = append(spans, [2]int{first, last})
			return lane
		}
	}
	l.ends = append(l.ends, [][2]int{{first, last}})
	return len(l.ends) - 1
}

// takeFor lets the arrows to one box, which come from top to bottom, share a lane.
func (l *lanes) takeFor(to *box, first, last int) int {
	lane, ok := l.shared[to]
	if !ok {
		if lane = l.take(first, last); l.shared == nil {
			l.shared = map[*box]int{}
		}
		l.shared[to] = lane
	}
	return lane
}
