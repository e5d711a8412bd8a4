package admission

import (
	"context"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/refgate/refgate/internal/annotations"
	"github.com/refgate/refgate/internal/controller"
	"github.com/refgate/refgate/internal/model"
	"github.com/refgate/refgate/internal/object"
	"github.com/refgate/refgate/internal/references"
	"github.com/refgate/refgate/internal/translate"
	kongv1 "github.com/refgate/refgate/pkg/apis/configuration/v1"
	"github.com/refgate/refgate/pkg/reftrack"
)

// advised are the kinds that are never refused, but may get warnings.
var advised = map[object.Kind]bool{
	object.Service: true, object.TCPIngress: true, object.UDPIngress: true, object.KongVault: true,
	object.Gateway: true, object.ListenerSet: true,
	object.GRPCRoute: true, object.TLSRoute: true, object.TCPRoute: true, object.UDPRoute: true,
}

// advise returns the advice that translation has for an object, such as that some of it has no effect.
func (val *validation) advise(ctx context.Context, obj object.Object) (advice []string) {
	if _, isSecret := obj.(*corev1.Secret); isSecret {
		return nil
	}
	classes := val.Cluster.Informers.Cache.List(object.IngressClass) // An object without a class may be another Kong's.
	objects := slices.Concat(classes, val.surroundings(ctx, obj), val.backendsOf(obj), []object.Object{obj})
	g := controller.Settle(ctx, val.Options, objects, func(ref reftrack.Ref) reftrack.Result { return val.read(ctx, ref) })
	for _, fleet := range val.Fleets {
		validator := fleet.Validator()
		result := translate.Translate(translate.Input{Graph: g, Now: time.Now(), Kong: validator.Profile, Options: validator.Options})
		for _, f := range result.Findings {
			if f.Object == object.IDOf(obj) && f.Severity == model.Advice && !slices.Contains(advice, f.Message) {
				advice = append(advice, f.Message)
			}
		}
	}
	return advice
}

// backendsOf returns the Services of a route's own namespace that it leads to, their endpoints, and the plugins of both.
// Only what bears on advice is copied, so that none of their Secrets is read.
func (val *validation) backendsOf(route object.Object) (objects []object.Object) {
	if !object.IDOf(route).Kind.IsRoute() {
		return nil
	}
	cache, refs := val.Cluster.Informers.Cache, references.Of(route)
	plugins, seen := refs.Plugins, map[object.ID]bool{}
	for _, id := range refs.Uses {
		svc, found := cache.Get(id).(*corev1.Service)
		if !found || id.Namespace != route.GetNamespace() || seen[id] || len(seen) == maxReads {
			continue
		}
		seen[id] = true
		bare := &corev1.Service{ObjectMeta: bareMeta(svc), Spec: svc.Spec}
		bare.Annotations = map[string]string{
			annotations.ServiceUpstream: svc.Annotations[annotations.ServiceUpstream],
			annotations.PluginList:      svc.Annotations[annotations.PluginList],
		}
		objects = append(append(objects, bare), cache.EndpointSlices(id)...)
		plugins = append(plugins, annotations.Plugins(svc)...)
	}
	return append(objects, val.barePlugins(plugins[:min(len(plugins), maxReads)])...)
}

// barePlugins returns the plugins that some names may stand for, without their configs.
func (val *validation) barePlugins(names []annotations.PluginName) (objects []object.Object) {
	for _, name := range names {
		for _, id := range references.PluginCandidates(name) {
			switch p := val.Cluster.Informers.Cache.Get(id).(type) {
			case *kongv1.KongPlugin:
				objects = append(objects, &kongv1.KongPlugin{ObjectMeta: bareMeta(p), PluginSettings: typeOnly(p.PluginSettings)})
			case *kongv1.KongClusterPlugin:
				objects = append(objects, &kongv1.KongClusterPlugin{ObjectMeta: p.ObjectMeta, PluginSettings: typeOnly(p.PluginSettings)})
			}
		}
	}
	return objects
}

func bareMeta(obj object.Object) metav1.ObjectMeta {
	return metav1.ObjectMeta{Namespace: obj.GetNamespace(), Name: obj.GetName(), CreationTimestamp: obj.GetCreationTimestamp()}
}

func typeOnly(settings kongv1.PluginSettings) kongv1.PluginSettings {
	return kongv1.PluginSettings{PluginName: settings.PluginName, Disabled: settings.Disabled}
}
