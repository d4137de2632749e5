package classfile

import "encoding/binary"

// A reader consumes big-endian data. After its first error it yields zeros,
// so that callers check once, with finish.
type reader struct {
	data []byte
	at   int
	pool *Pool
	err  error
}

func (r *reader) fail(format string, args ...any) {
	r.check(damaged(format, args...))
}

func (r *reader) check(err error) {
	if err != nil && r.err == nil {
		r.err = err
		r.at = len(r.data)
	}
}

// has reports whether n more bytes are there, and fails if not.
func (r *reader) has(n int) bool {
	if uint(n) <= uint(len(r.data)-r.at) {
		return true
	}
	r.fail("it ends too early")
	return false
}

func (r *reader) bytes(n int) []byte {
	if !r.has(n) {
		return nil
	}
	r.at += n
	return r.data[r.at-n : r.at : r.at]
}

func (r *reader) u1() uint8 {
	if !r.has(1) {
		return 0
	}
	r.at++
	return r.data[r.at-1]
}

func (r *reader) u2() uint16 {
	if !r.has(2) {
		return 0
	}
	r.at += 2
	return binary.BigEndian.Uint16(r.data[r.at-2:])
}

func (r *reader) u4() uint32 {
	return uint32(r.u2())<<16 | uint32(r.u2())
}

func (r *reader) utf8() string {
	s, err := r.pool.UTF8(r.u2())
	r.check(err)
	return s
}

func (r *reader) className() string {
	s, err := r.pool.ClassName(r.u2())
	r.check(err)
	return s
}

func (r *reader) optionalClassName() string {
	index := r.u2()
	if index == 0 {
		return ""
	}
	s, err := r.pool.ClassName(index)
	r.check(err)
	return s
}

// finish returns the first error, or complains of unread data.
func (r *reader) finish(what string) error {
	if r.at != len(r.data) {
		r.fail("%d extra bytes follow the %s", len(r.data)-r.at, what)
	}
	return r.err
}

// readList reads a 16-bit count and that many items of at least itemSize bytes.
func readList[T any](r *reader, itemSize int, read func(*reader) T) []T {
	count := int(r.u2())
	if count == 0 || !r.has(count*itemSize) {
		return nil
	}
	list := make([]T, count)
	for i := 0; i < count && r.err == nil; i++ {
		list[i] = read(r)
	}
	return list
}
