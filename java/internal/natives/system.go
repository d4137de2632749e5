package natives

import (
	"cmp"
	"maps"
	"os"
	"os/user"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/goblet-jit/goblet/java/internal/class"
	"github.com/goblet-jit/goblet/java/internal/heap"
)

var systemNatives = table{
	{"arraycopy", arraycopy},
	{"identityHashCode", func(s *System, a args) (value, error) {
		if a.Ref(0) == heap.Null {
			return 0, nil
		}
		return value(s.Heap.IdentityHash(a.Ref(0))), nil
	}},
	{"nanoTime", func(s *System, _ args) (value, error) { return value(time.Since(s.started)), nil }},
	{"currentTimeMillis", func(*System, args) (value, error) { return value(time.Now().UnixMilli()), nil }},
	{"availableProcessors", yes},
	{"maxMemory", func(s *System, _ args) (value, error) { return value(s.Heap.Limit()), nil }},
	{"totalMemory", func(s *System, _ args) (value, error) {
		_, capacity := s.Heap.Usage()
		return value(capacity), nil
	}},
	{"freeMemory", func(s *System, _ args) (value, error) {
		used, capacity := s.Heap.Usage()
		return value(capacity - used), nil
	}},
	{"getCurrentPid", func(*System, args) (value, error) { return value(os.Getpid()), nil }},
	{"isAlive", func(_ *System, a args) (value, error) {
		if a.Long(0) != int64(os.Getpid()) {
			return 0, class.Unsupported("subprocesses")
		}
		return 0, nil // alive, since an unknown time
	}},
	{"init", nothing},
	{"beforeHalt", nothing},
	{"halt", func(_ *System, a args) (value, error) { return 0, Exit(a.Int(0)) }},
	{"environ", environ},
	{"getSystemTimeZoneID", func(s *System, _ args) (value, error) { return s.optionalString(timeZone()) }},
	{"getSystemGMTOffsetID", func(s *System, _ args) (value, error) { return s.optionalString(time.Now().Format("GMT-07:00")) }},
}

func nanoTimeAdjustment(_ *System, a args) (value, error) {
	now := time.Now()
	seconds := now.Unix() - a.Long(0)
	if seconds >= 1<<32 || seconds <= -1<<32 {
		return ^value(0), nil
	}
	return value(seconds*1e9 + int64(now.Nanosecond())), nil
}

// environ returns the names and values of the environment, alternating.
func environ(s *System, _ args) (value, error) {
	variables := os.Environ()
	array, err := s.NewArray("[[B", 2*len(variables))
	for i := 0; i < 2*len(variables) && err == nil; i++ {
		name, text, _ := strings.Cut(variables[i/2], "=")
		if i%2 == 0 {
			text = name
		}
		var bytes heap.Ref
		if bytes, err = s.NewArray("[B", len(text)); err == nil {
			copy(heap.Elements[byte](bytes), text)
			s.Heap.Store(array, heap.ElementOffset(i), bytes)
		}
	}
	return value(array), err
}

func timeZone() string {
	link, _ := os.Readlink("/etc/localtime")
	_, zone, _ := strings.Cut(link, "zoneinfo/")
	return cmp.Or(strings.TrimPrefix(os.Getenv("TZ"), ":"), zone)
}

// property returns a system property as it is when the program starts.
func (s *System) property(name string) (text string, found bool) {
	if s.properties == nil {
		s.properties = s.initialProperties()
	}
	text, found = s.properties[name]
	return text, found
}

func (s *System) propertyNames() []string {
	s.property("")
	return slices.Sorted(maps.Keys(s.properties))
}

func (s *System) initialProperties() map[string]string {
	language, country, encoding := locale(cmp.Or(os.Getenv("LC_ALL"), os.Getenv("LC_CTYPE"), os.Getenv("LANG")))
	folder, _ := os.Getwd()
	account, err := user.Current()
	if err != nil {
		account = &user.User{Username: "?", HomeDir: "?"}
	}
	release := s.Path.JDK.Release()
	properties := map[string]string{
		"java.home": s.Path.JDK.Home, "java.class.path": strings.Join(s.config.ClassPath, string(filepath.ListSeparator)),
		"java.io.tmpdir": os.TempDir(), "java.library.path": "", "sun.boot.library.path": "",
		"java.vm.name": "goblet", "java.vm.vendor": "goblet", "java.vm.info": "compiled mode", "java.vm.version": strconv.Itoa(release),
		"java.vm.specification.name": "Java Virtual Machine Specification", "java.vm.specification.version": strconv.Itoa(release),
		"os.name": osName(), "os.arch": strings.Replace(runtime.GOARCH, "arm64", "aarch64", 1), "os.version": osVersion(),
		"sun.arch.data.model": "64", "sun.cpu.endian": "little",
		"file.separator": string(filepath.Separator), "path.separator": string(filepath.ListSeparator), "line.separator": "\n",
		"user.name": account.Username, "user.home": account.HomeDir, "user.dir": folder, "user.language": language,
		"file.encoding": "UTF-8", "native.encoding": encoding, "sun.jnu.encoding": encoding,
		// With no threads to start, parallel streams run in their caller.
		"java.util.concurrent.ForkJoinPool.common.parallelism": "0",
	}
	if country != "" {
		properties["user.country"] = country
	}
	if release < 18 {
		properties["file.encoding"] = encoding
	} else {
		properties["stdin.encoding"], properties["stdout.encoding"], properties["stderr.encoding"] = encoding, encoding, encoding
	}
	maps.Copy(properties, s.config.Properties)
	return properties
}

// locale splits a POSIX locale name, such as de_AT.UTF-8, as a JVM does.
func locale(name string) (language, country, encoding string) {
	name, _, _ = strings.Cut(name, "@")
	name, encoding, _ = strings.Cut(name, ".")
	language, country, _ = strings.Cut(name, "_")
	if language == "" || language == "C" || language == "POSIX" {
		language = "en"
	}
	if strings.EqualFold(encoding, "utf8") {
		encoding = "UTF-8"
	}
	return language, country, cmp.Or(encoding, "ANSI_X3.4-1968")
}

func osName() string {
	if runtime.GOOS == "darwin" {
		return "Mac OS X"
	}
	return strings.ToUpper(runtime.GOOS[:1]) + runtime.GOOS[1:]
}
