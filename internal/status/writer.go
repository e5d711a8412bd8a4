// Package status tells people what became of their objects, through status fields and Events.
package status

import (
	"context"
	"maps"
	"sync"
	"time"

	"github.com/go-logr/logr"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/client-go/util/workqueue"

	"github.com/refgate/refgate/internal/cluster"
	"github.com/refgate/refgate/internal/fleet"
	"github.com/refgate/refgate/internal/gatewayapi"
	"github.com/refgate/refgate/internal/object"
)

const (
	// settleTime lets a burst of changes cost one write, and a finding that passes quickly no Event.
	settleTime   = 200 * time.Millisecond
	writeTimeout = 30 * time.Second
	workers      = 4
	// fleetPatience is how long after the start a fleet with no Kong can hold up the status of plugins.
	fleetPatience = time.Minute
)

// Options configure a Writer.
type Options struct {
	// UpdateStatus turns the writing of status fields on.
	UpdateStatus bool
	Addresses    Addresses
	// UDPAddresses, if set, take the place of Addresses for UDP.
	UDPAddresses Addresses
	// ControllerName marks our entries in lists that controllers share.
	ControllerName string
	Gateways       GatewayOptions
	Install        Install
}

// published returns the Services whose addresses go into status. One that is not configured has no name.
func (o Options) published() []object.ID {
	ids := []object.ID{o.Addresses.Service, o.UDPAddresses.Service}
	for _, addresses := range o.Gateways.Fleets {
		ids = append(ids, addresses.Service)
	}
	return ids
}

// rule returns a shallow copy of obj with the status that it should have, or nil if it has that already or is not ours to write.
type rule func(v *view, obj object.Object) object.Object

var rules = map[object.Kind]rule{
	object.Ingress:            ingressStatus,
	object.TCPIngress:         tcpIngressStatus,
	object.UDPIngress:         udpIngressStatus,
	object.KongConsumer:       consumerStatus,
	object.KongPlugin:         pluginStatus,
	object.KongClusterPlugin:  clusterPluginStatus,
	object.KongVault:          vaultStatus,
	object.KongUpstreamPolicy: upstreamPolicyStatus,
	object.GatewayClass:       gatewayClassStatus,
	object.Gateway:            gatewayStatus,
	object.ListenerSet:        listenerSetStatus,
	object.HTTPRoute:          routeStatus,
	object.GRPCRoute:          routeStatus,
	object.TLSRoute:           routeStatus,
	object.TCPRoute:           routeStatus,
	object.UDPRoute:           routeStatus,
	object.BackendTLSPolicy:   backendTLSPolicyStatus,
}

// Each kind's own markers have "get" for the read before a status update, and "update" for the write.
// +kubebuilder:rbac:groups="",resources=events,verbs=create;patch

// Writer compares the status that objects have with the one that they should, and
// writes the difference. It takes reports on every replica, and is started on the leader.
type Writer struct {
	opts     Options
	client   *cluster.Client
	cache    *cluster.Cache
	services *services
	events   *Events // Nil if none are to be emitted.
	log      logr.Logger
	wake     chan struct{}
	bundles  bundleReader
	plugins  pluginWrites
	repeats  *repeats // Nil unless the install is a shard.

	mu      sync.Mutex
	reports map[string]fleet.Report
	view    *view
}

// NewWriter returns a writer. events may be nil.
func NewWriter(opts Options, client *cluster.Client, informers *cluster.Informers, events *Events, log logr.Logger) *Writer {
	w := &Writer{
		opts: opts, client: client, cache: informers.Cache, events: events, log: log,
		wake: make(chan struct{}, 1), bundles: bundleReader{client: client}, reports: map[string]fleet.Report{},
	}
	if opts.Install.Shard.IsSet() {
		w.repeats = newRepeats()
	}
	for kind := range rules {
		informers.OnChange(kind, func(object.ID) { w.nudge() })
	}
	w.services = newServices(informers.Cache, w.nudge)
	w.services.areKnown(opts.published()...) // So they are read with the initial state.
	informers.Health.OnRestore(w.forgetWrites)
	return w
}

// forgetWrites is for a restore of etcd, which may have undone any of them.
func (w *Writer) forgetWrites() {
	w.plugins.forgetWritten()
	if w.events != nil {
		w.events.mayBeLost.Store(true)
	}
	w.nudge()
}

// Report takes the latest state of a fleet.
func (w *Writer) Report(r fleet.Report) {
	w.mu.Lock()
	w.reports[r.Fleet] = r
	w.mu.Unlock()
	w.nudge()
}

