//go:build !linux

package sandbox

import "errors"

// CapMemory needs Linux.
func (*Process) CapMemory(uint64) error { return errors.ErrUnsupported }
