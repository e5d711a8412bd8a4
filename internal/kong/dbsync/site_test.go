package dbsync_test

import (
	"cmp"
	"fmt"
	"slices"

	gokong "github.com/kong/go-kong/kong"

	"github.com/refgate/refgate/internal/kong"
	"github.com/refgate/refgate/internal/kong/declarative"
	"github.com/refgate/refgate/internal/kong/entity"
	"github.com/refgate/refgate/internal/model"
	"github.com/refgate/refgate/internal/object"
)

// rule sends the requests under a path to a backend. A guard is a plugin's name, and then perhaps a version of its config.
type rule struct {
	path, backend string
	guard         string
	isClosed      bool
	// The object's namespace defaults to shop and its name to app, and the host to the namespace.
	namespace, source, host string
}

// site is what a test wants of Kong.
type site struct {
	rules []rule
	// byPosition names routes and services as an HTTPRoute's are. Otherwise they have the names of an Ingress's.
	byPosition bool
	// onBackends has the guards of Services, and global is one on all routes.
	onBackends map[string]string
	global     string
	// endpoints replaces the one that each backend has by default.
	endpoints map[string]string
	// keys has the API key of each consumer.
	keys map[string]string
}

func tagsOf(kind object.Kind, namespace, name string) []*string {
	return gokong.StringSlice(model.NewTags(object.ID{Kind: kind, Namespace: namespace, Name: name}, "", nil)...)
}

func (s site) config() (c declarative.Config) {
	addPlugin := func(guard, route, service string) {
		if guard == "" {
			return
		}
		var name, version string
		_, _ = fmt.Sscan(guard, &name, &version)
		c.Plugins = append(c.Plugins, &declarative.Plugin{Route: route, Service: service, Plugin: gokong.Plugin{
			ID: kong.PluginIDs.For(name + route + "/" + service), Name: &name, Config: gokong.Configuration{"guard": guard},
			Tags: tagsOf(object.KongPlugin, "shop", name),
		}})
	}
	addPlugin(s.global, "", "")
	for i, r := range s.rules {
		namespace := cmp.Or(r.namespace, "shop")
		routeName, serviceName := r.path+"@"+r.backend, r.backend
		if s.byPosition {
			routeName, serviceName = fmt.Sprint("rule.", i), fmt.Sprint("rule.", i)
		}
		route := &gokong.Route{
			ID: kong.RouteIDs.For(routeName), Name: &routeName, Tags: tagsOf(object.Ingress, namespace, cmp.Or(r.source, "app")),
			Hosts: gokong.StringSlice(cmp.Or(r.host, namespace)), Paths: gokong.StringSlice(r.path),
		}
		if r.isClosed {
			c.Routes = append(c.Routes, route)
			addPlugin(model.RequestTermination, routeName, "")
			continue
		}
		at := slices.IndexFunc(c.Services, func(service *declarative.Service) bool { return *service.Name == serviceName })
		if at < 0 {
			tags, target := tagsOf(object.Service, namespace, r.backend), cmp.Or(s.endpoints[r.backend], r.backend)
			at, c.Services = len(c.Services), append(c.Services, &declarative.Service{Service: gokong.Service{
				ID: kong.ServiceIDs.For(serviceName), Name: &serviceName, Host: &serviceName, Tags: tags,
			}})
			c.Upstreams = append(c.Upstreams, &declarative.Upstream{
				Upstream: gokong.Upstream{Name: &serviceName, Tags: tags}, Targets: []gokong.Target{{Target: &target}},
				Backend: uint64(entity.DigestOf(r.backend)),
			})
			addPlugin(s.onBackends[r.backend], "", serviceName)
		}
		c.Services[at].Routes = append(c.Services[at].Routes, route)
		addPlugin(r.guard, routeName, "")
	}
	for name, key := range s.keys {
		c.Consumers = append(c.Consumers, &declarative.Consumer{
			Consumer: gokong.Consumer{ID: kong.ConsumerIDs.For(name), Username: &name, Tags: tagsOf(object.KongConsumer, "shop", name)},
			KeyAuths: []*gokong.KeyAuth{{Key: &key}},
		})
	}
	return c
}
