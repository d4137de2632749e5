//go:build !linux

package inspect

import (
	"errors"
	"fmt"
)

// Process stops a process, inspects it and lets it carry on. It works only on Linux.
func Process(pid int) (*Report, error) {
	return nil, fmt.Errorf("process %d: attaching needs Linux: %w", pid, errors.ErrUnsupported)
}
