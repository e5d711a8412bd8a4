// Package workload is what the cluster tests run in Pods of their own: a client that sends requests when asked to.
package workload

import (
	"crypto/tls"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"sync"
	"time"
)

// requestTimeout makes a request that hangs count as failed.
const requestTimeout = 10 * time.Second

// Request is a GET for the client to send.
type Request struct {
	URL string
	// Host is the Host header, and for https the server name.
	Host   string
	APIKey string
}

// Answer is what came of a Request.
type Answer struct {
	// Status is zero if there was no answer. Body is then the error.
	Status int
	Body   string
	// Certificate is the serial number of the server's, for https.
	Certificate string
}

// ClientHandler returns the client's API:
//
//	POST /request   sends a Request, and returns the Answer
//	POST /load      sends a Request over and over
//	GET /load       returns the Report so far
//	DELETE /load    ends the load, and returns its Report
func ClientHandler() http.Handler {
	var (
		mu      sync.Mutex
		running = &load{stop: func() {}}
	)
	mux := http.NewServeMux()
	mux.Handle("POST /request", withRequest(func(w http.ResponseWriter, request Request) {
		reply(w, request.send(request.newClient(false)))
	}))
	mux.Handle("POST /load", withRequest(func(_ http.ResponseWriter, request Request) {
		mu.Lock()
		defer mu.Unlock()
		running.end()
		running = startLoad(request)
	}))
	mux.HandleFunc("GET /load", func(w http.ResponseWriter, _ *http.Request) {
		mu.Lock()
		defer mu.Unlock()
		reply(w, running.report())
	})
	mux.HandleFunc("DELETE /load", func(w http.ResponseWriter, _ *http.Request) {
		mu.Lock()
		defer mu.Unlock()
		running.end()
		reply(w, running.report())
	})
	return mux
}

func withRequest(handle func(http.ResponseWriter, Request)) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		var request Request
		if err := json.NewDecoder(r.Body).Decode(&request); err != nil {
			http.Error(w, err.Error(), http.StatusBadRequest)
			return
		}
		handle(w, request)
	}
}

func reply[T Answer | Report](w http.ResponseWriter, value T) {
	w.Header().Set("Content-Type", "application/json")
	_ = json.NewEncoder(w).Encode(value)
}

func (r Request) newClient(keepAlive bool) *http.Client {
	return &http.Client{Timeout: requestTimeout, Transport: &http.Transport{
		DisableKeepAlives: !keepAlive,
		// The test compares the certificate itself.
		TLSClientConfig: &tls.Config{ServerName: r.Host, InsecureSkipVerify: true},
	}}
}

func (r Request) send(client *http.Client) Answer {
	req, err := http.NewRequest(http.MethodGet, r.URL, nil)
	if err != nil {
		return Answer{Body: err.Error()}
	}
	req.Host = r.Host
	if r.APIKey != "" {
		req.Header.Set("apikey", r.APIKey)
	}
	resp, err := client.Do(req)
	if err != nil {
		return Answer{Body: err.Error()}
	}
	defer resp.Body.Close()
	body, err := io.ReadAll(resp.Body)
	if err != nil {
		return Answer{Body: fmt.Sprintf("reading the body of a %d: %v", resp.StatusCode, err)}
	}
	answer := Answer{Status: resp.StatusCode, Body: string(body)}
	if resp.TLS != nil {
		answer.Certificate = resp.TLS.PeerCertificates[0].SerialNumber.String()
	}
	return answer
}
