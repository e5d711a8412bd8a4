package declarative

import (
	"iter"

	gokong "github.com/kong/go-kong/kong"
	"k8s.io/utils/ptr"
)

// anyID stands for whatever an entity refers to. Kong's validate endpoints want an ID there, and do not look it up.
const anyID = "00000000-0000-4000-8000-000000000000"

// EntityKey tells an entity from the others of its config, and finds it again in another.
type EntityKey struct {
	// Type is singular, as in Kong's complaints.
	Type string
	// Name is the ID of a plugin, and the upstream and address of a target.
	Name string
}

// Entity is one entity by itself, as Kong's validate endpoints take it.
type Entity struct {
	EntityKey
	Tags []*string
	// Body has nothing nested in it, and refers to other entities by ID.
	Body any
	// MayHoldSecret is true if some value may have come from a Secret.
	MayHoldSecret bool
}

// Entities yields the routes, services, upstreams, targets and plugins. Those are
// the entities that several objects have a hand in, or that are known to crash Kong.
func (c *Config) Entities() iter.Seq[Entity] {
	return func(yield func(Entity) bool) {
		_ = yieldEach(yield, c.Routes, routeEntity) &&
			yieldEach(yield, c.Services, serviceEntity) &&
			yieldEach(yield, c.Upstreams, upstreamEntity) &&
			yieldEach(yield, c.Plugins, pluginEntity) &&
			c.yieldNested(yield)
	}
}

func (c *Config) yieldNested(yield func(Entity) bool) bool {
	for _, service := range c.Services {
		if !yieldEach(yield, service.Routes, routeEntity) {
			return false
		}
	}
	for _, upstream := range c.Upstreams {
		if !yieldEach(yield, upstream.Targets, upstream.targetEntity) {
			return false
		}
	}
	return true
}

func yieldEach[T any](yield func(Entity) bool, list []T, entity func(T) Entity) bool {
	for _, item := range list {
		if !yield(entity(item)) {
			return false
		}
	}
	return true
}

func routeEntity(r *gokong.Route) Entity {
	return Entity{EntityKey: EntityKey{"route", ptr.Deref(r.Name, "")}, Tags: r.Tags, Body: r}
}

func serviceEntity(s *Service) Entity {
	body := s.Service
	if s.ClientCertificate != nil {
		body.ClientCertificate = &gokong.Certificate{ID: s.ClientCertificate}
	}
	return Entity{EntityKey: EntityKey{"service", ptr.Deref(s.Name, "")}, Tags: s.Tags, Body: &body}
}

func upstreamEntity(u *Upstream) Entity {
	return Entity{EntityKey: EntityKey{"upstream", ptr.Deref(u.Name, "")}, Tags: u.Tags, Body: &u.Upstream}
}

func (u *Upstream) targetEntity(t gokong.Target) Entity {
	t.Upstream = &gokong.Upstream{ID: new(anyID)}
	return Entity{EntityKey: EntityKey{"target", ptr.Deref(u.Name, "") + " " + ptr.Deref(t.Target, "")}, Body: &t}
}

// pluginEntity keeps the bindings, since some plugins cannot have all of them.
func pluginEntity(p *Plugin) Entity {
	body := p.Plugin
	if p.Route != "" {
		body.Route = &gokong.Route{ID: new(anyID)}
	}
	if p.Service != "" {
		body.Service = &gokong.Service{ID: new(anyID)}
	}
	if p.Consumer != "" {
		body.Consumer = &gokong.Consumer{ID: new(anyID)}
	}
	return Entity{EntityKey: EntityKey{"plugin", ptr.Deref(p.ID, "")}, Tags: p.Tags, Body: &body, MayHoldSecret: p.FromSecret || p.Merged}
}
