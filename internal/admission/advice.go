package admission

import (
	"context"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	gatewayv1 "sigs.k8s.io/gateway-api/apis/v1"

	"github.com/refgate/refgate/internal/annotations"
	"github.com/refgate/refgate/internal/controller"
	"github.com/refgate/refgate/internal/gatewayapi"
	"github.com/refgate/refgate/internal/model"
	"github.com/refgate/refgate/internal/object"
	"github.com/refgate/refgate/internal/references"
	"github.com/refgate/refgate/internal/source/noeffect"
	"github.com/refgate/refgate/internal/translate"
	kongv1 "github.com/refgate/refgate/pkg/apis/configuration/v1"
	kongv1beta1 "github.com/refgate/refgate/pkg/apis/configuration/v1beta1"
	"github.com/refgate/refgate/pkg/reftrack"
)

// advised are the kinds that are never refused, but may get warnings.
var advised = map[object.Kind]bool{
	object.Service: true, object.TCPIngress: true, object.UDPIngress: true, object.KongVault: true, object.KongUpstreamPolicy: true,
	object.GatewayClass: true, object.Gateway: true, object.ListenerSet: true, object.BackendTLSPolicy: true,
	object.GRPCRoute: true, object.TLSRoute: true, object.TCPRoute: true, object.UDPRoute: true,
}

const oversizedAdvice = "it is over budget: even by itself it makes a config that is too large for Kong or for the controller, " +
	"so it will not be served as written"

// advise returns the warnings for an object that is admitted, such as that some of it has no effect.
func (val *validation) advise(ctx context.Context, obj object.Object) []string {
	switch obj := obj.(type) {
	case *corev1.Secret:
		return nil
	case *corev1.Service, *kongv1beta1.KongUpstreamPolicy:
		// These may come before their routes, and Kong's annotations show well enough whom they are for.
		return noeffect.Messages(obj)
	case *gatewayv1.BackendTLSPolicy:
		isUsed := func(service object.ID) bool { return val.Store.IsUsed(service.As(object.ServicePolicies)) }
		if !slices.ContainsFunc(gatewayapi.Targets(obj), isUsed) { // It may be for another controller.
			return nil
		}
		return noeffect.Messages(obj)
	default:
		return val.translationAdvice(ctx, obj)
	}
}

// translationAdvice translates an object with what it leads to, and returns the advice that it gets.
func (val *validation) translationAdvice(ctx context.Context, obj object.Object) (advice []string) {
	classes := val.Cluster.Informers.Cache.List(object.IngressClass) // An object without a class may be another Kong's.
	objects := slices.Concat(classes, val.surroundings(ctx, obj), val.frontOf(ctx, obj), val.backendsOf(ctx, obj), []object.Object{obj})
	g := controller.Settle(ctx, val.Options, objects, func(ref reftrack.Ref) reftrack.Result { return val.read(ctx, ref) })
	for _, fleet := range val.Fleets {
		validator := fleet.Validator()
		result := translate.Translate(translate.Input{Graph: g, Now: time.Now(), Kong: validator.Profile, Options: validator.Options})
		if len(result.OverBudget) > 0 && !slices.Contains(advice, oversizedAdvice) {
			advice = append(advice, oversizedAdvice)
		}
		for _, f := range result.Findings {
			if f.Object == object.IDOf(obj) && f.Severity == model.Advice && !slices.Contains(advice, f.Message) {
				advice = append(advice, f.Message)
			}
		}
	}
	return advice
}

// frontOf returns the Services in front of Kong if the object is a Gateway, which has their addresses.
func (val *validation) frontOf(ctx context.Context, obj object.Object) (services []object.Object) {
	if _, isGateway := obj.(*gatewayv1.Gateway); !isGateway {
		return nil
	}
	for _, id := range val.Options.Gateways.Front {
		if svc, _ := val.backend(ctx, id); svc != nil {
			services = append(services, withoutSecrets(svc))
		}
	}
	return services
}

// backendsOf returns the Services of a route's own namespace that it leads to, their endpoints, and the plugins of both.
// Only what bears on advice is copied, so that none of their Secrets is read.
func (val *validation) backendsOf(ctx context.Context, route object.Object) (objects []object.Object) {
	if !object.IDOf(route).Kind.IsRoute() {
		return nil
	}
	refs := references.Of(route)
	plugins, seen := refs.Plugins, map[object.ID]bool{}
	for _, id := range refs.Uses {
		if id.Kind != object.Service || id.Namespace != route.GetNamespace() || seen[id] || len(seen) == maxReads {
			continue
		}
		seen[id] = true
		svc, endpointSlices := val.backend(ctx, id)
		if svc == nil {
			continue
		}
		objects = append(objects, withoutSecrets(svc))
		objects = append(objects, endpointSlices...)
		plugins = append(plugins, annotations.Plugins(svc)...)
	}
	return append(objects, val.barePlugins(plugins[:min(len(plugins), maxReads)])...)
}

// backend returns a Service, or nil, and its EndpointSlices. One that no route uses yet is
// not in memory, and is read. If that fails or takes too long, the advice does without it.
func (val *validation) backend(ctx context.Context, id object.ID) (svc *corev1.Service, endpointSlices []object.Object) {
	cache := val.Cluster.Informers.Cache
	if held, found := cache.Get(id).(*corev1.Service); found && val.Store.IsUsed(id) {
		return held, cache.EndpointSlices(id)
	}
	if !val.Options.WatchesNamespace(id.Namespace) {
		return nil, nil
	}
	if val.backendsUntil.IsZero() {
		val.backendsUntil = time.Now().Add(backendPatience)
	}
	ctx, cancel := context.WithDeadline(ctx, val.backendsUntil)
	defer cancel()
	objects, _ := val.Cluster.Client.PeekBackend(ctx, id)
	if len(objects) == 0 {
		return nil, nil
	}
	svc, _ = objects[0].(*corev1.Service)
	return svc, objects[1:]
}

// withoutSecrets returns a copy of a Service that names no Secret or ConfigMap.
func withoutSecrets(svc *corev1.Service) *corev1.Service {
	svc = svc.DeepCopy()
	for _, key := range []string{annotations.ClientCert, annotations.CASecrets, annotations.CAConfigMaps} {
		delete(svc.Annotations, key)
	}
	return svc
}

// barePlugins returns the plugins that some names may stand for, without their configs.
func (val *validation) barePlugins(names []annotations.PluginName) (objects []object.Object) {
	for _, name := range names {
		for _, id := range references.PluginCandidates(name) {
			switch p := val.Cluster.Informers.Cache.Get(id).(type) {
			case *kongv1.KongPlugin:
				objects = append(objects, &kongv1.KongPlugin{ObjectMeta: p.ObjectMeta, PluginSettings: typeOnly(p.PluginSettings)})
			case *kongv1.KongClusterPlugin:
				objects = append(objects, &kongv1.KongClusterPlugin{ObjectMeta: p.ObjectMeta, PluginSettings: typeOnly(p.PluginSettings)})
			}
		}
	}
	return objects
}

func typeOnly(settings kongv1.PluginSettings) kongv1.PluginSettings {
	return kongv1.PluginSettings{PluginName: settings.PluginName, Disabled: settings.Disabled}
}
