package main

import (
	"context"
	"crypto/tls"
	"time"
)

// A handshaker observes a proxy at an address by the certificates that it
// presents. It never sends a request, which the proxy would pass to a backend.
type handshaker string

func (h handshaker) await(ctx context.Context, want *state) (time.Time, error) {
	start := time.Now()
	// Traefik applies all its certificates at once, so the newest shows when that
	// was. The others are checked off the clock.
	for !h.presents(ctx, want, want.newest) {
		// Handshakes back to back would take a core from the proxy.
		if err := pause(ctx, min(max(time.Since(start)/50, time.Millisecond/2), 100*time.Millisecond)); err != nil {
			return time.Time{}, err
		}
	}
	at := time.Now()
	const checked = 20
	for group := 0; group < len(want.certificates); group += max(1, len(want.certificates)/checked) {
		for !h.presents(ctx, want, group) {
			if err := pause(ctx, 10*time.Millisecond); err != nil {
				return time.Time{}, err
			}
			at = time.Now()
		}
	}
	return at, nil
}

func (h handshaker) presents(ctx context.Context, want *state, group int) bool {
	// The certificate is compared with the very one that is expected.
	dialer := tls.Dialer{Config: &tls.Config{ServerName: host(group, 0), InsecureSkipVerify: true}}
	conn, err := dialer.DialContext(ctx, "tcp", string(h))
	if err != nil {
		return false
	}
	defer conn.Close()
	return conn.(*tls.Conn).ConnectionState().PeerCertificates[0].Equal(want.certificates[group].Cert)
}
