package inspect

import (
	"debug/elf"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"time"
	"unsafe"

	"golang.org/x/sys/unix"
)

// attempts is how often a process is stopped in the hope of a moment at which its records are whole.
const attempts = 10

// Process stops a process, inspects it and lets it carry on. It needs the permission to trace it.
func Process(pid int) (report *Report, err error) {
	for range attempts {
		report, err = stopAndInspect(pid)
		switching := err == nil && slices.ContainsFunc(report.Stacks, func(s Stack) bool { return s.Note == switchingNote })
		if !switching && !errors.Is(err, ErrDamaged) {
			break
		}
		time.Sleep(time.Millisecond)
	}
	if err != nil {
		return nil, fmt.Errorf("process %d: %w", pid, err)
	}
	return report, nil
}

func stopAndInspect(pid int) (*Report, error) {
	runtime.LockOSThread() // a tracer is one thread
	defer runtime.UnlockOSThread()
	t := tracer{folder: "/proc/" + strconv.Itoa(pid), stopped: map[int]unix.Signal{}}
	defer t.detach()
	switch err := t.stopAll(); {
	case errors.Is(err, fs.ErrNotExist):
		return nil, errors.New("there is no such process")
	case errors.Is(err, fs.ErrPermission):
		return nil, fmt.Errorf("attaching was denied; it must be another process of yours that no debugger has, "+
			"and kernel.yama.ptrace_scope must allow it: %w", err)
	case err != nil:
		return nil, err
	}
	memory, err := os.Open(t.folder + "/mem")
	if err != nil {
		return nil, err
	}
	defer memory.Close()
	im := &image{file: memory, threads: t.threads}
	if im.mappings, err = t.mappings(); err != nil {
		return nil, err
	}
	return inspect(im)
}

type tracer struct {
	folder  string
	stopped map[int]unix.Signal // with the signal that each thread was about to get
	threads []thread
}

// stopAll goes on until no thread is left that could have started another.
func (t *tracer) stopAll() error {
	for before := -1; before != len(t.stopped); {
		before = len(t.stopped)
		tasks, err := os.ReadDir(t.folder + "/task")
		if err != nil {
			return err
		}
		for _, task := range tasks {
			id, err := strconv.Atoi(task.Name())
			if _, done := t.stopped[id]; err == nil && !done {
				err = t.stop(id)
			}
			if err != nil && !errors.Is(err, unix.ESRCH) { // which means that the thread has ended
				return err
			}
		}
	}
	return nil
}

func (t *tracer) stop(id int) error {
	if err := unix.PtraceSeize(id); err != nil {
		return err
	}
	if err := unix.PtraceInterrupt(id); err != nil {
		return err
	}
	var status unix.WaitStatus
	_, err := unix.Wait4(id, &status, unix.WALL, nil)
	for errors.Is(err, unix.EINTR) {
		_, err = unix.Wait4(id, &status, unix.WALL, nil)
	}
	if err != nil || !status.Stopped() {
		return err
	}
	t.stopped[id] = 0
	if status>>16 != unix.PTRACE_EVENT_STOP {
		t.stopped[id] = status.StopSignal()
	}
	var registers unix.PtraceRegs
	if err := unix.PtraceGetRegs(id, &registers); err != nil {
		return err
	}
	machine := map[string]elf.Machine{"amd64": elf.EM_X86_64, "arm64": elf.EM_AARCH64}[runtime.GOARCH]
	stopped, err := threadFrom(id, machine, unsafe.Slice((*byte)(unsafe.Pointer(&registers)), unsafe.Sizeof(registers)))
	t.threads = append(t.threads, stopped)
	return err
}

func (t *tracer) detach() {
	for id, signal := range t.stopped {
		// unix.PtraceDetach cannot hand a signal on. This fails only if the thread has been killed.
		_, _, _ = unix.Syscall6(unix.SYS_PTRACE, unix.PTRACE_DETACH, uintptr(id), 0, uintptr(signal), 0, 0)
	}
}

func (t *tracer) mappings() ([]mapping, error) {
	text, err := os.ReadFile(t.folder + "/maps")
	if err != nil {
		return nil, err
	}
	var mappings []mapping
	for line := range strings.Lines(string(text)) {
		var start, end, inode uint64
		var access, offset, device string
		if _, err := fmt.Sscanf(line, "%x-%x %s %s %s %d", &start, &end, &access, &offset, &device, &inode); err != nil {
			return nil, fmt.Errorf("%s/maps: %w", t.folder, err)
		}
		if strings.HasPrefix(access, "r") {
			mappings = append(mappings, mapping{start, end - start, start, access == "rw-p" && inode != 0})
		}
	}
	return mappings, nil
}
