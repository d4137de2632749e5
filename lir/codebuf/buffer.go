// Package codebuf is the part of an assembler that knows no architecture:
// labels, branch relaxation, alignment, constants, jump tables and listings.
//
// A branch gets its size only in [Buffer.Finish], so offsets are unknown while
// code is emitted. To learn where something ends up, mark it with [Buffer.Here]
// and ask [Buffer.Offset] afterwards.
package codebuf

import (
	"fmt"
	"strconv"
)

// MaxAlign is the largest alignment that code may ask for. Alignment is
// relative to the code's first byte, so place that on a multiple of MaxAlign.
const MaxAlign = 64

// A Label names a place in the code. The zero Label names none.
type Label int32

// String returns the label's name in listings.
func (l Label) String() string { return "L" + strconv.Itoa(int(l)) }

// place is a position that survives relaxation: how many fixed bytes and how
// many gaps precede it.
type place struct{ fixed, gaps int32 }

const unbound = -1

// A Buffer collects code. The zero value is empty and ready. After
// [Buffer.Reset] it reuses its memory, and so stops allocating.
type Buffer struct {
	fixed  []byte // every byte that depends on no label
	gaps   []gap
	labels []place // by Label-1
	starts []place // one per instruction
	err    error

	pool    pool
	listing listing

	code     []byte
	codeSize int
	finished bool
}

// Reset empties the buffer. Earlier labels and results become invalid.
func (b *Buffer) Reset() {
	*b = Buffer{
		fixed:   b.fixed[:0],
		gaps:    b.gaps[:0],
		labels:  b.labels[:0],
		starts:  b.starts[:0],
		pool:    pool{b.pool.entries[:0], b.pool.bytes[:0], b.pool.targets[:0]},
		listing: listing{keep: b.listing.keep},
		code:    b.code[:0],
	}
}

// Fail records an error for Finish to return. Only the first is kept.
func (b *Buffer) Fail(err error) {
	if b.err == nil {
		b.err = err
	}
}

// Err returns the first error so far.
func (b *Buffer) Err() error { return b.err }

// NewLabel returns a label that is yet to be bound. Labels count up from 1.
func (b *Buffer) NewLabel() Label {
	b.labels = append(b.labels, place{fixed: unbound})
	return Label(len(b.labels))
}

// Bind makes l name the current position.
func (b *Buffer) Bind(l Label) {
	switch {
	case !b.known(l):
		b.Fail(fmt.Errorf("label %v does not belong to this assembler", l))
	case b.labels[l-1].fixed != unbound:
		b.Fail(fmt.Errorf("label %v is bound twice", l))
	default:
		b.labels[l-1] = b.position()
	}
}

// Here returns a new label bound to the current position.
func (b *Buffer) Here() Label {
	b.labels = append(b.labels, b.position())
	return Label(len(b.labels))
}

// Align pads with no-ops up to a multiple of n, a power of two up to [MaxAlign].
func (b *Buffer) Align(n int) {
	if n < 1 || n > MaxAlign || n&(n-1) != 0 {
		b.Fail(fmt.Errorf("alignment %d is not a power of two up to %d", n, MaxAlign))
		return
	}
	b.addGap(padding, Reference{Bits: uint32(n)})
}

// Instruction starts an instruction with the given bytes. It is for assemblers,
// and for the odd instruction that they lack.
func (b *Buffer) Instruction(bytes ...byte) {
	b.starts = append(b.starts, b.position())
	b.fixed = append(b.fixed, bytes...)
}

// Append adds bytes to the current instruction.
func (b *Buffer) Append(bytes ...byte) { b.fixed = append(b.fixed, bytes...) }

// Refer adds to the current instruction a part that depends on a label.
func (b *Buffer) Refer(r Reference) { b.addGap(reference, r) }

// Count returns the number of instructions, without padding and data.
func (b *Buffer) Count() int { return len(b.starts) }

// Offset returns where l is in the finished code, or -1 if it is nowhere.
func (b *Buffer) Offset(l Label) int {
	if !b.finished || !b.bound(l) {
		return -1
	}
	return b.offset(b.labels[l-1])
}

// CodeSize returns the offset in the finished code at which instructions end.
// Constants and jump tables follow.
func (b *Buffer) CodeSize() int { return b.codeSize }

func (b *Buffer) position() place { return place{int32(len(b.fixed)), int32(len(b.gaps))} }

func (b *Buffer) known(l Label) bool { return l > 0 && int(l) <= len(b.labels) }

func (b *Buffer) bound(l Label) bool { return b.known(l) && b.labels[l-1].fixed != unbound }
