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

// drawing is a graph's boxes in rows. Each arrow to a box that is not in the
// next row takes a lane at the side: those that go on, the right; back, the left.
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
	rows, rowOf := arrange(boxes)
	d := drawing{Height: gap}
	for _, row := range rows {
		x, height := 0, 0
		for _, b := range row {
			b.measure()
			b.X, b.Y = x, d.Height
			x, height = x+b.Width+gap, max(height, b.Height)
			d.Boxes = append(d.Boxes, b)
		}
		d.Width, d.Height = max(d.Width, x), d.Height+height+2*gap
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
				lane = left.take(rowOf[to], rowOf[from])
			} else if rowOf[to] != rowOf[from]+1 {
				lane = right.takeFor(to, rowOf[from], rowOf[to])
			}
			detours = append(detours, detour{from, to, a, lane, (i + 1) * min(from.Width, 160) / (len(from.arrows) + 1)})
		}
	}
	margin := gap + laneWidth*len(left.ends)
	for _, b := range d.Boxes {
		b.X += margin
	}
	for _, e := range detours {
		x, y := e.from.X+e.exit, e.from.Y+e.from.Height
		floor, entry := rows[rowOf[e.from]][0].Y+tallest(rows[rowOf[e.from]])+gap/2+e.exit/16, e.to.X+min(e.to.Width, 160)/2
		data := fmt.Sprintf("M%d %dV%d", x, y, floor)
		if e.back {
			data += fmt.Sprintf("H%dV%d", margin-gap/2-laneWidth*e.lane, e.to.Y-gap/2)
			entry -= gap
		} else if e.lane >= 0 {
			data += fmt.Sprintf("H%dV%d", margin+d.Width+laneWidth*e.lane, e.to.Y-gap/2)
		}
		d.Paths = append(d.Paths, path{fmt.Sprintf("%sH%dV%d", data, entry, e.to.Y), e.label, e.back, x + 3, y + 11})
	}
	d.Width += margin + laneWidth*len(right.ends) + gap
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

// arrange puts each box in the row below its lowest predecessor.
func arrange(boxes []*box) (rows [][]*box, rowOf map[*box]int) {
	const mostInRow = 2
	rowOf = map[*box]int{}
	for _, b := range boxes {
		if b.Lines == nil {
			continue
		}
		row := rowOf[b]
		for row < len(rows) && len(rows[row]) == mostInRow {
			row++
		}
		if row >= len(rows) {
			row, rows = len(rows), append(rows, nil)
		}
		rows[row], rowOf[b] = append(rows[row], b), row
		for _, a := range b.arrows {
			if to := boxes[a.to]; !a.back {
				rowOf[to] = max(rowOf[to], row+1)
			}
		}
	}
	return rows, rowOf
}

func tallest(row []*box) int {
	return slices.MaxFunc(row, func(a, b *box) int { return a.Height - b.Height }).Height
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
