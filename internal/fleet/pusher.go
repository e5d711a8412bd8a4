package fleet

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/go-logr/logr"

	"github.com/refgate/refgate/internal/kong/admin"
	"github.com/refgate/refgate/internal/kong/declarative"
)

// pollInterval is how often a Kong is asked for its hash, and so how soon a restart is noticed.
const pollInterval = time.Second

// pusher keeps one Kong configured.
type pusher struct {
	fleet    *Fleet
	client   *admin.Client
	log      logr.Logger
	failures failureLog
	pace     pace
	churn    churn
	foreign  foreignConfig

	// group is nil while the Kong is down or unsupported.
	group *profileGroup
	// mayProbe is true for a version that never loads a probe, and loadedProbe if it did load one.
	mayProbe, loadedProbe bool
	// propagation is for a Kong with a database: how long the other nodes may take to hear of a write.
	propagation time.Duration
	// seenHash is what Kong had when it was last asked or pushed to, and pushedHash what we last pushed.
	seenHash, pushedHash string
	// own is the last of our configs that Kong has had, whoever pushed it. sent is the last that we sent, whatever came of it.
	own, sent ownConfig
	// underway is nil unless a build is being pushed in steps.
	underway *underway
	// search is nil unless Kong has refused a build of the graph that is being pushed.
	search *search
	// pushedChange is the time of the change that the last push carried.
	pushedChange time.Time
	// rejected is the last build that Kong would not take, for no object's fault. It is offered again at retryAt.
	rejected *build
	retryAt  time.Time
}

// round is the outcome of one attempt to bring Kong up to date.
type round struct {
	// current is true if Kong has the current config.
	current bool
	err     error
	// rest is how long to do nothing. After that the pusher waits for changed, unless it is nil because there is more to do.
	rest    time.Duration
	changed <-chan struct{}
	// nextLook, unless zero, is when that wait ends at the latest.
	nextLook time.Time
}

func newPusher(fleet *Fleet, client *admin.Client) *pusher {
	log := fleet.log.WithValues("kong", client.URL())
	return &pusher{
		fleet: fleet, client: client, log: log, failures: newFailureLog(log, time.Now()),
		pace: newPace(), churn: newChurn(), foreign: foreignConfig{client: client},
	}
}

func (p *pusher) run(ctx context.Context) {
	defer p.fleet.observer.Left(p.client.URL())
	defer p.fleet.setLeftAlone(p.client, nil)
	defer p.leaveGroup()
	leading := p.fleet.opts.Leading
	for ctx.Err() == nil {
		r := p.sync(ctx)
		if isClosed(p.fleet.opts.Leading) {
			p.fleet.observer.Checked(p.client.URL(), r.current)
		}
		if r.err != nil && ctx.Err() == nil && !errors.Is(r.err, ErrNeedsElection) {
			p.logFailure(r.err)
		}
		restBegan := time.Now()
		sleep(ctx, r.rest)
		if r.changed == nil || isClosed(r.changed) {
			p.churn.changedWhileBusy(time.Now())
			continue
		}
		poll := pollInterval
		if !r.nextLook.IsZero() {
			poll = min(poll, time.Until(r.nextLook))
		}
		select {
		case <-r.changed:
			p.churn.changed(time.Now())
		case <-leading:
			leading = nil
		case <-time.After(poll):
		case <-ctx.Done():
		}
		p.pace.wasQuiet(time.Since(restBegan))
	}
}

// sync makes one attempt to bring Kong up to date.
func (p *pusher) sync(ctx context.Context) round {
	hash, err := p.check(ctx)
	if err != nil {
		p.leaveGroup()
		return round{err: err, rest: p.pace.afterOutage(err)}
	}
	if p.group.profile.Database {
		return writer{p, p.fleet.database}.sync(ctx)
	}
	if hash == p.sent.hash { // Kong goes on with a load whose answer is lost.
		p.own = p.sent
	}
	began := time.Now()
	if p.underway != nil && hash == p.own.hash && p.fleet.checkLease() == nil {
		return p.advance(ctx, began)
	}
	p.underway = nil
	if waiting, isHeldBack := p.holdBackEndpoints(hash); isHeldBack {
		return waiting
	}
	now, err := p.nextTarget()
	if now.build == nil {
		return round{err: err, changed: now.changed}
	}
	if hash == now.build.hash {
		p.succeeded(now.build)
		rest := time.Since(began)
		if p.search != nil { // Kong has had the work of a load, although it ends up with none.
			rest = p.restAfterPush(began)
		}
		return round{current: true, rest: rest, changed: now.changed}
	}
	if push, err := p.mayPush(ctx, hash, now); !push {
		p.group.markUnapplied(now.build)
		return round{err: err, rest: time.Since(began), changed: now.changed}
	}
	if p.screen(ctx, now, began) {
		return round{}
	}
	if hash == p.own.hash && p.own.lineage == now.build.lineage {
		p.churn.loaded(began)
	}
	p.underway = &underway{target: now, steps: p.stepsTo(now.build, hash)}
	return p.advance(ctx, began)
}

