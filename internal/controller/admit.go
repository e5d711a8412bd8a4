package controller

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/refgate/refgate/internal/annotations"
	"github.com/refgate/refgate/internal/object"
	"github.com/refgate/refgate/internal/references"
	"github.com/refgate/refgate/internal/store"
	"github.com/refgate/refgate/pkg/reftrack"
)

// maxWatchLag is how long an object waits for another that the API server has
// and our watch has yet to deliver. After that its routes close.
const maxWatchLag = 3 * time.Second

// outcome is what became of one reconcile.
type outcome struct {
	// waitingFor says what keeps the object from being settled, if anything does.
	waitingFor string
	// stored is true if the store has the latest version, settled or not.
	stored bool
	// retry asks for a requeue with backoff, as a safety net under the watches.
	retry bool
	// giveUpAt, if set, is when a wait for a lagging watch ends without any event.
	giveUpAt time.Time
}

var settled = outcome{stored: true}

// admit puts an object in the store together with what it references. Until all
// of that has had an answer, the previous version stays, with its own references.
func (c *Controllers) admit(ctx context.Context, obj object.Object, set references.Set) outcome {
	return c.admitPermitted(ctx, obj, c.permit(object.IDOf(obj), set))
}

func (c *Controllers) admitPermitted(ctx context.Context, obj object.Object, allowed permitted) outcome {
	set := allowed.Set
	id, refs, uses := object.IDOf(obj), set.Refs(), usesOf(set)
	previous, previousRefs := c.store.Stored(id)
	isNew := previous == nil || !store.Equivalent(previous, obj) || !slices.Equal(c.store.Granted(id), allowed.granted)
	initial := c.work.isInitial(id)

	since := time.Now()
	if initial {
		since = obj.GetCreationTimestamp().Time
	}
	results := c.tracker.TrackSince(since, referrer(id), slices.Concat(refs, previousRefs)...)
	c.work.use(id, uses)

	c.adviseOnRefusal(results)
	waitingFor, failure := unanswered(results[:len(refs)])
	if waitingFor == "" && (isNew || initial) {
		waitingFor = c.unsettled(id, uses)
	}
	var giveUpAt time.Time
	if waitingFor == "" && isNew && !initial {
		giveUpAt = c.work.changedAt(id).Add(maxWatchLag)
		waitingFor = cmp.Or(c.undelivered(ctx, id, set), c.undeliveredGrant(ctx, id, allowed.denied))
	}
	if waitingFor != "" && !c.work.isOverdue() {
		c.store.Delay(obj, results, failure)
		return outcome{waitingFor: waitingFor, retry: slices.ContainsFunc(results, isMissing), giveUpAt: giveUpAt}
	}

	results = results[:len(refs)]
	c.store.Put(obj, results, allowed.granted...)
	if len(previousRefs) > 0 && !slices.Equal(previousRefs, refs) {
		c.tracker.TrackSince(since, referrer(id), refs...)
	}
	c.work.useOnly(id, uses)
	if waitingFor == "" {
		giveUpAt = time.Time{}
	}
	return outcome{waitingFor: waitingFor, stored: true, retry: slices.ContainsFunc(results, isMissing), giveUpAt: giveUpAt}
}

// isMissing is false for a first read that is still under way, whose answer wakes the referrer.
func isMissing(r reftrack.Result) bool {
	return r.State != reftrack.Present && (r.State != reftrack.Unknown || r.Err != nil)
}

// release takes an object that is gone, or no longer ours, out of the store, and lets go of all that it held.
func (c *Controllers) release(id object.ID) outcome {
	c.store.Delete(id)
	c.consulters.forget(id)
	c.tracker.Forget(referrer(id))
	c.work.useOnly(id, nil)
	return settled
}

func referrer(id object.ID) reftrack.Referrer {
	return reftrack.Referrer{Kind: string(id.Kind), Namespace: id.Namespace, Name: id.Name}
}

