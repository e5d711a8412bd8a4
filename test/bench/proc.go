package main

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"

	"github.com/refgate/refgate/test/sandbox"
)

// ticksPerSecond is the unit of CPU time in /proc, on every architecture that Go runs on.
const ticksPerSecond = 100

// cpuSeconds returns the user and system time that a process has used.
func cpuSeconds(pid int) (float64, error) {
	stat, err := os.ReadFile(fmt.Sprintf("/proc/%d/stat", pid))
	if err != nil {
		return 0, err
	}
	// The program's name, in parentheses, may have spaces in it.
	fields := strings.Fields(string(stat[bytes.LastIndexByte(stat, ')')+1:]))
	user, userErr := strconv.ParseFloat(fields[11], 64)
	system, systemErr := strconv.ParseFloat(fields[12], 64)
	return (user + system) / ticksPerSecond, errors.Join(userErr, systemErr)
}

// familyCPUSeconds is cpuSeconds for a process and its children.
func familyCPUSeconds(pid int) (float64, error) {
	stats, err := filepath.Glob("/proc/[0-9]*/status")
	if err != nil {
		return 0, err
	}
	total, err := cpuSeconds(pid)
	for _, status := range stats {
		if parent, _ := procField(status, "PPid"); parent == strconv.Itoa(pid) {
			child, _ := strconv.Atoi(filepath.Base(filepath.Dir(status)))
			used, childErr := cpuSeconds(child)
			total, err = total+used, errors.Join(err, childErr)
		}
	}
	return total, err
}

// peakAnonymous returns the peak RSS less the pages of files, which a container's limit can reclaim. The kernel keeps no such peak.
func peakAnonymous(p *sandbox.Process) (int64, error) {
	files, err := procBytes(fmt.Sprintf("/proc/%d/status", p.PID()), "RssFile")
	if err != nil {
		return 0, err
	}
	peak, err := p.PeakRSS()
	return peak - files, err
}

func describeMachine() (string, error) {
	memory, err := memoryInfo("MemTotal")
	if err != nil {
		return "", err
	}
	kernel, err := os.ReadFile("/proc/sys/kernel/osrelease")
	if err != nil {
		return "", err
	}
	model, err := procField("/proc/cpuinfo", "model name")
	if err != nil {
		model = runtime.GOARCH // Arm kernels name no model.
	}
	return fmt.Sprintf("%d cores (%s), %.0f GiB, Linux %s", runtime.NumCPU(), model, float64(memory)/(1<<30), bytes.TrimSpace(kernel)), nil
}

func memoryInfo(name string) (int64, error) { return procBytes("/proc/meminfo", name) }

func procBytes(path, name string) (int64, error) {
	value, err := procField(path, name)
	if err != nil {
		return 0, err
	}
	kib, err := strconv.ParseInt(strings.TrimSuffix(value, " kB"), 10, 64)
	return kib << 10, err
}

func procField(path, name string) (string, error) {
	text, err := os.ReadFile(path)
	if err != nil {
		return "", err
	}
	for line := range strings.Lines(string(text)) {
		if key, value, _ := strings.Cut(line, ":"); strings.TrimSpace(key) == name {
			return strings.TrimSpace(value), nil
		}
	}
	return "", fmt.Errorf("%s has no %s", path, name)
}
