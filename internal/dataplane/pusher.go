package dataplane

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/go-logr/logr"

	"github.com/refgate/refgate/internal/store"
)

// pollInterval is how often a Kong is asked for its hash, and so how soon a restart is noticed.
const pollInterval = time.Second

// pusher keeps one Kong configured.
type pusher struct {
	fleet *Fleet
	admin *Admin
	log   logr.Logger

	lane      *lane  // Nil while the Kong is down or unsupported.
	mayProbe  bool   // It is of a version that never loads a probe.
	loadsAll  bool   // It did load one.
	seen      string // The hash that it had when last asked, or last pushed to.
	pushed    string // The hash of our last push.
	current   bool   // It has the current config.
	carried   time.Time
	pace      pace
	rejected  *build // The last build that it would not take, for no object's fault.
	retryAt   time.Time
	complaint string // The failure that was last logged.
}

func (p *pusher) run(ctx context.Context) {
	defer p.fleet.observer.Left(p.admin.url)
	defer p.leaveLane()
	leading := p.fleet.opts.Leading
	for ctx.Err() == nil {
		p.current = false
		changed, rest, err := p.sync(ctx)
		if isClosed(p.fleet.opts.Leading) {
			p.fleet.observer.Checked(p.admin.url, p.current)
		}
		if err != nil && ctx.Err() == nil {
			p.complain(err)
		}
		if sleep(ctx, rest); changed == nil {
			continue
		}
		if isClosed(changed) {
			continue // The burst goes on.
		}
		p.pace.quiet()
		select {
		case <-changed:
		case <-leading:
			leading = nil
		case <-time.After(pollInterval):
		case <-ctx.Done():
		}
	}
}

// sync brings Kong up to date, once. It returns how long to rest, and a channel
// to wait on after that, which is nil if there is more to do.
func (p *pusher) sync(ctx context.Context) (changed <-chan struct{}, rest time.Duration, err error) {
	hash, err := p.check(ctx)
	if err != nil {
		p.leaveLane()
		return nil, p.pace.afterOutage(err), err
	}
	began := time.Now()
	b, changed, err := p.lane.current()
	if b == nil || err != nil {
		return changed, 0, err
	}
	leftAlone := b.input.Snapshot.Phase == store.Overdue && hash != noConfig && hash != p.pushed
	switch {
	case hash == b.hash:
		p.succeeded(b)
		return changed, time.Since(began), nil
	case !isClosed(p.fleet.opts.Leading), leftAlone, b == p.rejected && time.Now().Before(p.retryAt):
		p.lane.markUnapplied(b)
		return changed, time.Since(began), nil
	}

	err = p.push(ctx, b)
	p.lane.markSilent(p.admin, err != nil && !IsRefusal(err))
	if r, refused := errors.AsType[*refusal](err); refused {
		if err = p.isolate(ctx, b, r); err == nil {
			return nil, 0, nil
		}
	}
	rest = max(p.pace.afterPush(time.Since(began)), p.fleet.opts.MinInterval)
	switch {
	case err == nil:
		p.succeeded(b)
		return changed, rest, nil
	case IsRefusal(err), errors.Is(err, ErrTooLarge): // Another config may well do, so a change does not wait.
		p.rejected, p.retryAt = b, time.Now().Add(p.pace.afterRejection())
		p.lane.markUnapplied(b)
		return changed, rest, err
	default:
		p.lane.markUnapplied(b)
		return nil, max(rest, p.pace.afterOutage(err)), err
	}
}