// usesOf returns every object that the set may come to mean.
func usesOf(set references.Set) []object.ID {
	uses := slices.Concat(set.Uses, set.Context)
	for _, id := range uses {
		if id.Kind == object.Service {
			uses = append(uses, object.ID{Kind: object.EndpointSlice, Namespace: id.Namespace, Name: id.Name})
		}
	}
	for _, plugin := range set.Plugins {
		uses = append(uses, candidates(plugin)...)
	}
	slices.SortFunc(uses, object.ID.Compare)
	return slices.Clip(slices.Compact(uses))
}

func candidates(plugin annotations.PluginName) []object.ID {
	return []object.ID{
		{Kind: object.KongPlugin, Namespace: plugin.Namespace, Name: plugin.Name},
		{Kind: object.KongClusterPlugin, Name: plugin.Name},
	}
}

// unanswered names a reference that is still unknown, and says why if a read of it has failed.
func unanswered(results reftrack.Results) (waitingFor, failure string) {
	for _, r := range results {
		switch {
		case r.State != reftrack.Unknown:
		case r.Err != nil:
			failure = fmt.Sprintf("%s cannot be read: %v", r.Ref, r.Err)
			return failure, failure
		default:
			waitingFor = r.Ref.String()
		}
	}
	return waitingFor, ""
}

// adviseOnRefusal says once what to do about a role that does not cover all Secrets or ConfigMaps.
func (c *Controllers) adviseOnRefusal(results reftrack.Results) {
	for _, r := range results {
		if errors.Is(r.Err, reftrack.ErrWatchRefused) {
			c.advised.Do(func() {
				c.log.Error(r.Err, "Grant list and watch on all Secrets and ConfigMaps, or run with --secret-watch=named under the Roles that `refgate rbac` prints")
			})
		}
	}
}

// unsettled names an object that id depends on and whose latest version is not in the store yet.
func (c *Controllers) unsettled(id object.ID, uses []object.ID) string {
	if slices.ContainsFunc(uses, func(used object.ID) bool { return used.Kind == object.Service }) {
		uses = slices.Concat(uses, c.globalPlugins()) // They guard every route.
	}
	if other, ok := c.work.awaitAny(id, uses); ok {
		return other.String()
	}
	return ""
}

// undelivered names a Service or plugin that id names, that the API server has,
// and that our watch has not brought yet. Watches of different kinds keep no
// order, so without this, creating a plugin and then naming it could close a route.
func (c *Controllers) undelivered(ctx context.Context, id object.ID, set references.Set) string {
	if c.client == nil {
		return ""
	}
	var choices [][]object.ID
	for _, used := range set.Uses {
		choices = append(choices, []object.ID{used})
	}
	for _, plugin := range set.Plugins {
		choices = append(choices, candidates(plugin))
	}
	ctx, cancel := context.WithDeadline(ctx, c.work.changedAt(id).Add(maxWatchLag))
	defer cancel()
	for _, choice := range choices {
		if slices.ContainsFunc(choice, func(other object.ID) bool { return c.cache.Get(other) != nil }) {
			continue
		}
		for _, other := range choice {
			if !c.watches(other) {
				continue
			}
			if _, err := c.client.Get(ctx, other); err != nil {
				continue
			}
			// The cache is asked again after the ledger is told, so that no arrival falls between the two.
			if c.work.expect(id, other); c.cache.Get(other) == nil {
				return other.String()
			}
		}
	}
	return c.unsettled(id, usesOf(set)) // Something may have arrived meanwhile.
}

func (c *Controllers) watches(id object.ID) bool { return c.opts.watches(id) }

func (o Options) watches(id object.ID) bool {
	return !slices.Contains(o.Disabled, id.Kind) &&
		(id.Namespace == "" || len(o.Namespaces) == 0 || slices.Contains(o.Namespaces, id.Namespace))
}
