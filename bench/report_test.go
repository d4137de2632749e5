package main

import (
	"encoding/xml"
	"strings"
	"testing"
)

func TestSpeedsAreAgainstTheFastestJVM(t *testing.T) {
	results := table{"A & B", []row{{"First", []float64{8, 4, 1}}, {"Second", []float64{3, 6, 3}}}}
	text := results.markdown([]engine{{name: "one"}, {name: "two"}, {name: "goblet"}})
	for _, want := range []string{"### A & B: 2.00x", "| First | 8.00 | 4.00 | 1.00 | 4.00x |"} {
		if !strings.Contains(text, want) {
			t.Errorf("no %q in\n%s", want, text)
		}
	}
	var chart struct {
		Dots []string `xml:"circle>title"`
	}
	if err := xml.Unmarshal([]byte(svg([]table{results})), &chart); err != nil || len(chart.Dots) != 2 {
		t.Errorf("the chart has the dots %v: %v", chart.Dots, err)
	}
}

func TestReadCITime(t *testing.T) {
	got := readCITime("  C1 {speed: 5 bytes/s; standard:  0.5 s, 100 bytes, 3 methods; osr:  0.25 s, 20 bytes, 1 methods}\n" +
		"  C2 {speed: 5 bytes/s; standard:  2.0 s, 70 bytes, 3 methods; osr:  0.000 s, 0 bytes, 0 methods}\n")
	if want := (tiers{effort{120, 0.75}, effort{70, 2}}); got != want {
		t.Errorf("got %v, want %v", got, want)
	}
}
