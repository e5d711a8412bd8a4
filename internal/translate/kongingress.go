package translate

import (
	"cmp"

	"github.com/kong/go-kong/kong"
	corev1 "k8s.io/api/core/v1"

	"github.com/refgate/refgate/internal/annotations"
	"github.com/refgate/refgate/internal/kongconfig"
	"github.com/refgate/refgate/internal/object"
	kongv1 "github.com/refgate/refgate/pkg/apis/configuration/v1"
)

// applyKongIngress sets an upstream from the KongIngress that a Service names, if any.
// It comes first: the Service's annotations and its KongUpstreamPolicy override what they set.
func (t *translator) applyKongIngress(u *kongconfig.Upstream, svc *corev1.Service) {
	name := annotations.KongIngressName(svc)
	if name == "" {
		return
	}
	id := object.ID{Kind: object.KongIngress, Namespace: svc.Namespace, Name: name}
	override, ok := t.Snapshot.Object(id).(*kongv1.KongIngress)
	if !ok {
		t.report(svc, "annotation %s: %s does not exist; the defaults are used", annotations.Override, id)
		return
	}
	spec := override.Upstream
	if spec == nil {
		return
	}
	if err := t.refusal(t.unitOf(UpstreamPolicyPart, id, "")); err != nil {
		t.report(override, "%w; the defaults are used", err)
		t.report(svc, "%s: %w; the defaults are used", id, err)
		return
	}
	u.Algorithm, u.Slots, u.HostHeader = cmp.Or(spec.Algorithm, u.Algorithm), spec.Slots, spec.HostHeader
	u.HashOn, u.HashOnHeader, u.HashOnQueryArg, u.HashOnURICapture = spec.HashOn, spec.HashOnHeader, spec.HashOnQueryArg, spec.HashOnURICapture
	u.HashOnCookie, u.HashOnCookiePath = spec.HashOnCookie, spec.HashOnCookiePath
	u.HashFallback, u.HashFallbackHeader = spec.HashFallback, spec.HashFallbackHeader
	u.HashFallbackQueryArg, u.HashFallbackURICapture = spec.HashFallbackQueryArg, spec.HashFallbackURICapture
	if spec.Healthchecks != nil {
		u.Healthchecks = kongIngressHealthchecks(spec.Healthchecks)
	}
}

func kongIngressHealthchecks(spec *kongv1.Healthchecks) *kong.Healthcheck {
	unhealthy := func(u *kongv1.Unhealthy) *kong.Unhealthy {
		if u == nil {
			return nil
		}
		return &kong.Unhealthy{HTTPStatuses: u.HTTPStatuses, Interval: u.Interval, HTTPFailures: u.HTTPFailures, TCPFailures: u.TCPFailures, Timeouts: u.Timeouts}
	}
	checks := &kong.Healthcheck{Threshold: spec.Threshold}
	if a := spec.Active; a != nil {
		checks.Active = &kong.ActiveHealthcheck{
			Type: a.Type, Concurrency: a.Concurrency, Timeout: a.Timeout, Headers: a.Headers,
			HTTPPath: a.HTTPPath, HTTPSSni: a.HTTPSSNI, HTTPSVerifyCertificate: a.HTTPSVerifyCertificate,
			Healthy: (*kong.Healthy)(a.Healthy), Unhealthy: unhealthy(a.Unhealthy),
		}
	}
	if p := spec.Passive; p != nil {
		checks.Passive = &kong.PassiveHealthcheck{Type: p.Type, Healthy: (*kong.Healthy)(p.Healthy), Unhealthy: unhealthy(p.Unhealthy)}
	}
	return checks
}
