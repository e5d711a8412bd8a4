package status

import (
	"maps"
	"slices"

	"github.com/go-logr/logr"

	"github.com/refgate/refgate/internal/cluster"
	"github.com/refgate/refgate/internal/fleet"
	"github.com/refgate/refgate/internal/gatewayapi"
	"github.com/refgate/refgate/internal/model"
	"github.com/refgate/refgate/internal/object"
	"github.com/refgate/refgate/internal/store"
)

// maxFindings limits what one object can make us log and emit.
const maxFindings = 10

// view is all that the rules go by, at one moment.
type view struct {
	opts     Options
	cache    *cluster.Cache
	services *services
	reports  map[string]fleet.Report // By fleet.
	fleets   []string                // The keys of reports, sorted.
	// main is the report of the default fleet, which serves all that belongs to no Gateway of its own.
	main fleet.Report
	// findings are those of all fleets.
	findings map[object.ID][]model.Finding
	// addresses are where Kong takes traffic. They mean nothing unless addressesKnown.
	addresses      []address
	addressesKnown bool
	// udpAddresses are the same for UDP.
	udpAddresses      []address
	udpAddressesKnown bool
	// publishedAreRead is true once there is an answer about each Service whose addresses are published.
	publishedAreRead bool
	// bundles is nil while the versions of the Gateway API's CRDs are not known.
	bundles *gatewayapi.Bundles

	installName string
	voice       voice
	// awaitsFleets is true just after the start, while some fleet has not said which plugins its Kongs take.
	awaitsFleets bool
	pluginWrites *pluginWrites
}

func newView(opts Options, reports map[string]fleet.Report, cache *cluster.Cache, services *services) *view {
	v := &view{
		opts: opts, cache: cache, services: services, reports: reports, main: reports[fleet.DefaultFleet],
		findings: map[object.ID][]model.Finding{}, voice: voiceOf(opts.Install),
	}
	v.publishedAreRead = services.areKnown(opts.published()...)
	v.addresses, v.addressesKnown = opts.Addresses.resolve(services)
	v.udpAddresses, v.udpAddressesKnown = opts.udpAddresses().resolve(services)
	v.fleets, v.installName = slices.Sorted(maps.Keys(reports)), opts.Install.name()
	for _, fleet := range v.fleets {
		for _, f := range reports[fleet].Result.Findings {
			if v.isOthersParent(reports[fleet], f.Object) {
				continue
			}
			if known := v.findings[f.Object]; len(known) < maxFindings && !slices.Contains(known, f) {
				v.findings[f.Object] = append(known, f)
			}
		}
	}
	return v
}

// update applies the rule of an object's kind, unless the object's labels give its status to another shard.
// The API server filters the routes, but one that is read for a write may have been relabelled a moment ago.
func (v *view) update(obj object.Object) object.Object {
	if v.opts.Install.Shard.LeavesToOthers(obj) {
		return nil
	}
	return rules[object.IDOf(obj).Kind](v, obj)
}

// hasLeft reports whether an object is gone, or is now another shard's.
func (v *view) hasLeft(id object.ID) bool {
	obj := v.cache.Get(id)
	return obj == nil || v.opts.Install.Shard.LeavesToOthers(obj)
}

// isSettled reports whether a fleet's findings are complete: all objects are loaded, and a Kong has taken the config.
func isSettled(report fleet.Report) bool {
	return report.Applied && report.Graph.Phase == store.Complete
}

// allSettled reports whether that is so for every fleet, including those that have not reported yet.
func (v *view) allSettled() bool {
	for gateway := range v.opts.Gateways.Fleets {
		if !isSettled(v.reports[FleetName(gateway)]) {
			return false
		}
	}
	return isSettled(v.main)
}

// canTell reports whether it is known if an object exists. A Service that no route uses any more has to be read for that.
func (v *view) canTell(id object.ID) bool {
	return id.Kind != object.Service || v.services.areKnown(id)
}

// applied returns the version of obj that is in Kong's config, or nil.
func (v *view) applied(obj object.Object) object.Object {
	if !v.main.Applied {
		return nil
	}
	return versionIn(v.main, obj)
}

// faults returns the messages about what is broken in an object.
func (v *view) faults(id object.ID) (messages []string) {
	for _, f := range v.findings[id] {
		if f.Severity != model.Advice {
			messages = append(messages, f.Message)
		}
	}
	return messages
}

func (v *view) lacksAddresses() bool { return v.publishedAreRead && !v.addressesKnown }

// logNews logs what is wrong now and was not in the previous view, which may be nil.
func (v *view) logNews(previous *view, log logr.Logger) {
	for id, findings := range v.findings {
		for _, f := range findings {
			if previous == nil || !slices.Contains(previous.findings[id], f) {
				log.Info("An object is not served as written", "object", id.String(), "cause", f.Message)
			}
		}
	}
	justLost := v.lacksAddresses() && (previous == nil || !previous.lacksAddresses())
	if service := v.opts.Addresses.Service; justLost && v.opts.UpdateStatus && service.Name != "" {
		log.Info("The Service that --publish-service names does not exist, so addresses in status are left as they are",
			"service", service.String())
	}
}
