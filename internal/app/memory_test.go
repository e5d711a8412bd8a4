package app

import (
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
)

func TestContainerLimitIsReadFromEitherVersionOfCgroups(t *testing.T) {
	limitIn := func(name, text string) int64 { return containerLimit(fstest.MapFS{name: {Data: []byte(text + "\n")}}) }
	assert.EqualValues(t, 128<<20, limitIn("memory.max", "134217728"))
	assert.EqualValues(t, 128<<20, limitIn("memory/memory.limit_in_bytes", "134217728"))
	assert.Zero(t, limitIn("memory.max", "max"))
	assert.Zero(t, limitIn("memory/memory.limit_in_bytes", "9223372036854771712"))
	assert.Zero(t, limitIn("cpu.max", "1"))
}
