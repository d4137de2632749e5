// Package symbols names generated functions for perf and gdb. Its types are [jit.CodeObserver]s.
package symbols

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"strings"
	"unicode"
)

// A PerfMap is the file in which Linux's perf looks up the generated code of this process.
type PerfMap struct{ file *os.File }

// NewPerfMap creates /tmp/perf-PID.map, in place of one that an earlier process left. A process has one map, which
// all its machines share. The file stays, as perf reads it after the process has ended.
func NewPerfMap() (*PerfMap, error) {
	path := fmt.Sprintf("/tmp/perf-%d.map", os.Getpid())
	// Anyone can foresee the name, so nothing that is there already is written to.
	if err := os.Remove(path); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL|os.O_APPEND, 0o600)
	if err != nil {
		return nil, err
	}
	return &PerfMap{file}, nil
}

// Path returns the name of the file.
func (m *PerfMap) Path() string { return m.file.Name() }

// CodeLoaded adds a line to the map.
func (m *PerfMap) CodeLoaded(name string, start, size uint64) error {
	_, err := fmt.Fprintf(m.file, "%x %x %s\n", start, size, oneLine(name))
	return err
}

// CodeUnloaded does nothing, as the format cannot take a name back.
func (*PerfMap) CodeUnloaded(uint64) {}

// Close closes the file. Machines that use the map can install no more code.
func (m *PerfMap) Close() error { return m.file.Close() }

func oneLine(name string) string {
	return strings.Map(func(c rune) rune {
		if unicode.IsControl(c) {
			return '?'
		}
		return c
	}, name)
}
