package main

import (
	"context"
	"crypto/md5"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/refgate/refgate/test/sandbox"
)

func TestOnlyAConfigWithEveryMarkIsComplete(t *testing.T) {
	ca := sandbox.NewCA("test")
	pair, stale := ca.Issue("a.test"), ca.Issue("a.test")
	want := marks{ingressPath(1): true, ingressPath(10): true, targetMark(backendPort(0)): true, certificateMark(pair): true}
	config := func(values ...string) []byte {
		text, err := json.Marshal(values)
		require.NoError(t, err)
		return text
	}
	one, ten, target := "/"+ingressPath(1), "~/"+ingressPath(10)+"$", "192.0.2.1:10000"

	assert.Equal(t, 0, want.missingFrom(config(one, ten, target, pair.CertPEM)))
	assert.Equal(t, 1, want.missingFrom(config(one, ten, target, stale.CertPEM)), "an earlier certificate for the same name")
	assert.Equal(t, 1, want.missingFrom(config(ten, ten, target, pair.CertPEM)), "one route twice")
	assert.Equal(t, 1, want.missingFrom(config(one, ten, "192.0.2.1:10001", pair.CertPEM)), "another target")
	assert.Equal(t, 4, want.missingFrom([]byte(one[:8])), "a body that ends inside a mark")
}

func TestRecorderTimesTheFirstCompleteConfig(t *testing.T) {
	r := startRecorder()
	defer r.close()
	post := func(body string) {
		resp, err := http.Post(r.url+"/config", "text/yaml", strings.NewReader(body))
		require.NoError(t, err)
		resp.Body.Close()
		require.Equal(t, http.StatusCreated, resp.StatusCode)
	}
	want := &state{marks: marks{ingressPath(0): true, ingressPath(1): true}}
	complete := ingressPath(0) + ingressPath(1)

	post(ingressPath(0))
	over, cancel := context.WithCancel(t.Context())
	cancel()
	_, err := r.await(over, want)
	require.ErrorContains(t, err, "lacked 1 of 2")

	before := time.Now()
	post(complete)
	after := time.Now()
	post(complete + " again")
	at, err := r.await(t.Context(), want)
	require.NoError(t, err)
	assert.WithinRange(t, at, before, after)
	assert.EqualValues(t, 3, r.pushes.Load())

	status, err := get(t.Context(), r.url+"/status")
	require.NoError(t, err)
	assert.JSONEq(t, fmt.Sprintf(`{"configuration_hash": "%x"}`, md5.Sum([]byte(complete+" again"))), string(status))
}

func TestRecordedGatewayCountsOnlyWhatItLoads(t *testing.T) {
	r, err := startRecordedGateway()
	require.NoError(t, err)
	defer r.close()
	post := func(path string) int {
		config := fmt.Sprintf(`{"_format_version": "3.0", "routes": [{"name": "one", "paths": [%q]}]}`, path)
		resp, err := http.Post(r.url+"/config", "text/yaml", strings.NewReader(config))
		require.NoError(t, err)
		defer resp.Body.Close()
		return resp.StatusCode
	}
	want := &state{marks: marks{ingressPath(0): true}}

	require.Equal(t, http.StatusBadRequest, post(ingressPath(0)), "a path with no slash")
	before := time.Now()
	require.Equal(t, http.StatusCreated, post("/"+ingressPath(0)))
	at, err := r.await(t.Context(), want)
	require.NoError(t, err)
	assert.WithinRange(t, at, before, time.Now())
	assert.EqualValues(t, 1, r.pushes.Load())
}

func TestResultsWithAndWithoutKongAreNotMixed(t *testing.T) {
	opts, err := parseOptions([]string{"-continue", "-out=" + t.TempDir()}, io.Discard)
	require.NoError(t, err)
	results, err := openResults(opts, "3.9.3")
	require.NoError(t, err)
	require.NoError(t, results.Save(opts.out))

	_, err = openResults(opts, "3.9.3")
	require.NoError(t, err)
	_, err = openResults(opts, "")
	assert.ErrorContains(t, err, "taken with Kong 3.9.3, not with a recording Admin API")
}

func TestRelayCountsWhatComesBack(t *testing.T) {
	const size = 1 << 20
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { _, _ = w.Write(make([]byte, size)) }))
	defer server.Close()
	r, err := startRelay(server.Listener.Addr().String(), 0)
	require.NoError(t, err)
	defer r.close()

	body, err := get(t.Context(), "http://"+r.address()+"/?"+strings.Repeat("x", 10_000))
	require.NoError(t, err)
	assert.Len(t, body, size)
	assert.InDelta(t, size, r.bytes.Load(), 1000)
}

func TestRelayAddsItsLatencyToARoundTrip(t *testing.T) {
	const latency = 50 * time.Millisecond
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, "far") }))
	defer server.Close()
	r, err := startRelay(server.Listener.Addr().String(), latency)
	require.NoError(t, err)
	defer r.close()

	began := time.Now()
	body, err := get(t.Context(), "http://"+r.address())
	require.NoError(t, err)
	assert.Equal(t, "far", string(body))
	assert.GreaterOrEqual(t, time.Since(began), latency)
}

func TestPhasesCoverTheCycle(t *testing.T) {
	const n = 6
	sorted := slices.Sorted(slices.Values(phases(n)))
	require.Len(t, sorted, n)
	for i, phase := range sorted {
		assert.EqualValues(t, i, phase/(syncPeriod/n))
	}
}

func TestEveryTargetIsShown(t *testing.T) {
	for _, r := range allRows(1) {
		require.NotEmpty(t, r.targets, r.name)
		for _, target := range r.targets {
			assert.Contains(t, r.metrics, target.Metric, r.name)
			if target.Base != nil && target.Base.Row != "" {
				assert.Contains(t, rowNames(), target.Base.Row, r.name)
			}
		}
	}
}

func TestOptions(t *testing.T) {
	o, err := parseOptions([]string{"-size=quick", "-rows=ingresses-10x,ingresses"}, io.Discard)
	require.NoError(t, err)
	require.Len(t, o.rows, 2)
	assert.Equal(t, "500 Ingresses, 50 TLS Secrets, 50 Services", o.rows[0].title)

	o, err = parseOptions(nil, io.Discard)
	require.NoError(t, err)
	assert.Equal(t, 1000*1_000_000, o.rows[len(o.rows)-1].garbage)

	for arg, complaint := range map[string]string{
		"-rows=clean,dirty": `"dirty" is none of clean,`, "-size=huge": `"huge"`, "-runs=-1": "more than 0", "full": `argument "full"`,
	} {
		_, err := parseOptions([]string{arg}, io.Discard)
		assert.ErrorContains(t, err, complaint)
	}
}
