package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/goblet-jit/goblet/canon/rules"
)

func TestTestingCommands(t *testing.T) {
	run := func(wantCode int, args ...string) string {
		t.Helper()
		var stdout, stderr strings.Builder
		if code := execute(t.Context(), args, nil, &stdout, &stderr); code != wantCode {
			t.Errorf("%v exits with %d, want %d: %s", args, code, wantCode, stderr.String())
		}
		return stdout.String()
	}
	saved, junk := filepath.Join(t.TempDir(), "a.ir"), filepath.Join(t.TempDir(), "b.ir")
	for path, text := range map[string]string{saved: run(0, "fuzz", "--seed", "5", "--first", "9", "--print"), junk: "no graph"} {
		if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	first := rules.All()[0]
	for _, c := range []struct {
		args []string
		want string
	}{
		{[]string{"rules", first.Name}, first.String() + "\n"},
		{[]string{"rules", "--check", first.Name}, "1 rules passed"},
		{[]string{"prove", first.Name}, first.Name + ": proved\n1 proved at every type"},
		{[]string{"fuzz", "--seed", "1", "--graphs", "20", "--shard", "1/3", "--out", t.TempDir()}, "20 graphs in"},
		{[]string{"replay", saved}, saved + " passes"},
	} {
		if got := run(0, c.args...); !strings.HasPrefix(got, c.want) {
			t.Errorf("%v prints %q, want %q", c.args, got, c.want)
		}
	}
	if lines := strings.Count(run(0, "rules"), "\n"); lines != len(rules.All()) {
		t.Errorf("%d rules take %d lines", len(rules.All()), lines)
	}
	for _, args := range [][]string{
		{"rules", "no-such-rule"}, {"fuzz", "--shard", "3/3"}, {"fuzz", "--disable", "nothing"}, {"fuzz", "extra"},
		{"replay", junk}, {"replay", junk + ".missing"},
	} {
		run(exitUsage, args...)
	}
}
