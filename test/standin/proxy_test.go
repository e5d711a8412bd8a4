package standin_test

import (
	"crypto/tls"
	"fmt"
	"io"
	"net"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/refgate/refgate/test/standin"
)

func TestWhatGoesUpstream(t *testing.T) {
	a := backend(t, echo("a"), nil)
	g := start(t, standin.Options{}, map[string]string{"192.0.2.1:8000": a, "ext.example:80": a})
	load(t, g, `"services":[
		{"host":"plain","routes":[{"paths":["/target"]},{"paths":["/client"],"preserve_host":true,"strip_path":false}]},
		{"host":"named","routes":[{"paths":["/named"]}]},
		{"url":"http://ext.example/base","routes":[{"paths":["/ext"]}]}],
	"upstreams":[
		{"name":"plain","targets":[{"target":"192.0.2.1"}]},
		{"name":"named","host_header":"inner.example","targets":[{"target":"192.0.2.1"}]}]`)
	for path, want := range map[string]string{
		"/target/x?b=1&a=%zz":    "192.0.2.1:8000/x?b=1&a=%zz",
		"/client/a%2fb/%20%7E/.": "outer.example:81/client/a%2Fb/%20~/",
		"/named":                 "inner.example/",
		"/ext../secret":          "ext.example/base/secret",
	} {
		seen := get(t, g, path, "Host", "outer.example:81").echoed(t)
		assert.Equal(t, want, seen.Host+seen.URI)
	}

	seen := getTLS(t, g, "", "/target/x", "Host", "outer.example", "X-Forwarded-Proto", "gopher").echoed(t)
	for name, want := range map[string]string{"Proto": "https", "Host": "outer.example", "Port": "8443", "Prefix": "/target", "For": "127.0.0.1"} {
		assert.Equal(t, []string{want}, seen.Header["X-Forwarded-"+name])
	}
}

func TestWeights(t *testing.T) {
	a, b := backend(t, echo("a"), nil), backend(t, echo("b"), nil)
	g := start(t, standin.Options{}, map[string]string{"192.0.2.1:80": a, "192.0.2.2:80": b, "192.0.2.3:80": b})
	load(t, g, `"services":[{"host":"u","routes":[{"paths":["/"]}]}],"upstreams":[{"name":"u","targets":[
		{"target":"192.0.2.1:80","weight":30},{"target":"192.0.2.2:80","weight":10},{"target":"192.0.2.3:80","weight":0}]}]`)
	counts := map[string]int{}
	for range 8 {
		counts[get(t, g, "/").echoed(t).Backend]++
	}
	assert.Equal(t, map[string]int{"a": 6, "b": 2}, counts)
}

func TestTheGatewaysOwnAnswers(t *testing.T) {
	silent := backend(t, http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) { <-r.Context().Done() }), nil)
	g := start(t, standin.Options{}, map[string]string{"192.0.2.1:80": silent, "192.0.2.3:80": backend(t, echo("a"), nil)})
	load(t, g, `"services":[
		{"host":"192.0.2.1","read_timeout":20,"retries":0,"routes":[{"paths":["/slow"]}]},
		{"host":"empty","routes":[{"paths":["/empty"]}]},
		{"host":"half","routes":[{"paths":["/retried"]}]},
		{"host":"half","enabled":false,"routes":[{"paths":["/disabled"]}]}],
	"upstreams":[{"name":"empty"},{"name":"half","targets":[{"target":"192.0.2.2:80"},{"target":"192.0.2.3:80"}]}],
	"routes":[{"paths":["/alone"]},{"paths":["/secure"],"protocols":["https"]},{"paths":["/grpc"],"protocols":["grpc"]},
		{"paths":["/moved"],"protocols":["https"],"https_redirect_status_code":308}]`)
	for path, want := range map[string]int{"/slow": 504, "/empty": 503, "/retried": 200, "/disabled": 404, "/alone": 503, "/secure": 426, "/grpc": 415} {
		assert.Equal(t, want, get(t, g, path).status, path)
	}
	moved := get(t, g, "/moved?a=1", "Host", "a.example:8000")
	assert.Equal(t, http.StatusPermanentRedirect, moved.status)
	assert.Equal(t, "https://a.example/moved?a=1", moved.header.Get("Location"))
}

// Every address here leads to the test's own backend, so a 200 would show a dial that should not be.
func TestTheDialerRefusesWhatIsNotMappedToLoopback(t *testing.T) {
	live := backend(t, echo("a"), nil)
	_, port, err := net.SplitHostPort(live)
	require.NoError(t, err)
	g := start(t, standin.Options{}, map[string]string{"192.0.2.1:80": live, "192.0.2.2:80": "localhost:" + port, "192.0.2.3:80": "0.0.0.0:" + port})
	for target, want := range map[string]int{"192.0.2.1:80": 200, "192.0.2.2:80": 502, "192.0.2.3:80": 502, live: 502, "localhost:" + port: 503} {
		load(t, g, `"services":[{"url":"http://`+target+`","routes":[{"paths":["/"]}]}]`)
		assert.Equal(t, want, get(t, g, "/").status, target)
	}
}

func TestTheMatchCacheForgetsTheScheme(t *testing.T) {
	g := start(t, standin.Options{Flavor: "expressions"}, nil)
	route := func(condition string, status int) string {
		return fmt.Sprintf(`{"expression":%q,"plugins":[{"name":"request-termination","config":{"status_code":%d}}]}`, condition, status)
	}
	for plain, want := range map[string]int{`net.protocol == "http"`: 201, `net.protocol == "http" && net.dst.port > 0`: 202} {
		load(t, g, `"routes":[`+route(plain, 201)+","+route(`net.protocol == "https"`, 202)+`]`)
		assert.Equal(t, 201, get(t, g, "/").status)
		assert.Equal(t, want, getTLS(t, g, "", "/").status)
	}
}

