package admission

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/refgate/refgate/internal/object"
)

func TestObjectThatIsTooLargeKeepsTheLabelsOfItsShard(t *testing.T) {
	var labels strings.Builder
	for i := range maxValues {
		fmt.Fprintf(&labels, `"label-%d": "", `, i)
	}
	raw := `{"metadata": {"name": "web", "labels": {` + labels.String() + `"shard": "a"}}}`
	s, err := decodeWithinLimits(object.Ingress, []byte(raw), []string{"shard", "zone"})
	require.NoError(t, err)
	require.NotEmpty(t, s.size.excess())
	assert.Equal(t, map[string]string{"shard": "a"}, s.object.GetLabels())
}