func (w *Writer) nudge() {
	select {
	case w.wake <- struct{}{}:
	default:
	}
}

// Start writes until ctx ends.
func (w *Writer) Start(ctx context.Context) error {
	queue := newQueue[object.ID]()
	var running sync.WaitGroup
	defer running.Wait()
	defer queue.ShutDown()
	for range workers {
		running.Go(func() { work(ctx, queue, w.write, w.log, "Cannot write a status; retrying") })
	}
	if w.events != nil {
		running.Go(func() { w.events.run(ctx) })
	}

	started := time.Now()
	var took time.Duration
	for {
		select {
		case <-w.wake:
		case <-time.After(min(eventRenewal/4, bundleRefresh)):
		case <-ctx.Done():
			return nil
		}
		select {
		case <-time.After(max(settleTime, 10*took)):
		case <-ctx.Done():
			return nil
		}
		bundles := w.bundlesIfNeeded(ctx)
		began := time.Now()
		w.queueOutdated(queue, bundles, started)
		took = time.Since(began)
	}
}

// bundlesIfNeeded reads no CRD unless there is a GatewayClass whose status is ours to write.
func (w *Writer) bundlesIfNeeded(ctx context.Context) *gatewayapi.Bundles {
	w.mu.Lock()
	served := w.reports[fleet.DefaultFleet].Graph
	w.mu.Unlock()
	if !w.opts.UpdateStatus || served == nil || len(served.OfKinds(object.GatewayClass)) == 0 {
		return nil
	}
	return w.bundles.current(ctx)
}

// queueOutdated queues every object whose status is out of date.
func (w *Writer) queueOutdated(queue workqueue.TypedRateLimitingInterface[object.ID], bundles *gatewayapi.Bundles, started time.Time) {
	w.mu.Lock()
	reports := maps.Clone(w.reports)
	w.mu.Unlock()
	if len(reports) == 0 {
		return
	}
	w.services.sweep()
	v := newView(w.opts, reports, w.cache, w.services)
	v.bundles, v.pluginWrites = bundles, &w.plugins
	v.awaitsFleets = time.Since(started) < fleetPatience && !v.allSettled()
	w.plugins.expire(time.Now())
	w.repeats.expire(time.Now(), v.hasLeft)
	w.mu.Lock()
	previous := w.view
	w.view = v
	w.mu.Unlock()

	v.logNews(previous, w.log)
	if w.events != nil {
		w.events.show(v)
	}
	if !w.opts.UpdateStatus || !v.publishedAreRead {
		return
	}
	for kind := range rules {
		for _, obj := range w.cache.List(kind) {
			id, updated := object.IDOf(obj), v.update(obj)
			if updated != nil && queue.NumRequeues(id) == 0 && !w.repeats.holdsBack(updated) {
				queue.Add(id)
			}
		}
	}
}

func (w *Writer) write(ctx context.Context, id object.ID) error {
	if w.plugins.isForbidden(id) {
		return nil
	}
	err := w.applyRule(ctx, id)
	switch {
	case apierrors.IsNotFound(err):
		return nil
	case apierrors.IsForbidden(err) && isPlugin(id.Kind):
		first := w.plugins.noteForbidden(id, time.Now())
		if first {
			w.log.Error(err, "Not allowed to write the status of plugins, so their Programmed column is not kept; all else works",
				"kind", id.Kind)
		}
		return nil
	}
	return err
}

// applyRule applies the rule to the live object: the cached one is trimmed, and may be behind.
func (w *Writer) applyRule(ctx context.Context, id object.ID) error {
	live, err := w.client.Get(ctx, id)
	if err != nil {
		return err
	}
	w.mu.Lock()
	v := w.view
	w.mu.Unlock()
	updated := v.update(live)
	if updated == nil || w.repeats.holdsBack(updated) {
		return nil
	}
	err = w.client.UpdateStatus(ctx, updated)
	if plain := withoutFeatures(updated); plain != nil && apierrors.IsInvalid(err) {
		err = w.client.UpdateStatus(ctx, plain)
	}
	if err != nil {
		return err
	}
	if isPlugin(id.Kind) {
		verdict, _ := v.verdictOn(live)
		w.plugins.noteWritten(live, verdict, time.Now())
	}
	isLast := w.repeats.noteWritten(updated, time.Now())
	if isLast {
		w.log.Info("Something keeps overwriting this status, so it is left alone for a while; "+
			"check that the object matches the --watch-label-selector of only one install",
			"object", id.String(), "pause", repeatPause.String())
	}
	return nil
}
