package controller

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"github.com/refgate/refgate/internal/gatewayapi"
	"github.com/refgate/refgate/internal/object"
	"github.com/refgate/refgate/internal/references"
	"github.com/refgate/refgate/internal/store"
	"github.com/refgate/refgate/pkg/reftrack"
)

// task is one reconcile of one object. Its methods are the steps that all kinds have in common.
type task struct {
	*shared
	id      object.ID
	startUp startUpTicket
	restore restoreTicket
	asked   store.Asked
	// obstacle, unless empty, says why the store could not be brought up to date on the object.
	obstacle string
	// doubt is the Doubt of a version that a later reconcile may be able to clear up.
	doubt string
	// unsettled, unless empty, says what the initial state still lacks of the object.
	unsettled string
	// underWay is true if a read has to end before the store can be brought up to date.
	underWay bool
}

// begin starts a reconcile. It must come before the first look at the cache, and the caller must defer end.
func (s *shared) begin(kind object.Kind, req reconcile.Request) *task {
	id := object.ID{Kind: kind, Namespace: req.Namespace, Name: req.Name}
	return &task{shared: s, id: id, startUp: s.barrier.begin(id), restore: s.restoreTicketFor(id), asked: s.store.Asked(id)}
}

// end answers the objects that asked about this one, and reports to the start-up barrier.
func (t *task) end() {
	if !t.underWay {
		t.store.Answer(t.id, t.asked, t.obstacle)
	}
	t.barrier.end(t.id, t.startUp, t.unsettled)
	t.restore.end(t.id, t.unsettled)
}

// indexed is a version of an object on its way into the store.
type indexed struct {
	store.Version
	// refs are the references that it may follow.
	refs references.Set
	// created is when the object was, which decides who goes first when the budget for Secrets runs out at start-up.
	created time.Time
}

// index is step 2. It works out what the object references, and leaves out what no ReferenceGrant allows.
func (t *task) index(ctx context.Context, obj object.Object, class store.Class, refs references.Set) *indexed {
	version := &indexed{Version: store.Version{Object: obj, Class: class}, created: obj.GetCreationTimestamp().Time}
	if class == store.UndecidedClass { // It may well be another controller's, whose Secrets are none of our business.
		return version
	}
	t.applyGrants(ctx, &version.Version, refs.Foreign(t.id.Namespace))
	refs = refs.Without(version.Denied)
	if slices.Contains(gatewayapi.RouteKinds, t.id.Kind) { // BackendTLSPolicies apply to no other kind.
		for _, service := range refs.Uses {
			refs.Context = append(refs.Context, service.As(object.ServicePolicies))
		}
	}
	version.setReferences(t.opts, refs)
	return version
}

func (v *indexed) setReferences(opts Options, refs references.Set) {
	v.refs = refs
	v.Secrets = refs.Refs()
	slices.SortFunc(v.Secrets, store.CompareRefs)
	v.Secrets = slices.Compact(v.Secrets)

	uses := slices.Concat(refs.Uses, refs.Context)
	for _, id := range uses {
		if id.Kind == object.Service {
			uses = append(uses, id.As(object.ServiceEndpoints))
		}
	}
	for _, plugin := range refs.Plugins {
		uses = append(uses, references.PluginCandidates(plugin)...)
	}
	uses = slices.DeleteFunc(uses, func(id object.ID) bool { return !opts.watches(id) })
	slices.SortFunc(uses, object.ID.Compare)
	v.Uses = slices.Clone(slices.Compact(uses)) // The copy has no spare capacity to keep.
}

// fetch is step 3. It has the tracker hold the version's Secrets, and returns what is known of them now.
// Those that are still being read wake this object when they arrive.
//
// An earlier version may still be served, so its Secrets stay held, and their results are among those returned.
func (t *task) fetch(version *indexed) reftrack.Results {
	refs := version.refs.Refs()
	if !t.startUp.loading {
		for _, earlier := range t.store.Versions(t.id) {
			for _, ref := range earlier.Secrets {
				if !version.Holds(ref) {
					refs = append(refs, ref)
				}
			}
		}
	}
	since := time.Now()
	if t.startUp.initial {
		since = version.created
	}
	secrets := t.tracker.TrackSince(since, t.referrer(), refs...)
	for _, secret := range secrets {
		if errors.Is(secret.Err, reftrack.ErrWatchRefused) {
			t.advisedOnRole.Do(func() {
				t.log.Error(secret.Err, "Grant list and watch on all Secrets and ConfigMaps, "+
					"or run with --secret-watch=named under the Roles that `refgate rbac` prints")
			})
		}
	}
	return withAdvice(t.opts.SecretWatch, secrets)
}

