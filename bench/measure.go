package main

import (
	"encoding/json"
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"
	"time"
)

// measure returns the milliseconds that an engine takes for a program.
type measure func(engine, program) (float64, error)

// steady is one call once all compiling is done.
func steady(e engine, p program) (float64, error) {
	text, _, err := output(e.command(p, "fastest"))
	if err != nil {
		return 0, err
	}
	nanoseconds, err := strconv.ParseFloat(text, 64)
	return nanoseconds / 1e6, err
}

// cold is the fastest of five processes that each make one call.
func cold(e engine, p program) (float64, error) {
	fastest := math.Inf(1)
	for range 5 {
		begin := time.Now()
		if _, _, err := output(e.command(p, "once")); err != nil {
			return 0, err
		}
		fastest = min(fastest, time.Since(begin).Seconds()*1e3)
	}
	return fastest, nil
}

const compileSpeedTitle = "Compile speed"

// effort is a compiler's own account of its work, inlined bytecode included.
type effort struct{ Bytes, Seconds float64 }

type tiers struct{ Quick, Optimizing effort }

func (e *effort) add(other effort) { e.Bytes, e.Seconds = e.Bytes+other.Bytes, e.Seconds+other.Seconds }

func compileSpeed(work string, engines []engine) (string, error) {
	programs, err := compilePrograms(work, "cases/library")
	if err != nil {
		return "", err
	}
	text := "### " + compileSpeedTitle + "\n\n| KB of bytecode a second | quick tier | optimizing tier |\n|---|--:|--:|\n"
	for _, e := range engines {
		var total tiers
		for _, p := range programs {
			one, err := e.effortFor(p)
			if err != nil {
				return "", err
			}
			total.Quick.add(one.Quick)
			total.Optimizing.add(one.Optimizing)
		}
		text += fmt.Sprintf("| %s | %.0f | %.0f |\n", e.name,
			total.Quick.Bytes/total.Quick.Seconds/1e3, total.Optimizing.Bytes/total.Optimizing.Seconds/1e3)
	}
	return text, nil
}

func (e engine) effortFor(p program) (t tiers, err error) {
	if e.goblet != "" {
		_, stats, err := output(e.command(p, "fastest", "--stats"))
		if err != nil {
			return t, err
		}
		return t, json.Unmarshal([]byte(stats[strings.LastIndexByte(stats, '\n')+1:]), &t)
	}
	report, _, err := output(e.command(p, "fastest", "-XX:+CITime"))
	return readCITime(report), err
}

var (
	compilerLine = regexp.MustCompile(`(?m)^\s*(C1|C2|JVMCI\S*) \{speed.*$`)
	timeAndSize  = regexp.MustCompile(`([\d.]+) s, (\d+) bytes`)
)

// readCITime adds up the ordinary and on-stack compiles that HotSpot reports.
func readCITime(report string) (t tiers) {
	for _, line := range compilerLine.FindAllStringSubmatch(report, -1) {
		tier := &t.Optimizing
		if line[1] == "C1" {
			tier = &t.Quick
		}
		for _, part := range timeAndSize.FindAllStringSubmatch(line[0], -1) {
			seconds, _ := strconv.ParseFloat(part[1], 64)
			bytes, _ := strconv.ParseFloat(part[2], 64)
			tier.add(effort{bytes, seconds})
		}
	}
	return t
}
