package manifests

import (
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/intstr"

	"github.com/refgate/refgate/internal/object"
)

// preset is the default of a field. Its path passes through every item of a list,
// and leads nowhere if a parent is unset, so a parent's preset has to come first.
type preset struct {
	path string
	json string
}

func under(parent string, presets ...preset) []preset {
	nested := make([]preset, len(presets))
	for i, p := range presets {
		nested[i] = preset{parent + "." + p.path, p.json}
	}
	return nested
}

const gatewayGroup = `"gateway.networking.k8s.io"`

var (
	toGateway = []preset{{"group", gatewayGroup}, {"kind", `"Gateway"`}}
	toService = []preset{{"group", `""`}, {"kind", `"Service"`}}
	toSecret  = []preset{{"group", `""`}, {"kind", `"Secret"`}}

	listeners = under("spec.listeners", slices.Concat(
		[]preset{
			{"allowedRoutes", `{}`},
			{"allowedRoutes.namespaces", `{}`},
			{"allowedRoutes.namespaces.from", `"Same"`},
			{"allowedRoutes.kinds.group", gatewayGroup},
			{"tls.mode", `"Terminate"`},
		},
		under("tls.certificateRefs", toSecret...),
	)...)
	route = slices.Concat(
		under("spec.parentRefs", toGateway...),
		under("spec.rules.backendRefs", toService...),
		[]preset{{"spec.rules.backendRefs.weight", `1`}},
	)
	filter = slices.Concat(
		[]preset{{"cors.maxAge", `5`}, {"requestRedirect.statusCode", `302`}, {"requestMirror.fraction.denominator", `100`}},
		under("requestMirror.backendRef", toService...),
	)
	filteredRoute = slices.Concat(route, under("spec.rules.filters", filter...), under("spec.rules.backendRefs.filters", filter...))
)

// presets are the defaults of Kubernetes and of the CRDs, for the fields that Refgate reads.
var presets = map[object.Kind][]preset{
	object.Secret:             {{"type", `"Opaque"`}},
	object.Service:            {{"spec", `{}`}, {"spec.type", `"ClusterIP"`}, {"spec.ports.protocol", `"TCP"`}},
	object.EndpointSlice:      {{"ports.name", `""`}, {"ports.protocol", `"TCP"`}},
	object.IngressClass:       {{"spec.parameters.scope", `"Cluster"`}},
	object.KongUpstreamPolicy: {{"spec.healthchecks.active.httpPath", `"/"`}},

	object.Gateway: slices.Concat(listeners, under("spec.tls.backend.clientCertificateRef", toSecret...), []preset{
		{"spec.addresses.type", `"IPAddress"`},
		{"spec.allowedListeners.namespaces", `{}`},
		{"spec.allowedListeners.namespaces.from", `"None"`},
		{"spec.tls.frontend.default.validation.mode", `"AllowValidOnly"`},
		{"spec.tls.frontend.perPort.tls.validation.mode", `"AllowValidOnly"`},
	}),
	object.HTTPRoute: slices.Concat([]preset{
		{"spec.rules", `[{}]`},
		{"spec.rules.matches", `[{}]`},
		{"spec.rules.matches.path", `{}`},
		{"spec.rules.matches.path.type", `"PathPrefix"`},
		{"spec.rules.matches.path.value", `"/"`},
		{"spec.rules.matches.headers.type", `"Exact"`},
		{"spec.rules.matches.queryParams.type", `"Exact"`},
	}, filteredRoute),
	object.GRPCRoute: slices.Concat(filteredRoute, []preset{
		{"spec.rules.matches.headers.type", `"Exact"`},
		{"spec.rules.matches.method.type", `"Exact"`},
	}),
	object.TLSRoute: route,
	object.TCPRoute: route,
	object.UDPRoute: route,
}

func applyDefaults(kind object.Kind, fields map[string]any) {
	for _, p := range presets[kind] {
		p.apply(fields, p.path)
	}
}

func (p preset) apply(value any, rest string) {
	switch value := value.(type) {
	case []any:
		for _, item := range value {
			p.apply(item, rest)
		}
	case map[string]any:
		if key, below, more := strings.Cut(rest, "."); more {
			p.apply(value[key], below)
		} else if value[key] == nil {
			value[key], _ = decodeJSON([]byte(p.json))
		}
	}
}

// complete makes the API server's changes that depend on other fields.
func complete(obj object.Object) {
	switch o := obj.(type) {
	case *corev1.Secret:
		if o.Data == nil {
			o.Data = map[string][]byte{}
		}
		for key, value := range o.StringData {
			o.Data[key] = []byte(value)
		}
		o.StringData = nil
	case *corev1.Service:
		for i, port := range o.Spec.Ports {
			if port.TargetPort == intstr.FromInt32(0) || port.TargetPort == intstr.FromString("") {
				o.Spec.Ports[i].TargetPort = intstr.FromInt32(port.Port)
			}
		}
		if o.Spec.ClusterIP != "" && len(o.Spec.ClusterIPs) == 0 {
			o.Spec.ClusterIPs = []string{o.Spec.ClusterIP}
		}
	case *corev1.Namespace:
		if o.Labels == nil {
			o.Labels = map[string]string{}
		}
		o.Labels[corev1.LabelMetadataName] = o.Name
	}
}

// WithNamespaces adds a Namespace for each that objects are in but do not define, since a listener may select one by its name's label.
func WithNamespaces(objects []object.Object) []object.Object {
	all, defined := slices.Clone(objects), map[string]bool{"": true}
	for _, obj := range objects {
		if namespace, ok := obj.(*corev1.Namespace); ok {
			defined[namespace.Name] = true
		}
	}
	for _, obj := range objects {
		if name := obj.GetNamespace(); !defined[name] {
			namespace := &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{Name: name}}
			complete(namespace)
			all, defined[name] = append(all, namespace), true
		}
	}
	return all
}
