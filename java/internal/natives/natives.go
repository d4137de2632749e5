// Package natives implements the JDK's native methods in Go, and those of goblet.Host, on which the
// patches in package patch stand.
package natives

import (
	"errors"
	"io"
	"strings"
	"time"

	"github.com/goblet-jit/goblet/java/internal/class"
	"github.com/goblet-jit/goblet/java/internal/heap"
	"github.com/goblet-jit/goblet/java/internal/offheap"
	"github.com/goblet-jit/goblet/java/internal/vm"
)

// Config is what a program sees of the world.
type Config struct {
	Stdin          io.Reader
	Stdout, Stderr io.Writer
	// Properties join and override the usual system properties.
	Properties map[string]string
	ClassPath  []string
}

// A System holds the state of one runtime's natives.
type System struct {
	*vm.Runtime
	// VectorBytes is the size of the Vector API's preferred species.
	VectorBytes int

	config Config

	started    time.Time
	properties map[string]string
	providers  map[string][]string
	memory     offheap.Pool // for Unsafe.allocateMemory
	stdin      pendingRead
	files      files
	inflaters  handles[*inflater]
	deflaters  handles[*deflater]
}

// New returns the natives for a runtime.
func New(rt *vm.Runtime, config Config) *System {
	return &System{Runtime: rt, config: config, started: time.Now()}
}

// Close closes what the program left open.
func (s *System) Close() error {
	for _, i := range s.inflaters.open {
		i.stop()
	}
	return errors.Join(s.memory.Close(), s.files.closeAll())
}

type (
	args  = vm.Args
	value = vm.Value

	function = func(s *System, a args) (value, error)

	// A table lists a class's natives. The JDK's releases differ in whether a name ends in 0, so
	// names are given without it. A descriptor follows a name only to tell overloads apart.
	table []struct {
		name string
		run  function
	}
)

// tableOf returns the natives of a class.
func tableOf(className string) table {
	switch className {
	case "goblet/Host":
		return hostNatives
	case "goblet/Members":
		return memberNatives
	case "jdk/internal/reflect/ConstantPool":
		return constantPoolNatives
	case "java/lang/Object":
		return objectNatives
	case "java/lang/Class":
		return classNatives
	case "java/lang/System", "java/lang/Runtime", "java/lang/Shutdown", "java/lang/ProcessEnvironment", "java/lang/ProcessImpl",
		"java/lang/ProcessHandleImpl",
		"java/util/TimeZone":
		return systemNatives
	case "java/lang/Thread", "sun/nio/ch/NativeThread":
		return threadNatives
	case "java/lang/Float", "java/lang/Double", "java/lang/StrictMath":
		return mathNatives
	case "java/lang/String", "java/lang/StringUTF16":
		return stringNatives
	case "java/lang/Throwable", "java/lang/NullPointerException", "java/lang/StackTraceElement":
		return throwableNatives
	case "java/lang/reflect/Array":
		return arrayNatives
	case "jdk/internal/misc/Unsafe":
		return unsafeNatives
	case "jdk/internal/misc/VM", "jdk/internal/misc/CDS", "jdk/internal/misc/PreviewFeatures", "jdk/internal/reflect/Reflection",
		"java/security/AccessController", "java/util/concurrent/atomic/AtomicLong", "jdk/internal/vm/vector/VectorSupport",
		"jdk/internal/vm/ContinuationSupport", "java/io/ObjectStreamClass":
		return machineNatives
	case "java/io/FileInputStream", "java/io/FileOutputStream", "java/io/RandomAccessFile", "java/io/FileDescriptor":
		return streamNatives
	case "java/util/zip/CRC32":
		return crc32Natives
	case "java/util/zip/Adler32":
		return adler32Natives
	case "java/util/zip/Inflater":
		return inflaterNatives
	case "java/util/zip/Deflater":
		return deflaterNatives
	}
	return fileTableOf(className)
}

