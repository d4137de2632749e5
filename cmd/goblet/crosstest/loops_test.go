//go:build linux

package crosstest

import (
	"regexp"
	"runtime"
	"strconv"
	"strings"
	"testing"
)

// Emulation cannot time code, so this counts the instructions in one trip around a loop, checks and polls included.
func TestInnerLoopsAreAsShortAsGos(t *testing.T) {
	const allowed = 1.25
	goblet, classes := build(t, runtime.GOARCH), javac(t, "testdata/loops/Loops.java")
	_, assembly := run(t, "GOARCH=arm64", "go", "build", "-gcflags=-S", "./testdata/loops")
	for _, name := range []string{"editDistance", "butterflies", "matrixProduct", "shaRounds", "sieve"} {
		explained, _ := run(t, goblet, "explain", "--arch", "aarch64", "--cp", classes, "Loops."+name)
		ours, theirs := parseListing(explained).shortestCycle(), parseGoAssembly(assembly, name).shortestCycle()
		t.Logf("%-14s goblet %2d, Go %2d: %.2fx", name, ours, theirs, float64(ours)/float64(theirs))
		if strings.Contains(explained, "ldr q") {
			t.Errorf("%s is vectorized, so its trips are not Go's", name)
		}
		if ours == 0 || float64(ours) > allowed*float64(theirs) {
			t.Errorf("%s takes %d instructions a trip, against Go's %d", name, ours, theirs)
		}
	}
}

// A program has, for each instruction, those that can run next.
type program [][]int

// add adds an instruction. It is a jump unless its target is negative.
func (p *program) add(target int, goesOn bool) {
	var next []int
	if goesOn {
		next = append(next, len(*p)+1)
	}
	if target >= 0 {
		next = append(next, target)
	}
	*p = append(*p, next)
}

// shortestCycle returns the length of a function's one loop, in its best version if it has several.
func (p program) shortestCycle() (shortest int) {
	for start := range p {
		distance := make([]int, len(p)+1)
		for queue := []int{start}; len(queue) > 0 && distance[start] == 0; queue = queue[1:] {
			for _, next := range p[queue[0]] {
				if next < len(p) && distance[next] == 0 {
					distance[next] = distance[queue[0]] + 1
					queue = append(queue, next)
				}
			}
		}
		if length := distance[start]; length > 0 && (shortest == 0 || length < shortest) {
			shortest = length
		}
	}
	return shortest
}

var (
	listingLine  = regexp.MustCompile(`(?m)^ *[0-9a-f]+  ([a-z.]+)[^;\n]*?( L\d+)? *(;.*)?$`)
	listingLabel = regexp.MustCompile(`(?m)^(L\d+):\n(?:(?:L| *;).*\n)*? *([0-9a-f]+)  `)
	goLine       = regexp.MustCompile(`(?m)^\t0x[0-9a-f]+ \d+ \(.*?\)\t(\w+)(?:\t.*?\b(\d+)$)?`)
	goJump       = regexp.MustCompile(`^(JMP|B[A-Z]{2}|CBN?ZW?|TBN?Z)$`)
)

func parseListing(explained string) (p program) {
	_, listing, _ := strings.Cut(explained, "== machine code")
	places := map[string]int{}
	for rest := listing; ; {
		at := listingLabel.FindStringSubmatchIndex(rest)
		if at == nil {
			break
		}
		offset, _ := strconv.ParseInt(rest[at[4]:at[5]], 16, 0)
		places[" "+rest[at[2]:at[3]]], rest = int(offset)/4, rest[at[3]:]
	}
	for _, line := range listingLine.FindAllStringSubmatch(listing, -1) {
		offset, _ := strconv.ParseInt(strings.Fields(line[0])[0], 16, 0)
		for len(p) < int(offset)/4 { // padding
			p.add(-1, true)
		}
		mnemonic, target := line[1], -1
		if line[2] != "" && mnemonic != "ldr" && mnemonic != "adr" {
			target = places[line[2]]
		}
		p.add(target, mnemonic != "b" && mnemonic != "ret" && mnemonic != "blr")
	}
	return p
}

func parseGoAssembly(assembly, name string) (p program) {
	_, function, _ := strings.Cut(assembly, "."+name+" STEXT")
	function, _, _ = strings.Cut(function, " STEXT")
	for _, line := range goLine.FindAllStringSubmatch(function, -1) {
		mnemonic, target := line[1], -1
		if mnemonic == "TEXT" || mnemonic == "PCDATA" || mnemonic == "FUNCDATA" || mnemonic == "NOP" {
			continue
		}
		offset, _ := strconv.ParseInt(strings.Fields(line[0])[0], 0, 0)
		for len(p) < int(offset)/4 { // the rest of a line that takes several instructions
			p.add(-1, true)
		}
		if to, err := strconv.Atoi(line[2]); err == nil && goJump.MatchString(mnemonic) {
			target = to / 4
		}
		p.add(target, mnemonic != "JMP" && mnemonic != "RET" && mnemonic != "CALL")
	}
	return p
}
