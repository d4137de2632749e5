//go:build unix

package natives

import (
	"cmp"
	"errors"
	"io"
	"io/fs"
	"os"
	"os/user"
	"path/filepath"
	"strconv"

	"golang.org/x/sys/unix"

	"github.com/goblet-jit/goblet/java/internal/heap"
	"github.com/goblet-jit/goblet/java/internal/offheap"
	"github.com/goblet-jit/goblet/java/internal/vm"
	"github.com/goblet-jit/goblet/jit"
)

// text returns the C string whose address is an argument.
func text(a args, i int) string { return unix.BytePtrToString(offheap.At[byte](a[i])) }

func errno(err error) unix.Errno {
	if number, ok := errors.AsType[unix.Errno](err); ok || err == nil {
		return number
	}
	if errors.Is(err, fs.ErrInvalid) {
		return unix.EBADF // the method of a nil *os.File
	}
	return unix.EIO
}

// done throws a UnixException for an error.
func (s *System) done(err error) (value, error) {
	if err == nil {
		return 0, nil
	}
	thrown := s.Raise(&vm.Fault{Class: "sun/nio/fs/UnixException"})
	if exception := heap.Ref(s.Thread.Exception()); errors.Is(thrown, jit.ErrThrown) && s.ClassOf(exception).Field("errno") != nil {
		*s.IntField(exception, "errno") = int32(errno(err))
	}
	return 0, thrown
}

func (s *System) doneWithText(result string, err error) (value, error) {
	if err != nil {
		return s.done(err)
	}
	return object(s.newBytes([]byte(result)))
}

func (s *System) opened(file *os.File, err error) (value, error) {
	if err != nil {
		return s.done(err)
	}
	return vm.Int(s.files.add(file)), nil
}

// file returns the file whose descriptor is an argument, or nil, whose methods fail.
func (s *System) file(a args, i int) *os.File { return s.files.open[a.Int(i)] }

const supportsFutimens = 1 << 3 // before JDK 22, where the bit came to mean extended attributes

