// Package classpath finds class files and resources: in folders, in jars,
// and in the run-time image of a JDK. Everything in it is safe for concurrent use.
package classpath

import (
	"archive/zip"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/goblet-jit/goblet/java/classfile"
)

// MaxFileSize is the largest class or resource that is read, so that
// a damaged archive cannot cause an outsized allocation.
const MaxFileSize = 256 << 20

const classSuffix = ".class"

// An Entry is one element of a class path. Names are slash-separated, as in "a/b/C.class".
type Entry interface {
	// ReadFile fails with fs.ErrNotExist if there is no such file.
	ReadFile(name string) ([]byte, error)
	// Files lists the files, in no particular order.
	Files() ([]string, error)
	io.Closer
}

// A Path is an optional JDK followed by the entries of a class path.
type Path struct {
	JDK     *JDK
	Entries []Entry
}

// Open opens folders and jars, as java's -cp does: "dir/*" stands for every jar in dir,
// a jar's Class-Path attribute is followed, and an element that does not exist is ignored.
// The Path takes over jdk, which may be nil; it is closed if Open fails.
func Open(jdk *JDK, elements []string) (*Path, error) {
	p := &Path{JDK: jdk}
	seen := map[string]bool{}
	for _, element := range elements {
		if err := p.add(element, seen); err != nil {
			return nil, errors.Join(err, p.Close())
		}
	}
	return p, nil
}

func (p *Path) add(element string, seen map[string]bool) error {
	element = filepath.Clean(element)
	if seen[element] {
		return nil
	}
	seen[element] = true
	var more []string
	if filepath.Base(element) == "*" {
		more = jarsIn(filepath.Dir(element))
	} else {
		entry, err := OpenEntry(element, p.JDK.Release())
		if errors.Is(err, fs.ErrNotExist) {
			return nil
		} else if err != nil {
			return err
		}
		p.Entries = append(p.Entries, entry)
		if jar, ok := entry.(*Jar); ok {
			more = jar.classPath(filepath.Dir(element))
		}
	}
	for _, element := range more {
		if err := p.add(element, seen); err != nil {
			return err
		}
	}
	return nil
}

func jarsIn(folder string) (jars []string) {
	files, _ := os.ReadDir(folder) // an unreadable folder has no jars
	for _, file := range files {
		if strings.EqualFold(filepath.Ext(file.Name()), ".jar") {
			jars = append(jars, filepath.Join(folder, file.Name()))
		}
	}
	return jars
}

// OpenEntry opens a folder or a jar. The release chooses among the versions in a multi-release jar.
func OpenEntry(path string, release int) (Entry, error) {
	info, err := os.Stat(path)
	if err != nil {
		return nil, err
	}
	if info.IsDir() {
		return FS(os.DirFS(path)), nil
	}
	archive, err := zip.OpenReader(path)
	if err != nil {
		return nil, fmt.Errorf("%s is not a jar: %w", path, err)
	}
	jar, err := newJar(archive, release)
	if err != nil {
		return nil, errors.Join(fmt.Errorf("%s: %w", path, err), archive.Close())
	}
	return jar, nil
}

// Find returns the class file for a name such as "java/lang/Object", looking in the JDK first.
// It fails with fs.ErrNotExist if there is none.
func (p *Path) Find(class string) (data []byte, fromJDK bool, err error) {
	return p.Resource(classfile.GoString(class) + classSuffix)
}

// Resource returns the first file with the given name, looking in the JDK first.
// It fails with fs.ErrNotExist if there is none.
func (p *Path) Resource(name string) (data []byte, fromJDK bool, err error) {
	if p.JDK != nil {
		if data, err := p.JDK.ReadFile(name); !errors.Is(err, fs.ErrNotExist) {
			return data, true, err
		}
	}
	for _, entry := range p.Entries {
		if data, err := entry.ReadFile(name); !errors.Is(err, fs.ErrNotExist) {
			return data, false, err
		}
	}
	return nil, false, notFound(name)
}

// Close closes the entries and the JDK.
func (p *Path) Close() error {
	var errs []error
	for _, entry := range p.Entries {
		errs = append(errs, entry.Close())
	}
	if p.JDK != nil {
		errs = append(errs, p.JDK.Close())
	}
	return errors.Join(errs...)
}

// ClassNames returns the sorted internal names of the classes among the given files.
func ClassNames(files []string) []string {
	var names []string
	for _, file := range files {
		name, isClass := strings.CutSuffix(file, classSuffix)
		if isClass && name != "module-info" && !strings.HasPrefix(name, "META-INF/") {
			names = append(names, name)
		}
	}
	slices.Sort(names)
	return names
}

func notFound(name string) error {
	return &fs.PathError{Op: "find", Path: name, Err: fs.ErrNotExist}
}

func tooLarge(name string) error {
	return fmt.Errorf("%s is larger than the limit of %d MB", name, MaxFileSize>>20)
}

// FS makes an entry of a file system, such as an embed.FS.
func FS(files fs.FS) Entry { return folder{files} }

type folder struct{ files fs.FS }

func (f folder) ReadFile(name string) ([]byte, error) {
	info, err := fs.Stat(f.files, name)
	if err != nil || !info.Mode().IsRegular() {
		return nil, notFound(name)
	}
	if info.Size() > MaxFileSize {
		return nil, tooLarge(name)
	}
	return fs.ReadFile(f.files, name)
}

func (f folder) Files() (names []string, err error) {
	err = fs.WalkDir(f.files, ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			names = append(names, name)
		}
		return err
	})
	return names, err
}

func (folder) Close() error { return nil }
