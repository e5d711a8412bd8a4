package budget

import (
	"encoding/json"
	"maps"
	"reflect"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	netv1 "k8s.io/api/networking/v1"
	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/refgate/refgate/internal/annotations"
	"github.com/refgate/refgate/internal/gatewayapi"
	"github.com/refgate/refgate/internal/graph"
	"github.com/refgate/refgate/internal/model"
	"github.com/refgate/refgate/internal/object"
	"github.com/refgate/refgate/internal/references"
	"github.com/refgate/refgate/internal/source/kongcrd/credentials"
	kongv1 "github.com/refgate/refgate/pkg/apis/configuration/v1"
)

// mayStandIn reports whether an earlier version of an object lets nothing through that the latest would stop, on the
// requests that both match. It errs on the side of no: the object is then closed.
func mayStandIn(g *graph.Graph, earlier, latest object.Object) bool {
	had, wants := guardsAmong(g, annotations.Plugins(earlier)), guardsAmong(g, annotations.Plugins(latest))
	if !maps.Equal(settingsOf(earlier), settingsOf(latest)) || !containsAll(had, wants) {
		return false
	}
	switch latest := latest.(type) {
	case *corev1.Service:
		return reflect.DeepEqual(earlier.(*corev1.Service).Spec.Ports, latest.Spec.Ports) // A port may ask for TLS.
	case *kongv1.KongConsumer:
		// Taking a credential off a consumer revokes it. Taking a plugin off may give it to everyone, and a new credential may be
		// a group on a deny list.
		before := earlier.(*kongv1.KongConsumer)
		return before.Username == latest.Username && before.CustomID == latest.CustomID && containsAll(wants, had) &&
			containsAll(latest.Credentials, before.Credentials) && !addsGroup(g, before, latest)
	case *netv1.Ingress:
		return protectsAlike(ingressRules(g, earlier.(*netv1.Ingress)), ingressRules(g, latest))
	}
	if kind := object.IDOf(latest).Kind; kind != object.HTTPRoute && kind != object.GRPCRoute {
		return earlier.GetGeneration() == latest.GetGeneration()
	}
	before, _ := gatewayapi.Common(earlier)
	now, _ := gatewayapi.Common(latest)
	return reflect.DeepEqual(before, now) && protectsAlike(gatewayRules(g, earlier), gatewayRules(g, latest))
}

// settingsOf returns the annotations that could protect something. Those left out only add to a size, or are compared by themselves.
func settingsOf(obj object.Object) map[string]string {
	settings := maps.Clone(obj.GetAnnotations())
	maps.DeleteFunc(settings, func(key, _ string) bool {
		isOurs := strings.HasPrefix(key, annotations.Prefix) || key == annotations.ForceSSLRedirect
		return !isOurs || key == annotations.Tags || key == annotations.HostAliases || key == annotations.PluginList
	})
	return settings
}

// rules says what protects each match of a route, besides the route's annotations. Both are only texts to compare.
type rules map[string]string

// protectsAlike is strict about a match that the latest version has lost, since any of its rules may take those requests now.
func protectsAlike(earlier, latest rules) bool {
	anywhere := sets.New(slices.Collect(maps.Values(latest))...).Delete("")
	for match, before := range earlier {
		now, stays := latest[match]
		if stays && now != before || !stays && (anywhere.Len() > 1 || anywhere.Len() == 1 && !anywhere.Has(before)) {
			return false
		}
	}
	return true
}

func ingressRules(g *graph.Graph, ing *netv1.Ingress) rules {
	found := rules{}
	add := func(match string, backend *netv1.IngressBackend) {
		if backend != nil && backend.Service != nil {
			found[match] += protectionOf(g, object.ID{Kind: object.Service, Namespace: ing.Namespace, Name: backend.Service.Name})
		}
	}
	add("default", ing.Spec.DefaultBackend)
	for _, rule := range ing.Spec.Rules {
		if rule.HTTP == nil {
			continue
		}
		for _, path := range rule.HTTP.Paths {
			add(asText(rule.Host, path.Path, path.PathType), &path.Backend)
		}
	}
	return found
}

func gatewayRules(g *graph.Graph, obj object.Object) rules {
	found := rules{}
	for _, rule := range gatewayapi.RouteOf(obj).Rules {
		protection := ""
		if len(rule.Filters) > 0 {
			protection = asText(rule.Filters)
		}
		for _, ref := range rule.Backends {
			id, _ := gatewayapi.BackendID(obj.GetNamespace(), ref.BackendObjectReference)
			protection += protectionOf(g, id)
		}
		for _, match := range rule.Matches {
			found[asText(match)] += protection
		}
	}
	return found
}

// protectionOf names a Service if it has a guard.
func protectionOf(g *graph.Graph, service object.ID) string {
	if svc := g.Object(service); svc != nil && len(guardsAmong(g, annotations.Plugins(svc))) > 0 {
		return service.String()
	}
	return ""
}

// hasGuard reports whether a route names a guard, or leads to a Service that does.
func hasGuard(g *graph.Graph, route object.Object) bool {
	refs := references.Of(route)
	isGuarded := func(service object.ID) bool { return protectionOf(g, service) != "" }
	return len(guardsAmong(g, refs.Plugins)) > 0 || slices.ContainsFunc(refs.Uses, isGuarded)
}

// guardsAmong takes a plugin that does not exist for a guard, as translation does.
func guardsAmong(g *graph.Graph, names []model.PluginName) []model.PluginName {
	return slices.DeleteFunc(names, func(name model.PluginName) bool {
		for _, id := range references.PluginCandidates(name) {
			if plugin := g.Object(id); plugin != nil {
				return !isGuard(plugin)
			}
		}
		return false
	})
}

// isGuard goes by the type alone: a plugin that is switched off may be switched on while its route is held back.
func isGuard(plugin object.Object) bool {
	switch p := plugin.(type) {
	case *kongv1.KongPlugin:
		return (&model.Plugin{Type: p.PluginName}).IsGuard()
	case *kongv1.KongClusterPlugin:
		return (&model.Plugin{Type: p.PluginName}).IsGuard()
	default:
		return true
	}
}

// addsGroup reports whether a consumer has gained a credential that may be an acl group.
func addsGroup(g *graph.Graph, earlier, latest *kongv1.KongConsumer) bool {
	had := sets.New(earlier.Credentials...)
	return slices.ContainsFunc(latest.Credentials, func(name string) bool {
		held, _ := g.Resolve(object.IDOf(latest), references.Secret(latest.Namespace, name))
		return !had.Has(name) && (held.Object == nil || credentials.TypeOf(held.Object) == model.ACL)
	})
}

// policyOf returns the upstream policy of an object that is a Service and has one.
func policyOf(obj object.Object) (id object.ID, ok bool) {
	svc, isService := obj.(*corev1.Service)
	if !isService {
		return id, false
	}
	settings, _ := annotations.ParseService(svc.Annotations)
	id = object.ID{Kind: object.KongUpstreamPolicy, Namespace: svc.Namespace, Name: settings.UpstreamPolicy}
	return id, id.Name != ""
}

func containsAll[T comparable](list, wanted []T) bool { return sets.New(list...).HasAll(wanted...) }

func asText(values ...any) string {
	text, _ := json.Marshal(values) // They are parts of an object that came as JSON.
	return string(text)
}
