//go:build unix

package natives

import (
	"errors"
	"io"
	"os"
	"unsafe"

	"golang.org/x/sys/unix"

	"github.com/goblet-jit/goblet/java/internal/offheap"
	"github.com/goblet-jit/goblet/java/internal/vm"
)

// unsupportedStatus is IOStatus.UNSUPPORTED, on which the JDK does the work itself.
const unsupportedStatus = ^value(1)

// fd returns the number of the FileDescriptor that is the first argument.
func (s *System) fd(a args) int { return int(*s.descriptor(a.Ref(0))) }

// buffer returns the memory that the second and third arguments give.
func buffer(a args) []byte { return offheap.Slice[byte](a[1], a.Int(2)) }

// These are the natives behind FileChannel.
var channelNatives = table{
	{"init", nothing},
	{"initIDs()J", pageSize},
	{"allocationGranularity", pageSize},
	{"iovMax", yes}, // so gathering reads and writes take one buffer at a time
	{"writevMax", maxInt},
	{"maxDirectTransferSize", maxInt},
	{"fdVal", func(s *System, a args) (value, error) { return vm.Int(s.fd(a)), nil }},
	{"setfdVal", func(s *System, a args) (value, error) {
		*s.descriptor(a.Ref(0)) = int32(a[1])
		return 0, nil
	}},
	{"read", func(s *System, a args) (value, error) {
		n, err := s.read(s.fd(a), buffer(a))
		return vm.Int(n), err
	}},
	{"readv", func(s *System, a args) (value, error) {
		n, err := s.read(s.fd(a), firstVector(a))
		return value(n), err
	}},
	{"write", func(s *System, a args) (value, error) { return value(a[2]), s.write(s.fd(a), buffer(a)) }},
	{"writev", func(s *System, a args) (value, error) {
		return value(len(firstVector(a))), s.write(s.fd(a), firstVector(a))
	}},
	{"pread", func(s *System, a args) (value, error) {
		n, err := s.files.open[s.fd(a)].ReadAt(buffer(a), a.Long(3))
		if !errors.Is(err, io.EOF) {
			return vm.Int(n), ioFault(err)
		}
		if n == 0 {
			n = -1
		}
		return vm.Int(n), nil
	}},
	{"pwrite", func(s *System, a args) (value, error) {
		n, err := s.files.open[s.fd(a)].WriteAt(buffer(a), a.Long(3))
		return vm.Int(n), ioFault(err)
	}},
	{"seek", func(s *System, a args) (value, error) {
		if a.Long(1) < 0 {
			return long(s.seek(s.fd(a), 0, io.SeekCurrent))
		}
		return long(s.seek(s.fd(a), a.Long(1), io.SeekStart))
	}},
	{"size", func(s *System, a args) (value, error) { return long(s.size(s.fd(a))) }},
	{"available", func(s *System, a args) (value, error) { return s.available(s.fd(a)) }},
	{"isOther", func(s *System, a args) (value, error) {
		info, err := s.files.open[s.fd(a)].Stat()
		return vm.Bool(err != nil || !info.Mode().IsRegular() && !info.IsDir()), nil
	}},
	{"truncate", func(s *System, a args) (value, error) { return 0, s.truncate(s.fd(a), a.Long(1)) }},
	{"force", func(s *System, a args) (value, error) { return 0, s.sync(s.fd(a)) }},
	{"map(IJJZ)", func(s *System, a args) (value, error) { return s.mapFile(s.descriptorOf(a.Ref(0)), a) }},
	{"map", func(s *System, a args) (value, error) { return s.mapFile(s.fd(a), a) }},
	{"unmap", func(s *System, a args) (value, error) { return 0, ioFault(s.files.unmap(a[0])) }},
	{"close", closeDescriptor},
	{"transferTo", declined},
	{"transferFrom", declined},
	{"canTransferToFromOverlappedMap", nothing},
}

func pageSize(*System, args) (value, error) { return value(os.Getpagesize()), nil }

func maxInt(*System, args) (value, error) { return 1<<31 - 1, nil }

func declined(*System, args) (value, error) { return unsupportedStatus, nil }

// firstVector returns the memory of the first iovec at the address in the second argument.
func firstVector(a args) []byte {
	vector := offheap.Slice[uint64](a[1], 2)
	return offheap.Slice[byte](vector[0], int(vector[1]))
}

// The modes of FileChannel.map.
const (
	mapReadOnly = iota
	mapReadWrite
	mapPrivate
)

// mapFile takes a mode, a position and a length, from the second argument on.
func (s *System) mapFile(fd int, a args) (value, error) {
	protection, flags := unix.PROT_READ|unix.PROT_WRITE, unix.MAP_SHARED
	switch a.Int(1) {
	case mapReadOnly:
		protection = unix.PROT_READ
	case mapPrivate:
		flags = unix.MAP_PRIVATE
	}
	memory, err := unix.Mmap(int(s.files.open[fd].Fd()), a.Long(2), int(a.Long(3)), protection, flags)
	if err != nil {
		return 0, ioFault(err)
	}
	address := uint64(uintptr(unsafe.Pointer(&memory[0])))
	if s.files.mappings == nil {
		s.files.mappings = map[uint64]func() error{}
	}
	s.files.mappings[address] = func() error { return unix.Munmap(memory) }
	return value(address), nil
}
