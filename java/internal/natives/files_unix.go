//go:build unix

package natives

import (
	"cmp"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"golang.org/x/sys/unix"

	"github.com/goblet-jit/goblet/java/internal/heap"
	"github.com/goblet-jit/goblet/java/internal/vm"
)

func fileTableOf(className string) table {
	switch className {
	case "java/io/UnixFileSystem":
		return fileNatives
	case "sun/nio/fs/UnixNativeDispatcher", "sun/nio/fs/LinuxNativeDispatcher", "sun/nio/fs/UnixCopyFile", "sun/nio/fs/UnixFileSystem":
		return pathNatives
	case "sun/nio/ch/IOUtil", "sun/nio/ch/FileChannelImpl", "sun/nio/ch/FileDispatcherImpl", "sun/nio/ch/UnixFileDispatcherImpl",
		"sun/nio/ch/UnixDispatcher", "sun/nio/ch/FileKey":
		return channelNatives
	}
	return nil
}

func osVersion() string {
	var name unix.Utsname
	if unix.Uname(&name) != nil {
		return ""
	}
	return unix.ByteSliceToString(name.Release[:])
}

// path returns the path of the java.io.File that is an argument.
func (s *System) path(a args, i int) string { return s.GoString(s.GetRef(a.Ref(i), "path")) }

func succeeded(err error) (value, error) { return vm.Bool(err == nil), nil }

// fromStat returns what get makes of a file, and 0 if the file cannot be examined.
func (s *System) fromStat(a args, get func(fs.FileInfo) int64) (value, error) {
	if info, err := os.Stat(s.path(a, 1)); err == nil {
		return value(get(info)), nil
	}
	return 0, nil
}

// The bits of FileSystem.getBooleanAttributes.
const (
	fileExists = 1 << iota
	fileIsRegular
	fileIsDirectory
)

// These are the natives behind java.io.File.
var fileNatives = table{
	{"canonicalize", func(s *System, a args) (value, error) { return object(s.NewString(canonical(s.GoString(a.Ref(1))))) }},
	{"getBooleanAttributes", func(s *System, a args) (value, error) {
		return s.fromStat(a, func(info fs.FileInfo) int64 {
			return int64(fileExists | fileIsRegular*vm.Bool(info.Mode().IsRegular()) | fileIsDirectory*vm.Bool(info.IsDir()))
		})
	}},
	{"checkAccess", func(s *System, a args) (value, error) { return succeeded(unix.Access(s.path(a, 1), uint32(a[2]))) }},
	{"getLength", func(s *System, a args) (value, error) { return s.fromStat(a, fs.FileInfo.Size) }},
	{"getLastModifiedTime", func(s *System, a args) (value, error) {
		return s.fromStat(a, func(info fs.FileInfo) int64 { return info.ModTime().UnixMilli() })
	}},
	{"setLastModifiedTime", func(s *System, a args) (value, error) {
		return succeeded(os.Chtimes(s.path(a, 1), time.Time{}, time.UnixMilli(a.Long(2))))
	}},
	{"setPermission", func(s *System, a args) (value, error) {
		bits := fs.FileMode(a.Int(2)) * 0o111
		if ownerOnly := a.Bool(4); ownerOnly {
			bits &= 0o700
		}
		return succeeded(changeMode(s.path(a, 1), bits, a.Bool(3)))
	}},
	{"setReadOnly", func(s *System, a args) (value, error) { return succeeded(changeMode(s.path(a, 1), 0o222, false)) }},
	{"createFileExclusively", func(s *System, a args) (value, error) {
		file, err := os.OpenFile(s.GoString(a.Ref(1)), os.O_RDWR|os.O_CREATE|os.O_EXCL, 0o666)
		if errors.Is(err, fs.ErrExist) {
			return 0, nil
		}
		return 1, ioFault(cmp.Or(err, file.Close()))
	}},
	{"delete", func(s *System, a args) (value, error) { return succeeded(os.Remove(s.path(a, 1))) }},
	{"createDirectory", func(s *System, a args) (value, error) { return succeeded(os.Mkdir(s.path(a, 1), 0o777)) }},
	{"rename", func(s *System, a args) (value, error) { return succeeded(unix.Rename(s.path(a, 1), s.path(a, 2))) }},
	{"list", func(s *System, a args) (value, error) {
		folder, err := os.Open(s.path(a, 1))
		if err != nil {
			return 0, nil
		}
		defer folder.Close()
		if names, err := folder.Readdirnames(0); err == nil {
			return object(s.NewStrings(names))
		}
		return value(heap.Null), nil
	}},
	{"getNameMax", func(*System, args) (value, error) { return 255, nil }},
}

func changeMode(path string, bits fs.FileMode, set bool) error {
	info, err := os.Stat(path)
	if err != nil {
		return err
	}
	if set {
		return os.Chmod(path, info.Mode()|bits)
	}
	return os.Chmod(path, info.Mode()&^bits)
}

// canonical resolves the links in as much of an absolute path as exists.
func canonical(path string) string {
	if resolved, err := filepath.EvalSymlinks(path); err == nil {
		return resolved
	}
	parent, name := filepath.Split(path)
	if len(parent) <= 1 {
		return filepath.Clean(path)
	}
	return filepath.Join(canonical(parent[:len(parent)-1]), name)
}
