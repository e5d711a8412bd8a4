package version

import (
	"runtime"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestDescribeGivesWhatTheLinkerSet(t *testing.T) {
	t.Cleanup(func() { release, commit = "", "" })
	toolchain := runtime.Version() + ", " + runtime.GOOS + "/" + runtime.GOARCH

	release, commit = "1.2.3", "0123abc"
	assert.Equal(t, "1.2.3 (commit 0123abc, "+toolchain+")", Describe())

	// As in an image that was built without COMMIT. Go records no commit in a test binary either.
	commit = ""
	assert.Equal(t, "1.2.3 ("+toolchain+")", Describe())
}
