package javafuzz

import (
	"math/rand/v2"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// A phrase is a piece of Java. It is not changed once it is made.
type phrase struct {
	kind string
	// text has one entry more than parts, which go between them.
	text  []string
	parts []*phrase
	// loops is the number of loops around it.
	loops int
}

// counters are the variables of the loops, outermost first.
var counters = [...]string{"j", "k"}

// A writer makes the phrases of one method.
type writer struct {
	*rand.Rand
	hole *regexp.Regexp
	// A method keeps to a part of the grammar, so that what it has comes up often.
	subset map[string][]string
	serial int
}

func newWriter(seed, number uint64) *writer {
	return &writer{Rand: rand.New(rand.NewPCG(seed, number)), hole: regexp.MustCompile(`<[a-z]+>`), subset: map[string][]string{}}
}

// method returns the body of a method.
func (w *writer) method() *phrase {
	const depth = 6
	return w.expand("block", strings.Repeat("<statement> ", 2+w.IntN(6)), depth, 0)
}

func (w *writer) choices(kind string, depth int) []string {
	switch {
	case words[kind] != "":
		return ways(words[kind])
	case leaves[kind] != "" && (depth <= 0 || !isCode(kind) && w.IntN(depth+1) == 0):
		return ways(leaves[kind])
	case w.subset[kind] == nil:
		all := ways(grammar[kind])
		w.Shuffle(len(all), func(i, j int) { all[i], all[j] = all[j], all[i] })
		w.subset[kind] = all[:min(len(all), 12+w.IntN(12))]
	}
	return w.subset[kind]
}

func isCode(kind string) bool {
	return kind == "statement" || kind == "block" || kind == "store" || kind == "trip"
}

func (w *writer) phrase(kind string, depth, loops int) *phrase {
	for {
		choices := w.choices(kind, depth)
		way := choices[w.IntN(len(choices))]
		if opened, ok := strings.CutPrefix(way, "*"); ok && loops < len(counters) {
			p := w.expand(kind, opened, depth, loops+1)
			p.loops = loops
			return p
		} else if inner, needsLoop := strings.CutPrefix(way, "^"); !ok && (!needsLoop || loops > 0) {
			return w.expand(kind, inner, depth, loops)
		}
	}
}

func (w *writer) expand(kind, way string, depth, loops int) *phrase {
	w.serial++
	way = strings.NewReplacer("@", counters[max(loops-1, 0)], "$", strconv.Itoa(w.serial)).Replace(way)
	p := &phrase{kind: kind, text: w.hole.Split(way, -1), loops: loops}
	for _, hole := range w.hole.FindAllString(way, -1) {
		part, below := strings.Trim(hole, "<>"), depth-1
		if isCode(kind) && !isCode(part) {
			below = 1 + w.IntN(3)
		}
		p.parts = append(p.parts, w.phrase(part, below, loops))
	}
	return p
}

func (p *phrase) write(out *strings.Builder, indent int) {
	_, isExpression := leaves[p.kind]
	isExpression = isExpression && !isCode(p.kind) && strings.ContainsAny(strings.Join(p.text, ""), " -~!")
	if isExpression {
		out.WriteString("(")
		defer out.WriteString(")")
	}
	if isCode(p.kind) && p.kind != "block" && (len(p.parts) != 1 || p.text[0] != "" || !isCode(p.parts[0].kind)) {
		out.WriteString("\n" + strings.Repeat("    ", indent))
		indent++
	}
	for i, text := range p.text {
		if out.WriteString(text); i < len(p.parts) {
			p.parts[i].write(out, indent)
		}
	}
}

func (p *phrase) String() string {
	const bodyIndent = 2
	var out strings.Builder
	p.write(&out, bodyIndent)
	return strings.TrimPrefix(out.String(), "\n")
}

// simpler lists the phrases that differ from p in one part: it is left out, or
// gives way to one of its own parts, or to the plainest of its kind.
func (p *phrase) simpler() (variants []*phrase) {
	if leaves[p.kind] != "" && p.kind != "lane" && p.kind != "trip" {
		variants = append(variants, &phrase{kind: p.kind, text: ways(leaves[p.kind])[:1], loops: p.loops})
	} else if p.kind == "trip" {
		variants = append(variants, &phrase{kind: p.kind, text: []string{";"}, loops: p.loops})
	}
	for _, part := range p.parts {
		// What is inside a loop may break out of it, so it stays there.
		if part.loops == p.loops && (part.kind == p.kind || isCode(part.kind) && isCode(p.kind)) {
			variants = append(variants, part)
		}
	}
	for i, part := range p.parts {
		for _, simple := range part.simpler() {
			variant := *p
			variant.parts = slices.Clone(p.parts)
			variant.parts[i] = simple
			variants = append(variants, &variant)
		}
	}
	return variants
}
