package fleet

import (
	"context"
	"errors"
	"time"
)

// ErrNotLeading means that something was not sent, because another replica may be the leader by now.
var ErrNotLeading = errors.New("this replica has not renewed its Lease in time, and may no longer be the leader")

// Lease is a leader's right to push.
type Lease interface {
	// Remaining returns for how long no other replica can be the leader. A renewal makes it grow.
	Remaining() time.Duration
}

// checkLease returns an error unless this replica may push at this very moment. Having been elected does
// not say so: the process may have been frozen since, and what it has built may undo a successor's work.
func (f *Fleet) checkLease() error {
	if !isClosed(f.opts.Leading) || f.opts.Lease != nil && f.opts.Lease.Remaining() <= 0 {
		return ErrNotLeading
	}
	return nil
}

// whileLeading returns a context that ends when the Lease runs out. A fixed deadline would cut off a load that outlasts one renewal.
func (f *Fleet) whileLeading(parent context.Context) (context.Context, context.CancelFunc) {
	ctx, cancel := context.WithCancelCause(parent)
	if lease := f.opts.Lease; lease != nil {
		go func() {
			for left := lease.Remaining(); left > 0 && ctx.Err() == nil; left = lease.Remaining() {
				sleep(ctx, left)
			}
			cancel(ErrNotLeading)
		}()
	}
	return ctx, func() { cancel(nil) }
}
