package proxy

import (
	"bytes"
	"cmp"
	"context"
	"crypto/tls"
	"errors"
	"io"
	"net"
	"net/netip"

	"github.com/refgate/refgate/test/standin/declarative"
	"github.com/refgate/refgate/test/standin/expression"
)

// ServeTCP relays a connection from a plain stream listener, until it ends or ctx does.
func (p *Proxy) ServeTCP(ctx context.Context, client net.Conn, port int) {
	if _, service := p.matchStream("tcp", "", client.RemoteAddr(), client.LocalAddr(), port); service != nil {
		p.relay(ctx, client, service, "")
	}
}

// ServeTLS reads the server name first, because the route decides whether TLS ends here.
func (p *Proxy) ServeTLS(ctx context.Context, client net.Conn, port int) {
	sni, client := peekServerName(client)
	protocol := "tls"
	if sni == "" {
		protocol = "tcp" // Kong tells the two apart by the SNI alone.
	}
	route, service := p.matchStream(protocol, sni, client.RemoteAddr(), client.LocalAddr(), port)
	if service == nil {
		return
	}
	if !route.PreserveHost {
		sni = ""
	}
	switch {
	case route.Has("tls"):
		terminated := tls.Server(client, &tls.Config{GetCertificate: p.Certificate})
		if terminated.HandshakeContext(ctx) == nil {
			p.relay(ctx, terminated, service, sni)
		}
	case route.Has("tls_passthrough"):
		p.relay(ctx, client, service, sni)
	}
}

func (p *Proxy) matchStream(protocol, sni string, remote, local net.Addr, port int) (*declarative.Route, *declarative.Service) {
	source, _ := netip.ParseAddrPort(remote.String())
	match := p.stream.Match(&expression.Request{Protocol: protocol, SNI: sni, Source: source, Destination: withPort(local, port)})
	if match == nil {
		return nil, nil
	}
	return p.destination(match)
}

// connect dials the service's targets in turn. Without a server name, a tls service gets the target's.
func (p *Proxy) connect(ctx context.Context, network string, service *declarative.Service, serverName string) (conn net.Conn, err error) {
	for range service.Retries + 1 {
		peer, ok := p.nextPeer(service)
		if !ok {
			return nil, errNoPeer
		}
		if conn, err = p.dial(ctx, network, peer.address, milliseconds(service.ConnectTimeout)); err != nil {
			continue
		}
		if service.Protocol == "tls" {
			conn = tls.Client(conn, p.clientTLS(service, cmp.Or(serverName, withoutPort(peer.host))))
		}
		break
	}
	return conn, err
}

func (p *Proxy) relay(ctx context.Context, client net.Conn, service *declarative.Service, serverName string) {
	upstream, err := p.connect(ctx, "tcp", service, serverName)
	if err != nil {
		return
	}
	hangUp := func() { _, _ = upstream.Close(), client.Close() }
	defer hangUp()
	defer context.AfterFunc(ctx, hangUp)()
	go func() {
		_, err := io.Copy(upstream, client)
		if half, ok := upstream.(interface{ CloseWrite() error }); err != nil || !ok || half.CloseWrite() != nil {
			hangUp()
		}
	}()
	_, _ = io.Copy(client, upstream) // However it ends, both sides are closed.
}

// peekServerName returns the SNI and a connection on which the ClientHello is still unread.
func peekServerName(conn net.Conn) (string, net.Conn) {
	var hello bytes.Buffer
	var name string
	_ = tls.Server(splicedConn{conn, io.TeeReader(conn, &hello), io.Discard}, &tls.Config{
		GetConfigForClient: func(info *tls.ClientHelloInfo) (*tls.Config, error) {
			name = info.ServerName
			return nil, errors.ErrUnsupported // Ends the handshake, whose only purpose was the name.
		},
	}).Handshake()
	return name, splicedConn{conn, io.MultiReader(&hello, conn), conn}
}

type splicedConn struct {
	net.Conn
	reader io.Reader
	writer io.Writer
}

func (c splicedConn) Read(p []byte) (int, error)  { return c.reader.Read(p) }
func (c splicedConn) Write(p []byte) (int, error) { return c.writer.Write(p) }
