package status

import (
	"fmt"
	"slices"

	"k8s.io/apimachinery/pkg/api/equality"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	gatewayv1 "sigs.k8s.io/gateway-api/apis/v1"

	"github.com/refgate/refgate/internal/fleet"
	"github.com/refgate/refgate/internal/gatewayapi"
	"github.com/refgate/refgate/internal/object"
)

// GatewayOptions say where Gateways are served.
type GatewayOptions struct {
	// Fleets has the addresses of each Gateway with a fleet of its own.
	Fleets map[object.ID]Addresses
	// Considers returns false for a Gateway that another instance may serve under the same controller name.
	// If it is nil, every Gateway is considered.
	Considers func(gateway object.ID) bool
}

// FleetName returns the name under which a Gateway's own fleet has to report.
func FleetName(gateway object.ID) string { return gateway.Namespace + "/" + gateway.Name }

// fleetOf returns the report of the fleet that would serve a Gateway or ListenerSet. The second result is false
// if that fleet has not reported yet, or if another instance may be writing the Gateway's status.
func (v *view) fleetOf(gateway object.ID) (fleet.Report, bool) {
	if set, ok := v.cache.Get(gateway).(*gatewayv1.ListenerSet); ok {
		gateway, _ = gatewayapi.GatewayOf(set)
	}
	name := fleet.DefaultFleet
	if _, own := v.opts.Gateways.Fleets[gateway]; own {
		name = FleetName(gateway)
	}
	report, heard := v.reports[name]
	return report, heard && (v.opts.Gateways.Considers == nil || v.opts.Gateways.Considers(gateway))
}

// isOthersParent reports whether an object is another shard's Gateway or ListenerSet, with no route of ours attached.
// What our Kongs make of it then concerns nobody. They may well lack its ports, for example.
func (v *view) isOthersParent(report fleet.Report, id object.ID) bool {
	if id.Kind != object.Gateway && id.Kind != object.ListenerSet {
		return false
	}
	parent := v.cache.Get(id)
	if parent == nil || !v.opts.Install.Shard.LeavesToOthers(parent) {
		return false
	}
	var attached int32
	for _, listener := range report.Result.Statuses.Gateways[id].Listeners {
		attached += listener.AttachedRoutes
	}
	for _, listener := range report.Result.Statuses.ListenerSets[id].Listeners {
		attached += listener.AttachedRoutes
	}
	return attached == 0
}

// versionIn returns the version of obj that a report is about, or nil.
func versionIn(report fleet.Report, obj object.Object) object.Object {
	if stored := report.Graph.Object(object.IDOf(obj)); stored != nil && stored.GetUID() == obj.GetUID() {
		return stored
	}
	return nil
}

// worthWriting reports whether a report's conditions should replace the ones that an object has. Until a Kong has accepted
// the config, they may rest on a guess at Kong's ports and router. Such conditions replace only those that
// are about another generation, or that are pending themselves.
func worthWriting(report fleet.Report, have []metav1.Condition, generation int64) bool {
	programmed := meta.FindStatusCondition(have, gatewayapi.Programmed)
	pending := programmed != nil && programmed.Reason == reasonPending
	return report.Applied || !isAnswered(have, generation) || pending
}

// isAnswered reports whether some install has said if this generation of an object is accepted.
func isAnswered(conditions []metav1.Condition, generation int64) bool {
	accepted := meta.FindStatusCondition(conditions, gatewayapi.Accepted)
	return accepted != nil && accepted.ObservedGeneration == generation
}

const reasonPending = "Pending"

// confirmed returns the conditions, with Programmed held back until a Kong has the config.
func confirmed(report fleet.Report, conditions []metav1.Condition) []metav1.Condition {
	conditions = slices.Clone(conditions)
	if c := meta.FindStatusCondition(conditions, gatewayapi.Programmed); !report.Applied && c != nil && c.Status == metav1.ConditionTrue {
		c.Status, c.Reason, c.Message = metav1.ConditionFalse, reasonPending, "No Kong has taken this config yet."
	}
	return conditions
}

func gatewayClassStatus(v *view, obj object.Object) object.Object {
	class, _ := obj.(*gatewayv1.GatewayClass)
	if v.main.Graph == nil {
		return nil
	}
	stored, ours := versionIn(v.main, class).(*gatewayv1.GatewayClass)
	if !ours || !worthWriting(v.main, class.Status.Conditions, stored.Generation) {
		return nil
	}
	// Shards may differ in router and rights, so only the one that matches the class keeps its status up to date.
	// There may be no such shard, so any other gives the first answer.
	givesFirstAnswer := v.main.Applied && stored.Generation == class.Generation && !isAnswered(class.Status.Conditions, class.Generation)
	if !v.opts.Install.Shard.Matches(class) && !givesFirstAnswer {
		return nil
	}
	accepted := gatewayapi.Condition(stored, gatewayapi.Accepted, gatewayapi.ClassFault(stored))
	features := class.Status.SupportedFeatures
	if flavor := v.main.Result.Flavor; v.main.Applied && accepted.Status == metav1.ConditionTrue {
		accepted.Message, features = fmt.Sprintf("The default fleet has the router flavor %s.", flavor), nil
		for _, name := range gatewayapi.SupportedFeatures(flavor) {
			if string(name) != string(object.ListenerSet) || !v.main.Graph.IsUnreadable(object.ListenerSet) {
				features = append(features, gatewayv1.SupportedFeature{Name: gatewayv1.FeatureName(name)})
			}
		}
	}
	wanted := []metav1.Condition{accepted}
	if v.bundles != nil {
		wanted = append(wanted, v.bundles.Condition(stored))
	}
	conditions, changed := withConditions(class.Status.Conditions, wanted...)
	// An older CRD drops the features, so their absence alone is no reason to write.
	if have := class.Status.SupportedFeatures; !changed && (len(have) == 0 || slices.Equal(have, features)) {
		return nil
	}
	updated := *class
	updated.Status = gatewayv1.GatewayClassStatus{Conditions: conditions, SupportedFeatures: features}
	return &updated
}

