package model

import (
	"fmt"
	"iter"
	"slices"
	"strings"

	"github.com/refgate/refgate/internal/annotations"
	"github.com/refgate/refgate/internal/kong/pluginconfig"
	"github.com/refgate/refgate/internal/object"
)

// The bundled plugins that translation generates.
const (
	RequestTermination  = "request-termination"
	RequestTransformer  = "request-transformer"
	ResponseTransformer = "response-transformer"
)

// What matters about Kong's bundled plugins. Any other is taken for a guard.
var (
	// observers only log, measure or trace, so routes are safe without them.
	observers = []string{
		"correlation-id", "datadog", "file-log", "http-log", "loggly", "opentelemetry",
		"prometheus", "statsd", "syslog", "tcp-log", "udp-log", "zipkin",
	}
	// responders answer by themselves, so they would serve a closed route.
	responders = []string{"ai-proxy", "aws-lambda", "azure-functions", "proxy-cache", "redirect"}
	// authenticators look up a consumer.
	authenticators = []string{"basic-auth", "hmac-auth", "jwt", "key-auth", "ldap-auth", "oauth2", "session"}
	// consumerless plugins run before there is a consumer, and Kong refuses to bind them to one.
	consumerless = []string{
		"acl", "acme", "ai-request-transformer", "basic-auth", "bot-detection", "cors", "hmac-auth", "jwt",
		"key-auth", "ldap-auth", "oauth2", "post-function", "pre-function", "session", "standard-webhooks",
	}
	// passOn are the plugins, besides the observers and authenticators, that pass a request on unless they refuse it.
	passOn = []string{
		"acl", "bot-detection", "cors", "grpc-gateway", "grpc-web", "ip-restriction", "rate-limiting", "request-size-limiting",
		"response-ratelimiting", RequestTransformer, ResponseTransformer,
	}
	// keepHost are the plugins, besides the observers and authenticators, that are known to leave the Host alone.
	keepHost = []string{
		"acl", "bot-detection", "cors", "ip-restriction", "rate-limiting", "request-size-limiting", RequestTermination, ResponseTransformer,
	}
)

// Plugin is a KongPlugin, a KongClusterPlugin or a generated plugin, ready to be bound.
type Plugin struct {
	// Owner is zero if the plugin is generated, or stands for one that does not exist.
	Owner Owner
	Tags  Tags
	// Type is its name in Kong, such as "key-auth".
	Type   string
	Config pluginconfig.Config
	// ConfigBytes is about the size of Config as JSON.
	ConfigBytes  int
	InstanceName string
	Protocols    []string
	Disabled     bool
	// FromSecret is true if a part of the config came from a Secret.
	FromSecret bool
	// Merged is true if the config has that of another plugin as well.
	Merged bool
	// Err says why the plugin cannot be used.
	Err error
}

func (p *Plugin) String() string {
	if p.Owner.ID == (object.ID{}) {
		return "the plugin that its own spec needs"
	}
	return p.Owner.String()
}

// Group returns the entity group of the plugin's instances: those of the kind PluginEntities or ConsumerPluginEntities.
func (p *Plugin) Group(kind EntityKind) EntityGroup {
	group := p.Owner.Group(kind, "")
	group.Secret = p.FromSecret
	return group
}

// Failure says why the plugin cannot be used, for someone who names it. It is nil if the plugin can be used.
func (p *Plugin) Failure() error {
	if p.Err == nil || p.Owner.ID == (object.ID{}) {
		return p.Err
	}
	return fmt.Errorf("%s: %w", p.Owner, p.Err)
}

// IsGuard reports whether a route must not be served without the plugin.
func (p *Plugin) IsGuard() bool { return !p.Disabled && !OnlyObserves(p.Type) }

// OnlyObserves reports whether a type of plugin is one of the bundled ones for logs, metrics and traces.
func OnlyObserves(pluginType string) bool { return slices.Contains(observers, pluginType) }

// AnswersByItself reports whether a type of plugin would serve a route that has no service.
func AnswersByItself(pluginType string) bool { return slices.Contains(responders, pluginType) }

// Authenticates reports whether p, which may be nil, looks up a consumer.
func (p *Plugin) Authenticates() bool {
	return p != nil && p.Err == nil && !p.Disabled && slices.Contains(authenticators, p.Type)
}