// check returns Kong's hash. Any other than we left means that this may be another
// process, of another version or edition, so it is asked again what it is.
func (p *pusher) check(ctx context.Context) (string, error) {
	hash, err := p.client.Hash(ctx)
	if err != nil {
		return "", fmt.Errorf("%w: %w", errUnreachable, err)
	}
	p.failures.answered()
	if p.group != nil && hash == p.seenHash && hash != admin.NoConfig {
		return hash, nil
	}
	description, err := p.client.Describe(ctx)
	if err != nil {
		return "", err
	}
	if err := p.fleet.checkSupport(p.client, &description); err != nil {
		return "", err
	}
	if profile := description.Profile(); p.group == nil || !p.group.profile.Equal(profile) {
		p.leaveGroup()
		p.group = p.fleet.members.join(p.client, profile)
		log := p.log.WithValues("version", description.Version, "routerFlavor", profile.Flavor)
		if profile.Database {
			log.Info("Connected to Kong", "database", description.Configuration.Database)
		} else {
			log.Info("Connected to Kong", "configured", hash != admin.NoConfig)
		}
	}
	p.seenHash, p.mayProbe, p.propagation = hash, description.IsTested(), description.Propagation()
	return hash, nil
}

func (p *pusher) leaveGroup() {
	if p.group != nil {
		p.fleet.database.release(p)
		p.group.markAnswered(p.client, true)
		p.fleet.members.leave(p.client)
		p.group, p.rejected, p.underway, p.search = nil, nil, nil, nil
		p.own.lineage = 0 // Each group counts its own.
	}
}

// mayPush reports whether the target may replace the config with the given hash. If not, there may be an error to log.
func (p *pusher) mayPush(ctx context.Context, hash string, now target) (bool, error) {
	if !isClosed(p.fleet.opts.Leading) || now.build == p.rejected && time.Now().Before(p.retryAt) {
		return false, nil
	}
	err := p.fleet.checkLease()
	if err != nil {
		return false, err
	}
	if hash != admin.NoConfig && hash != p.own.hash {
		err = p.foreign.mayReplace(ctx, hash, now)
	}
	if errors.Is(err, errOverdue) { // The reconcilers say what they are waiting for.
		return false, nil
	}
	if err == nil || errors.Is(err, errPartial) {
		p.fleet.setLeftAlone(p.client, err)
	}
	return err == nil, err
}

// pushOrIsolate pushes a build. If Kong refuses it, it sets aside the cause, so that the next round can push the rest.
func (p *pusher) pushOrIsolate(ctx context.Context, now target, began time.Time) round {
	b := now.build
	err := p.push(ctx, b)
	refusal, refused := errors.AsType[*admin.Refusal](err)
	p.group.markAnswered(p.client, err == nil || refused)
	if refused {
		err = p.isolate(ctx, now, refusal, began)
		if err == nil {
			return round{}
		}
	}
	if errors.Is(err, admin.ErrTooLarge) && p.group.shrink(b) {
		p.logFailure(err)
		return round{}
	}
	rest := p.restAfterPush(began)
	if err == nil {
		p.succeeded(b)
		return round{current: true, rest: rest, changed: now.changed}
	}
	p.group.markUnapplied(b)
	if isRejection(err) && !errors.Is(err, ErrNotLeading) { // Another config may well do, so a change does not wait.
		p.rejected, p.retryAt = b, time.Now().Add(p.pace.afterRejection())
		return round{err: err, rest: rest, changed: now.changed}
	}
	return round{err: err, rest: max(rest, p.pace.afterOutage(err))}
}

func (p *pusher) restAfterPush(began time.Time) time.Duration {
	return max(p.pace.afterPush(time.Since(began)), p.fleet.opts.MinInterval)
}

func (p *pusher) push(ctx context.Context, b *build) error {
	began := time.Now()
	p.sent = b.own()
	err := p.load(ctx, b.body)
	attempt := Push{Kong: p.client.URL(), Result: b.result, Size: b.body.Len(), Took: time.Since(began), Err: err}
	if err == nil {
		changedAt := b.input.Graph.ChangedAt
		if p.pushedHash != "" && changedAt != p.pushedChange {
			attempt.ChangedAt = changedAt
		}
		p.seenHash, p.pushedHash, p.pushedChange = b.hash, b.hash, changedAt
		p.log.V(1).Info("Pushed a config", "hash", b.hash, "bytes", attempt.Size, "took", attempt.Took.String())
	}
	if ctx.Err() == nil {
		p.fleet.observer.Pushed(attempt)
	}
	return err
}

// load is the only way by which a config, a step or a probe gets to Kong.
func (p *pusher) load(ctx context.Context, body declarative.Document) error {
	if err := p.fleet.checkLease(); err != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(ctx, p.fleet.opts.Timeout)
	defer cancel()
	ctx, release := p.fleet.whileLeading(ctx)
	defer release()
	return p.client.Load(ctx, body, p.fleet.checkLease)
}

func (p *pusher) succeeded(b *build) {
	p.group.markAnswered(p.client, true)
	p.group.markApplied(b)
	p.own, p.sent, p.rejected = b.own(), ownConfig{}, nil
	p.foreign.forget()
	p.fleet.setLeftAlone(p.client, nil)
	p.recovered()
}

func (p *pusher) recovered() {
	p.pace.recovered()
	p.failures.recovered()
}

func (p *pusher) logFailure(err error) {
	p.failures.failed(err, time.Now(), p.fleet.isShuttingDown(p.client))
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
