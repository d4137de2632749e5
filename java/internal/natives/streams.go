package natives

import (
	"cmp"
	"errors"
	"io"
	"io/fs"
	"math"
	"os"
	"strings"

	"github.com/goblet-jit/goblet/java/internal/heap"
	"github.com/goblet-jit/goblet/java/internal/vm"
)

const (
	ioException = "java/io/IOException"

	stdin, stdout, stderr = 0, 1, 2
)

// files holds what the program opened. Its descriptors are numbers of this table's, so a program
// cannot reach the other files of the Go process.
type files struct {
	open     map[int]*os.File
	last     int
	mappings map[uint64]func() error // what undoes each, by address
}

func (f *files) add(file *os.File) int {
	if f.open == nil {
		f.open, f.last = map[int]*os.File{}, stderr
	}
	f.last++
	f.open[f.last] = file
	return f.last
}

func (f *files) close(fd int) error {
	file := f.open[fd]
	if file == nil {
		return nil
	}
	delete(f.open, fd)
	return file.Close()
}

func (f *files) unmap(address uint64) error {
	undo := f.mappings[address]
	if undo == nil {
		return nil
	}
	delete(f.mappings, address)
	return undo()
}

func (f *files) closeAll() (err error) {
	for address := range f.mappings {
		err = errors.Join(err, f.unmap(address))
	}
	for fd := range f.open {
		err = errors.Join(err, f.close(fd))
	}
	return err
}

// reason words an error as the C library does.
func reason(err error) string {
	text := cmp.Or(errors.Unwrap(err), err).Error()
	return strings.ToUpper(text[:1]) + text[1:]
}

func ioFault(err error) error {
	if _, isFault := errors.AsType[*vm.Fault](err); err == nil || isFault {
		return err
	}
	return vm.Exception(ioException, "%s", reason(err))
}

var errClosed = vm.Exception(ioException, "Stream Closed")

// descriptor returns the number in a FileDescriptor.
func (s *System) descriptor(object heap.Ref) *int32 { return s.IntField(object, "fd") }

// descriptorOf returns the number of a stream's FileDescriptor.
func (s *System) descriptorOf(stream heap.Ref) int { return int(*s.descriptor(s.GetRef(stream, "fd"))) }

// read returns -1 at the end of the file.
func (s *System) read(fd int, into []byte) (int, error) {
	var n int
	var err error
	switch file := s.files.open[fd]; {
	case len(into) == 0:
	case fd == stdin:
		if err := s.stdin.fill(s.Thread.Context(), s.config.Stdin); err != nil {
			return 0, err
		}
		n, err = s.stdin.take(into)
	case file == nil:
		err = errClosed
	default:
		n, err = file.Read(into)
	}
	if n == 0 && errors.Is(err, io.EOF) {
		return -1, nil
	}
	return n, ioFault(err)
}

func (s *System) write(fd int, data []byte) error {
	var to io.Writer
	switch file := s.files.open[fd]; {
	case fd == stdout:
		to = s.config.Stdout
	case fd == stderr:
		to = s.config.Stderr
	case file == nil:
		return errClosed
	default:
		to = file
	}
	_, err := to.Write(data)
	return ioFault(err)
}

// seek treats the standard streams as the pipes that they may be.
func (s *System) seek(fd int, offset int64, whence int) (int64, error) {
	file := s.files.open[fd]
	if file == nil {
		return 0, unseekable(fd)
	}
	position, err := file.Seek(offset, whence)
	return position, ioFault(err)
}

func unseekable(fd int) error {
	if fd < 0 {
		return errClosed
	}
	return vm.Exception(ioException, "Illegal seek")
}

func (s *System) size(fd int) (int64, error) {
	file := s.files.open[fd]
	if file == nil {
		return 0, unseekable(fd)
	}
	info, err := file.Stat()
	if err != nil {
		return 0, ioFault(err)
	}
	return info.Size(), nil
}

func (s *System) available(fd int) (value, error) {
	if fd == stdin {
		return vm.Int(s.stdin.available(s.config.Stdin)), nil
	}
	size, err := s.size(fd)
	position, seekErr := s.seek(fd, 0, io.SeekCurrent)
	if seekErr != nil {
		return 0, err
	}
	return value(min(max(size-position, 0), math.MaxInt32)), err
}

func (s *System) truncate(fd int, size int64) error {
	if file := s.files.open[fd]; file != nil {
		return ioFault(file.Truncate(size))
	}
	return unseekable(fd)
}

func (s *System) sync(fd int) error {
	if file := s.files.open[fd]; file != nil {
		return ioFault(file.Sync())
	}
	return nil
}

func long(n int64, err error) (value, error) { return value(n), err }

// The modes of RandomAccessFile.open0.
const (
	randomReadWrite = 2
	randomSync      = 4 | 8
)

