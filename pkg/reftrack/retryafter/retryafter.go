// Package retryafter lets the caller of a client-go request honour a Retry-After itself.
//
// client-go waits inside the request, up to ten times. A wait that is longer than the request's
// timeout thus ends as a plain timeout, and the caller comes back sooner than the server asked.
package retryafter

import (
	"context"
	"errors"
	"net/http"
	"strconv"
	"sync/atomic"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	utilnet "k8s.io/apimachinery/pkg/util/net"
)

// Longest caps a Retry-After, so that one mistaken answer cannot stop updates for a day.
const Longest = 15 * time.Minute

// call is what Do shares with the transport.
type call struct {
	patience time.Duration
	asked    atomic.Int64 // The Retry-After of the last response, as a duration.
}

type callKey struct{}

// Do calls request, whose client must have the transport of [Wrap]. Waits of up to patience are
// left to client-go. A longer one makes the request fail at once, with an error that [Of] can read.
func Do(ctx context.Context, patience time.Duration, request func(context.Context) error) error {
	c := &call{patience: patience}
	err := request(context.WithValue(ctx, callKey{}, c))
	if asked := time.Duration(c.asked.Load()); err != nil && asked > 0 {
		return delayedError{error: err, delay: asked}
	}
	return err
}

// Of returns how long the server has asked to be left alone after an error, or zero.
func Of(err error) time.Duration {
	if delayed, ok := errors.AsType[delayedError](err); ok {
		return delayed.delay
	}
	seconds, _ := apierrors.SuggestsClientDelay(err)
	return min(time.Duration(seconds)*time.Second, Longest)
}

type delayedError struct {
	error
	delay time.Duration
}

func (e delayedError) Unwrap() error { return e.error }

// Wrap suits rest.Config.Wrap. It changes nothing for requests outside [Do].
func Wrap(next http.RoundTripper) http.RoundTripper { return transport{next} }

type transport struct{ next http.RoundTripper }

var _ utilnet.RoundTripperWrapper = transport{}

func (t transport) WrappedRoundTripper() http.RoundTripper { return t.next }

func (t transport) RoundTrip(req *http.Request) (*http.Response, error) {
	resp, err := t.next.RoundTrip(req)
	c, inDo := req.Context().Value(callKey{}).(*call)
	if err != nil || !inDo {
		return resp, err
	}
	asked := delayIn(resp)
	c.asked.Store(int64(asked))
	if asked > c.patience || asked == 0 { // client-go would take zero for ten retries without a pause.
		resp.Header.Del("Retry-After")
	}
	return resp, nil
}

func delayIn(resp *http.Response) time.Duration {
	if resp.StatusCode != http.StatusTooManyRequests && resp.StatusCode < http.StatusInternalServerError {
		return 0
	}
	value := resp.Header.Get("Retry-After")
	if seconds, err := strconv.ParseUint(value, 10, 32); err == nil {
		return min(time.Duration(seconds)*time.Second, Longest)
	}
	if date, err := http.ParseTime(value); err == nil {
		return min(max(time.Until(date), 0), Longest)
	}
	return 0
}
