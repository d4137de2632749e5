package codebuf

import (
	"fmt"
	"strings"
)

// listing holds the text of the instructions. The assemblers print what they
// were asked to encode, so a listing needs no decoder and cannot lose step.
type listing struct {
	keep  bool
	texts []string // by instruction
}

// KeepText says whether to keep each instruction's text for [Buffer.Lines].
// That allocates, so it is off at first. The setting survives Reset.
func (b *Buffer) KeepText(keep bool) { b.listing.keep = keep }

// KeepsText reports the setting of [Buffer.KeepText].
func (b *Buffer) KeepsText() bool { return b.listing.keep }

// Describe sets the text of the current instruction.
func (b *Buffer) Describe(text string) {
	if n := len(b.starts); n > 0 {
		texts := &b.listing.texts
		*texts = append(*texts, make([]string, n-len(*texts))...)
		(*texts)[n-1] = text
	}
}

// A Line is one instruction, constant or jump table of finished code.
type Line struct {
	Offset, Size int
	Labels       []Label // those that name it and that something refers to
	Text         string
	Data         bool // a constant or jump table
}

// Lines lists the finished code in order, leaving out padding.
func (b *Buffer) Lines() []Line {
	if !b.finished {
		return nil
	}
	lines := append(b.instructionLines(), b.poolLines()...)
	names := make(map[int][]Label)
	seen := make([]bool, len(b.labels)+1)
	for _, g := range b.gaps {
		if g.kind != padding && !seen[g.Target] {
			seen[g.Target] = true
			at := b.Offset(g.Target)
			names[at] = append(names[at], g.Target)
		}
	}
	// A label on padding goes to the line that follows.
	at := 0
	for i := range lines {
		for ; at <= lines[i].Offset; at++ {
			lines[i].Labels = append(lines[i].Labels, names[at]...)
		}
	}
	return lines
}

func (b *Buffer) instructionLines() []Line {
	lines := make([]Line, len(b.starts))
	for i, start := range b.starts {
		end := b.codeSize
		if i+1 < len(b.starts) {
			end = b.offset(b.starts[i+1])
		}
		for g := int(start.gaps); g < len(b.gaps) && b.gaps[g].offset() < end; g++ {
			if b.gaps[g].kind == padding {
				end = b.gaps[g].offset()
			}
		}
		line := Line{Offset: b.offset(start), Size: end - b.offset(start)}
		if i < len(b.listing.texts) {
			line.Text = b.listing.texts[i]
		}
		if line.Text == "" {
			line.Text = byteDirective(b.code[line.Offset:end])
		}
		lines[i] = line
	}
	return lines
}

func (b *Buffer) poolLines() []Line {
	var lines []Line
	for _, e := range b.pool.entries {
		line := Line{Offset: b.Offset(e.label), Size: int(e.end - e.start), Data: true}
		if e.table {
			var entries []string
			for _, target := range b.pool.targets[e.start:e.end] {
				entries = append(entries, fmt.Sprintf("%v-%v", target, e.label))
			}
			line.Size, line.Text = 4*line.Size, ".long "+strings.Join(entries, ", ")
		} else {
			line.Text = byteDirective(b.pool.bytes[e.start:e.end])
		}
		lines = append(lines, line)
	}
	return lines
}

func byteDirective(data []byte) string {
	return ".byte " + strings.ReplaceAll(fmt.Sprintf("% #x", data), " ", ", ")
}

// Listing returns [Buffer.Lines] as text.
func (b *Buffer) Listing() string {
	var out strings.Builder
	for _, line := range b.Lines() {
		for _, l := range line.Labels {
			fmt.Fprintf(&out, "%v:\n", l)
		}
		fmt.Fprintf(&out, "%6x  %s\n", line.Offset, line.Text)
	}
	return out.String()
}