// RestrictsAccess reports whether the plugin is one of the bundled ones that turn clients away for who or where they are.
func (p *Plugin) RestrictsAccess() bool {
	return p.Authenticates() && p.Type != "session" || p.runsAs("acl") || p.runsAs("ip-restriction")
}

// TurnsAwayStrangers reports whether the plugin is sure to keep a client from anywhere that has no credentials from the backend.
func (p *Plugin) TurnsAwayStrangers() bool {
	if p.runsAs(RequestTermination) && p.Config["trigger"] == nil || p.runsAs("redirect") {
		return true
	}
	allow, _ := p.Config["allow"].([]any)
	allowsFew := len(allow) > 0 && !slices.Contains(allow, "0.0.0.0/0")
	return p.RestrictsAccess() && (allowsFew || p.Authenticates() && p.Config["anonymous"] == nil)
}

// ReplacesPath reports whether p, which may be nil, is a transformer that sets the path.
func (p *Plugin) ReplacesPath() bool {
	if !p.runsAs(RequestTransformer) {
		return false
	}
	replace, _ := p.Config["replace"].(pluginconfig.Config)
	return replace["uri"] != nil
}

// MayStandInForBackend reports whether the plugin may be there to answer in place of a backend.
func (p *Plugin) MayStandInForBackend() bool {
	return p.IsGuard() && !slices.Contains(authenticators, p.Type) && !slices.Contains(passOn, p.Type)
}

// NeedsNoBackend reports whether a type of plugin is one of the bundled ones that are used to answer in place of a backend.
func NeedsNoBackend(pluginType string) bool {
	return pluginType == RequestTermination || pluginType != "proxy-cache" && slices.Contains(responders, pluginType)
}

// maySetHost reports whether the plugin could choose the Host that a backend gets.
func (p *Plugin) maySetHost() bool {
	switch {
	case !p.IsGuard(), slices.Contains(authenticators, p.Type), slices.Contains(keepHost, p.Type):
		return false
	case p.Type == RequestTransformer:
		return strings.Contains(strings.ToLower(fmt.Sprint(p.Config)), "host")
	default:
		return true
	}
}

// DeniesGroups reports whether the plugin keeps some consumers out by the groups that they are in.
func (p *Plugin) DeniesGroups() bool {
	deny, _ := p.Config["deny"].([]any)
	return p.runsAs("acl") && len(deny) > 0
}

// runsAs reports whether p, which may be nil, is an enabled plugin of that type.
func (p *Plugin) runsAs(pluginType string) bool {
	return p != nil && p.Type == pluginType && !p.Disabled
}

// runsOnStreams reports whether Kong calls the plugin for stream routes. Of the
// bundled plugins, only ip-restriction is called unless its protocols ask for that.
func (p *Plugin) runsOnStreams() bool {
	return slices.ContainsFunc(p.Protocols, IsStreamProtocol) || len(p.Protocols) == 0 && p.Type == "ip-restriction"
}

func (p *Plugin) canBindToConsumer() bool { return !slices.Contains(consumerless, p.Type) }

// PluginName is how an object names a plugin.
type PluginName = annotations.PluginName

// PluginRef is an object's reference to a plugin.
type PluginRef struct {
	By   Owner
	Name PluginName
	// Plugin is nil until the reference is resolved. One that leads nowhere gets a Plugin with only an Err.
	Plugin *Plugin
	// Denied is true if the plugin is in another namespace, and no grant allows its use.
	Denied bool
}

// PluginRefs returns the unresolved references of an object that names some plugins.
func PluginRefs(by Owner, names []PluginName) []PluginRef {
	if len(names) == 0 {
		return nil
	}
	refs := make([]PluginRef, len(names))
	for i, name := range names {
		refs[i] = PluginRef{By: by, Name: name}
	}
	return refs
}

// PluginRefsOf yields the references of the backends, then those of the routes.
func PluginRefsOf(backends []*Backend, routes []*Route) iter.Seq[*PluginRef] {
	return func(yield func(*PluginRef) bool) {
		yieldAll := func(refs []PluginRef) bool {
			for i := range refs {
				if !yield(&refs[i]) {
					return false
				}
			}
			return true
		}
		for _, b := range backends {
			if !yieldAll(b.Plugins) {
				return
			}
		}
		for _, r := range routes {
			if !yieldAll(r.Plugins) {
				return
			}
		}
	}
}
