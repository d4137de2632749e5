//go:build linux

package inspect_test

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/goblet-jit/goblet/debuginfo/inspect"
)

func run(t *testing.T, name string, args ...string) string {
	t.Helper()
	out, err := exec.Command(name, args...).CombinedOutput()
	if err != nil {
		t.Fatalf("%s: %v\n%s", name, err, out)
	}
	return string(out)
}

// A child is a process that echoes lines.
type child struct {
	pid int
	in  io.Writer
	out *bufio.Reader
}

func start(t *testing.T, name string, args ...string) child {
	cmd := exec.Command(name, args...)
	cmd.Stderr = os.Stderr
	in, inErr := cmd.StdinPipe()
	out, outErr := cmd.StdoutPipe()
	if err := errors.Join(inErr, outErr, cmd.Start()); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		_ = cmd.Process.Kill()
		_ = cmd.Wait()
	})
	return child{cmd.Process.Pid, in, bufio.NewReader(out)}
}

func (c child) expect(t *testing.T, want string) {
	t.Helper()
	if got, err := c.out.ReadString('\n'); got != want+"\n" {
		t.Fatalf("the child said %q, %v; want %q", got, err, want)
	}
}

func (c child) stillRuns(t *testing.T) {
	t.Helper()
	fmt.Fprintln(c.in, "alive")
	c.expect(t, "alive")
}

func startTarget(t *testing.T, linkerFlags string, args ...string) child {
	path := filepath.Join(t.TempDir(), "target")
	run(t, "go", "build", "-ldflags="+linkerFlags, "-o", path, "./testdata/target")
	c := start(t, path, args...)
	c.expect(t, "ready")
	return c
}

const callers = `  #1 helper (work.x:20), inlined
      value 0: i32x4 stack[N],vector = 1001, 2002, 3003, 4004
      value 1: object#0
  #2 work (work.x:10) at 0x
      value 0: ref stack[N],oop = 0x
      value 2: f64 constant = 2.5
      reference 0: ref stack[N],oop = 0x
      object#0: Span, never allocated
        field from: i32 stack[N],normal = 1000
        field to: i32 stack[N],normal+7 = 1007
`

func textOf(t *testing.T, report *inspect.Report, err error) string {
	t.Helper()
	var text strings.Builder
	if err != nil {
		t.Fatal(err)
	}
	if err := report.WriteText(&text); err != nil {
		t.Fatal(err)
	}
	plain := regexp.MustCompile(`0x[0-9a-f]+`).ReplaceAllString(text.String(), "0x")
	return regexp.MustCompile(`stack\[\d+`).ReplaceAllString(plain, "stack[N")
}

func TestStrippedProcessAndItsCore(t *testing.T) {
	target := startTarget(t, "-s -w")
	const parked = "parked in Go\n  #0 spin<b> (spin.x:2) at 0x\n      reference 0: ref stack[N],oop = 0x\n" + callers
	spinning := regexp.MustCompile(`running on thread \d+\n` + regexp.QuoteMeta("  #0 spin<b> (spin.x:3) at 0x\n"+callers))

	// Now and then the spinning call is caught in a poll, or has not got to its loop yet.
	report, err := inspect.Process(target.pid)
	for tries := 0; tries < 100 && !spinning.MatchString(textOf(t, report, err)); tries++ {
		report, err = inspect.Process(target.pid)
	}
	if text := textOf(t, report, err); !strings.Contains(text, parked) || !spinning.MatchString(text) ||
		!strings.HasPrefix(text, "compiled functions: 2\n") {
		t.Fatalf("the report is\n%s", text)
	}
	target.stillRuns(t)

	var page strings.Builder
	if err := report.WriteHTML(&page); err != nil || strings.Contains(page.String(), "<b>") ||
		!strings.Contains(page.String(), "<td>1001, 2002, 3003, 4004") || !strings.Contains(page.String(), "call in helper (work.x:20)") {
		t.Errorf("the page is\n%s\n%v", page.String(), err)
	}

	prefix := filepath.Join(t.TempDir(), "core")
	core := prefix + "." + strconv.Itoa(target.pid)
	run(t, "gcore", "-o", prefix, strconv.Itoa(target.pid))
	report, err = inspect.Core(core)
	text := textOf(t, report, err)
	unseen := slices.ContainsFunc(report.Stacks, func(s inspect.Stack) bool { return s.Note != "" })
	if !strings.Contains(text, parked) || !unseen && strings.Count(text, callers) != 2 {
		t.Errorf("the core's report is\n%s", text)
	}
	if err := os.Truncate(core, 1<<20); err != nil {
		t.Fatal(err)
	}
	if _, err := inspect.Core(core); !errors.Is(err, inspect.ErrTruncated) {
		t.Errorf("a truncated core gave %v", err)
	}
}

func TestGDBSeesTheSameFunctions(t *testing.T) {
	target := startTarget(t, "-w", "gdb")
	report, err := inspect.Process(target.pid)
	if err != nil {
		t.Fatal(err)
	}
	args := []string{"-nx", "-batch", "-iex", "set debuginfod enabled off", "-p", strconv.Itoa(target.pid)}
	for _, f := range report.Functions {
		args = append(args, "-ex", fmt.Sprintf("info symbol %#x", f.Start+4))
	}
	if out := run(t, "gdb", args...); !strings.Contains(out, "spin<b> + 4 in section .text") || !strings.Contains(out, "work + 4 in") {
		t.Errorf("gdb said\n%s", out)
	}
}

func TestProcessesThatCannotBeInspected(t *testing.T) {
	other := start(t, "cat")
	other.stillRuns(t)
	if _, err := inspect.Process(other.pid); !errors.Is(err, inspect.ErrNotGoblet) {
		t.Errorf("cat gave %v", err)
	}
	other.stillRuns(t)
	for pid, want := range map[int]string{os.Getpid(): "attaching was denied", 1 << 30: "no such process"} {
		if _, err := inspect.Process(pid); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
