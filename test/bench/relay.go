package main

import (
	"bytes"
	"io"
	"net"
	"sync/atomic"
	"time"
)

// A relay passes TCP connections to the API server and counts the bytes that come
// back. It leaves TLS alone, so it costs little and treats every client alike.
type relay struct {
	listener net.Listener
	// latency is added to each round trip, by holding back what the client sends.
	latency time.Duration
	bytes   atomic.Int64
}

func startRelay(target string, latency time.Duration) (*relay, error) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return nil, err
	}
	r := &relay{listener: listener, latency: latency}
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
		defer server.Close()
		if r.latency == 0 {
			_, _ = io.Copy(server, client)
			return
		}
		copyDelayed(server, client, r.latency)
	}()
	_, _ = io.CopyBuffer(counter{client, &r.bytes}, struct{ io.Reader }{server}, make([]byte, 256<<10))
}

// copyDelayed passes each piece on after the delay. It goes on reading meanwhile, so the delay does not limit the rate.
func copyDelayed(to io.Writer, from io.Reader, delay time.Duration) {
	type piece struct {
		data []byte
		due  time.Time
	}
	pieces := make(chan piece, 4096)
	go func() {
		defer close(pieces)
		buffer := make([]byte, 32<<10)
		for {
			n, err := from.Read(buffer)
			pieces <- piece{data: bytes.Clone(buffer[:n]), due: time.Now().Add(delay)}
			if err != nil {
				return
			}
		}
	}()
	for p := range pieces {
		<-time.After(time.Until(p.due))
		_, _ = to.Write(p.data) // If the server has gone, the client is about to be closed too.
	}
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
