package main

import (
	"io"
	"net"
	"sync/atomic"
)

// A relay passes TCP connections to the API server and counts the bytes that come
// back. It leaves TLS alone, so it costs little and treats every client alike.
type relay struct {
	listener net.Listener
	bytes    atomic.Int64
}

func startRelay(target string) (*relay, error) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return nil, err
	}
	r := &relay{listener: listener}
	go func() {
		for {
			client, err := listener.Accept()
			if err != nil {
				return
			}
			go r.serve(client, target)
		}
	}()
	return r, nil
}

// serve ends when either side closes its connection, for whatever reason.
func (r *relay) serve(client net.Conn, target string) {
	defer client.Close()
	server, err := net.Dial("tcp", target)
	if err != nil {
		return
	}
	defer server.Close()
	go func() {
		_, _ = io.Copy(server, client)
		server.Close()
	}()
	_, _ = io.CopyBuffer(counter{client, &r.bytes}, struct{ io.Reader }{server}, make([]byte, 256<<10))
}

func (r *relay) address() string { return r.listener.Addr().String() }

func (r *relay) close() { r.listener.Close() }

type counter struct {
	to    io.Writer
	total *atomic.Int64
}

func (c counter) Write(p []byte) (int, error) {
	c.total.Add(int64(len(p)))
	return c.to.Write(p)
}
