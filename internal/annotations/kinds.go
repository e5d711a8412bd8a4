package annotations

import (
	"maps"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"

	"github.com/refgate/refgate/internal/object"
)

// Annotations that KIC asks for or writes. Refgate does not need them, and passes over them in silence.
const (
	gatewayClassUnmanaged = Prefix + "gatewayclass-unmanaged"
	publishService        = Prefix + "publish-service"
)

// place is the kinds on which some annotations have an effect.
type place struct {
	kinds []object.Kind
	// name describes the kinds for a message.
	name string
	keys []string
}

var (
	requestRoutes = []object.Kind{object.Ingress, object.HTTPRoute, object.GRPCRoute}
	kongRoutes    = slices.Concat(requestRoutes, []object.Kind{object.TCPIngress, object.UDPIngress})
	pluginUsers   = slices.Concat(kongRoutes, []object.Kind{
		object.TLSRoute, object.TCPRoute, object.UDPRoute, object.Service, object.KongConsumer,
	})
)

// places must have every annotation that is read. Any other under Kong's prefix is reported as unknown.
var places = []place{
	{pluginUsers, "a route, Service or KongConsumer", []string{PluginList}},
	{
		slices.Concat(pluginUsers, []object.Kind{object.KongPlugin, object.KongClusterPlugin, object.KongVault}),
		"a route, Service, consumer, plugin or vault", []string{Tags},
	},
	{kongRoutes, "an Ingress, HTTPRoute, GRPCRoute or TCPIngress", []string{Protocols, SNIs, PreserveHost}},
	{requestRoutes, "an Ingress, HTTPRoute or GRPCRoute", []string{
		StripPath, RequestBuffering, ResponseBuffering, RedirectCode, ForceSSLRedirect, Methods, HostAliases,
		HeadersPrefix, HeadersSeparator, RegexPriority, PathHandling,
	}},
	{[]object.Kind{object.Ingress}, "an Ingress", []string{RegexPrefix, Rewrite}},
	{[]object.Kind{object.Service}, "a Service", []string{
		Protocol, Path, ConnectTimeout, ReadTimeout, WriteTimeout, Retries, HostHeader, TLSVerify, TLSVerifyDepth,
		ClientCert, CASecrets, CAConfigMaps, UpstreamPolicy, Override, ServiceUpstream,
	}},
	{[]object.Kind{object.GatewayClass, object.Gateway}, "a GatewayClass", []string{gatewayClassUnmanaged}},
	{[]object.Kind{object.Gateway}, "a Gateway", []string{publishService}},
}

var (
	placeByKey = indexPlaces()
	knownKeys  = slices.Sorted(maps.Keys(placeByKey))
)

func indexPlaces() map[string]*place {
	byKey := map[string]*place{}
	for i := range places {
		for _, key := range places[i].keys {
			byKey[key] = &places[i]
		}
	}
	return byKey
}

// placeOf returns where an annotation has an effect, or nil if it is unknown.
func placeOf(key string) *place {
	if strings.HasPrefix(key, HeadersPrefix) {
		key = HeadersPrefix
	}
	return placeByKey[key]
}

// nearestKey returns the known annotation that is most like key. Of several, it prefers one that has an effect on the kind.
func nearestKey(key string, kind object.Kind) string {
	_, name, _ := strings.Cut(strings.ToLower(key), "/")
	// The name of a header would count against the prefix, and is not the part that is mistyped.
	name, header, hasHeader := strings.Cut(name, ".")
	if hasHeader {
		name += "."
	}
	cost := func(known string) int {
		_, knownName, _ := strings.Cut(known, "/")
		distance := 2 * levenshtein.ComputeDistance(name, knownName)
		if !slices.Contains(placeByKey[known].kinds, kind) {
			distance++
		}
		return distance
	}
	nearest := slices.MinFunc(knownKeys, func(a, b string) int { return cost(a) - cost(b) })
	switch {
	case nearest != HeadersPrefix:
		return nearest
	case hasHeader:
		return nearest + header
	default:
		return nearest + "<name>"
	}
}
