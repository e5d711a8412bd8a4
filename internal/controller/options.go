package controller

import (
	"slices"

	gatewayv1 "sigs.k8s.io/gateway-api/apis/v1"

	"github.com/refgate/refgate/internal/annotations"
	"github.com/refgate/refgate/internal/cluster"
	"github.com/refgate/refgate/internal/object"
	"github.com/refgate/refgate/internal/shard"
	"github.com/refgate/refgate/pkg/reftrack"
)

// Options say which objects are ours.
type Options struct {
	// IngressClass is the class of the Ingresses, consumers, cluster plugins and vaults to serve.
	IngressClass string
	// Namespaces limits what is watched. Empty means all.
	Namespaces []string
	// Shard limits the Ingresses, routes and consumers to those with certain labels.
	Shard shard.Selector
	// Disabled are kinds that are not watched at all.
	Disabled []object.Kind
	Gateways GatewayOptions
	// ServiceFacades has KongServiceFacades reported. Kong's chart lets them be read only under their feature gate.
	ServiceFacades bool
	// SecretWatch is how the tracker follows references. It is empty for a subcommand, which reads with its user's rights.
	SecretWatch reftrack.Mode
}

// GatewayOptions say which Gateways are ours.
type GatewayOptions struct {
	// ControllerName is that of our GatewayClasses. It defaults to KIC's.
	ControllerName string
	// Only, if set, is the one Gateway to serve.
	Only object.ID
	// Front are the Services in front of all fleets, whose ports listeners refer to.
	Front []object.ID
}

// Considers reports whether a Gateway is one that could be ours, given the right class.
func (o Options) Considers(gateway object.ID) bool {
	return o.watches(gateway) && (o.Gateways.Only == object.ID{} || o.Gateways.Only == gateway)
}

// WatchesNamespace reports whether the objects of a namespace are watched.
func (o Options) WatchesNamespace(namespace string) bool {
	return len(o.Namespaces) == 0 || slices.Contains(o.Namespaces, namespace)
}

func (o Options) watches(id object.ID) bool {
	inScope := id.Namespace == "" || o.WatchesNamespace(id.Namespace)
	return inScope && o.watchesKind(listedKind(id.Kind))
}

func (o Options) watchesKind(kind object.Kind) bool {
	return !slices.Contains(o.Disabled, kind) && (kind != object.KongServiceFacade || o.ServiceFacades)
}

func (o Options) ourClass() object.ID {
	return object.ID{Kind: object.IngressClass, Name: o.IngressClass}
}

// listedKind returns the kind that the API server has for one that is stored.
func listedKind(stored object.Kind) object.Kind {
	switch stored {
	case object.ServiceEndpoints:
		return object.EndpointSlice
	case object.ServicePolicies:
		return object.BackendTLSPolicy
	default:
		return stored
	}
}

// Watches lists what has to be in the cache for the reconcilers.
func Watches(opts Options) (watches []cluster.Watch) {
	for _, kind := range object.Kinds() {
		if !opts.watchesKind(kind) {
			continue
		}
		watch := cluster.Watch{Kind: kind, Namespaces: opts.Namespaces}
		if shard.IsFiltered(kind) {
			watch.LabelSelector = opts.Shard.String()
		}
		if shard.IsAssigned(kind) || kind == object.GatewayClass {
			watch.KeptLabels = opts.Shard.Keys() // Status and the webhook go by them.
		}
		switch {
		case kind == object.Secret, kind == object.ConfigMap:
			// A role that names each Secret allows no list by label.
			watch.LabelSelector, watch.Optional = annotations.CALabel+"=true", true
			watch.Quiet = opts.SecretWatch == reftrack.Named
			watch.Forgone = "the CAs that have the label " + annotations.CALabel + " and that nothing references"
		case kind == object.Service, kind == object.EndpointSlice:
			watch.ByReference = true
		case kind == object.Namespace:
			watch.Requires, watch.Optional = object.Gateway, true
		case kind == object.IngressClass, slices.Contains(unservedKinds, kind):
			watch.Optional = true
		case kind == object.ListenerSet:
			// The role of Kong's chart never has it. A Gateway that allows ListenerSets gets a finding instead.
			watch.Optional, watch.Quiet = true, true
		case kind.Type().Group == gatewayv1.GroupName:
			// The role of Kong's chart has these only if their CRDs came first.
			watch.Optional = true
		}
		watches = append(watches, watch)
	}
	return watches
}

// TrackerOptions returns the labels and annotations that have to be kept of held objects.
func TrackerOptions(opts Options) reftrack.Options {
	return reftrack.Options{
		Namespaces:  opts.Namespaces,
		Labels:      []string{annotations.CredentialLabel},
		Annotations: []string{annotations.Tags},
		// Deleting a Secret revokes it, also while a finalizer keeps it.
		DeletedIsAbsent: true,
		// A start with thousands of credentials is spent waiting for the API server, one round trip for each.
		Concurrency: 128,
	}
}
