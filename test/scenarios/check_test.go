package scenarios_test

import (
	"cmp"
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/refgate/refgate/internal/translate/scenario"
	"github.com/refgate/refgate/test/gateway"
	"github.com/refgate/refgate/test/traffic"
)

// check sends a request, and fails the test unless it gets what it wants and what was explained.
func check(t *testing.T, g *gateway.Gateway, x *explainer, request scenario.Request, label string) {
	t.Helper()
	require.NotZero(t, request.Want, "%s wants nothing", label)
	shares, endpoints := map[string]int{}, map[string]int{}
	for i := range max(request.Times, 1) {
		answer, err := traffic.Send(t.Context(), g, request.Call)
		require.NoError(t, err, label)
		if found := differences(request.Want, answer); len(found) > 0 {
			t.Errorf("%s\n%s\nthe answer: %+v", label, strings.Join(found, "\n"), answer)
			return
		}
		if i == 0 {
			x.check(t, request.Call, answer, label)
		}
		shares[answer.Seen.Backend]++
		endpoints[answer.Seen.Endpoint]++
	}
	if request.Want.Sticky {
		assert.Len(t, endpoints, 1, label)
	}
	if request.Want.Shares != nil {
		assert.Equal(t, request.Want.Shares, shares, label)
	}
}

func differences(want scenario.Want, got traffic.Answer) []string {
	switch {
	case want.Closed && got.Failure == nil:
		return []string{"want no answer, got one"}
	case !want.Closed && got.Failure != nil:
		return []string{"want an answer, got " + got.Failure.Error()}
	}
	var found []string
	if want.Status != 0 && want.Status != got.Status {
		found = append(found, fmt.Sprintf("status: want %d, got %d", want.Status, got.Status))
	}
	if got.GRPC != "" {
		want.GRPC = cmp.Or(want.GRPC, "OK")
	}
	for _, field := range []struct{ name, want, got string }{
		{"grpc", want.GRPC, got.GRPC},
		{"message", want.Message, got.Message},
		{"certificate", want.Certificate, got.Certificate},
		{"backend", want.Backend, got.Seen.Backend},
		{"endpoint", want.Endpoint, got.Seen.Endpoint},
		{"method", want.Method, got.Seen.Method},
		{"path", want.Path, got.Seen.Path},
		{"host", want.Host, got.Seen.Host},
		{"protocol", want.Protocol, got.Seen.Protocol},
		{"sni", want.SNI, got.Seen.SNI},
		{"clientCertificate", want.ClientCertificate, cmp.Or(got.Seen.ClientCertificate, "none")},
	} {
		if field.want != "" && field.want != field.got {
			found = append(found, fmt.Sprintf("%s: want %q, got %q", field.name, field.want, field.got))
		}
	}
	if want.Headers != nil && got.Seen.Backend == "" {
		found = append(found, "headers: no backend saw any")
	}
	found = append(found, headerDifferences("headers", want.Headers, got.Seen.Header)...)
	return append(found, headerDifferences("responseHeaders", want.ResponseHeaders, got.Header)...)
}

func headerDifferences(field string, want map[string]*string, got http.Header) []string {
	var found []string
	for name, value := range want {
		values := got.Values(name)
		switch {
		case value == nil && values != nil:
			found = append(found, fmt.Sprintf("%s: want no %s, got %q", field, name, values))
		case value != nil && (values == nil || *value != strings.Join(values, ",")):
			found = append(found, fmt.Sprintf("%s: want %s %q, got %q", field, name, *value, values))
		}
	}
	return found
}
