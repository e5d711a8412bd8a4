package translate

import (
	"cmp"
	"errors"
	"slices"

	"github.com/kong/go-kong/kong"
	corev1 "k8s.io/api/core/v1"

	"github.com/refgate/refgate/internal/annotations"
	"github.com/refgate/refgate/internal/kongconfig"
	"github.com/refgate/refgate/internal/object"
	kongv1beta1 "github.com/refgate/refgate/pkg/apis/configuration/v1beta1"
)

// applyUpstreamPolicy sets an upstream's balancing and health checks. A policy guards nothing, so without it the defaults serve.
func (t *translator) applyUpstreamPolicy(u *kongconfig.Upstream, svc *corev1.Service, name string) {
	id := object.ID{Kind: object.KongUpstreamPolicy, Namespace: svc.Namespace, Name: name}
	policy, ok := t.Snapshot.Object(id).(*kongv1beta1.KongUpstreamPolicy)
	if !ok {
		t.report(svc, "annotation %s: %s does not exist; the defaults are used", annotations.UpstreamPolicy, id)
		return
	}
	if user := object.IDOf(svc); !slices.Contains(t.result.PolicyUsers[id], user) {
		t.result.PolicyUsers[id] = append(t.result.PolicyUsers[id], user)
	}
	spec := policy.Spec
	err := t.refusal(t.unitOf(UpstreamPolicyPart, id, ""))
	if spec.StickySessions != nil || spec.Algorithm != nil && *spec.Algorithm == "sticky-sessions" {
		err = errors.New("sticky sessions need Kong Enterprise 3.11 or later")
	}
	if err != nil {
		t.report(policy, "%w; the defaults are used", err)
		t.report(svc, "%s: %w; the defaults are used", id, err)
		return
	}

	u.Algorithm, u.Slots = cmp.Or(spec.Algorithm, u.Algorithm), cmp.Or(spec.Slots, u.Slots)
	if h := spec.HashOn; h != nil {
		u.HashOn, u.HashOnHeader, u.HashOnQueryArg, u.HashOnURICapture = hashSource(h), h.Header, h.QueryArg, h.URICapture
		u.HashOnCookie, u.HashOnCookiePath = h.Cookie, h.CookiePath
	}
	if h := spec.HashOnFallback; h != nil {
		u.HashFallback, u.HashFallbackHeader, u.HashFallbackQueryArg, u.HashFallbackURICapture = hashSource(h), h.Header, h.QueryArg, h.URICapture
		u.HashOnCookie, u.HashOnCookiePath = cmp.Or(u.HashOnCookie, h.Cookie), cmp.Or(u.HashOnCookiePath, h.CookiePath)
	}
	if spec.Healthchecks != nil {
		u.Healthchecks = healthchecks(spec.Healthchecks)
	}
}

func hashSource(h *kongv1beta1.Hash) *string {
	switch {
	case h.Header != nil:
		return new("header")
	case h.Cookie != nil:
		return new("cookie")
	case h.QueryArg != nil:
		return new("query_arg")
	case h.URICapture != nil:
		return new("uri_capture")
	default:
		return h.Input
	}
}

func healthchecks(spec *kongv1beta1.Healthchecks) *kong.Healthcheck {
	checks := &kong.Healthcheck{}
	if spec.Threshold != nil {
		checks.Threshold = new(float64(*spec.Threshold))
	}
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

func unhealthy(u *kongv1beta1.Unhealthy) *kong.Unhealthy {
	if u == nil {
		return nil
	}
	return &kong.Unhealthy{HTTPStatuses: u.HTTPStatuses, Interval: u.Interval, HTTPFailures: u.HTTPFailures, TCPFailures: u.TCPFailures, Timeouts: u.Timeouts}
}