// withoutFeatures returns a GatewayClass without its supported features, or nil for any other kind.
// The experimental CRD of Gateway API 1.1 has that list in another form, and refuses ours.
func withoutFeatures(obj object.Object) object.Object {
	class, ok := obj.(*gatewayv1.GatewayClass)
	if !ok {
		return nil
	}
	plain := *class
	plain.Status.SupportedFeatures = nil
	return &plain
}

func gatewayStatus(v *view, obj object.Object) object.Object {
	gateway, _ := obj.(*gatewayv1.Gateway)
	id := object.IDOf(gateway)
	report, ours := v.fleetOf(id)
	if !ours {
		return nil
	}
	stored, ours := versionIn(report, gateway).(*gatewayv1.Gateway)
	if !ours || !worthWriting(report, gateway.Status.Conditions, stored.Generation) {
		return nil
	}
	want := report.Result.Statuses.Gateways[id]
	updated := *gateway
	status := &updated.Status
	if addresses, known := v.gatewayAddresses(stored); known {
		status.Addresses = addresses
	}
	conditions := confirmed(report, want.Conditions)
	if fault := unusableAddress(stored, status.Addresses); fault != nil {
		meta.SetStatusCondition(&conditions, gatewayapi.Condition(stored, gatewayapi.Programmed, fault))
	}
	status.Conditions, _ = withConditions(status.Conditions, conditions...)
	status.AttachedListenerSets = want.AttachedListenerSets
	status.Listeners = nil
	for _, l := range want.Listeners {
		status.Listeners = append(status.Listeners, listenerStatus(report, gateway.Status.Listeners, l))
	}
	if equality.Semantic.DeepEqual(gateway.Status, updated.Status) {
		return nil
	}
	return &updated
}

// listenerStatus returns the status that a listener should have, with the timestamps of those conditions that it has already.
func listenerStatus(report fleet.Report, written []gatewayv1.ListenerStatus, want gatewayv1.ListenerStatus) gatewayv1.ListenerStatus {
	var have []metav1.Condition
	if i := slices.IndexFunc(written, func(old gatewayv1.ListenerStatus) bool { return old.Name == want.Name }); i >= 0 {
		have = written[i].Conditions
	}
	overlaps := meta.FindStatusCondition(want.Conditions, gatewayapi.OverlappingTLSConfig) != nil
	want.Conditions, _ = withConditions(have, confirmed(report, want.Conditions)...)
	if !overlaps {
		meta.RemoveStatusCondition(&want.Conditions, gatewayapi.OverlappingTLSConfig)
	}
	return want
}

func (v *view) gatewayAddresses(gateway *gatewayv1.Gateway) (list []gatewayv1.GatewayStatusAddress, known bool) {
	const maxAddresses = 16
	addresses, known := v.addresses, v.addressesKnown
	isUDP := func(l gatewayv1.Listener) bool { return l.Protocol == gatewayv1.UDPProtocolType }
	if own, ok := v.opts.Gateways.Fleets[object.IDOf(gateway)]; ok {
		addresses, known = own.resolve(v.services)
		known = known || own.Service.Name == "" // With no Service it has no addresses, and must lose the default fleet's.
	} else if udp, ok := v.opts.UDPAddresses.resolve(v.services); ok && slices.ContainsFunc(gateway.Spec.Listeners, isUDP) {
		if !slices.ContainsFunc(gateway.Spec.Listeners, func(l gatewayv1.Listener) bool { return !isUDP(l) }) {
			addresses, known = nil, true
		}
		addresses = slices.Concat(addresses, udp)
	}
	for i, a := range addresses {
		entry := gatewayv1.GatewayStatusAddress{Type: new(gatewayv1.IPAddressType), Value: a.ip}
		if a.ip == "" {
			entry = gatewayv1.GatewayStatusAddress{Type: new(gatewayv1.HostnameAddressType), Value: a.hostname}
		}
		if len(list) < maxAddresses && !slices.Contains(addresses[:i], a) {
			list = append(list, entry)
		}
	}
	return list, known
}

// unusableAddress returns a fault if a Gateway asks for an address that it does not have. Refgate cannot assign addresses.
func unusableAddress(gateway *gatewayv1.Gateway, have []gatewayv1.GatewayStatusAddress) *gatewayapi.Fault {
	for _, wanted := range gateway.Spec.Addresses {
		same := func(a gatewayv1.GatewayStatusAddress) bool { return a.Value == wanted.Value }
		if wanted.Value != "" && !slices.ContainsFunc(have, same) {
			return gatewayapi.Faultf(gatewayv1.GatewayReasonAddressNotUsable,
				"%s is not an address of the Service in front of Kong, which is where addresses are chosen", wanted.Value)
		}
	}
	return nil
}
