package main

import (
	"bufio"
	"bytes"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"testing"
)

func TestInspectShowsAVectorAndAnUnallocatedObject(t *testing.T) {
	output := func(name string, args ...string) []byte {
		t.Helper()
		out, err := exec.Command(name, args...).CombinedOutput()
		if err != nil {
			t.Fatalf("%s: %v\n%s", name, err, out)
		}
		return out
	}
	folder := t.TempDir()
	goblet := filepath.Join(folder, "goblet")
	output("go", "build", "-ldflags=-s -w", "-o", goblet, ".")
	output("javac", "--add-modules", "jdk.incubator.vector", "-d", folder, "testdata/Checkpoint.java")

	target := exec.Command(goblet, "run", "--sync", "--dont-inline", "Checkpoint.checkpoint", "--cp", folder, "Checkpoint.run")
	target.Stderr = os.Stderr
	stdout, err := target.StdoutPipe()
	if err := errors.Join(err, target.Start()); err != nil {
		t.Fatal(err)
	}
	defer func() {
		_ = target.Process.Kill()
		_ = target.Wait()
	}()
	if line, err := bufio.NewReader(stdout).ReadString('\n'); line != "spinning\n" {
		t.Fatalf("the program said %q, %v", line, err)
	}

	pid := strconv.Itoa(target.Process.Pid)
	want := []*regexp.Regexp{
		regexp.MustCompile(`#\d+ Checkpoint.work\(II\)I \(Checkpoint.java:24\)`),
		regexp.MustCompile(`stack\[\d+\],vector = 1001, 2002, 3003, 4004\n`),
		regexp.MustCompile(`Checkpoint\$Span, never allocated\n(.*field.*\n)*.*field from: .* = 1000\n.*field to: .* = 1007\n`),
	}
	check := func(report []byte) {
		t.Helper()
		for _, pattern := range want {
			if !pattern.Match(report) {
				t.Fatalf("no %v in\n%s", pattern, report)
			}
		}
	}
	check(output(goblet, "inspect", "--pid", pid))

	// On rare occasions a dump catches the thread between its stacks.
	var report []byte
	for range 3 {
		output("gcore", "-o", filepath.Join(folder, "core"), pid)
		if report = output(goblet, "inspect", "--core", filepath.Join(folder, "core."+pid)); !bytes.Contains(report, []byte("switching stacks")) {
			break
		}
	}
	check(report)
	if dump, err := os.Stat(filepath.Join(folder, "core."+pid)); err != nil || dump.Size() > 2<<30 {
		t.Errorf("the dump holds the Java heap's reservation: %v, %v", dump, err)
	}
}
