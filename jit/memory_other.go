//go:build !linux && !darwin

package jit

import (
	"errors"

	"github.com/goblet-jit/goblet/lir/abi"
)

// A region would be executable memory, which this platform does not have.
type region struct {
	executable []byte
}

func granule() int                      { return abi.CodeAlign }
func mapRegion(int) (*region, error)    { return nil, errors.ErrUnsupported }
func (*region) write(int, []byte) error { return errors.ErrUnsupported }
func (*region) forgetCode() error       { return errors.ErrUnsupported }
func (*region) unmap() error            { return errors.ErrUnsupported }
func mapStack(int) ([]byte, error)      { return nil, errors.ErrUnsupported }
func unmap([]byte) error                { return nil }