// Lookup returns the implementation of a native method, or a *class.UnsupportedError.
func (s *System) Lookup(m *class.Method) (vm.Native, error) {
	if !m.Holder.FromJDK {
		return nil, class.Unsupported("JNI (native method %v has no implementation in Go)", m)
	}
	name := strings.TrimSuffix(m.Name, "0")
	run := tableOf(m.Holder.Name).find(name, m.Descriptor)
	if run == nil && (name == "registerNatives" || name == "initIDs" || name == "initNative") {
		run = nothing
	}
	if run == nil {
		return nil, class.Unsupported("%s (native method %v)", featureOf(m.Holder.Name), m)
	}
	return func(a args) (value, error) { return run(s, a) }, nil
}

func (t table) find(name, descriptor string) function {
	for _, entry := range t {
		if rest, found := strings.CutPrefix(entry.name, name); found && (rest == "" || rest[0] == '(' && strings.HasPrefix(descriptor, rest)) {
			return entry.run
		}
	}
	return nil
}

// featureOf names what a program was after when it reached a native that is missing.
func featureOf(className string) string {
	for _, f := range []struct{ prefix, feature string }{
		{"java/lang/Thread", "threads"},
		{"java/lang/VirtualThread", "threads"},
		{"java/lang/invoke/", "method handles"},
		{"java/lang/ClassLoader", "defining classes at run time"},
		{"java/lang/Class", "general reflection"},
		{"java/lang/Module", "module layers"},
		{"java/lang/Process", "subprocesses"},
		{"jdk/internal/reflect/", "general reflection"},
		{"java/lang/reflect/", "general reflection"},
		{"jdk/internal/loader/", "JNI"},
		{"jdk/internal/foreign/", "the foreign function interface"},
		{"java/net/", "networking"},
		{"sun/nio/ch/", "this kind of channel"},
		{"sun/management/", "management beans"},
		{"java/awt/", "AWT"},
	} {
		if strings.HasPrefix(className, f.prefix) {
			return f.feature
		}
	}
	return "this part of the JDK"
}

// nothing serves for natives with no work to do, and for those that answer 0, false or null.
func nothing(*System, args) (value, error) { return 0, nil }

func yes(*System, args) (value, error) { return 1, nil }

func minusOne(*System, args) (value, error) { return ^value(0), nil }

// object adapts a result of the runtime's to a native's.
func object(r heap.Ref, err error) (value, error) { return value(r), err }

// optionalString returns null for the empty string.
func (s *System) optionalString(text string) (value, error) {
	if text == "" {
		return 0, nil
	}
	return object(s.NewString(text))
}

// newBytes returns a byte[] with a copy of data. Objects may move.
func (s *System) newBytes(data []byte) (heap.Ref, error) {
	if err := s.Reserve(heap.ArraySize(0, len(data))); err != nil {
		return heap.Null, err
	}
	array, err := s.NewArray("[B", len(data))
	if err == nil {
		copy(heap.Elements[byte](array), data)
	}
	return array, err
}

var errNull = &vm.Fault{Class: vm.NullPointerException}

// bytesIn returns the part of a byte[] that three arguments from the first give: array, offset, length.
func bytesIn(a args, first int) ([]byte, error) {
	array, offset, length := a.Ref(first), a.Int(first+1), a.Int(first+2)
	switch {
	case array == heap.Null:
		return nil, errNull
	case offset < 0 || length < 0 || offset+length > array.Length():
		return nil, &vm.Fault{Class: "java/lang/IndexOutOfBoundsException"}
	}
	return heap.Elements[byte](array)[offset : offset+length], nil
}

// handles numbers the Go objects that Java objects stand for.
type handles[T any] struct {
	open map[uint64]T
	last uint64
}

func (h *handles[T]) add(item T) value {
	if h.open == nil {
		h.open = map[uint64]T{}
	}
	h.last++
	h.open[h.last] = item
	return value(h.last)
}

// An Exit is the error with which System.exit ends a program.
type Exit int

func (e Exit) Error() string { return "the program exited" }
