package reftrack_test

import (
	"os/exec"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestDependsOnNothingOfRefgateOrKong(t *testing.T) {
	const self = "github.com/refgate/refgate/pkg/reftrack"
	out, err := exec.CommandContext(t.Context(), "go", "list", "-deps", "./...").Output()
	require.NoError(t, err)
	packages := strings.Fields(string(out))
	require.Contains(t, packages, "k8s.io/client-go/rest")
	for _, path := range packages {
		if !strings.HasPrefix(path, self) {
			assert.NotRegexp(t, `(?i)refgate|kong`, path)
		}
	}
}
