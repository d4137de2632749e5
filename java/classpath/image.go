package classpath

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"sync"
)

const (
	imageMagic      = 0xCAFEDADA
	imageVersion    = 0x00010000
	imageHeaderSize = 7 * 4
	imageHashFactor = 0x01000193
	imagePageSize   = 4096
)

// The attributes of a location.
const (
	attributeEnd = iota
	attributeModule
	attributeParent
	attributeBase
	attributeExtension
	attributeOffset
	attributeCompressedSize
	attributeSize
	attributeCount
)

type location [attributeCount]uint64

var errDamagedImage = errors.New("the JDK's run-time image is damaged")

// An image is a jimage file: a perfect hash table of locations, their strings, and the data.
// The index is read a page at a time, since a program touches little of it.
type image struct {
	file  io.ReaderAt
	order binary.ByteOrder
	slots uint32
	// Where each part starts. The redirect table follows the header.
	offsets, locations, strings, data, end int64

	mu    sync.Mutex
	pages [][]byte
	err   error // the first failure in the current lookup
}

func openImage(file io.ReaderAt, size int64) (*image, error) {
	var header [imageHeaderSize]byte
	if _, err := file.ReadAt(header[:], 0); err != nil {
		return nil, errDamagedImage
	}
	im := &image{file: file, order: binary.LittleEndian, end: size}
	if binary.BigEndian.Uint32(header[:]) == imageMagic {
		im.order = binary.BigEndian
	}
	word := func(i int) int64 { return int64(im.order.Uint32(header[4*i:])) }
	if word(0) != imageMagic {
		return nil, errDamagedImage
	}
	if word(1) != imageVersion {
		return nil, fmt.Errorf("version %d.%d of the run-time image is not supported", word(1)>>16, word(1)&0xFFFF)
	}
	im.slots = uint32(word(4))
	im.offsets = imageHeaderSize + 4*word(4)
	im.locations = im.offsets + 4*word(4)
	im.strings = im.locations + word(5)
	im.data = im.strings + word(6)
	if im.slots == 0 || im.data > size {
		return nil, errDamagedImage
	}
	im.pages = make([][]byte, im.data/imagePageSize+1)
	return im, nil
}

// index returns the bytes of the index from at to the end of their page: zeros after a failure.
func (im *image) index(at int64) []byte {
	if at < 0 || at >= im.data {
		im.err = errDamagedImage
	}
	if im.err != nil {
		return make([]byte, 4)
	}
	page := &im.pages[at/imagePageSize]
	if *page == nil {
		contents := make([]byte, imagePageSize)
		if _, err := im.file.ReadAt(contents, at-at%imagePageSize); err != nil && !errors.Is(err, io.EOF) {
			im.err = err
			return contents
		}
		*page = contents
	}
	return (*page)[at%imagePageSize:]
}

func (im *image) word(table int64, i uint32) uint32 {
	return im.order.Uint32(im.index(table + 4*int64(i)))
}

func (im *image) appendString(to []byte, offset uint64) []byte {
	for at := im.strings + int64(offset); ; {
		text, _, ended := bytes.Cut(im.index(at), []byte{0})
		if to = append(to, text...); ended {
			return to
		}
		at += int64(len(text))
	}
}

func (im *image) location(slot uint32) (l location) {
	at := im.locations + int64(im.word(im.offsets, slot))
	for range attributeCount {
		head := im.index(at)[0]
		kind, length := head>>3, int64(head&7)+1
		if kind == attributeEnd {
			return l
		}
		if kind >= attributeCount {
			break
		}
		for i := range length {
			l[kind] = l[kind]<<8 | uint64(im.index(at + 1 + i)[0])
		}
		at += 1 + length
	}
	im.err = errDamagedImage
	return l
}

// appendName spells out a location's name: /module/parent/base.extension.
func (im *image) appendName(to []byte, l location) []byte {
	if l[attributeModule] != 0 {
		to = append(im.appendString(append(to, '/'), l[attributeModule]), '/')
	}
	if l[attributeParent] != 0 {
		to = append(im.appendString(to, l[attributeParent]), '/')
	}
	to = im.appendString(to, l[attributeBase])
	if l[attributeExtension] != 0 {
		to = im.appendString(append(to, '.'), l[attributeExtension])
	}
	return to
}

func (im *image) hash(name string, seed uint32) uint32 {
	for i := range len(name) {
		seed = seed*imageHashFactor ^ uint32(name[i])
	}
	return seed & 0x7FFFFFFF % im.slots
}

// withIndex runs a function that reads the index, and returns its first failure.
func (im *image) withIndex(lookUp func()) error {
	im.mu.Lock()
	defer im.mu.Unlock()
	im.err = nil
	lookUp()
	return im.err
}

func (im *image) find(name string) (l location, found bool) {
	redirect := int32(im.word(imageHeaderSize, im.hash(name, imageHashFactor)))
	switch {
	case redirect == 0:
		return l, false
	case redirect < 0:
		l = im.location(uint32(-1 - redirect))
	default:
		l = im.location(im.hash(name, uint32(redirect)))
	}
	// An absent name also hashes to a slot.
	var spelled [128]byte
	return l, string(im.appendName(spelled[:0], l)) == name
}

func (im *image) read(name string) ([]byte, error) {
	var l location
	var found bool
	switch err := im.withIndex(func() { l, found = im.find(name) }); {
	case err != nil:
		return nil, err
	case !found:
		return nil, notFound(name)
	case l[attributeCompressedSize] != 0:
		return nil, fmt.Errorf("%s is compressed: images made with jlink --compress are not supported", name)
	}
	offset, size, room := l[attributeOffset], l[attributeSize], uint64(im.end-im.data)
	if offset > room || size > room-offset || size > MaxFileSize {
		return nil, errDamagedImage
	}
	data := make([]byte, size)
	_, err := io.ReadFull(io.NewSectionReader(im.file, im.data+int64(offset), int64(size)), data)
	return data, err
}

// moduleOf returns the module that has classes in a package, such as "java.lang", or "".
func (im *image) moduleOf(pkg string) (module string, err error) {
	pairs, err := im.read("/packages/" + pkg)
	if errors.Is(err, fs.ErrNotExist) {
		return "", nil
	}
	for ; len(pairs) >= 8 && err == nil && module == ""; pairs = pairs[8:] {
		if isEmpty, name := im.order.Uint32(pairs), im.order.Uint32(pairs[4:]); isEmpty == 0 {
			err = im.withIndex(func() { module = string(im.appendString(nil, uint64(name))) })
		}
	}
	return module, err
}

func (im *image) files(module string) (names []string, err error) {
	prefix := []byte("/" + module + "/")
	err = im.withIndex(func() {
		var name []byte
		for slot := uint32(0); slot < im.slots && im.err == nil; slot++ {
			name = im.appendName(name[:0], im.location(slot))
			if file, ok := bytes.CutPrefix(name, prefix); ok {
				names = append(names, string(file))
			}
		}
	})
	return names, err
}
