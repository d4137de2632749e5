package main

import (
	"fmt"
	"html"
	"math"
	"slices"
	"strings"
)

type table struct {
	title string
	rows  []row
}

// row has a time for each engine; goblet's is last.
type row struct {
	name         string
	milliseconds []float64
}

// speed is goblet's, as a multiple of that of the fastest JVM.
func (r row) speed() float64 {
	last := len(r.milliseconds) - 1
	return slices.Min(r.milliseconds[:last]) / r.milliseconds[last]
}

func (t table) meanSpeed() float64 {
	sum := 0.0
	for _, r := range t.rows {
		sum += math.Log(r.speed())
	}
	return math.Exp(sum / float64(len(t.rows)))
}

func (t table) markdown(engines []engine) string {
	var text strings.Builder
	fmt.Fprintf(&text, "### %s: %.2fx\n\n| ms |", t.title, t.meanSpeed())
	for _, e := range engines {
		fmt.Fprintf(&text, " %s |", e.name)
	}
	fmt.Fprintf(&text, " speed |\n|---|%s\n", strings.Repeat("--:|", len(engines)+1))
	for _, r := range t.rows {
		fmt.Fprintf(&text, "| %s |", r.name)
		for _, ms := range r.milliseconds {
			fmt.Fprintf(&text, " %.*f |", max(0, 2-int(math.Floor(math.Log10(ms)))), ms)
		}
		fmt.Fprintf(&text, " %.2fx |\n", r.speed())
	}
	return text.String()
}

// svg draws each group's programs as dots and its mean as a bar, on a logarithmic scale.
func svg(tables []table) string {
	const left, top, octave, rowHeight, lowest, highest = 210, 44, 70, 30, -2, 5
	x := func(speed float64) float64 { return left + octave*(min(max(math.Log2(speed), lowest), highest)-lowest) }
	height := top + rowHeight*len(tables) + 10
	var text strings.Builder
	fmt.Fprintf(&text, `<svg xmlns="http://www.w3.org/2000/svg" width="%d" height="%d" font-family="sans-serif" font-size="13">`+"\n", left+octave*(highest-lowest)+80, height)
	fmt.Fprintf(&text, `<rect width="100%%" height="100%%" fill="white"/><text x="%d" y="16">goblet's speed as a multiple of the fastest JVM's; a dot for each program</text>`+"\n", left)
	for power := lowest; power <= highest; power++ {
		speed := math.Exp2(float64(power))
		fmt.Fprintf(&text, `<path d="M%.0f %dV%d" stroke="#ccc"/><text x="%[1]f" y="%[4]d" text-anchor="middle">%[5]gx</text>`+"\n", x(speed), top-4, height-6, top-8, speed)
	}
	for i, t := range tables {
		y, mean, colour := top+rowHeight*i+rowHeight/2, t.meanSpeed(), "#7fbf7b"
		if mean < 1 {
			colour = "#e89a8f"
		}
		fmt.Fprintf(&text, `<text x="8" y="%d">%s</text><path d="M%.0f %dH%.1f" stroke="%s" stroke-width="18"/><text x="%.0f" y="%[1]d">%.2[8]fx</text>`+"\n",
			y+4, html.EscapeString(t.title), x(1), y, x(mean), colour, x(math.Inf(1))+20, mean)
		for _, r := range t.rows {
			fmt.Fprintf(&text, `<circle cx="%.1f" cy="%d" r="3" fill="#26303d"><title>%s</title></circle>`+"\n", x(r.speed()), y, html.EscapeString(r.name))
		}
	}
	return text.String() + "</svg>\n"
}
