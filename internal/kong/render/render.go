// Package render writes a model as the declarative config for one Kong version and router.
// Everything has been decided by then, so rendering cannot fail and gives no findings.
package render

import (
	gokong "github.com/kong/go-kong/kong"

	"github.com/refgate/refgate/internal/kong"
	"github.com/refgate/refgate/internal/kong/declarative"
	"github.com/refgate/refgate/internal/memo"
	"github.com/refgate/refgate/internal/model"
)

// Memo keeps the entities that come by the thousand. While one stays the same, so
// does its address, which spares the encoder its work. It is for one Kong profile.
type Memo struct {
	routes    memo.Table[routeKey, *gokong.Route]
	consumers memo.Table[*model.ConsumerSpec, renderedConsumer]
}

type routeKey struct {
	spec     *model.RouteSpec
	priority uint64
}

// Sweep drops what has not been used since the last call.
func (m *Memo) Sweep() {
	m.routes.Sweep()
	m.consumers.Sweep()
}

// Config renders a model.
//
// A config outlives its model, and would keep alive whatever it points into. So
// entities point to copies, or to parts of the model that a memo keeps anyway.
func Config(m *model.Model, profile kong.Profile, memo *Memo) (config declarative.Config) {
	services := make(map[*model.Backend]*declarative.Service, len(m.Backends))
	tags := sharedTags{}
	for _, backend := range m.Backends {
		entity := service(backend, tags.of(backend.Tags))
		services[backend] = entity
		config.Services = append(config.Services, entity)
		if !backend.SharesUpstream {
			config.Upstreams = append(config.Upstreams, upstream(backend, entity))
		}
	}

	router := newRouter(profile)
	for _, r := range m.Routes {
		render := func() *gokong.Route { return router.route(r, tags.of(r.Tags)) }
		var entity *gokong.Route
		if r.Stable {
			entity = *memo.routes.Get(routeKey{r.RouteSpec, r.Priority}, render)
		} else {
			entity = render()
		}
		if service := services[r.Backend]; service != nil && !r.Closed {
			service.Routes = append(service.Routes, entity)
		} else {
			config.Routes = append(config.Routes, entity)
		}
	}

	config.Plugins = each(m.Plugins, func(p model.PluginInstance) *declarative.Plugin { return plugin(p, tags.of(p.Plugin.Tags)) })
	config.Consumers = each(m.Consumers, memo.consumer)
	config.Certificates = append(each(m.Certificates, certificate), setClientCertificates(m.Backends, services)...)
	config.SNIs = each(m.Hosts, sni)
	config.CACertificates = each(m.CAs, caCertificate)
	config.Vaults = each(m.Vaults, vault)
	return config
}

func plugin(instance model.PluginInstance, tags []*string) *declarative.Plugin {
	p := instance.Plugin
	key := p.Type
	for _, part := range instance.Scope() {
		if part[1] != "" {
			key += ":" + part[0] + "/" + part[1]
		}
	}
	entity := &declarative.Plugin{
		Plugin: gokong.Plugin{
			ID: kong.PluginIDs.For(key), Name: &p.Type, InstanceName: optional(instance.Name), Tags: tags,
			Config: p.Config, Enabled: boolean(!p.Disabled), Protocols: pointers(p.Protocols),
		},
		Route: instance.Route, Service: instance.Backend, Guard: p.IsGuard(), FromSecret: p.FromSecret, Merged: p.Merged,
	}
	if instance.Consumer != nil {
		entity.Consumer, entity.ConsumerID = instance.Consumer.Reference(), instance.Consumer.ID
	}
	return entity
}

func certificate(c *model.Certificate) *gokong.Certificate {
	return &gokong.Certificate{ID: new(c.ID), Cert: &c.Pair.Chain, Key: &c.Pair.Key, Tags: pointers(c.Tags)}
}

func sni(host model.Host) *declarative.SNI {
	return &declarative.SNI{Name: host.Name, Certificate: host.Certificate.ID, Owner: host.Owner.ID}
}

func caCertificate(ca *model.CA) *gokong.CACertificate {
	return &gokong.CACertificate{ID: new(ca.ID), Cert: new(ca.PEM), Tags: pointers(ca.Tags)}
}

func vault(v *model.Vault) *gokong.Vault {
	return &gokong.Vault{
		ID: kong.VaultIDs.For(v.Prefix), Name: new(v.Type), Prefix: new(v.Prefix), Description: optional(v.Description),
		Config: v.Config, Tags: pointers(v.Tags),
	}
}
