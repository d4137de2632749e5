package codebuf

import (
	"encoding/binary"
	"errors"
	"fmt"
	"slices"
)

// A Reference is the part of an instruction that depends on where a label is.
// Kind and Bits mean what the [Linker] says.
type Reference struct {
	Target Label
	Bits   uint32
	Kind   uint8
}

// A Linker encodes an architecture's references. A distance runs from the
// reference's first byte to its target.
type Linker interface {
	// Size returns the length of the shortest encoding that reaches that far,
	// or of the longest if none does.
	Size(r Reference, distance int) int
	// Encode fills dst, whose length Size has returned for some distance,
	// and reports whether the target is in reach.
	Encode(dst []byte, r Reference, distance int) bool
	// Pad fills dst with no-ops.
	Pad(dst []byte)
}

type gapKind uint8

const (
	reference  gapKind = iota
	padding            // Bits is the alignment
	tableEntry         // Bits is the table's label
)

// A gap is a run of bytes that only Finish can write.
type gap struct {
	Reference
	kind  gapKind
	size  uint8
	fixed int32 // fixed bytes before it
	total int32 // size of all gaps up to and including this one
}

const (
	// Each pass can push one more branch out of reach. Giving up on short
	// forms after a few keeps contrived code from taking quadratic time.
	maxRelaxPasses = 12
	veryFar        = 1 << 30
)

func (b *Buffer) addGap(kind gapKind, r Reference) {
	b.gaps = append(b.gaps, gap{Reference: r, kind: kind, fixed: int32(len(b.fixed))})
}

// Finish gives each branch its shortest form, appends the constants and jump
// tables, and returns the code, which is valid until Reset.
func (b *Buffer) Finish(linker Linker) ([]byte, error) {
	if b.finished {
		return nil, errors.New("the code is already finished: call Reset first")
	}
	end := b.position()
	b.placePool()
	for i := range b.gaps {
		g := &b.gaps[i]
		if g.kind != padding && !b.bound(g.Target) {
			b.Fail(fmt.Errorf("label %v is used but never bound", g.Target))
		}
		switch g.kind {
		case reference:
			g.size = uint8(linker.Size(g.Reference, 0))
		case tableEntry:
			g.size = 4
		}
	}
	if b.err != nil {
		return nil, b.err
	}
	b.layOut()
	for pass := 1; b.grow(linker, pass >= maxRelaxPasses); pass++ {
		b.layOut()
	}
	if b.write(linker); b.err != nil {
		return nil, b.err
	}
	b.codeSize, b.finished = b.offset(end), true
	return b.code, nil
}

func (b *Buffer) offset(p place) int {
	if p.gaps == 0 {
		return int(p.fixed)
	}
	return int(p.fixed + b.gaps[p.gaps-1].total)
}

func (g *gap) offset() int { return int(g.fixed+g.total) - int(g.size) }

func (b *Buffer) distance(g *gap) int { return b.offset(b.labels[g.Target-1]) - g.offset() }

// layOut places every gap, given the references' current sizes.
func (b *Buffer) layOut() {
	var total int32
	for i := range b.gaps {
		g := &b.gaps[i]
		if g.kind == padding {
			g.size = uint8(uint32(-(g.fixed + total)) & (g.Bits - 1))
		}
		total += int32(g.size)
		g.total = total
	}
}

// grow lengthens the references that fall short and reports whether any did.
// None ever shrinks, so relaxation ends.
func (b *Buffer) grow(linker Linker, all bool) (grew bool) {
	for i := range b.gaps {
		g := &b.gaps[i]
		if g.kind != reference {
			continue
		}
		distance := veryFar
		if !all {
			distance = b.distance(g)
		}
		if size := uint8(linker.Size(g.Reference, distance)); size > g.size {
			g.size, grew = size, true
		}
	}
	return grew
}

func (b *Buffer) write(linker Linker) {
	size := b.offset(b.position())
	b.code = slices.Grow(b.code[:0], size)[:size]
	rest, copied := b.code, int32(0)
	for i := range b.gaps {
		g := &b.gaps[i]
		rest = rest[copy(rest, b.fixed[copied:g.fixed]):]
		dst := rest[:g.size]
		rest, copied = rest[g.size:], g.fixed
		switch g.kind {
		case padding:
			linker.Pad(dst)
		case tableEntry:
			table := b.offset(b.labels[g.Bits-1])
			binary.LittleEndian.PutUint32(dst, uint32(b.offset(b.labels[g.Target-1])-table))
		case reference:
			if !linker.Encode(dst, g.Reference, b.distance(g)) {
				b.Fail(fmt.Errorf("label %v is out of reach, %d bytes from offset %d", g.Target, b.distance(g), g.offset()))
			}
		}
	}
	copy(rest, b.fixed[copied:])
}
