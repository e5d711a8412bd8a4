package translate_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/refgate/refgate/internal/kong"
)

func TestHTTPRoutesShareTheUpstreamOfALargeService(t *testing.T) {
	manifests := []string{shopGateway, webEndpoints(3)}
	for i := range 20 {
		manifests = append(manifests, httpRoute(fmt.Sprint("api-", i), "", "", 1, 1))
	}
	cluster := newTenants(t, kong.Expressions, manifests...)
	require.Len(t, cluster.Config.Upstreams, 21, "with few targets each keeps the upstream that KIC gives it")

	cluster.apply(webEndpoints(500))
	cluster.gaveWay()
	require.Len(t, cluster.Config.Upstreams, 2)
	for i, service := range cluster.Config.Services[1:] {
		assert.Equal(t, fmt.Sprintf("httproute.shop.api-%d.0", i), *service.Name)
		assert.Equal(t, "httproute.shop.api-0.0", *service.Host)
	}
}
