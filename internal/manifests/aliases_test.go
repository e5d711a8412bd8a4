package manifests_test

import (
	"fmt"
	"runtime"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/refgate/refgate/internal/manifests"
)

// repeating returns a plugin whose config repeats a text of 100 KB by alias.
func repeating(times int) string {
	return fmt.Sprintf(`---
apiVersion: configuration.konghq.com/v1
kind: KongPlugin
metadata: {name: p}
plugin: cors
config:
  text: &a %s
  list: [%s]
`, strings.Repeat("x", 100_000), strings.Repeat("*a,", times))
}

func TestAliasesAreRefusedBeforeTheyAreExpanded(t *testing.T) {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	_, err := manifests.Read("big.yaml", strings.NewReader(repeating(3000)), "default")
	runtime.ReadMemStats(&after)
	require.ErrorContains(t, err, "big.yaml:8: YAML aliases add more than the limit of 8 MiB")
	assert.Less(t, after.TotalAlloc-before.TotalAlloc, uint64(16<<20))
}

func TestLimitOnAliasesIsForAllDocumentsTogether(t *testing.T) {
	_, err := manifests.Read("one.yaml", strings.NewReader(repeating(50)), "default")
	require.NoError(t, err)
	_, err = manifests.Read("two.yaml", strings.NewReader(repeating(50)+repeating(50)), "default")
	require.ErrorContains(t, err, "two.yaml:16: YAML aliases")
}
