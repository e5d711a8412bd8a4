package fleet

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	discoveryv1 "k8s.io/api/discovery/v1"
	"sigs.k8s.io/yaml"

	"github.com/refgate/refgate/internal/object"
)

func TestAdminEndpoints(t *testing.T) {
	var endpointSlices []*discoveryv1.EndpointSlice
	require.NoError(t, yaml.UnmarshalStrict([]byte(`
- ports: [{port: 1}, {name: admin-tls}, {name: kong-admin-tls, port: 8444}]
  endpoints:
  - {addresses: [192.0.2.2, 192.0.2.9], conditions: {ready: false}}
  - {addresses: [192.0.2.3], conditions: {ready: false, terminating: true, serving: true}}
  - {addresses: [192.0.2.5], conditions: {ready: true, terminating: true, serving: false}}
  - {addresses: [192.0.2.2], conditions: {terminating: true}}
  - {addresses: []}
- ports: [{name: admin-tls, port: 8444}]
  endpoints: [{addresses: [192.0.2.2]}, {addresses: ["2001:db8::1"]}, {addresses: [kong.example.com]}]
- ports: [{name: proxy, port: 8000}]
  endpoints: [{addresses: [192.0.2.4]}]
`), &endpointSlices))
	objects := []object.Object{endpointSlices[0], endpointSlices[1], endpointSlices[2]}
	want := adminEndpoints{"https://192.0.2.2:8444": false, "https://192.0.2.3:8444": true, "https://[2001:db8::1]:8444": false}
	assert.Equal(t, want, findAdminEndpoints(objects, []string{"admin-tls", "kong-admin-tls"}))
}