// put is step 4. It stores the version with the state of its Secrets, and wakes the objects that it uses.
func (t *task) put(version *indexed, secrets reftrack.Results) {
	update := store.Update{Version: version.Version, Secrets: secrets, Initial: t.startUp.loading}
	if !t.startUp.loading {
		update.Questions = t.questionsOf(version)
	}
	t.wake(t.store.Put(t.id, update)...)
	if t.startUp.loading {
		t.wake(t.unloadedUsesOf(version)...)
	}
	t.unsettled = unknownSecret(version, secrets)
}

// unknownSecret names one of the version's Secrets that has had no answer, and says why if a read has failed.
func unknownSecret(version *indexed, secrets reftrack.Results) (cause string) {
	for _, secret := range secrets {
		switch {
		case secret.State != reftrack.Unknown || !version.Holds(secret.Ref):
		case secret.Err != nil:
			return fmt.Sprintf("%s cannot be read: %v", secret.Ref, secret.Err)
		default:
			cause = secret.Ref.String()
		}
	}
	return cause
}

// requeueIfMissing is step 5. The watch on Secrets wakes the object as soon as a missing one
// appears, so the requeue is only the safety net, and is no error.
//
// A lookup that has failed has nothing but the requeue, and so a shorter backoff of its own.
func (t *task) requeueIfMissing(secrets reftrack.Results) (reconcile.Result, error) {
	if failedLookup := cmp.Or(t.obstacle, t.doubt); failedLookup != "" {
		return t.requeue(failedLookup, t.lookupBackoff.When(t.id))
	}
	t.lookupBackoff.Forget(t.id)
	if i := slices.IndexFunc(secrets, isMissing); i >= 0 {
		return t.requeue(secrets[i].Ref.String(), t.backoff.When(t.id))
	}
	t.backoff.Forget(t.id)
	return reconcile.Result{}, nil
}

func (t *task) requeue(waitingFor string, delay time.Duration) (reconcile.Result, error) {
	t.log.V(1).Info("A reference is missing", "kind", t.id.Kind, "object", t.id.Namespace+"/"+t.id.Name,
		"waitingFor", waitingFor, "retryIn", delay.String())
	return reconcile.Result{RequeueAfter: delay}, nil
}

// isMissing is false for a first read that is still under way.
func isMissing(secret reftrack.Result) bool {
	return secret.State != reftrack.Present && (secret.State != reftrack.Unknown || secret.Err != nil)
}

// await ends a reconcile that lacks the answer to a read, and leaves the store as it is. The questions about the
// object stay open. Whoever reads retries a failure, and wakes the object, so it needs no requeue.
func (t *task) await(what string, failure error) (reconcile.Result, error) {
	if failure == nil {
		t.underWay, t.unsettled = true, what+" has not been read yet"
	} else {
		t.obstacle = fmt.Sprintf("%s cannot be read: %v", what, failure)
		t.unsettled = t.obstacle
	}
	return reconcile.Result{}, nil
}

// putWithoutSecrets is steps 2 to 5 for a kind that references no Secret.
func (t *task) putWithoutSecrets(ctx context.Context, obj object.Object, class store.Class, refs references.Set) (reconcile.Result, error) {
	t.put(t.index(ctx, obj, class, refs), nil)
	return t.requeueIfMissing(nil)
}

// release takes an object that is gone, or is not ours, out of the store, and lets go of all that it held.
func (t *task) release() (reconcile.Result, error) {
	t.wake(t.store.Delete(t.id)...)
	t.tracker.Forget(t.referrer())
	return t.requeueIfMissing(nil)
}

// wake has other objects reconciled. What an object of the initial state brings in is part of that state too.
func (t *task) wake(ids ...object.ID) {
	if t.startUp.initial {
		t.barrier.add(ids...)
	}
	t.restore.add(ids...)
	for _, id := range ids {
		t.enqueue(id)
	}
}

func (t *task) referrer() reftrack.Referrer {
	return reftrack.Referrer{Kind: string(t.id.Kind), Namespace: t.id.Namespace, Name: t.id.Name}
}
