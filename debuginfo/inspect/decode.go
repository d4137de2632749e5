package inspect

import (
	"encoding/binary"
	"fmt"
	"reflect"
	"strconv"
	"strings"

	"github.com/goblet-jit/goblet/debuginfo"
	"github.com/goblet-jit/goblet/internal/live"
)

// A decoder copies a process's records into values of the same types here. It matches fields by name, so it has no
// knowledge of any one record that could fall out of date.
type decoder struct {
	*image
	layout map[string]uint64 // by the first two words of a line of the description
	seen   map[pointer]reflect.Value
	budget uint64 // of bytes to read, so that records which overlap cannot take forever
}

type pointer struct {
	address uint64
	to      reflect.Type
}

const maxBudget = 1 << 30

func newDecoder(im *image) *decoder {
	d := &decoder{image: im, layout: map[string]uint64{}, seen: map[pointer]reflect.Value{}}
	for _, m := range im.mappings {
		d.budget = min(d.budget+4*min(m.size, maxBudget), maxBudget)
	}
	return d
}

func (d *decoder) spend(bytes uint64) error {
	if bytes > d.budget {
		return fmt.Errorf("%w: they are larger than its memory", ErrDamaged)
	}
	d.budget -= bytes
	return nil
}

func (d *decoder) fetch(address, count, size uint64) ([]byte, error) {
	if err := d.spend(min(count, maxBudget+1) * size); err != nil {
		return nil, err
	}
	return d.read(address, count*size)
}

// process returns the records that the anchor leads to.
func (d *decoder) process() (*live.Process, error) {
	a, err := d.findAnchor()
	switch {
	case err != nil:
		return nil, err
	case a[live.VersionWord] != live.Version:
		return nil, fmt.Errorf("%w: its table has version %d, not %d", ErrVersion, a[live.VersionWord], live.Version)
	case a[live.SelfWord] == 0:
		return new(live.Process), nil
	}
	description, err := d.fetch(a[live.DescriptionWord], a[live.DescriptionWord+1], 1)
	if err != nil {
		return nil, err
	}
	if err := d.learn(string(description)); err != nil {
		return nil, err
	}
	var p *live.Process
	err = d.decode(reflect.ValueOf(&p).Elem(), binary.LittleEndian.AppendUint64(nil, a[live.ProcessWord]))
	return p, err
}

func (d *decoder) learn(description string) error {
	for line := range strings.Lines(description) {
		words := strings.Fields(line)
		if len(words) != 3 {
			return fmt.Errorf("%w: its table has the line %.80q", ErrDamaged, line)
		}
		value, err := strconv.ParseUint(words[2], 10, 16)
		if err != nil {
			return fmt.Errorf("%w: its table has the line %.80q", ErrDamaged, line)
		}
		d.layout[words[0]+" "+words[1]] = value
	}
	for name, want := range debuginfo.Constants() {
		if got, ok := d.layout["const "+name]; !ok || got != want {
			return fmt.Errorf("%w: its constant %s is not %d", ErrVersion, name, want)
		}
	}
	return nil
}

func (d *decoder) lookUp(key string) (uint64, error) {
	value, ok := d.layout[key]
	if !ok {
		return 0, fmt.Errorf("%w: its table has no %s", ErrVersion, key)
	}
	return value, nil
}

func (d *decoder) sizeOf(t reflect.Type) (uint64, error) {
	switch t.Kind() {
	case reflect.Pointer:
		return 8, nil
	case reflect.Slice:
		return 24, nil
	}
	size, err := d.lookUp("type " + t.String())
	if err == nil && (size == 0 || size > 8 && t.Kind() != reflect.Struct && t.Kind() != reflect.String) {
		err = fmt.Errorf("%w: its %v has %d bytes", ErrDamaged, t, size)
	}
	return size, err
}

// decode fills v from the start of data. Its recursion is as deep as the types are nested.
func (d *decoder) decode(v reflect.Value, data []byte) error {
	size, err := d.sizeOf(v.Type())
	if err != nil {
		return err
	}
	if size > uint64(len(data)) {
		return fmt.Errorf("%w: a %v does not fit in its record", ErrDamaged, v.Type())
	}
	var header [16]byte
	copy(header[:], data[:size])
	first, second := binary.LittleEndian.Uint64(header[:]), binary.LittleEndian.Uint64(header[8:])
	switch v.Kind() {
	case reflect.Struct:
		return d.decodeFields(v, data[:size])
	case reflect.Pointer:
		return d.decodePointer(v, first)
	case reflect.Slice:
		return d.decodeSlice(v, first, second)
	case reflect.String:
		text, err := d.fetch(first, second, 1)
		v.SetString(string(text))
		return err
	case reflect.Bool:
		v.SetBool(first != 0)
	case reflect.Int32:
		v.SetInt(int64(int32(first)))
	default:
		v.SetUint(first)
	}
	return nil
}

func (d *decoder) decodeFields(v reflect.Value, data []byte) error {
	for field, value := range v.Fields() {
		offset, err := d.lookUp("field " + v.Type().String() + "." + field.Name)
		if err == nil {
			err = d.decode(value, data[min(offset, uint64(len(data))):])
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (d *decoder) decodePointer(v reflect.Value, address uint64) error {
	key := pointer{address, v.Type()}
	if known, ok := d.seen[key]; ok {
		v.Set(known)
		return nil
	}
	one := reflect.New(reflect.SliceOf(v.Type().Elem())).Elem()
	if err := d.decodeSlice(one, address, 1); err != nil {
		return err
	}
	d.seen[key] = one.Index(0).Addr()
	v.Set(d.seen[key])
	return nil
}

func (d *decoder) decodeSlice(v reflect.Value, address, count uint64) error {
	size, err := d.sizeOf(v.Type().Elem())
	if err != nil || count == 0 {
		return err
	}
	data, err := d.fetch(address, count, size)
	if err == nil {
		err = d.spend(count * uint64(v.Type().Elem().Size()))
	}
	if err != nil {
		return err
	}
	v.Set(reflect.MakeSlice(v.Type(), int(count), int(count)))
	for i := range v.Len() {
		if err := d.decode(v.Index(i), data[uint64(i)*size:]); err != nil {
			return err
		}
	}
	return nil
}
