package sandbox

import "golang.org/x/sys/unix"

// CapMemory has the kernel refuse the process more than so many bytes of writable memory, which ends a Go program.
func (p *Process) CapMemory(bytes uint64) error {
	return unix.Prlimit(p.PID(), unix.RLIMIT_DATA, &unix.Rlimit{Cur: bytes, Max: bytes}, nil)
}
