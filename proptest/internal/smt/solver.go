// Package smt proves rules with z3.
package smt

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"os/exec"
	"strconv"
	"strings"
)

// A Solver is a running z3 process. It is not safe for concurrent use.
type Solver struct {
	in  io.Writer
	out *bufio.Scanner
}

// With runs the z3 on the PATH while use runs, or until ctx ends.
func With(ctx context.Context, use func(*Solver) error) error {
	cmd := exec.CommandContext(ctx, "z3", "-in")
	in, err := cmd.StdinPipe()
	if err != nil {
		return err
	}
	out, err := cmd.StdoutPipe()
	if err != nil {
		return err
	}
	if err := cmd.Start(); err != nil {
		return fmt.Errorf("proofs need z3: %w", err)
	}
	defer cmd.Wait() //nolint:errcheck // z3 exits with 1 once any attempt has run out of effort.
	defer in.Close()
	return use(&Solver{in: in, out: bufio.NewScanner(out)})
}

// send runs commands and returns the lines that they print.
func (s *Solver) send(commands string) ([]string, error) {
	const end = "end-of-answer"
	if _, err := fmt.Fprintf(s.in, "%s\n(echo %q)\n", commands, end); err != nil {
		return nil, fmt.Errorf("z3: %w", err)
	}
	var lines []string
	for s.out.Scan() {
		if strings.Trim(s.out.Text(), `"`) == end {
			return lines, nil
		}
		lines = append(lines, s.out.Text())
	}
	return nil, fmt.Errorf("z3: %w", io.ErrUnexpectedEOF)
}

// Reset must come before the first check. It makes what follows independent of what went before.
func (s *Solver) Reset() error {
	_, err := s.send("(reset)\n(push)")
	return err
}

type answer uint8

const (
	unknown answer = iota
	satisfiable
	unsatisfiable
)

// check replaces the solver's assertions with a script's and decides them. The
// effort is in z3's resource units, which unlike seconds do not vary from run to run.
func (s *Solver) check(script, tactic string, effort int) (answer, error) {
	lines, err := s.send(fmt.Sprintf("(pop)\n(push)\n%s(set-option :rlimit %d)\n(check-sat-using %s)\n(set-option :rlimit 0)", script, effort, tactic))
	if err != nil {
		return unknown, err
	}
	for _, line := range lines {
		switch {
		case line == "sat":
			return satisfiable, nil
		case line == "unsat":
			return unsatisfiable, nil
		case strings.HasPrefix(line, "(error") && !strings.Contains(line, "resource limit") && !strings.Contains(line, "canceled"):
			return unknown, fmt.Errorf("z3: %s", line)
		}
	}
	return unknown, nil
}

// value returns a bit vector or natural number of the model that the last check found.
func (s *Solver) value(name string) (uint64, error) {
	lines, err := s.send("(eval " + name + " :completion true)")
	if err != nil {
		return 0, err
	}
	v, err := strconv.ParseUint(strings.Replace(strings.Join(lines, ""), "#", "0", 1), 0, 64)
	if err != nil {
		return 0, fmt.Errorf("z3: the value of %s: %w", name, err)
	}
	return v, nil
}
