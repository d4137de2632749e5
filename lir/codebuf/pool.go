package codebuf

import (
	"bytes"
	"encoding/binary"
)

// pool holds the data that follows the instructions.
type pool struct {
	entries []poolEntry
	bytes   []byte
	targets []Label
}

// poolEntry is a range of pool.targets for a jump table, or else of pool.bytes.
type poolEntry struct {
	label      Label
	start, end int32
	table      bool
}

// Only this many recent constants are searched for an equal one, which bounds
// the cost and finds nearly all repeats.
const sharingWindow = 32

// Constant returns the label of a copy of data, placed after the instructions
// and aligned to the largest power of two that divides its length.
func (b *Buffer) Constant(data []byte) Label {
	p := &b.pool
	for _, e := range p.entries[max(0, len(p.entries)-sharingWindow):] {
		if !e.table && bytes.Equal(p.bytes[e.start:e.end], data) {
			return e.label
		}
	}
	e := poolEntry{label: b.NewLabel(), start: int32(len(p.bytes)), end: int32(len(p.bytes) + len(data))}
	p.bytes = append(p.bytes, data...)
	p.entries = append(p.entries, e)
	return e.label
}

// Words is [Buffer.Constant] for little-endian 64-bit words.
func (b *Buffer) Words(words ...uint64) Label {
	data := make([]byte, 0, MaxAlign)
	for _, w := range words {
		data = binary.LittleEndian.AppendUint64(data, w)
	}
	return b.Constant(data)
}

// JumpTable returns the label of a table, placed after the instructions, that
// holds each target's signed 32-bit distance from the table's start.
func (b *Buffer) JumpTable(targets []Label) Label {
	p := &b.pool
	e := poolEntry{b.NewLabel(), int32(len(p.targets)), int32(len(p.targets) + len(targets)), true}
	p.targets = append(p.targets, targets...)
	p.entries = append(p.entries, e)
	return e.label
}

func (b *Buffer) placePool() {
	for _, e := range b.pool.entries {
		if !e.table {
			size := int(e.end - e.start)
			b.Align(min(max(size&-size, 1), MaxAlign))
			b.Bind(e.label)
			b.Append(b.pool.bytes[e.start:e.end]...)
			continue
		}
		b.Align(4)
		b.Bind(e.label)
		for _, target := range b.pool.targets[e.start:e.end] {
			b.addGap(tableEntry, Reference{Target: target, Bits: uint32(e.label)})
		}
	}
}
