package transition

import (
	"slices"
	"strings"

	"github.com/refgate/refgate/internal/kong"
	"github.com/refgate/refgate/internal/kong/declarative"
)

// Aliases has other names for some routes and services, by their own.
type Aliases struct{ Routes, Services map[string]string }

// IsEmpty reports whether everything keeps its name.
func (a Aliases) IsEmpty() bool { return len(a.Routes)+len(a.Services) == 0 }

// Alias returns the name that stands in for one.
func Alias(name string) string { return name + aliasSuffix }

// Original returns the name that an alias, or an alias of one, stands in for. For any other name it returns that.
func Original(name string) string {
	for strings.HasSuffix(name, aliasSuffix) {
		name = strings.TrimSuffix(name, aliasSuffix)
	}
	return name
}

// Apply returns a config that serves the same under the aliases. A service gets an upstream of its own along with its new name.
func (a Aliases) Apply(config declarative.Config) declarative.Config {
	config = renameRoutes(config, a.Routes)
	upstreams, inUse := map[string]*declarative.Upstream{}, map[string]bool{}
	for _, u := range config.Upstreams {
		upstreams[*u.Name] = u
	}
	var copies []*declarative.Upstream
	for _, service := range config.Services { // They are copies by now.
		name, isRenamed := a.Services[*service.Name]
		if !isRenamed {
			inUse[*service.Host] = true
			continue
		}
		service.ID, service.Name = kong.ServiceIDs.For(name), &name
		upstream := *upstreams[*service.Host]
		upstream.Name = new(*service.ID + ".next") // It has to be a host name.
		service.Host, copies = upstream.Name, append(copies, &upstream)
	}
	config.Upstreams = slices.DeleteFunc(slices.Clone(config.Upstreams), func(u *declarative.Upstream) bool { return !inUse[*u.Name] })
	config.Upstreams = append(config.Upstreams, copies...)
	for i, plugin := range config.Plugins {
		if name, isRenamed := a.Services[plugin.Service]; isRenamed {
			bound := *plugin
			bound.ID, bound.InstanceName, bound.Service = kong.PluginIDs.For(*plugin.ID+"/"+name), nil, name
			config.Plugins[i] = &bound
		}
	}
	return config
}
