package workload

import (
	"crypto/tls"
	"encoding/json"
	"io"
	"log"
	"net"
	"net/http"
	"strings"
	"time"

	"golang.org/x/net/websocket"
	"sigs.k8s.io/gateway-api/conformance/utils/roundtripper"

	"github.com/refgate/refgate/test/sandbox"
)

func (id identity) serveHTTP(listener net.Listener) {
	var protocols http.Protocols
	protocols.SetHTTP1(true)
	socket := websocket.Handler(func(conn *websocket.Conn) { _, _ = io.Copy(conn, conn) })
	runHTTP(listener, &protocols, func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/ws" {
			socket.ServeHTTP(w, r)
		} else {
			id.echoRequest(w, r)
		}
	})
}

// serveH2C speaks no HTTP/1, so that a gateway that ignores appProtocol fails.
func (id identity) serveH2C(listener net.Listener) {
	var protocols http.Protocols
	protocols.SetUnencryptedHTTP2(true)
	runHTTP(listener, &protocols, id.echoRequest)
}

func runHTTP(listener net.Listener, protocols *http.Protocols, handler http.HandlerFunc) {
	quiet := log.New(io.Discard, "", 0) // Tests make handshakes fail on purpose.
	server := &http.Server{Handler: handler, Protocols: protocols, ErrorLog: quiet, ReadHeaderTimeout: time.Minute}
	defer server.Close()
	_ = server.Serve(listener)
}

// echoRequest describes the request in the suite's format. The query parameter
// delay holds the answer back, and the header X-Echo-Set-Header lists headers for it.
func (id identity) echoRequest(w http.ResponseWriter, r *http.Request) {
	if delay, err := time.ParseDuration(r.URL.Query().Get("delay")); err == nil {
		select {
		case <-time.After(delay):
		case <-r.Context().Done():
			return
		}
	}
	asked := http.Header{}
	for item := range strings.SplitSeq(strings.Join(r.Header.Values("X-Echo-Set-Header"), ","), ",") {
		if name, value, ok := strings.Cut(strings.TrimSpace(item), ":"); ok {
			asked[name] = append(asked[name], value)
		}
	}
	for name, values := range asked {
		w.Header()[name] = []string{strings.Join(values, ",")} // The name keeps its case.
	}
	w.Header().Set("Content-Type", "application/json")
	_ = json.NewEncoder(w).Encode(roundtripper.CapturedRequest{ // Fails only if the client has gone.
		Path: r.RequestURI, Host: r.Host, Method: r.Method, Protocol: r.Proto, Headers: r.Header,
		HTTPPort: plainPort, Namespace: id.Namespace, Pod: id.Pod, TLS: describeTLS(r.TLS),
	})
}

func describeTLS(state *tls.ConnectionState) (seen roundtripper.TLS) {
	if state == nil {
		return seen
	}
	seen.ServerName, seen.NegotiatedProtocol = state.ServerName, state.NegotiatedProtocol
	for _, cert := range state.PeerCertificates {
		seen.PeerCertificates = append(seen.PeerCertificates, sandbox.PEM("CERTIFICATE", cert.Raw))
	}
	return seen
}
