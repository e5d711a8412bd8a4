package gatewayapi_test

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/refgate/refgate/internal/gatewayapi"
)

func TestCoveringListsExactlyWhatCovers(t *testing.T) {
	assert.Equal(t, []string{"a.b.com", "*.b.com", "*.com", ""}, gatewayapi.Covering("a.b.com"))
	hosts := []string{"", "com", "*.com", "b.com", "ab.com", "*.b.com", "a.b.com", "*.a.b.com", "x.a.b.com", "b.org"}
	for _, inner := range hosts {
		for _, outer := range hosts {
			assert.Equal(t, slices.Contains(gatewayapi.Covering(inner), outer), gatewayapi.Covers(outer, inner), "%q covers %q", outer, inner)
		}
	}
}