var streamNatives = table{
	{"open(Ljava/lang/String;)", func(s *System, a args) (value, error) { return 0, s.openStream(a, os.O_RDONLY) }},
	{"open(Ljava/lang/String;Z)", func(s *System, a args) (value, error) {
		mode := os.O_TRUNC
		if a.Bool(2) {
			mode = os.O_APPEND
		}
		return 0, s.openStream(a, os.O_WRONLY|os.O_CREATE|mode)
	}},
	{"open(Ljava/lang/String;I)", func(s *System, a args) (value, error) {
		flags := os.O_RDONLY
		if a.Int(2)&randomReadWrite != 0 {
			flags = os.O_RDWR | os.O_CREATE
		}
		if a.Int(2)&randomSync != 0 {
			flags |= os.O_SYNC
		}
		return 0, s.openStream(a, flags)
	}},
	{"read", func(s *System, a args) (value, error) {
		var one [1]byte
		n, err := s.read(s.descriptorOf(a.Ref(0)), one[:])
		if n < 0 {
			return vm.Int(n), err
		}
		return value(one[0]), err
	}},
	{"readBytes", func(s *System, a args) (value, error) {
		into, err := bytesIn(a, 1)
		if err != nil {
			return 0, err
		}
		n, err := s.read(s.descriptorOf(a.Ref(0)), into)
		return vm.Int(n), err
	}},
	{"write", func(s *System, a args) (value, error) {
		return 0, s.write(s.descriptorOf(a.Ref(0)), []byte{byte(a[1])})
	}},
	{"writeBytes", func(s *System, a args) (value, error) {
		data, err := bytesIn(a, 1)
		if err != nil || len(data) == 0 {
			return 0, err
		}
		return 0, s.write(s.descriptorOf(a.Ref(0)), data)
	}},
	{"available", func(s *System, a args) (value, error) { return s.available(s.descriptorOf(a.Ref(0))) }},
	{"length", func(s *System, a args) (value, error) {
		if fd := s.descriptorOf(a.Ref(0)); fd != stdin {
			return long(s.size(fd))
		}
		return 0, nil
	}},
	{"position", position},
	{"getFilePointer", position},
	{"skip", func(s *System, a args) (value, error) {
		_, err := s.seek(s.descriptorOf(a.Ref(0)), a.Long(1), io.SeekCurrent)
		return value(a[1]), err
	}},
	{"seek", func(s *System, a args) (value, error) {
		return long(s.seek(s.descriptorOf(a.Ref(0)), a.Long(1), io.SeekStart))
	}},
	{"setLength", func(s *System, a args) (value, error) {
		fd := s.descriptorOf(a.Ref(0))
		position, err := s.seek(fd, 0, io.SeekCurrent)
		if err = cmp.Or(err, s.truncate(fd, a.Long(1))); err != nil {
			return 0, err
		}
		return long(s.seek(fd, min(position, a.Long(1)), io.SeekStart))
	}},
	{"isRegularFile", func(s *System, a args) (value, error) {
		info, err := s.files.open[int(*s.descriptor(a.Ref(1)))].Stat()
		return vm.Bool(err == nil && info.Mode().IsRegular()), nil
	}},
	{"getHandle", minusOne},
	{"getAppend", nothing},
	{"sync", func(s *System, a args) (value, error) { return 0, s.sync(int(*s.descriptor(a.Ref(0)))) }},
	{"close", closeDescriptor},
}

func position(s *System, a args) (value, error) {
	if fd := s.descriptorOf(a.Ref(0)); fd != stdin {
		return long(s.seek(fd, 0, io.SeekCurrent))
	}
	return 0, nil
}

func closeDescriptor(s *System, a args) (value, error) {
	fd := s.descriptor(a.Ref(0))
	err := s.files.close(int(*fd))
	*fd = -1
	return 0, ioFault(err)
}

func (s *System) openStream(a args, flags int) error {
	if a.Ref(1) == heap.Null {
		return errNull
	}
	path := s.GoString(a.Ref(1))
	file, err := os.OpenFile(path, flags, 0o666)
	if err == nil {
		if info, statErr := file.Stat(); statErr == nil && info.IsDir() {
			err = cmp.Or(file.Close(), error(&fs.PathError{Err: errors.New("is a directory")}))
		}
	}
	if err != nil {
		return vm.Exception("java/io/FileNotFoundException", "%s (%s)", path, reason(err))
	}
	descriptor := s.GetRef(a.Ref(0), "fd")
	*s.descriptor(descriptor) = int32(s.files.add(file))
	*heap.Field[bool](descriptor, s.ClassOf(descriptor).Field("append").Offset) = flags&os.O_APPEND != 0
	return nil
}
