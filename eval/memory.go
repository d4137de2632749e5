package eval

import (
	"encoding/binary"

	"github.com/goblet-jit/goblet/nodes"
)

// access runs a load, a store or a handle, one lane at a time.
func (f *Frame) access(s *step) error {
	g, n := f.program.g, s.node
	address, selected := s.aux, []uint64(nil)
	if s.op != nodes.Handle {
		access := g.Access(n)
		address = f.values[s.args[0]] + f.values[s.args[1]]<<access.Shift + uint64(int64(access.Offset))
	}
	if s.op == nodes.LoadMasked || s.op == nodes.StoreMasked {
		selected = f.Lanes(g.Arg(n, g.NumArgs(n)-1))
	}
	isStore, value := g.Is(n, nodes.Writes), n
	if isStore {
		value = g.Arg(n, 2)
	}
	lanes, size := f.Lanes(value), g.Type(value).Lane().Size()
	for i := range lanes {
		if selected != nil && selected[i] == 0 {
			if !isStore {
				lanes[i] = 0
			}
			continue
		}
		bytes, err := f.program.config.Memory(address+uint64(i*size), size)
		switch {
		case err != nil && s.op == nodes.Load && g.Access(n).Peeks:
			lanes[i] = g.Type(n).Truncate(-uint64(i & 1)) // Junk that is likely to show if it is used.
		case err != nil:
			return f.fault(err)
		case isStore:
			putLane(bytes, lanes[i])
		default:
			lanes[i] = lane(bytes)
		}
	}
	return nil
}

// lane and putLane move a value whole, so that other goroutines never see half of one.

func lane(bytes []byte) uint64 {
	switch len(bytes) {
	case 1:
		return uint64(bytes[0])
	case 2:
		return uint64(binary.LittleEndian.Uint16(bytes))
	case 4:
		return uint64(binary.LittleEndian.Uint32(bytes))
	}
	return binary.LittleEndian.Uint64(bytes)
}

func putLane(bytes []byte, value uint64) {
	switch len(bytes) {
	case 1:
		bytes[0] = byte(value)
	case 2:
		binary.LittleEndian.PutUint16(bytes, uint16(value))
	case 4:
		binary.LittleEndian.PutUint32(bytes, uint32(value))
	default:
		binary.LittleEndian.PutUint64(bytes, value)
	}
}
