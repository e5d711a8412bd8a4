package render

import (
	"cmp"
	"hash/maphash"

	gokong "github.com/kong/go-kong/kong"

	"github.com/refgate/refgate/internal/kong"
	"github.com/refgate/refgate/internal/kong/declarative"
	"github.com/refgate/refgate/internal/model"
)

// KIC's defaults for a service and its upstream.
var (
	defaultProtocol  = new(model.ProtocolHTTP)
	defaultTimeout   = new(60_000)
	defaultRetries   = new(5)
	defaultAlgorithm = new("round-robin")
)

func service(b *model.Backend, tags []*string) *declarative.Service {
	return &declarative.Service{Service: gokong.Service{
		ID:             kong.ServiceIDs.For(b.Name),
		Name:           new(b.Name),
		Tags:           tags,
		Protocol:       orDefault(b.Protocol, defaultProtocol),
		Host:           new(b.UpstreamName),
		Port:           new(b.Port),
		Path:           optional(b.Path),
		ConnectTimeout: cmp.Or(b.ConnectTimeout, defaultTimeout),
		ReadTimeout:    cmp.Or(b.ReadTimeout, defaultTimeout),
		WriteTimeout:   cmp.Or(b.WriteTimeout, defaultTimeout),
		Retries:        cmp.Or(b.Retries, defaultRetries),
		TLSVerify:      b.TLS.Verify,
		TLSVerifyDepth: b.TLS.Depth,
		CACertificates: each(b.TLS.CAs, func(ca *model.CA) *string { return new(ca.ID) }),
	}}
}

func upstream(b *model.Backend, of *declarative.Service) *declarative.Upstream {
	balancing := &b.Balancing
	return &declarative.Upstream{Targets: targets(b.Targets), Backend: digestOf(b.Origins), Upstream: gokong.Upstream{
		Name:                   of.Host,
		Tags:                   of.Tags,
		Algorithm:              cmp.Or(balancing.Algorithm, defaultAlgorithm),
		Slots:                  balancing.Slots,
		HostHeader:             balancing.HostHeader,
		HashOn:                 balancing.Hash.On,
		HashOnHeader:           balancing.Hash.Header,
		HashOnQueryArg:         balancing.Hash.QueryArg,
		HashOnURICapture:       balancing.Hash.URICapture,
		HashFallback:           balancing.HashFallback.On,
		HashFallbackHeader:     balancing.HashFallback.Header,
		HashFallbackQueryArg:   balancing.HashFallback.QueryArg,
		HashFallbackURICapture: balancing.HashFallback.URICapture,
		HashOnCookie:           balancing.HashCookie,
		HashOnCookiePath:       balancing.HashCookiePath,
		Healthchecks:           healthchecks(balancing.Healthchecks),
	}}
}

var originSeed = maphash.MakeSeed()

// digestOf depends on neither the order nor the weights.
func digestOf(origins []model.Origin) (digest uint64) {
	for _, origin := range origins {
		origin.Weight = 0
		digest += maphash.Comparable(originSeed, origin)
	}
	return digest
}

// WithTargets returns a copy of an upstream that has other targets.
func WithTargets(u *declarative.Upstream, list []model.Target) *declarative.Upstream {
	return &declarative.Upstream{Upstream: u.Upstream, Backend: u.Backend, Targets: targets(list)}
}

func targets(list []model.Target) []gokong.Target {
	entities, addresses := make([]gokong.Target, len(list)), make([]string, len(list))
	for i, target := range list {
		addresses[i] = target.Address
		entities[i] = gokong.Target{Target: &addresses[i], Weight: target.Weight}
	}
	return entities
}

func healthchecks(checks *model.Healthchecks) *gokong.Healthcheck {
	if checks == nil {
		return nil
	}
	entity := &gokong.Healthcheck{Threshold: checks.Threshold}
	if a := checks.Active; a != nil {
		entity.Active = &gokong.ActiveHealthcheck{
			Type: a.Type, Concurrency: a.Concurrency, Timeout: a.Timeout, Headers: a.Headers,
			HTTPPath: a.HTTPPath, HTTPSSni: a.HTTPSSNI, HTTPSVerifyCertificate: a.HTTPSVerifyCertificate,
			Healthy: (*gokong.Healthy)(a.Healthy), Unhealthy: unhealthy(a.Unhealthy),
		}
	}
	if p := checks.Passive; p != nil {
		entity.Passive = &gokong.PassiveHealthcheck{Type: p.Type, Healthy: (*gokong.Healthy)(p.Healthy), Unhealthy: unhealthy(p.Unhealthy)}
	}
	return entity
}

func unhealthy(u *model.Unhealthy) *gokong.Unhealthy {
	if u == nil {
		return nil
	}
	return &gokong.Unhealthy{
		HTTPStatuses: u.HTTPStatuses, Interval: u.Interval, HTTPFailures: u.HTTPFailures, TCPFailures: u.TCPFailures, Timeouts: u.Timeouts,
	}
}
