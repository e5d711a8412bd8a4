package scenarios_test

import (
	"cmp"
	"crypto/tls"
	"net"
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	discoveryv1 "k8s.io/api/discovery/v1"

	"github.com/refgate/refgate/internal/explain"
	"github.com/refgate/refgate/internal/object"
	"github.com/refgate/refgate/internal/translate/scenario"
	"github.com/refgate/refgate/test/traffic"
)

// explainer holds "refgate explain" to the answers of a gateway.
type explainer struct {
	input explain.Input
	// explained counts the requests, and certain those whose explanation has no doubt.
	explained, certain int
}

// check fails the test unless the explanation of a call has the answer that it got, or says that it cannot know.
func (x *explainer) check(t *testing.T, call scenario.Call, got traffic.Answer, label string) {
	t.Helper()
	if scheme, _, _ := strings.Cut(call.URL, ":"); slices.Contains([]string{"tcp", "tls", "udp"}, scheme) || got.Failure != nil {
		return
	}
	headers := http.Header{}
	for name, value := range call.Headers {
		headers.Set(name, value)
	}
	request, err := explain.NewRequest(call.Method, call.URL, headers)
	require.NoError(t, err, label)
	e := explain.Explain(x.input, request)
	label += "\n" + string(e.Text())

	x.explained++
	if len(e.Doubts) == 0 {
		x.certain++
	}
	if e.Doubts.About(explain.AboutRoute) {
		return
	}
	if e.Certificate != nil {
		assert.Equal(t, got.Certificate, x.commonName(t, e.Certificate), label)
	}
	if e.Answer != nil && strings.Contains(e.Answer.Cause, "closed") {
		assert.NotEmpty(t, e.Answer.Details, "a closed route needs a cause: %s", label)
	}
	if !e.Doubts.About(explain.AboutAnswer) {
		checkAnswer(t, e.Answer, got, label)
	}
	if got.Seen.Backend != "" && assert.NotNil(t, e.Backend, label) {
		x.checkBackend(t, e, got.Seen, label)
	}
}

// checkCertainty keeps an explanation from passing by doubting everything. A run of a few scenarios may rightly be all doubts.
func (x *explainer) checkCertainty(t *testing.T) {
	t.Helper()
	t.Logf("explain had no doubt about %d requests out of %d", x.certain, x.explained)
	if x.explained > 100 {
		assert.Greater(t, x.certain, x.explained*85/100)
	}
}

// commonName returns the name that scenarios know a certificate by.
func (x *explainer) commonName(t *testing.T, cert *explain.Certificate) string {
	t.Helper()
	for _, held := range x.input.Model.Certificates {
		if cert.Secret != nil && slices.Contains(held.Secrets, object.ID(*cert.Secret)) {
			pair, err := tls.X509KeyPair([]byte(held.Pair.Chain), []byte(held.Pair.Key))
			require.NoError(t, err)
			return pair.Leaf.Subject.CommonName
		}
	}
	return "default"
}

func checkAnswer(t *testing.T, predicted *explain.Answer, got traffic.Answer, label string) {
	t.Helper()
	switch {
	case predicted == nil:
		// An explanation ends where Kong turns to the backend, which may be down, slow or not trusted.
		backendFailed := got.Status == http.StatusBadGateway || got.Status == http.StatusGatewayTimeout
		assert.True(t, got.Seen.Backend != "" || backendFailed, "Kong answered %d %s: %s", got.Status, got.GRPC, label)
	case got.GRPC != "": // A gRPC client does not report the status.
		assert.Empty(t, got.Seen.Backend, label)
	default:
		assert.Empty(t, got.Seen.Backend, label)
		assert.Equal(t, got.Status, predicted.Status, label)
		assert.Equal(t, got.Header.Get("Location"), predicted.Location, label)
	}
}

// isShared reports whether several Services have an endpoint. It then answers in the name of the first, whichever was asked.
func (x *explainer) isShared(ip string) bool {
	services := map[string]bool{}
	for _, obj := range x.input.Objects {
		if slice, ok := obj.(*discoveryv1.EndpointSlice); ok {
			if slices.ContainsFunc(slice.Endpoints, func(e discoveryv1.Endpoint) bool { return slices.Contains(e.Addresses, ip) }) {
				services[slice.Namespace+"/"+slice.Labels[discoveryv1.LabelServiceName]] = true
			}
		}
	}
	return len(services) > 1
}

func (x *explainer) checkBackend(t *testing.T, e *explain.Explanation, seen traffic.Seen, label string) {
	t.Helper()
	b := e.Backend
	i := slices.IndexFunc(b.Endpoints, func(endpoint explain.Endpoint) bool {
		host, _, _ := net.SplitHostPort(endpoint.Address)
		return endpoint.Weight > 0 && (host == seen.Endpoint || net.ParseIP(host) == nil)
	})
	if !assert.GreaterOrEqual(t, i, 0, "the endpoint %s: %s", seen.Endpoint, label) {
		return
	}
	if service := b.Endpoints[i].Service; service != nil && !x.isShared(seen.Endpoint) {
		assert.Equal(t, seen.Backend, strings.TrimPrefix(service.Namespace+"/"+service.Name, "default/"), label)
	}
	if !e.Doubts.About(explain.AboutRequest) {
		assert.Equal(t, seen.Method, b.Method, label)
		assert.Equal(t, seen.Path, strings.TrimSuffix(b.Path+"?"+b.Query, "?"), label)
		assert.Equal(t, seen.Host, cmp.Or(b.Host, b.Endpoints[i].Host), label)
	}
}
