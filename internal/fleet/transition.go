package fleet

import (
	"context"
	"errors"
	"time"

	"github.com/refgate/refgate/internal/kong/admin"
	"github.com/refgate/refgate/internal/kong/declarative"
	"github.com/refgate/refgate/internal/kong/transition"
)

// minRestAfterStep is the least time that Kong's workers get to finish a step. Kong answers before they
// begin, and has no way to ask whether they are done. For a large config they get twice what the load took.
const minRestAfterStep = 100 * time.Millisecond

// underway is a build, and the steps that Kong has yet to load before it. A pusher sees it
// through even when there is a newer build, or a stream of new routes would let none arrive.
type underway struct {
	target target
	steps  []transition.Step
	// retried is true once a step has had a second try.
	retried bool
	// closing is true once Kong has rejected a step, and the steps are those that close routes instead.
	closing bool
}

// ownConfig is a build or a step, as far as the next transition has to know it.
type ownConfig struct {
	hash   string
	serves declarative.Config
	// lineage is that of the build, and zero for a step.
	lineage int
}

// stepsTo returns what a Kong with the given hash must load before a build. They can be planned only from a config of our own.
func (p *pusher) stepsTo(b *build, hash string) []transition.Step {
	if hash != p.own.hash || !p.group.profile.RoutesLeadPlugins() {
		return nil
	}
	return transition.Steps(p.own.serves, b.result.Config)
}

// advance loads the next step of what is underway, or else its build.
func (p *pusher) advance(ctx context.Context, began time.Time) round {
	u := p.underway
	if len(u.steps) == 0 {
		p.underway = nil
		return p.pushOrIsolate(ctx, u.target, began)
	}
	err := p.pushStep(ctx, u.steps[0], u.target.build)
	refusal, refused := errors.AsType[*admin.Refusal](err)
	switch {
	case err == nil:
		u.steps = u.steps[1:]
		return round{rest: max(p.restAfterPush(began), min(2*time.Since(began), longestRest), minRestAfterStep)}
	case refused && refusal.Crashed && !u.retried: // A 500 may have nothing to do with the config.
		u.retried = true
		return round{rest: p.pace.afterOutage(err)}
	case isRejection(err) && !u.closing:
		p.log.V(1).Info("Kong did not take guards ahead of their routes; closing those routes for one load", "error", err.Error())
		u.steps, u.closing = transition.ClosingSteps(p.own.serves, u.target.build.result.Config), true
		return round{}
	case isRejection(err):
		// That step was the build but for a few routes, so Kong should refuse the build too, which leads to the culprit.
		p.underway = nil
		last := p.pushOrIsolate(ctx, u.target, began)
		if last.current {
			p.log.Error(err, "Kong took new routes, but not their guards ahead of them; it may have served them unguarded for a moment")
		}
		return last
	default:
		p.underway = nil
		p.group.markAnswered(p.client, false)
		p.group.markUnapplied(u.target.build)
		return round{err: err, rest: max(p.restAfterPush(began), p.pace.afterOutage(err))}
	}
}

// pushStep tells the observer only of a failure that stops the push. To those who watch, a build and its steps are one push.
func (p *pusher) pushStep(ctx context.Context, step transition.Step, b *build) error {
	body, err := declarative.NewEncoder(b.body).Encode(step.Config)
	if err != nil {
		return err
	}
	config := ownConfig{hash: body.Hash(), serves: step.Serves}
	if config.hash == p.own.hash { // Kong took it before, and then not the build.
		return nil
	}
	began := time.Now()
	p.sent = config
	err = p.load(ctx, body)
	took := time.Since(began)
	switch {
	case err == nil:
		p.seenHash, p.own = config.hash, config
		p.log.V(1).Info("Pushed guards ahead of their routes", "hash", config.hash, "bytes", body.Len(), "took", took.String())
	case ctx.Err() == nil && !isRejection(err):
		p.fleet.observer.Pushed(Push{Kong: p.client.URL(), Result: b.result, Size: body.Len(), Took: took, Err: err})
	}
	return err
}

// isRejection reports whether Kong has looked at a config and will not take it.
func isRejection(err error) bool {
	_, refused := errors.AsType[*admin.Refusal](err)
	return refused || errors.Is(err, admin.ErrTooLarge)
}
