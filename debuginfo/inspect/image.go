package inspect

import (
	"bytes"
	"debug/elf"
	"encoding/binary"
	"fmt"
	"io"
	"slices"

	"github.com/goblet-jit/goblet/internal/live"
)

// An image is a stopped process or a dump of one.
type image struct {
	file     io.ReaderAt
	mappings []mapping // by address
	threads  []thread
}

// A mapping is a range of addresses whose bytes are at an offset of the file.
type mapping struct {
	start, size, offset uint64
	mayBeData           bool // whether a program's initialized variables could be here
}

type thread struct {
	id           int
	pc, sp, link uint64
}

// threadFrom decodes the general registers as Linux lays them out, for ptrace and in cores alike.
func threadFrom(id int, machine elf.Machine, registers []byte) (thread, error) {
	word := func(i int) uint64 { return binary.LittleEndian.Uint64(registers[8*i:]) }
	switch {
	case machine == elf.EM_X86_64 && len(registers) >= 27*8:
		return thread{id: id, pc: word(16), sp: word(19)}, nil
	case machine == elf.EM_AARCH64 && len(registers) >= 34*8:
		return thread{id: id, pc: word(32), sp: word(31), link: word(30)}, nil
	}
	return thread{}, fmt.Errorf("the registers of its thread %d are not those of amd64 or aarch64", id)
}

// read returns size bytes, which may span mappings. It allocates only for memory that exists.
func (im *image) read(address, size uint64) ([]byte, error) {
	var data []byte
	for rest := size; rest > 0; {
		i, found := slices.BinarySearchFunc(im.mappings, address, func(m mapping, address uint64) int {
			switch {
			case address < m.start:
				return 1
			case address-m.start >= m.size:
				return -1
			}
			return 0
		})
		if !found {
			return nil, fmt.Errorf("%w: there is no memory at %#x", ErrDamaged, address)
		}
		m := im.mappings[i]
		n := min(rest, m.size-(address-m.start))
		data = append(data, make([]byte, n)...)
		if _, err := im.file.ReadAt(data[size-rest:], int64(m.offset+address-m.start)); err != nil {
			return nil, fmt.Errorf("reading %#x: %w", address, err)
		}
		address, rest = address+n, rest-n
	}
	return data, nil
}

func (im *image) word(address uint64) (uint64, error) {
	data, err := im.read(address, 8)
	if err != nil {
		return 0, err
	}
	return binary.LittleEndian.Uint64(data), nil
}

// maxDataSegment bounds the mappings that can be a program's initialized data. Larger ones are heaps.
const maxDataSegment = 256 << 20

type anchor [live.AnchorWords]uint64

// findAnchor searches the writable mappings. An anchor that does not know its own address yet is that of a process
// which has made no machine.
func (im *image) findAnchor() (found anchor, err error) {
	magic := binary.LittleEndian.AppendUint64(binary.LittleEndian.AppendUint64(nil, live.Magic0), live.Magic1)
	for _, m := range im.mappings {
		if !m.mayBeData || m.size > maxDataSegment {
			continue
		}
		data, err := im.read(m.start, m.size)
		if err != nil {
			continue // such as a device's memory
		}
		for at := 0; ; at += len(magic) {
			i := bytes.Index(data[at:], magic)
			if i < 0 {
				break
			}
			at += i
			if _, err := binary.Decode(data[at:], binary.LittleEndian, &found); err != nil {
				break
			}
			if self := found[live.SelfWord]; self == m.start+uint64(at) || self == 0 && found[live.VersionWord] != 0 {
				return found, nil
			}
		}
	}
	return found, ErrNotGoblet
}
