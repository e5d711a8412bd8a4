// Package controller has one reconciler per kind. Each decides whether an object
// is ours, declares its references, and puts it in the store once they are settled.
package controller

import (
	"context"
	"slices"
	"sync"
	"time"

	"github.com/go-logr/logr"

	"github.com/refgate/refgate/internal/annotations"
	"github.com/refgate/refgate/internal/cluster"
	"github.com/refgate/refgate/internal/object"
	"github.com/refgate/refgate/internal/references"
	"github.com/refgate/refgate/internal/store"
	"github.com/refgate/refgate/pkg/reftrack"
)

// Options say which objects are ours.
type Options struct {
	// IngressClass is the class of the Ingresses, consumers, cluster plugins and vaults to serve.
	IngressClass string
	// Namespaces limits what is watched. Empty means all.
	Namespaces []string
	// Disabled are kinds that are not watched at all.
	Disabled []object.Kind
	Gateways GatewayOptions
	// ServiceFacades has KongServiceFacades reported. Kong's chart lets them be read only under their feature gate.
	ServiceFacades bool
}

// tracker is the part of a reftrack.Tracker that the reconcilers use.
type tracker interface {
	TrackSince(since time.Time, referrer reftrack.Referrer, refs ...reftrack.Ref) reftrack.Results
	Forget(referrer reftrack.Referrer)
}

// Controllers is the set of reconcilers and what they share.
type Controllers struct {
	opts       Options
	cache      *cluster.Cache
	client     *cluster.Client // Nil when there is no cluster.
	tracker    tracker
	store      *store.Store
	work       *ledger
	consulters consulters
	log        logr.Logger
	kinds      map[object.Kind]reconciler
	advised    sync.Once

	declared map[object.ID]references.Set // Kept only when there is no cluster.
}

// reconciler is the row of one kind.
type reconciler struct {
	reconcile func(context.Context, object.ID) outcome
	// onDemand kinds matter only while another object uses them; other changes to them cost nothing.
	onDemand bool
	// consulted kinds apply to objects that do not name them, so no change to one can be ignored.
	consulted bool
	// requires is a custom kind without which this one is not needed.
	requires object.Kind
	// optional kinds are skipped, with a log line, if we may not list them. A kind
	// whose absence could leave a route without its guard must not be.
	optional bool
	selector string
}

func newControllers(opts Options, cache *cluster.Cache, tracker tracker, into *store.Store) *Controllers {
	c := &Controllers{opts: opts, cache: cache, tracker: tracker, store: into}
	c.kinds = map[object.Kind]reconciler{
		object.Ingress:                {reconcile: c.reconcileIngress},
		object.IngressClass:           {reconcile: c.reconcileIngressClass, optional: true},
		object.IngressClassParameters: {reconcile: c.reconcileSettings, onDemand: true},
		object.Service:                {reconcile: c.reconcileService, onDemand: true},
		object.EndpointSlice:          {reconcile: c.reconcileEndpointSlices, onDemand: true},
		object.KongUpstreamPolicy:     {reconcile: c.reconcileSettings, onDemand: true},
		object.KongIngress:            {reconcile: c.reconcileSettings, onDemand: true},
		object.TCPIngress:             {reconcile: c.reconcileTCPIngress},
		object.UDPIngress:             {reconcile: c.reconcileUDPIngress},
		object.KongPlugin:             {reconcile: c.reconcileKongPlugin},
		object.KongClusterPlugin:      {reconcile: c.reconcileKongClusterPlugin},
		object.KongConsumer:           {reconcile: c.reconcileKongConsumer},
		object.KongVault:              {reconcile: c.reconcileKongVault},
		object.Secret:                 {reconcile: c.reconcileCA, optional: true, selector: annotations.CALabel + "=true"},
		object.ConfigMap:              {reconcile: c.reconcileCA, optional: true, selector: annotations.CALabel + "=true"},
	}
	c.addGatewayKinds()
	c.addUnservedKinds()
	c.work = newLedger(func(kind object.Kind) bool { return c.kinds[kind].onDemand }, into.Advance)
	cache.OnChange(func(id object.ID) {
		if r, ok := c.kinds[id.Kind]; r.consulted {
			c.work.affected(id, id)
		} else if ok {
			c.work.changed(id)
		}
	})
	return c
}

// Watches lists what has to be mirrored for the reconcilers.
func Watches(opts Options) []cluster.Watch {
	kinds := newControllers(opts, cluster.NewCache(), nil, store.New()).kinds
	var watches []cluster.Watch
	for _, kind := range object.Kinds() {
		if r, ok := kinds[kind]; ok && !slices.Contains(opts.Disabled, kind) {
			watches = append(watches, cluster.Watch{Kind: kind, Namespaces: opts.Namespaces, LabelSelector: r.selector, Optional: r.optional, Requires: r.requires})
		}
	}
	return watches
}

// TrackerOptions returns the labels and annotations that have to be kept of held objects.
func TrackerOptions(opts Options) reftrack.Options {
	return reftrack.Options{
		Namespaces:  opts.Namespaces,
		Labels:      []string{annotations.CredentialLabel},
		Annotations: []string{annotations.Tags},
	}
}

// cached returns the latest version of an object.
func cached[T object.Object](c *Controllers, id object.ID) (obj T, ok bool) {
	obj, ok = c.cache.Get(id).(T)
	return obj, ok
}

// reconcileAll has every object of the kinds looked at again, for when what makes them ours has changed.
func (c *Controllers) reconcileAll(because object.ID, kinds ...object.Kind) {
	for _, kind := range kinds {
		for _, obj := range c.cache.List(kind) {
			c.work.affected(object.IDOf(obj), because)
		}
	}
}
