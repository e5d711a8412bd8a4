package main

import (
	"fmt"
	"io"
	"net"
	"net/http"
	"time"

	"github.com/refgate/refgate/test/sandbox"
)

// appBackends listens on the apps' endpoints. An answer names the port that took the request, and the consumer that Kong found.
type appBackends struct {
	network sandbox.Network
	server  *http.Server
}

func newAppBackends() *appBackends {
	handler := func(w http.ResponseWriter, r *http.Request) {
		local := r.Context().Value(http.LocalAddrContextKey).(*net.TCPAddr)
		_, _ = io.WriteString(w, backendAnswer(int32(local.Port), r.Header.Get("X-Consumer-Username"))) // Kong may have been stopped.
	}
	server := &http.Server{Handler: http.HandlerFunc(handler), ReadHeaderTimeout: time.Minute}
	// Kong would keep a connection to each of thousands of endpoints, and run out of them.
	server.SetKeepAlivesEnabled(false)
	return &appBackends{server: server}
}

func backendAnswer(port int32, consumer string) string {
	return fmt.Sprintf("port %d, consumer %q", port, consumer)
}

func (b *appBackends) listen(port int32) error {
	listener, err := b.network.Listen(fmt.Sprintf("%s:%d", backendIP, port))
	if err != nil {
		return err
	}
	go func() { _ = b.server.Serve(listener) }() // It returns only once the server is closed.
	return nil
}

func (b *appBackends) close() { _ = b.server.Close() }
