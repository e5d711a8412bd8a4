package standin_test

import (
	"crypto/tls"
	"io"
	"net"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/refgate/refgate/test/standin"
)

func assertEchoes(t *testing.T, conn io.ReadWriter) {
	t.Helper()
	_, err := io.WriteString(conn, "ping")
	require.NoError(t, err)
	reply := make([]byte, 4)
	_, err = io.ReadFull(conn, reply)
	require.NoError(t, err)
	assert.Equal(t, "ping", string(reply))
}

func tcpEcho(t *testing.T, secure *tls.Config) string {
	t.Helper()
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	require.NoError(t, err)
	t.Cleanup(func() { listener.Close() })
	go func() {
		for conn, err := listener.Accept(); err == nil; conn, err = listener.Accept() {
			if secure != nil {
				conn = tls.Server(conn, secure)
			}
			go func() {
				defer conn.Close()
				_, _ = io.Copy(conn, conn)
			}()
		}
	}()
	return listener.Addr().String()
}

func udpEcho(t *testing.T) string {
	t.Helper()
	socket, err := net.ListenPacket("udp", "127.0.0.1:0")
	require.NoError(t, err)
	t.Cleanup(func() { socket.Close() })
	go func() {
		datagram := make([]byte, 100)
		for n, from, err := socket.ReadFrom(datagram); err == nil; n, from, err = socket.ReadFrom(datagram) {
			_, _ = socket.WriteTo(datagram[:n], from)
		}
	}()
	return socket.LocalAddr().String()
}

func dial(t *testing.T, network, address string) net.Conn {
	t.Helper()
	conn, err := net.Dial(network, address)
	require.NoError(t, err)
	t.Cleanup(func() { conn.Close() })
	require.NoError(t, conn.SetDeadline(time.Now().Add(time.Minute)))
	return conn
}

func TestStreams(t *testing.T) {
	edge, inner := newKeyPair(t, "edge", false, time.Hour), newKeyPair(t, "inner", false, time.Hour)
	targets := map[string]string{
		"192.0.2.1:80": tcpEcho(t, nil), "192.0.2.2:80": tcpEcho(t, &tls.Config{Certificates: []tls.Certificate{inner.tls}}), "192.0.2.3:80": udpEcho(t),
	}
	listeners := []standin.Listener{
		{Kind: standin.TCP, Port: 9000}, {Kind: standin.TCP, Port: 9001}, {Kind: standin.TLS, Port: 9443}, {Kind: standin.UDP, Port: 9053},
	}
	for _, flavor := range flavors {
		t.Run(flavor, func(t *testing.T) {
			g := start(t, standin.Options{Flavor: flavor, Listeners: listeners}, targets)
			const onTLSPort = `"destinations":[{"port":9443}]`
			load(t, g, `"certificates":[{`+edge.members()+`,"snis":[{"name":"*"}]}],"services":[
				{"host":"192.0.2.1","protocol":"tcp","routes":[
					{"protocols":["tcp"],"destinations":[{"port":9000}]},{"protocols":["tls"],"snis":["end.example"],`+onTLSPort+`}]},
				{"host":"192.0.2.2","protocol":"tls","routes":[{"protocols":["tls"],"snis":["again.example"],`+onTLSPort+`}]},
				{"host":"192.0.2.2","protocol":"tcp","routes":[{"protocols":["tls_passthrough"],"snis":["pass.example"],`+onTLSPort+`}]},
				{"host":"192.0.2.3","protocol":"udp","routes":[{"protocols":["udp"],"destinations":[{"ip":"127.0.0.0/8","port":9053}]}]}]`)

			assertEchoes(t, dial(t, "tcp", g.Addr(standin.TCP, 9000)))
			assertEchoes(t, dial(t, "udp", g.Addr(standin.UDP, 9053)))
			for sni, want := range map[string]string{"end.example": "edge", "again.example": "edge", "pass.example": "inner"} {
				conn := tls.Client(dial(t, "tcp", g.Addr(standin.TLS, 9443)), insecure(sni))
				assertEchoes(t, conn)
				assert.Equal(t, want, conn.ConnectionState().PeerCertificates[0].Subject.CommonName, sni)
			}

			_, err := dial(t, "tcp", g.Addr(standin.TCP, 9001)).Read(make([]byte, 1))
			require.ErrorIs(t, err, io.EOF, "no route for the port")
			assert.Error(t, tls.Client(dial(t, "tcp", g.Addr(standin.TLS, 9443)), insecure("other.example")).Handshake(), "no route for the name")
		})
	}
}
