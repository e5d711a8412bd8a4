package proxy

import (
	"cmp"
	"context"
	"errors"
	"io"
	"net"
	"net/http"
	"net/netip"
	"strings"
	"time"

	"github.com/refgate/refgate/test/standin/declarative"
	"github.com/refgate/refgate/test/standin/plugins"
)

var (
	errNoPeer     = errors.New("failure to get a peer from the ring-balancer")
	errUnresolved = errors.New("name resolution failed")
)

func explain(err error) *plugins.Reply {
	switch {
	case errors.Is(err, errNoPeer), errors.Is(err, errUnresolved):
		return plugins.Error(http.StatusServiceUnavailable, err.Error())
	case isTimeout(err):
		return plugins.Error(http.StatusGatewayTimeout, "The upstream server is timing out")
	}
	return plugins.Error(http.StatusBadGateway, "An invalid response was received from the upstream server")
}

// attempts sends one request to a service, and to further targets while that is safe.
type attempts struct {
	proxy   *Proxy
	service *declarative.Service
	host    string
}

func (a *attempts) RoundTrip(r *http.Request) (*http.Response, error) {
	repeatable := r.Body == nil && r.Method != http.MethodPost && r.Method != http.MethodPatch
	for retries := a.service.Retries; ; retries-- {
		peer, ok := a.proxy.nextPeer(a.service)
		if !ok {
			return nil, errNoPeer
		}
		response, err := a.send(r, peer)
		if _, notIP := netip.ParseAddrPort(peer.address); notIP != nil && errors.Is(err, errRefused) {
			return nil, errUnresolved
		}
		if err == nil || retries == 0 || r.Context().Err() != nil || !isDialError(err) && !repeatable {
			return response, err
		}
	}
}

func (a *attempts) send(r *http.Request, peer peer) (*http.Response, error) {
	out := r.Clone(r.Context())
	out.Host, out.URL.Host, out.URL.Scheme = cmp.Or(a.host, peer.host), peer.address, "http"
	if out.Body != nil {
		out.Body = io.NopCloser(out.Body) // A failed dial must leave it open for the next attempt.
	}
	key := transportKey{service: a.service}
	if strings.HasSuffix(a.service.Protocol, "s") {
		out.URL.Scheme, key.serverName = "https", withoutPort(out.Host)
	}
	response, err := a.proxy.transport(key).RoundTrip(out)
	if err == nil && response.StatusCode != http.StatusSwitchingProtocols {
		response.Body = &impatientBody{response.Body, milliseconds(a.service.ReadTimeout)}
	}
	return response, err
}

// impatientBody gives up when one read takes longer than the service's read_timeout.
type impatientBody struct {
	io.ReadCloser
	timeout time.Duration
}

func (b *impatientBody) Read(p []byte) (int, error) {
	defer time.AfterFunc(b.timeout, func() { _ = b.Close() }).Stop()
	return b.ReadCloser.Read(p)
}

// transportKey keeps apart the connections that were made with different settings.
type transportKey struct {
	service    *declarative.Service
	serverName string
}

func (p *Proxy) transport(key transportKey) *http.Transport {
	p.mu.Lock()
	defer p.mu.Unlock()
	if t := p.transports[key]; t != nil {
		return t
	}
	service := key.service
	t := &http.Transport{
		DialContext: func(ctx context.Context, network, address string) (net.Conn, error) {
			return p.dial(ctx, network, address, milliseconds(service.ConnectTimeout))
		},
		TLSClientConfig:       p.clientTLS(service, key.serverName),
		TLSHandshakeTimeout:   milliseconds(service.ConnectTimeout),
		ResponseHeaderTimeout: milliseconds(service.ReadTimeout),
		IdleConnTimeout:       time.Minute,
		MaxIdleConnsPerHost:   32,
		DisableCompression:    true,
		Protocols:             &http.Protocols{},
	}
	t.Protocols.SetHTTP1(strings.HasPrefix(service.Protocol, "http"))
	t.Protocols.SetUnencryptedHTTP2(service.Protocol == "grpc")
	t.Protocols.SetHTTP2(service.Protocol == "grpcs")
	p.transports[key] = t
	return t
}