// These are the natives behind java.nio.file. A folder that is being read is an open file too.
var pathNatives = table{
	{"init", func(s *System, _ args) (value, error) {
		return supportsFutimens * vm.Bool(s.Path.JDK.Release() < 22), nil
	}},
	{"getcwd", func(s *System, _ args) (value, error) { return s.doneWithText(os.Getwd()) }},
	{"strerror", func(s *System, a args) (value, error) { return s.doneWithText(reason(unix.Errno(a[0])), nil) }},
	{"open", func(s *System, a args) (value, error) {
		fd, err := unix.Open(text(a, 0), a.Int(1)|unix.O_CLOEXEC, uint32(a[2]))
		return s.opened(os.NewFile(uintptr(fd), text(a, 0)), err)
	}},
	{"opendir", func(s *System, a args) (value, error) {
		return s.opened(os.OpenFile(text(a, 0), os.O_RDONLY|unix.O_DIRECTORY, 0))
	}},
	{"close", func(s *System, a args) (value, error) { return s.done(s.files.close(a.Int(0))) }},
	{"closedir", func(s *System, a args) (value, error) { return s.done(s.files.close(a.Int(0))) }},
	{"readdir", func(s *System, a args) (value, error) {
		names, err := s.file(a, 0).Readdirnames(1)
		if errors.Is(err, io.EOF) {
			return 0, nil
		}
		return s.doneWithText(cmp.Or(names...), err)
	}},
	{"stat(JLsun/nio/fs/UnixFileAttributes;)I", func(s *System, a args) (value, error) {
		return value(errno(s.stat(a.Ref(1), func(st *unix.Stat_t) error { return unix.Stat(text(a, 0), st) }))), nil
	}},
	{"stat", func(s *System, a args) (value, error) {
		return s.done(s.stat(a.Ref(1), func(st *unix.Stat_t) error { return unix.Stat(text(a, 0), st) }))
	}},
	{"lstat", func(s *System, a args) (value, error) {
		return s.done(s.stat(a.Ref(1), func(st *unix.Stat_t) error { return unix.Lstat(text(a, 0), st) }))
	}},
	{"fstat", func(s *System, a args) (value, error) {
		return s.done(s.stat(a.Ref(1), func(st *unix.Stat_t) error { return unix.Fstat(int(s.file(a, 0).Fd()), st) }))
	}},
	{"stat1", func(_ *System, a args) (value, error) {
		var st unix.Stat_t
		_ = unix.Stat(text(a, 0), &st) // the mode stays 0
		return value(st.Mode), nil
	}},
	{"exists", func(_ *System, a args) (value, error) { return succeeded(unix.Access(text(a, 0), unix.F_OK)) }},
	{"access(JI)I", func(_ *System, a args) (value, error) {
		return value(errno(unix.Access(text(a, 0), uint32(a[1])))), nil
	}},
	{"access", func(s *System, a args) (value, error) { return s.done(unix.Access(text(a, 0), uint32(a[1]))) }},
	{"link", func(s *System, a args) (value, error) { return s.done(unix.Link(text(a, 0), text(a, 1))) }},
	{"symlink", func(s *System, a args) (value, error) { return s.done(unix.Symlink(text(a, 0), text(a, 1))) }},
	{"rename", func(s *System, a args) (value, error) { return s.done(unix.Rename(text(a, 0), text(a, 1))) }},
	{"unlink", func(s *System, a args) (value, error) { return s.done(unix.Unlink(text(a, 0))) }},
	{"mkdir", func(s *System, a args) (value, error) { return s.done(unix.Mkdir(text(a, 0), uint32(a[1]))) }},
	{"rmdir", func(s *System, a args) (value, error) { return s.done(unix.Rmdir(text(a, 0))) }},
	{"readlink", func(s *System, a args) (value, error) { return s.doneWithText(os.Readlink(text(a, 0))) }},
	{"realpath", func(s *System, a args) (value, error) { return s.doneWithText(filepath.EvalSymlinks(text(a, 0))) }},
	{"chmod", func(s *System, a args) (value, error) { return s.done(unix.Chmod(text(a, 0), uint32(a[1]))) }},
	{"fchmod", func(s *System, a args) (value, error) {
		return s.done(unix.Fchmod(int(s.file(a, 0).Fd()), uint32(a[1])))
	}},
	{"fchmodatNoFollowSupported", nothing},
	{"chown", func(s *System, a args) (value, error) { return s.done(unix.Chown(text(a, 0), a.Int(1), a.Int(2))) }},
	{"lchown", func(s *System, a args) (value, error) { return s.done(unix.Lchown(text(a, 0), a.Int(1), a.Int(2))) }},
	{"fchown", func(s *System, a args) (value, error) { return s.done(s.file(a, 0).Chown(a.Int(1), a.Int(2))) }},
	{"utimes", func(s *System, a args) (value, error) {
		return s.setTimes(text(a, 0), 1000*a.Long(1), 1000*a.Long(2), 0)
	}},
	{"futimens", func(s *System, a args) (value, error) {
		return s.setTimes(s.file(a, 0).Name(), a.Long(1), a.Long(2), 0)
	}},
	{"utimensat", func(s *System, a args) (value, error) { return s.setTimes(text(a, 1), a.Long(2), a.Long(3), a.Int(4)) }},
	{"getpwuid", func(s *System, a args) (value, error) {
		account, err := user.LookupId(strconv.Itoa(a.Int(0)))
		if err != nil {
			return s.done(unix.ENOENT)
		}
		return s.doneWithText(account.Username, nil)
	}},
	{"getgrgid", func(s *System, a args) (value, error) {
		group, err := user.LookupGroupId(strconv.Itoa(a.Int(0)))
		if err != nil {
			return s.done(unix.ENOENT)
		}
		return s.doneWithText(group.Name, nil)
	}},
	{"transfer", copyFile},
	{"directCopy", copyFile},
	{"posix_fadvise", nothing},
	{"flistxattr", nothing},
	{"fgetxattr", noExtendedAttributes},
	{"fsetxattr", noExtendedAttributes},
	{"fremovexattr", noExtendedAttributes},
}

func noExtendedAttributes(s *System, _ args) (value, error) { return s.done(unix.ENOTSUP) }

func copyFile(s *System, a args) (value, error) {
	_, err := io.Copy(s.file(a, 0), s.file(a, 1))
	return s.done(err)
}

func (s *System) setTimes(path string, accessed, modified int64, flags int) (value, error) {
	times := []unix.Timespec{unix.NsecToTimespec(accessed), unix.NsecToTimespec(modified)}
	return s.done(unix.UtimesNanoAt(unix.AT_FDCWD, path, times, flags))
}

// stat fills in a UnixFileAttributes.
func (s *System) stat(attributes heap.Ref, get func(*unix.Stat_t) error) error {
	var st unix.Stat_t
	if err := get(&st); err != nil {
		return err
	}
	for name, n := range map[string]int32{
		"st_mode": int32(st.Mode), "st_nlink": int32(st.Nlink), "st_uid": int32(st.Uid), "st_gid": int32(st.Gid),
	} {
		*s.IntField(attributes, name) = n
	}
	for name, n := range map[string]int64{
		"st_ino": int64(st.Ino), "st_dev": int64(st.Dev), "st_rdev": int64(st.Rdev), "st_size": st.Size,
		"st_atime_sec": st.Atim.Sec, "st_atime_nsec": st.Atim.Nsec, "st_mtime_sec": st.Mtim.Sec, "st_mtime_nsec": st.Mtim.Nsec,
		"st_ctime_sec": st.Ctim.Sec, "st_ctime_nsec": st.Ctim.Nsec,
	} {
		*heap.Field[int64](attributes, s.ClassOf(attributes).Field(name).Offset) = n
	}
	return nil
}
