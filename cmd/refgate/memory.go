package main

import (
	"os"
	"runtime/debug"
)

// tuneCollector lets the heap grow by half between collections, where Go would let it double.
// The controller is idle most of the time, and its memory limit has to cover the peak.
func tuneCollector() {
	if os.Getenv("GOGC") == "" {
		debug.SetGCPercent(50)
	}
}
