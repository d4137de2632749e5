package natives

import (
	"bytes"
	"compress/flate"
	"compress/zlib"
	"errors"
	"hash/crc32"
	"io"
	"iter"
	"slices"

	"github.com/goblet-jit/goblet/java/internal/heap"
	"github.com/goblet-jit/goblet/java/internal/offheap"
	"github.com/goblet-jit/goblet/java/internal/vm"
)

// The JDK has checked every range that these natives get.

func inArray(a args, first int) []byte {
	if a.Int(first+2) == 0 {
		return nil
	}
	return heap.Elements[byte](a.Ref(first))[a.Int(first+1):][:a.Int(first+2)]
}

func atAddress(a args, first int) []byte {
	return offheap.Slice[byte](a[first]+a[first+1], a.Int(first+2))
}

var crc32Natives = table{
	{"update", func(_ *System, a args) (value, error) { return crc(a, []byte{byte(a[1])}) }},
	{"updateBytes", func(_ *System, a args) (value, error) { return crc(a, inArray(a, 1)) }},
	{"updateByteBuffer", func(_ *System, a args) (value, error) { return crc(a, atAddress(a, 1)) }},
}

func crc(a args, data []byte) (value, error) {
	return value(crc32.Update(uint32(a[0]), crc32.IEEETable, data)), nil
}

var adler32Natives = table{
	{"update", func(_ *System, a args) (value, error) { return adler(a, []byte{byte(a[1])}) }},
	{"updateBytes", func(_ *System, a args) (value, error) { return adler(a, inArray(a, 1)) }},
	{"updateByteBuffer", func(_ *System, a args) (value, error) { return adler(a, atAddress(a, 1)) }},
}

// adler continues a checksum (RFC 1950), which hash/adler32 cannot do from a number.
func adler(a args, data []byte) (value, error) {
	const modulus, withoutOverflow = 65521, 5552
	low, high := uint32(a[0])&0xffff, uint32(a[0])>>16
	for run := range slices.Chunk(data, withoutOverflow) {
		for _, b := range run {
			low += uint32(b)
			high += low
		}
		low, high = low%modulus, high%modulus
	}
	return value(high<<16 | low), nil
}

// progress packs the result of a step of an Inflater or a Deflater.
func progress(read, written int, finished bool) value {
	return value(read) | value(written)<<31 | vm.Bool(finished)<<62
}

// An inflater runs Go's decompressor, which pulls its input, as a coroutine to which Java pushes it.
type inflater struct {
	raw           bool
	input, output []byte // what is left of this step's
	pause         func(struct{}) bool
	resume        func() (struct{}, bool)
	stop          func()
	err           error // io.EOF when finished
}

var inflaterNatives = table{
	{"init", func(s *System, a args) (value, error) { return s.inflaters.add(newInflater(a.Bool(0))), nil }},
	{"reset", func(s *System, a args) (value, error) {
		old := s.inflaters.open[a[0]]
		old.stop()
		s.inflaters.open[a[0]] = newInflater(old.raw)
		return 0, nil
	}},
	{"end", func(s *System, a args) (value, error) {
		s.inflaters.open[a[0]].stop()
		delete(s.inflaters.open, a[0])
		return 0, nil
	}},
	{"inflateBytesBytes", func(s *System, a args) (value, error) {
		i := s.inflaters.open[a[1]]
		i.input, i.output = inArray(a, 2), inArray(a, 5)
		i.resume()
		if i.err != nil && !errors.Is(i.err, io.EOF) {
			return 0, vm.Exception("java/util/zip/DataFormatException", "%v", i.err)
		}
		return progress(a.Int(4)-len(i.input), a.Int(7)-len(i.output), i.err != nil), nil
	}},
}

func newInflater(raw bool) *inflater {
	i := &inflater{raw: raw}
	i.resume, i.stop = iter.Pull(func(yield func(struct{}) bool) {
		i.pause = yield
		from, err := flate.NewReader(i), error(nil)
		if !raw {
			from, err = zlib.NewReader(i)
		}
		if err == nil {
			_, err = io.Copy(i, from)
		}
		if i.err = err; err == nil {
			i.err = io.EOF
		}
	})
	return i
}

func (i *inflater) ReadByte() (byte, error) {
	var one [1]byte
	_, err := i.Read(one[:])
	return one[0], err
}

func (i *inflater) Read(into []byte) (int, error) {
	for len(i.input) == 0 {
		if !i.pause(struct{}{}) {
			return 0, io.ErrClosedPipe
		}
	}
	n := copy(into, i.input)
	i.input = i.input[n:]
	return n, nil
}

func (i *inflater) Write(data []byte) (written int, err error) {
	for {
		n := copy(i.output, data[written:])
		if i.output, written = i.output[n:], written+n; written == len(data) {
			return written, nil
		}
		if !i.pause(struct{}{}) {
			return written, io.ErrClosedPipe
		}
	}
}

// A deflater makes valid streams, though not the bytes that zlib would.
type deflater struct {
	raw     bool
	level   int
	pending bytes.Buffer
	writer  interface {
		io.WriteCloser
		Flush() error
	}
	unflushed, closed bool
}

// The flush argument of Deflater's natives, beyond which all ask for a flush.
const (
	noFlush = 0
	finish  = 4
)

var deflaterNatives = table{
	{"init", func(s *System, a args) (value, error) {
		if a.Int(0) < flate.DefaultCompression || a.Int(0) > flate.BestCompression {
			return 0, &vm.Fault{Class: vm.IllegalArgumentException}
		}
		return s.deflaters.add(&deflater{level: a.Int(0), raw: a.Bool(2)}), nil
	}},
	{"reset", func(s *System, a args) (value, error) {
		d := s.deflaters.open[a[0]]
		*d = deflater{raw: d.raw, level: d.level}
		return 0, nil
	}},
	{"end", func(s *System, a args) (value, error) {
		delete(s.deflaters.open, a[0])
		return 0, nil
	}},
	{"deflateBytesBytes", func(s *System, a args) (value, error) {
		d := s.deflaters.open[a[1]]
		if params := a.Int(9); params != 0 {
			d.level = params >> 3 // it applies from the next stream on, if this one has begun
		}
		if err := d.accept(inArray(a, 2), a.Int(8)); err != nil {
			return 0, vm.Exception("java/lang/InternalError", "%v", err)
		}
		written := copy(inArray(a, 5), d.pending.Next(a.Int(7)))
		return progress(a.Int(4), written, d.closed && d.pending.Len() == 0), nil
	}},
}

func (d *deflater) accept(input []byte, flush int) (err error) {
	switch {
	case d.closed:
		return nil
	case d.writer == nil && d.raw:
		d.writer, err = flate.NewWriter(&d.pending, d.level)
	case d.writer == nil:
		d.writer, err = zlib.NewWriterLevel(&d.pending, d.level)
	}
	if err == nil {
		_, err = d.writer.Write(input)
	}
	switch d.unflushed = d.unflushed || len(input) > 0; {
	case err != nil || flush == noFlush:
		return err
	case flush == finish:
		d.closed = true
		return d.writer.Close()
	case d.unflushed:
		d.unflushed = false
		return d.writer.Flush()
	}
	return nil
}
