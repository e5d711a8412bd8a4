package reftrack

import (
	"bytes"
	"errors"
	"io"
	"net"
	"net/http"
	"time"

	utilnet "k8s.io/apimachinery/pkg/util/net"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/transport"
)

// smallAnswer is the size from which an answer is too large for the lane smallOnly.
// A credential has under 1 KiB, and a certificate chain with its key about 10.
const smallAnswer = 32 << 10

var errTooLarge = errors.New("the answer is too large to be read beside many others")

// forSmallReads returns a config whose requests fail with errTooLarge, and have
// taken little memory by then, if the answer has smallAnswer bytes or more.
//
// It is not enough to stop reading. HTTP/2 accepts 4 MiB for each request whether or not anyone reads
// it. That window belongs to the connection, and a narrow one would slow down every large answer.
// So these requests get connections of their own.
func forSmallReads(config *rest.Config) *rest.Config {
	config = rest.CopyConfig(config)
	if config.Transport == nil { // The caller's own transport is not ours to change.
		if config.Dial == nil {
			// client-go shares one transport between equal configs, unless they have a dialer. This is its default one.
			config.Dial = (&net.Dialer{Timeout: 30 * time.Second, KeepAlive: 30 * time.Second}).DialContext
		}
		config.WrapTransport = transport.Wrappers(narrowWindow, config.WrapTransport)
	}
	config.Wrap(func(next http.RoundTripper) http.RoundTripper { return smallAnswers{next} })
	return config
}

// narrowWindow changes a transport that has not been used yet.
func narrowWindow(outermost http.RoundTripper) http.RoundTripper {
	switch rt := outermost.(type) {
	case *http.Transport:
		rt.HTTP2 = &http.HTTP2Config{MaxReceiveBufferPerStream: smallAnswer}
	case utilnet.RoundTripperWrapper:
		narrowWindow(rt.WrappedRoundTripper())
	}
	return outermost
}

// smallAnswers reads the body itself, because client-go logs every error that it gets from a body.
type smallAnswers struct{ next http.RoundTripper }

var _ utilnet.RoundTripperWrapper = smallAnswers{}

func (s smallAnswers) WrappedRoundTripper() http.RoundTripper { return s.next }

func (s smallAnswers) RoundTrip(req *http.Request) (*http.Response, error) {
	resp, err := s.next.RoundTrip(req)
	if err != nil {
		return nil, err
	}
	stream := resp.Body
	defer stream.Close()
	body, err := io.ReadAll(io.LimitReader(stream, smallAnswer))
	if err != nil {
		return nil, err
	}
	if len(body) == smallAnswer {
		return nil, errTooLarge
	}
	resp.Body = io.NopCloser(bytes.NewReader(body))
	return resp, nil
}
