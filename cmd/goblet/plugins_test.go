package main

import (
	"regexp"
	"strings"
	"testing"
)

func TestPluginsListsStatusAndOrigin(t *testing.T) {
	var stdout, stderr strings.Builder
	if code := execute(t.Context(), []string{"plugins", "--disable", "java.lang.Long.bitCount"}, nil, &stdout, &stderr); code != 0 {
		t.Fatalf("exit code %d: %s", code, &stderr)
	}
	for _, line := range []string{
		`installed +optional +intrinsics\.bitCount +java\.lang\.Integer\.bitCount\(I\)I`,
		`disabled +optional +intrinsics\.bitCount +java\.lang\.Long\.bitCount\(J\)I`,
		`installed +required +intrinsics\.sqrt +java\.lang\.StrictMath\.sqrt\(D\)D`,
	} {
		if !regexp.MustCompile(`(?m)^` + line + `$`).MatchString(stdout.String()) {
			t.Errorf("no line matches %s", line)
		}
	}
}
