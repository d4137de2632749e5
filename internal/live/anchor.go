package live

import (
	"fmt"
	"reflect"
	"slices"
	"sync"
	"unsafe"

	"github.com/goblet-jit/goblet/debuginfo"
)

// Version changes when the records change their meaning. A change of layout alone is covered by the description.
const Version = 1

// Magic is the first two words of the anchor.
const (
	Magic0 = 0x4a2d74656c626f67 // "goblet-J"
	Magic1 = 0x9d3b7c51e0a65449 // "IT" and noise
)

// The words of the anchor that follow the magic. They are the same in every version.
const (
	SelfWord        = 2 // the anchor's own address, which tells it from a stray copy of the magic
	VersionWord     = 3
	DescriptionWord = 4 // the address of the description, followed by its length
	ProcessWord     = 6
	AnchorWords     = 7
)

// anchor is what an inspector searches a process's data for, so it has to be a global.
var anchor = struct {
	magic       [2]uint64
	self        uintptr
	version     uint64
	description string
	process     *Process
	lock        sync.Mutex
}{magic: [2]uint64{Magic0, Magic1}, version: Version}

// Publish makes m visible to inspectors.
func Publish(m *Machine) {
	anchor.lock.Lock()
	defer anchor.lock.Unlock()
	if anchor.process == nil {
		anchor.description, anchor.process = Describe(), new(Process)
		anchor.self = uintptr(unsafe.Pointer(&anchor))
	}
	anchor.process.Machines = append(anchor.process.Machines, m)
}

// Withdraw undoes Publish.
func Withdraw(m *Machine) {
	anchor.lock.Lock()
	defer anchor.lock.Unlock()
	anchor.process.Machines = slices.DeleteFunc(anchor.process.Machines, func(other *Machine) bool { return other == m })
}

// Describe returns the layouts and constants of the records, a line each:
//
//	type NAME SIZE
//	field TYPE.NAME OFFSET
//	const NAME VALUE
func Describe() string {
	text := describeType(make([]byte, 0, 4096), reflect.TypeFor[Process](), map[reflect.Type]bool{})
	for name, value := range debuginfo.Constants() {
		text = fmt.Appendf(text, "const %s %d\n", name, value)
	}
	return string(text)
}

func describeType(text []byte, t reflect.Type, seen map[reflect.Type]bool) []byte {
	for t.Kind() == reflect.Pointer || t.Kind() == reflect.Slice {
		t = t.Elem()
	}
	if t.Name() == "" || seen[t] {
		return text
	}
	seen[t] = true
	text = fmt.Appendf(text, "type %v %d\n", t, t.Size())
	if t.Kind() != reflect.Struct {
		return text
	}
	for field := range t.Fields() {
		text = fmt.Appendf(text, "field %v.%s %d\n", t, field.Name, field.Offset)
	}
	for field := range t.Fields() {
		text = describeType(text, field.Type, seen)
	}
	return text
}