func TestCertificateChoice(t *testing.T) {
	g := start(t, standin.Options{}, nil)
	var certificates []string
	for _, name := range []string{"a.example.com", "*.example.com", "*.com", "www.example.*", "*"} {
		certificates = append(certificates, `{`+newKeyPair(t, name, false, time.Hour).members()+`,"snis":[{"name":"`+name+`"}]}`)
	}
	load(t, g, `"certificates":[`+strings.Join(certificates, ",")+`]`)
	for sni, want := range map[string]string{
		"a.example.com": "a.example.com", "www.example.com": "*.example.com", "www.example.org": "www.example.*",
		"x.y.example.com": "*", "example.com": "*", "": "localhost",
	} {
		assert.Equal(t, want, getTLS(t, g, sni, "/").tls.PeerCertificates[0].Subject.CommonName, sni)
	}
}

func TestUpstreamTLS(t *testing.T) {
	const rightCA, wrongCA, clientID = "00000000-0000-4000-8000-000000000001", "00000000-0000-4000-8000-000000000002", "00000000-0000-4000-8000-000000000003"
	server, other, client := newKeyPair(t, "inner.example", true, time.Hour), newKeyPair(t, "inner.example", true, time.Hour), newKeyPair(t, "client", false, time.Hour)
	address := backend(t, echo("a"), &tls.Config{Certificates: []tls.Certificate{server.tls}, ClientAuth: tls.RequestClientCert})
	g := start(t, standin.Options{}, map[string]string{"inner.example:443": address, "other.example:443": address})
	call := func(host, settings string) answer {
		load(t, g, `"services":[{"url":"https://`+host+`",`+settings+`"routes":[{"paths":["/"]}]}],
			"ca_certificates":[{"id":"`+rightCA+`","cert":"`+server.cert+`"},{"id":"`+wrongCA+`","cert":"`+other.cert+`"}],
			"certificates":[{"id":"`+clientID+`",`+client.members()+`}]`)
		return get(t, g, "/")
	}
	verify := func(ca string) string { return `"tls_verify":true,"ca_certificates":["` + ca + `"],` }

	assert.Equal(t, "other.example", call("other.example", "").echoed(t).SNI)
	assert.Equal(t, "client", call("inner.example", verify(rightCA)+`"client_certificate":"`+clientID+`",`).echoed(t).Client)
	assert.Equal(t, http.StatusBadGateway, call("inner.example", verify(wrongCA)).status)
	assert.Equal(t, http.StatusBadGateway, call("other.example", verify(rightCA)).status)
}

func TestGRPCKeepsItsTrailers(t *testing.T) {
	handler := http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("X-Protocol", r.Proto)
		_, _ = io.Copy(w, r.Body)
		w.Header().Set(http.TrailerPrefix+"Grpc-Status", "9")
	})
	secure := &tls.Config{Certificates: []tls.Certificate{newKeyPair(t, "b", false, time.Hour).tls}}
	g := start(t, standin.Options{}, map[string]string{"192.0.2.1:80": backend(t, handler, nil), "192.0.2.2:80": backend(t, handler, secure)})
	load(t, g, `"services":[
		{"host":"192.0.2.1","protocol":"grpc","routes":[{"paths":["/plain"],"protocols":["grpc","grpcs"]}]},
		{"host":"192.0.2.2","protocol":"grpcs","routes":[{"paths":["/secure"],"protocols":["grpc","grpcs"]}]}]`)
	call := func(url string) answer {
		transport := &http.Transport{Protocols: &http.Protocols{}, TLSClientConfig: insecure("")}
		transport.Protocols.SetHTTP2(true)
		transport.Protocols.SetUnencryptedHTTP2(true)
		return do(t, transport, newRequest(t, http.MethodPost, url, "message", "Content-Type", "application/grpc", "Te", "trailers"))
	}
	for _, base := range []string{"http://" + g.HTTPAddr(), "https://" + g.HTTPSAddr()} {
		for _, path := range []string{"/plain", "/secure"} {
			got := call(base + path)
			assert.Equal(t, []string{"message", "HTTP/2.0", "9"}, []string{got.body, got.header.Get("X-Protocol"), got.trailer.Get("Grpc-Status")}, base+path)
		}
		assert.Equal(t, "5", call(base+"/absent").header.Get("Grpc-Status"))
	}
}

func TestWebSocket(t *testing.T) {
	address := backend(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		conn, buffered, err := http.NewResponseController(w).Hijack()
		if !assert.NoError(t, err) {
			return
		}
		defer conn.Close()
		fmt.Fprintf(conn, "HTTP/1.1 101 Switching Protocols\r\nConnection: Upgrade\r\nUpgrade: %s\r\n\r\n", r.Header.Get("Upgrade"))
		_, _ = io.Copy(conn, buffered)
	}), nil)
	g := start(t, standin.Options{}, map[string]string{"192.0.2.1:80": address})
	load(t, g, `"services":[{"host":"192.0.2.1","routes":[{"paths":["/"]}]}]`)

	response, err := new(http.Transport).RoundTrip(newRequest(t, http.MethodGet, "http://"+g.HTTPAddr(), "", "Connection", "Upgrade", "Upgrade", "websocket"))
	require.NoError(t, err)
	defer response.Body.Close()
	socket, upgraded := response.Body.(io.ReadWriter)
	require.True(t, upgraded)
	assertEchoes(t, socket)

	g.Stop()
	_, err = socket.Read(make([]byte, 1))
	assert.Error(t, err, "Stop closes upgraded connections")
}
