package reftrack

import (
	"context"
	"encoding/json"
	"encoding/pem"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/rest"
)

// secretServer answers every request, over HTTP/2, with a Secret of the size that is set.
type secretServer struct {
	config *rest.Config
	size   atomic.Int64
}

func newSecretServer(t *testing.T) *secretServer {
	s := &secretServer{}
	server := httptest.NewUnstartedServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		assert.Equal(t, 2, r.ProtoMajor)
		w.Header().Set("Content-Type", "application/json")
		_ = json.NewEncoder(w).Encode(corev1.SecretList{
			TypeMeta: metav1.TypeMeta{APIVersion: "v1", Kind: "SecretList"},
			Items:    []corev1.Secret{{Data: map[string][]byte{"key": make([]byte, s.size.Load())}}},
		})
	}))
	server.EnableHTTP2 = true
	server.StartTLS()
	t.Cleanup(server.Close)

	// With a file, client-go wraps the transport as it does in a pod.
	caFile := filepath.Join(t.TempDir(), "ca.crt")
	require.NoError(t, os.WriteFile(caFile, pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: server.Certificate().Raw}), 0o600))
	s.config = &rest.Config{Host: server.URL, TLSClientConfig: rest.TLSClientConfig{CAFile: caFile}}
	return s
}

type countingConn struct {
	net.Conn
	received *atomic.Int64
}

func (c countingConn) Read(p []byte) (int, error) {
	n, err := c.Conn.Read(p)
	c.received.Add(int64(n))
	return n, err
}

func TestASmallReadReceivesLittleOfALargeAnswer(t *testing.T) {
	server := newSecretServer(t)
	var received atomic.Int64
	server.config.Dial = func(ctx context.Context, network, address string) (net.Conn, error) {
		conn, err := new(net.Dialer).DialContext(ctx, network, address)
		if err != nil {
			return nil, err
		}
		return countingConn{Conn: conn, received: &received}, nil
	}
	api, err := newServerAPI(server.config, newKindRegistry())
	require.NoError(t, err)

	const reads = 10
	server.size.Store(1 << 20)
	for range reads {
		_, err = api.read(t.Context(), one, "", smallOnly)
		require.ErrorIs(t, err, errTooLarge)
	}
	// This answer comes after whatever was sent of the others.
	server.size.Store(10_000)
	small, err := api.read(t.Context(), one, "", smallOnly)
	require.NoError(t, err)
	assert.Len(t, small.object.Data["key"], 10_000)
	assert.Less(t, received.Load(), int64((reads+1)*2*smallAnswer), "what was read, and one window more")

	server.size.Store(1 << 20)
	large, err := api.read(t.Context(), one, "", anySize)
	require.NoError(t, err)
	assert.Len(t, large.object.Data["key"], 1<<20)
}

func TestTheNarrowWindowIsNotForOtherClients(t *testing.T) {
	config := newSecretServer(t).config
	var transports []http.RoundTripper
	config.Wrap(func(rt http.RoundTripper) http.RoundTripper {
		transports = append(transports, rt)
		return rt
	})
	_, err := newServerAPI(config, newKindRegistry())
	require.NoError(t, err)
	require.Len(t, transports, 2)
	assert.NotSame(t, transports[0], transports[1])
}