// check returns Kong's hash. Any other than we left means that this may be another
// process, of another version or edition, so it is asked again what it is.
func (p *pusher) check(ctx context.Context) (string, error) {
	hash, err := p.admin.hash(ctx)
	if err != nil {
		return "", fmt.Errorf("cannot reach Kong's Admin API; check its address and TLS settings: %w", err)
	}
	if p.lane != nil && hash == p.seen && hash != noConfig {
		return hash, nil
	}
	d, err := p.admin.describe(ctx)
	if err != nil {
		return "", err
	}
	if err := d.checkSupport(p.fleet.opts.AllowUntested); err != nil {
		p.fleet.unsupported(fmt.Errorf("%s: %w", p.admin.url, err))
		return "", err
	}
	if profile := d.profile(); p.lane == nil || !p.lane.profile.Equal(profile) {
		p.leaveLane()
		p.lane = p.fleet.join(profile)
		p.fleet.setReachable(p.admin, &profile)
		p.log.Info("Connected to Kong", "version", d.Version, "routerFlavor", profile.Flavor, "configured", hash != noConfig)
	}
	p.seen, p.mayProbe = hash, d.isTested()
	return hash, nil
}

func (p *pusher) leaveLane() {
	if p.lane != nil {
		p.lane.markSilent(p.admin, false)
		p.fleet.setReachable(p.admin, nil)
		p.fleet.leave(p.lane)
		p.lane, p.rejected = nil, nil
	}
}

func (p *pusher) load(ctx context.Context, body []byte) error {
	ctx, cancel := context.WithTimeout(ctx, p.fleet.opts.Timeout)
	defer cancel()
	return p.admin.load(ctx, body)
}

func (p *pusher) push(ctx context.Context, b *build) error {
	began := time.Now()
	err := p.load(ctx, b.body)
	attempt := Push{Kong: p.admin.url, Result: b.result, Size: len(b.body), Took: time.Since(began), Err: err}
	if err == nil {
		if changedAt := b.input.Snapshot.ChangedAt; p.pushed != "" && changedAt != p.carried {
			attempt.ChangedAt = changedAt
		}
		p.seen, p.pushed, p.carried = b.hash, b.hash, b.input.Snapshot.ChangedAt
		p.log.V(1).Info("Pushed a config", "hash", b.hash, "bytes", attempt.Size, "took", attempt.Took.String())
	}
	if ctx.Err() == nil {
		p.fleet.observer.Pushed(attempt)
	}
	return err
}

// isolate sets aside what Kong refused the build for. It returns an error if it could set nothing aside.
func (p *pusher) isolate(ctx context.Context, b *build, r *refusal) error {
	probe := p.load
	if !p.mayProbe || p.loadsAll {
		probe = nil
	}
	began := time.Now()
	culprits, err := newInquiry(b, p.lane.markRefused(b, p.admin).has, probe).culprits(ctx, r)
	p.fleet.observer.Isolated(time.Since(began), err)
	p.loadsAll = p.loadsAll || errors.Is(err, errProbeLoaded)
	switch {
	case err != nil:
		return fmt.Errorf("%w: %w", r, err)
	case !p.lane.setAside(b, culprits):
		return fmt.Errorf("%w, for objects that other replicas accept", r)
	}
	for unit := range culprits {
		p.log.V(1).Info("Setting aside what Kong refused", "source", unit.Source.String(), "name", unit.Name)
	}
	return nil
}

func (p *pusher) succeeded(b *build) {
	p.lane.markSilent(p.admin, false)
	p.lane.markApplied(b)
	p.rejected, p.current = nil, true
	if p.pace.recovered(); p.complaint != "" {
		p.complaint = ""
		p.log.Info("Kong has the current config again")
	}
}

// complain logs a failure when it is of a new kind, not at each retry.
func (p *pusher) complain(err error) {
	kind := "unreachable"
	if status, ok := errors.AsType[*statusError](err); ok {
		kind = status.Error()
	}
	for _, known := range []error{ErrUnsupported, ErrTooLarge, errNoCulprit, context.DeadlineExceeded} {
		if errors.Is(err, known) {
			kind = known.Error()
		}
	}
	if kind != p.complaint {
		p.complaint = kind
		p.log.Error(err, "Kong does not have the current config; retrying")
	}
}

func sleep(ctx context.Context, d time.Duration) {
	if d <= 0 {
		return
	}
	select {
	case <-time.After(d):
	case <-ctx.Done():
	}
}

func isClosed(c <-chan struct{}) bool {
	select {
	case <-c:
		return true
	default:
		return false
	}
}
