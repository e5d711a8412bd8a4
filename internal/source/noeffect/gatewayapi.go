package noeffect

import (
	"maps"
	"slices"

	"k8s.io/utils/ptr"
	gatewayv1 "sigs.k8s.io/gateway-api/apis/v1"

	"github.com/refgate/refgate/internal/gatewayapi"
	"github.com/refgate/refgate/internal/object"
	"github.com/refgate/refgate/internal/source"
)

func noteGateway(notes *source.Notes, spec *gatewayv1.GatewaySpec) {
	const noInfrastructure = "spec.infrastructure.%s has no effect: Refgate creates no Pods or Services, so set them in Kong's own install"
	infrastructure := ptr.Deref(spec.Infrastructure, gatewayv1.GatewayInfrastructure{})
	if len(infrastructure.Labels) > 0 {
		notes.Advisef(noInfrastructure, "labels")
	}
	if len(infrastructure.Annotations) > 0 {
		notes.Advisef(noInfrastructure, "annotations")
	}
	if asksForDefault(spec.DefaultScope) {
		notes.Advisef("spec.defaultScope has no effect: a route is served only by the Gateways in its parentRefs")
	}
	noteListeners(notes, spec.Listeners)
}

func noteListeners(notes *source.Notes, listeners []gatewayv1.Listener) {
	for _, l := range listeners {
		if l.TLS == nil {
			continue
		}
		if len(l.TLS.Options) > 0 {
			notes.Advisef("listener %s: tls.options has no effect: TLS versions and ciphers are among Kong's own settings", l.Name)
		}
		if ptr.Deref(l.TLS.Mode, "") == gatewayv1.TLSModePassthrough && len(l.TLS.CertificateRefs) > 0 {
			notes.Advisef("listener %s: tls.certificateRefs has no effect in the mode Passthrough: "+
				"clients get the backend's certificate", l.Name)
		}
	}
}

func noteRoute(notes *source.Notes, spec *gatewayv1.CommonRouteSpec) {
	if asksForDefault(spec.UseDefaultGateways) {
		notes.Advisef("spec.useDefaultGateways has no effect: a route is served only by the Gateways in its parentRefs")
	}
}

func asksForDefault(scope gatewayv1.GatewayDefaultScope) bool {
	return scope != "" && scope != gatewayv1.GatewayDefaultScopeNone
}

func notePolicy(notes *source.Notes, spec *gatewayv1.BackendTLSPolicySpec) {
	for i, ref := range spec.TargetRefs {
		if !gatewayapi.Is(object.Service, ref.Group, ref.Kind) {
			notes.Advisef("spec.targetRefs[%d] has no effect: only a Service can be a target", i)
		}
	}
	for _, option := range slices.Sorted(maps.Keys(spec.Options)) {
		if option != gatewayapi.VerifyDepthOption {
			notes.Advisef("the option %s has no effect: the only one is %s", option, gatewayapi.VerifyDepthOption)
		}
	}
}
