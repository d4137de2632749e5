//go:build !linux && !darwin

package jit

import "errors"

// Install refuses machine code on this platform, and threads need no stacks.

func defaultMemory() memory        { return memory{} }
func pagedMemory() memory          { return memory{} }
func mapStack(int) ([]byte, error) { return nil, errors.ErrUnsupported }
func unmap([]byte) error           { return nil }
