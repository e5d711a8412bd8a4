package proxy

import (
	"context"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"net"
	"net/netip"
	"time"

	"github.com/refgate/refgate/test/standin/declarative"
)

// Resolver maps a network and a target's host:port to a loopback ip:port.
type Resolver func(network, address string) (string, bool)

var errRefused = errors.New("the target is not mapped to a loopback address")

// IsLoopback reports whether address is a literal loopback ip:port.
func IsLoopback(address string) bool {
	parsed, err := netip.ParseAddrPort(address)
	return err == nil && parsed.Addr().IsLoopback()
}

// dial is the only way out of the gateway. It takes literal addresses alone, so it never asks DNS.
func (p *Proxy) dial(ctx context.Context, network, address string, timeout time.Duration) (net.Conn, error) {
	if p.Resolve != nil {
		if mapped, ok := p.Resolve(network, address); ok && IsLoopback(mapped) {
			return (&net.Dialer{Timeout: timeout}).DialContext(ctx, network, mapped)
		}
	}
	return nil, &net.OpError{Op: "dial", Net: network, Err: errRefused}
}

func isDialError(err error) bool {
	op, ok := errors.AsType[*net.OpError](err)
	return ok && op.Op == "dial"
}

func isTimeout(err error) bool {
	netErr, ok := errors.AsType[net.Error](err)
	return ok && netErr.Timeout()
}

func milliseconds(n int) time.Duration { return time.Duration(n) * time.Millisecond }

// clientTLS is how the gateway talks to a service. The name is both the SNI and what is verified.
func (p *Proxy) clientTLS(service *declarative.Service, name string) *tls.Config {
	config := &tls.Config{ServerName: name, InsecureSkipVerify: !service.TLSVerify, RootCAs: x509.NewCertPool()}
	for _, id := range service.CACertificates {
		if ca := p.config.CACertificates[id]; ca != nil {
			config.RootCAs.AppendCertsFromPEM([]byte(ca.Cert))
		}
	}
	if service.TLSVerify {
		config.VerifyConnection = func(state tls.ConnectionState) error {
			for _, chain := range state.VerifiedChains {
				if intermediates := len(chain) - 2; intermediates <= service.TLSVerifyDepth {
					return nil
				}
			}
			return errors.New("certificate chain too long")
		}
	}
	id := service.ClientCertificate.ID
	if b := p.balancers[service.Host]; id == "" && b != nil {
		id = b.upstream.ClientCertificate.ID
	}
	if keyPair := p.keyPairs[id]; keyPair != nil {
		config.GetClientCertificate = func(*tls.CertificateRequestInfo) (*tls.Certificate, error) { return keyPair() }
	}
	return config
}
