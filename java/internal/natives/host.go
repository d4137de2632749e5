package natives

import (
	"errors"
	"io/fs"
	"time"

	"github.com/goblet-jit/goblet/java/classfile"
	"github.com/goblet-jit/goblet/java/internal/class"
	"github.com/goblet-jit/goblet/java/internal/vm"
)

// These are the natives of goblet.Host, where they are described.
var hostNatives = table{
	{"unsupported", func(s *System, a args) (value, error) { return 0, class.Unsupported("%s", s.GoString(a.Ref(0))) }},
	{"property", func(s *System, a args) (value, error) {
		if text, found := s.property(s.GoString(a.Ref(0))); found {
			return object(s.NewString(text))
		}
		return 0, nil
	}},
	{"propertyNames", func(s *System, _ args) (value, error) { return object(s.NewStrings(s.propertyNames())) }},
	{"allocate", func(s *System, a args) (value, error) { return s.instantiate(s.Mirrored(a.Ref(0))) }},
	{"initialize", func(s *System, a args) (value, error) {
		return 0, s.Initialize(s.Thread.Context(), s.Mirrored(a.Ref(0)))
	}},
	{"moduleName", func(s *System, a args) (value, error) { return s.optionalString(s.ModuleOf(s.Mirrored(a.Ref(0)))) }},
	{"sources", func(s *System, _ args) (value, error) { return vm.Int(1 + len(s.Path.Entries)), nil }},
	{"resource", resource},
	{"providers", func(s *System, a args) (value, error) {
		if s.providers == nil {
			if err := s.findProviders(); err != nil {
				return 0, err
			}
		}
		return object(s.NewStrings(s.providers[s.Mirrored(a.Ref(0)).Name]))
	}},
	{"sleep", func(s *System, a args) (value, error) { return 0, s.sleep(time.Duration(a.Long(0))) }},
	{"park", park},
	{"release", func(s *System, _ args) (value, error) { return vm.Int(s.Path.JDK.Release()), nil }},
	{"collect", func(s *System, _ args) (value, error) {
		s.Heap.Collect()
		return 0, nil
	}},
	{"takeCleared", func(s *System, _ args) (value, error) { return value(s.Heap.TakeCleared()), nil }},
}

func resource(s *System, a args) (value, error) {
	read := s.Path.JDK.ReadFile
	if source := a.Int(1); source > 0 {
		read = s.Path.Entries[source-1].ReadFile
	}
	name := s.GoString(a.Ref(0))
	if !fs.ValidPath(name) {
		return 0, nil
	}
	data, err := read(name)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return 0, nil
	case err != nil:
		return 0, vm.Exception(ioException, "%v", err)
	}
	return object(s.newBytes(data))
}

// findProviders reads the provides clauses of the JDK's modules.
func (s *System) findProviders() error {
	descriptors, err := s.Path.JDK.ModuleDescriptors()
	if err != nil {
		return err
	}
	s.providers = map[string][]string{}
	for _, data := range descriptors {
		file, err := classfile.Parse(data)
		if err != nil {
			return err
		}
		contents, _ := file.Attribute("Module")
		at := 3 // past the name, flags and version (JVMS 4.7.25)
		next := func() int {
			at++
			return int(half(contents, at-1))
		}
		nextClass := func() string {
			name, _ := file.Pool.ClassName(uint16(next()))
			return name
		}
		skip := func(words int) { at += words }
		skip(3 * next()) // requires
		for range 2 {    // exports and opens
			for range next() {
				skip(2)
				skip(next())
			}
		}
		skip(next()) // uses
		for range next() {
			service := nextClass()
			for range next() {
				s.providers[service] = append(s.providers[service], classfile.SourceName(nextClass()))
			}
		}
	}
	return nil
}
