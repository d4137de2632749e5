package symbols

import (
	"debug/elf"
	"encoding/binary"
	"sync"
	_ "unsafe" // for go:linkname

	"github.com/goblet-jit/goblet/jit"
	"github.com/goblet-jit/goblet/lir/abi"
)

// GDB names code through gdb's JIT interface, in a live process or a core dump. The executable must not be stripped.
type GDB struct{}

// The interface, which gdb's manual defines, is a global list of object files and a function to break at.
type (
	descriptor struct {
		version, action uint32
		changed, first  *entry
	}
	entry struct {
		next, previous *entry
		object         *byte
		size           uint64
	}
)

const (
	actionRegister = iota + 1
	actionUnregister
)

//go:linkname list __jit_debug_descriptor
var list = descriptor{version: 1}

var entries struct {
	sync.Mutex
	byStart map[uint64]*entry
}

//go:linkname notifyDebugger __jit_debug_register_code
//go:noinline
func notifyDebugger() {}

// CodeLoaded registers an object file with the one symbol.
func (GDB) CodeLoaded(name string, start, size uint64) error {
	object, err := objectFile(oneLine(name), start, size)
	if err != nil {
		return err
	}
	entries.Lock()
	defer entries.Unlock()
	e := &entry{next: list.first, object: &object[0], size: uint64(len(object))}
	if e.next != nil {
		e.next.previous = e
	}
	if entries.byStart == nil {
		entries.byStart = map[uint64]*entry{}
	}
	entries.byStart[start] = e
	list.first, list.changed, list.action = e, e, actionRegister
	notifyDebugger()
	return nil
}

// CodeUnloaded takes the object file back.
func (GDB) CodeUnloaded(start uint64) {
	entries.Lock()
	defer entries.Unlock()
	e := entries.byStart[start]
	if e == nil {
		return
	}
	delete(entries.byStart, start)
	if e.next != nil {
		e.next.previous = e.previous
	}
	if e.previous != nil {
		e.previous.next = e.next
	} else {
		list.first = e.next
	}
	list.changed, list.action = e, actionUnregister
	notifyDebugger()
}

// objectFile returns an ELF file whose text section is where the code already is.
func objectFile(name string, start, size uint64) ([]byte, error) {
	const (
		names                          = "\x00.text\x00.symtab\x00.strtab\x00"
		textName, symbolsName          = 1, 7
		stringsName                    = 15
		text, symbols, strings         = 1, 2, 3
		headerSize, sectionSize        = 64, 64
		symbolsAt, symbolSize, namesAt = headerSize + 4*sectionSize, 24, headerSize + 4*sectionSize + 2*24
	)
	machine := elf.EM_X86_64
	if jit.Arch == abi.ARM64 {
		machine = elf.EM_AARCH64
	}
	file := struct {
		Header   elf.Header64
		Sections [4]elf.Section64
		Symbols  [2]elf.Sym64
	}{
		Header: elf.Header64{
			Ident: [elf.EI_NIDENT]byte{0x7f, 'E', 'L', 'F', byte(elf.ELFCLASS64), byte(elf.ELFDATA2LSB), byte(elf.EV_CURRENT)},
			Type:  uint16(elf.ET_EXEC), Machine: uint16(machine), Version: uint32(elf.EV_CURRENT),
			Ehsize: headerSize, Shoff: headerSize, Shentsize: sectionSize, Shnum: 4, Shstrndx: strings,
		},
		Sections: [4]elf.Section64{
			text:    {Name: textName, Type: uint32(elf.SHT_NOBITS), Flags: uint64(elf.SHF_ALLOC | elf.SHF_EXECINSTR), Addr: start, Size: size},
			symbols: {Name: symbolsName, Type: uint32(elf.SHT_SYMTAB), Off: symbolsAt, Size: 2 * symbolSize, Link: strings, Info: 1, Entsize: symbolSize},
			strings: {Name: stringsName, Type: uint32(elf.SHT_STRTAB), Off: namesAt, Size: uint64(len(names) + len(name) + 1)},
		},
		Symbols: [2]elf.Sym64{
			1: {Name: uint32(len(names)), Info: elf.ST_INFO(elf.STB_GLOBAL, elf.STT_FUNC), Shndx: text, Value: start, Size: size},
		},
	}
	object, err := binary.Append(nil, binary.LittleEndian, &file)
	return append(object, names+name+"\x00"...), err
}
