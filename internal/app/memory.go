package app

import (
	"io/fs"
	"math"
	"os"
	"runtime"
	"runtime/debug"
	"strconv"
	"strings"
)

const (
	// outsideHeap is for the pages of the binary, which count against a container's limit and not against Go's.
	outsideHeap = 44 << 20
	// idleHeap is what the controller takes with next to nothing to serve.
	idleHeap = 12 << 20
)

// tuneMemory lets the heap grow by half between collections, where Go would let it double.
// The controller is idle most of the time, and its memory limit has to cover the peak.
func tuneMemory(profiling bool) {
	if !profiling {
		runtime.MemProfileRate = 0 // Nobody could read the samples.
	}
	if os.Getenv("GOGC") == "" {
		debug.SetGCPercent(50)
	}
	if container := containerLimit(os.DirFS("/sys/fs/cgroup")); os.Getenv("GOMEMLIMIT") == "" && container > 0 {
		debug.SetMemoryLimit(max(container-outsideHeap, container/2))
	}
}

// ConfigMemory returns how much of the process's memory limit a translation and its config may take, or zero if there is no limit.
func ConfigMemory() int64 {
	limit := debug.SetMemoryLimit(-1)
	if limit == math.MaxInt64 {
		return 0
	}
	return max(limit-idleHeap, limit/2)
}

// containerLimit returns the memory limit in a container's view of the cgroups, of version 2 or 1, or zero if there is none.
func containerLimit(cgroups fs.FS) int64 {
	const unlimited = 1 << 60 // Version 1 writes a number for it.
	for _, name := range []string{"memory.max", "memory/memory.limit_in_bytes"} {
		text, _ := fs.ReadFile(cgroups, name)
		if limit, err := strconv.ParseInt(strings.TrimSpace(string(text)), 10, 64); err == nil && limit < unlimited {
			return limit
		}
	}
	return 0
}
