package inspect

import (
	"cmp"
	"debug/elf"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
)

// ErrTruncated says that a core dump ends early.
var ErrTruncated = errors.New("the core dump is truncated")

// Core inspects a Linux core dump, as the kernel or gcore writes it. It does not need the executable.
func Core(path string) (*Report, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return nil, err
	}
	report, err := inspectCore(file, uint64(info.Size()))
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return report, nil
}

// inspectCore reads the program headers itself, as package elf wants the section headers too, which a dump that is
// cut short has lost first.
func inspectCore(file io.ReaderAt, size uint64) (*Report, error) {
	section := func(offset, length uint64) (*io.SectionReader, error) {
		if length > 0 && (offset > size || length > size-offset) {
			return nil, fmt.Errorf("%w: it has %d bytes, but needs %d", ErrTruncated, size, offset+length)
		}
		return io.NewSectionReader(file, int64(offset), int64(length)), nil
	}
	var header elf.Header64
	err := binary.Read(io.NewSectionReader(file, 0, int64(size)), binary.LittleEndian, &header)
	if err != nil || string(header.Ident[:4]) != elf.ELFMAG || elf.Class(header.Ident[elf.EI_CLASS]) != elf.ELFCLASS64 ||
		elf.Type(header.Type) != elf.ET_CORE || int(header.Phentsize) != binary.Size(elf.Prog64{}) {
		return nil, errors.New("it is not a 64-bit ELF core dump")
	}
	table, err := section(header.Phoff, uint64(header.Phnum)*uint64(header.Phentsize))
	if err != nil {
		return nil, err
	}
	programs := make([]elf.Prog64, header.Phnum)
	if err := binary.Read(table, binary.LittleEndian, programs); err != nil {
		return nil, err
	}

	im, total := &image{file: file}, uint64(0)
	for _, p := range programs {
		contents, err := section(p.Off, p.Filesz)
		if err != nil {
			return nil, err
		}
		if total += p.Filesz; total > size {
			return nil, fmt.Errorf("%w: its segments overlap", ErrDamaged)
		}
		switch elf.ProgType(p.Type) {
		case elf.PT_LOAD:
			im.mappings = append(im.mappings, mapping{p.Vaddr, p.Filesz, p.Off, elf.ProgFlag(p.Flags)&elf.PF_W != 0})
		case elf.PT_NOTE:
			if err := im.readNotes(contents, elf.Machine(header.Machine)); err != nil {
				return nil, err
			}
		}
	}
	slices.SortFunc(im.mappings, func(a, b mapping) int { return cmp.Compare(a.start, b.start) })
	return inspect(im)
}

// readNotes finds each thread's struct elf_prstatus.
func (im *image) readNotes(contents io.Reader, machine elf.Machine) error {
	const pidOffset, registersOffset = 32, 112
	notes, err := io.ReadAll(contents)
	if err != nil {
		return err
	}
	for {
		var note struct{ NameSize, Size, Type uint32 }
		n, err := binary.Decode(notes, binary.LittleEndian, &note)
		if err != nil {
			return nil // the end
		}
		start := uint64(n) + (uint64(note.NameSize)+3)&^3
		end := start + (uint64(note.Size)+3)&^3
		if end > uint64(len(notes)) {
			return fmt.Errorf("%w: a note runs past its segment", ErrDamaged)
		}
		status := notes[start:end]
		if elf.NType(note.Type) == elf.NT_PRSTATUS && string(notes[n:start]) == "CORE\x00\x00\x00\x00" && len(status) > registersOffset {
			t, err := threadFrom(int(binary.LittleEndian.Uint32(status[pidOffset:])), machine, status[registersOffset:])
			if err != nil {
				return err
			}
			im.threads = append(im.threads, t)
		}
		notes = notes[end:]
	}
}
