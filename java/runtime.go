package java

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"strings"

	"github.com/goblet-jit/goblet/java/classpath"
	"github.com/goblet-jit/goblet/java/internal/class"
	"github.com/goblet-jit/goblet/java/internal/natives"
	"github.com/goblet-jit/goblet/java/internal/offheap"
	"github.com/goblet-jit/goblet/java/internal/policy"
	"github.com/goblet-jit/goblet/java/internal/vm"
	"github.com/goblet-jit/goblet/jit"
)

// DefaultMaxHeap is the limit of a heap for which Options gives none.
const DefaultMaxHeap = 4 << 30

// leastVectorBytes is the preferred species of the Vector API where there are no vectors.
const leastVectorBytes = 16

// The releases of the JDK whose internals the runtime knows.
const oldestRelease, newestRelease = 17, 25

// Options configure a Runtime. The zero value uses the default JDK and the process's own streams.
type Options struct {
	// JDK is the home of the JDK whose classes to use. The default is JAVA_HOME, or else the home
	// of the java on PATH.
	JDK string
	// NoJDK runs without one, which suits code that needs only primitives and arrays.
	NoJDK bool
	// ClassPath lists folders and jars, and dir/* for all the jars in a folder.
	ClassPath []string
	// Classes is searched after ClassPath. It may be an embed.FS.
	Classes fs.FS
	// MaxHeap is the most bytes that Java's objects may take.
	MaxHeap int64
	// StressGC collects garbage every few kilobytes, to test the compiler.
	StressGC bool

	Stdin          io.Reader
	Stdout, Stderr io.Writer
	// Properties join and override the usual system properties.
	Properties map[string]string
	// Natives implement native methods, named as "pkg.Class.method" with or without a descriptor.
	Natives map[string]Native

	Compilation Compilation
	// Observers learn of all machine code, for example to name it in a profiler.
	Observers []jit.CodeObserver
}

// A Runtime is one Java program: its classes, heap and compiled code. Runtimes share nothing
// mutable. Only one goroutine may use a Runtime and its Objects at a time.
type Runtime struct {
	vm      *vm.Runtime
	policy  *policy.Policy
	system  *natives.System
	natives map[string]Native

	calls   int   // in progress
	stopped error // why no more calls are possible
	dropped droppedCells
}

// ErrClosed reports the use of a Runtime after Close, or of an Object after Release.
var ErrClosed = errors.New("the Java runtime is closed, or the object was released")

// New returns a runtime. It loads next to nothing: classes are read and methods compiled as they
// are reached.
func New(options Options) (*Runtime, error) {
	path, err := openClassPath(options)
	if err != nil {
		return nil, &UsageError{err}
	}
	if options.MaxHeap < 0 {
		return nil, errors.Join(usage("the heap's limit is negative"), path.Close())
	}
	r := &Runtime{natives: options.Natives}
	r.vm, err = vm.New(vm.Config{
		Path: path, MaxHeap: uint64(cmp.Or(options.MaxHeap, DefaultMaxHeap)), StressGC: options.StressGC, Observers: options.Observers,
	})
	if err != nil {
		return nil, errors.Join(err, path.Close())
	}
	if r.policy, err = newCompiler(r.vm, options.Compilation); err != nil {
		return nil, errors.Join(err, r.vm.Close(), path.Close())
	}
	r.system = natives.New(r.vm, natives.Config{
		Stdin:  cmp.Or[io.Reader](options.Stdin, os.Stdin),
		Stdout: cmp.Or[io.Writer](options.Stdout, os.Stdout), Stderr: cmp.Or[io.Writer](options.Stderr, os.Stderr),
		Properties: options.Properties, ClassPath: options.ClassPath,
	})
	r.system.VectorBytes = max(r.policy.VectorBytes(), leastVectorBytes)
	r.vm.Compiler, r.vm.Natives = r.policy, r.findNative
	return r, nil
}

func openClassPath(options Options) (*classpath.Path, error) {
	var jdk *classpath.JDK
	if !options.NoJDK {
		var err error
		if jdk, err = classpath.OpenJDK(options.JDK); err != nil {
			return nil, err
		}
		if release := jdk.Release(); release < oldestRelease || release > newestRelease {
			return nil, errors.Join(fmt.Errorf("%s is JDK %d, but goblet needs a release from %d to %d",
				jdk.Home, release, oldestRelease, newestRelease), jdk.Close())
		}
	}
	path, err := classpath.Open(jdk, options.ClassPath)
	if err == nil && options.Classes != nil {
		path.Entries = append(path.Entries, classpath.FS(options.Classes))
	}
	return path, err
}

// Close gives back all of the runtime's memory, and closes the files that the program left open.
// Shutdown hooks do not run. It fails if a call is in progress.
func (r *Runtime) Close() error {
	switch {
	case r.calls > 0:
		return errors.New("the Java runtime cannot be closed while a call is in progress")
	case r.stopped == ErrClosed: //nolint:errorlint // never wrapped here
		return nil
	}
	r.stopped = ErrClosed
	r.policy.Close()
	return errors.Join(r.system.Close(), r.vm.Close(), r.vm.Path.Close())
}

// Load loads and initializes a class, such as "java.util.ArrayList".
func (r *Runtime) Load(ctx context.Context, className string) error {
	return r.enter(ctx, func() error {
		c, err := r.class(className)
		if err != nil {
			return err
		}
		return r.vm.Initialize(ctx, c)
	})
}

func (r *Runtime) class(name string) (*class.Class, error) {
	c, err := r.vm.Loader.Load(strings.ReplaceAll(name, ".", "/"))
	if link, ok := errors.AsType[*class.LinkError](err); ok && strings.ReplaceAll(link.Missing, "/", ".") == name {
		return nil, usage("class %s is not on the class path", name)
	} else if err != nil {
		return nil, usage("class %s cannot be loaded: %w", name, err)
	}
	return c, nil
}

// enter runs a step that may run Java, and gives its error the form that users see.
func (r *Runtime) enter(ctx context.Context, step func() error) (err error) {
	if r.stopped != nil {
		return r.stopped
	}
	r.calls++
	defer func() {
		r.calls--
		switch raised := recover().(type) {
		case nil:
		case offheap.Exhausted:
			err = raised
		default:
			panic(raised)
		}
	}()
	r.dropped.free(r.vm.Heap)
	return r.export(ctx, step())
}
