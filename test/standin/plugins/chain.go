// Package plugins runs the plugins that the stand-in gateway enforces. Any other plugin does nothing.
package plugins

import (
	"cmp"
	"encoding/json"
	"fmt"
	"net/http"
	"slices"

	"github.com/refgate/refgate/test/standin/declarative"
	"github.com/refgate/refgate/test/standin/router"
)

// Exchange is one request on its way through the plugins, which change it in place.
type Exchange struct {
	Request *http.Request
	// RouteID and ServiceID are empty when there is none.
	RouteID, ServiceID string
	// Path and Host are what goes upstream. An empty Host leaves it to the balancer.
	Path, Host string
	Captures   map[string]string

	directory *directory
	consumer  *declarative.Consumer
	// authenticated is false for the anonymous consumer.
	authenticated bool
	preflight     bool
	filters       []responseFilter
}

// accessor acts before the request is proxied. A Reply ends the request.
type accessor interface{ access(*Exchange) *Reply }

// responseFilter acts on every response, the gateway's own included.
type responseFilter interface {
	filter(*Exchange, *http.Response)
}

// enforced makes the value that each plugin's config decodes into.
var enforced = map[string]func() any{
	"acl":                  func() any { return &acl{} },
	"basic-auth":           func() any { return &basicAuth{} },
	"cors":                 func() any { return &cors{} },
	"key-auth":             func() any { return &keyAuth{} },
	"redirect":             func() any { return &redirect{} },
	"request-termination":  func() any { return &termination{} },
	"request-transformer":  func() any { return &requestTransformer{} },
	"response-transformer": func() any { return &responseTransformer{} },
}

type scope struct{ route, service, consumer string }

const (
	global  = 0
	onRoute = 1 << iota
	onService
	onConsumer
)

var precedence = []int{
	onRoute | onService | onConsumer, onRoute | onConsumer, onService | onConsumer, onRoute | onService,
	onConsumer, onRoute, onService, global,
}

// instances are the enabled instances of one plugin.
type instances struct {
	name    string
	byScope map[scope]any
}

// Chain is the plugins of one config, by descending priority.
type Chain struct {
	plugins   []instances
	directory *directory
}

// NewChain prepares the HTTP plugins of a config.
func NewChain(config *declarative.Config, priorities map[string]int) (*Chain, error) {
	c := &Chain{directory: newDirectory(config)}
	for id, p := range config.Plugins {
		forHTTP := slices.ContainsFunc(p.Protocols, func(protocol string) bool { return !router.IsStream(protocol) })
		if enforced[p.Name] == nil || !p.Enabled || !forHTTP {
			continue
		}
		instance := enforced[p.Name]()
		if err := decode(p.Config, instance); err != nil {
			return nil, fmt.Errorf("plugin %s: %w", id, err)
		}
		i := slices.IndexFunc(c.plugins, func(known instances) bool { return known.name == p.Name })
		if i < 0 {
			i, c.plugins = len(c.plugins), append(c.plugins, instances{p.Name, map[scope]any{}})
		}
		c.plugins[i].byScope[scope{p.Route.ID, p.Service.ID, p.Consumer.ID}] = instance
	}
	slices.SortFunc(c.plugins, func(a, b instances) int { return cmp.Compare(priorities[b.name], priorities[a.name]) })
	return c, nil
}

func decode(config map[string]any, instance any) error {
	text, err := json.Marshal(config)
	if err != nil {
		return err
	}
	return json.Unmarshal(text, instance)
}

// choose returns the most specific instance. Only plugins that run after authentication see a consumer.
func (p instances) choose(x *Exchange) any {
	consumer := ""
	if x.consumer != nil {
		consumer = x.consumer.ID
	}
	for _, uses := range precedence {
		var key scope
		if take(&key.route, x.RouteID, uses&onRoute) && take(&key.service, x.ServiceID, uses&onService) &&
			take(&key.consumer, consumer, uses&onConsumer) && p.byScope[key] != nil {
			return p.byScope[key]
		}
	}
	return nil
}

// take copies an id that a scope needs, and reports false if the request has none.
func take(into *string, id string, needed int) bool {
	if needed != 0 {
		*into = id
	}
	return needed == 0 || id != ""
}

// Access runs the plugins until one replies. The rest still get to filter that reply.
func (c *Chain) Access(x *Exchange) *Reply { return c.run(x, nil) }

// Refuse lets the global plugins filter a reply that the gateway gave before any plugin ran.
func (c *Chain) Refuse(x *Exchange, reply *Reply) *Reply { return c.run(x, reply) }

func (c *Chain) run(x *Exchange, reply *Reply) *Reply {
	x.directory = c.directory
	for _, p := range c.plugins {
		instance := p.choose(x)
		if f, ok := instance.(responseFilter); ok {
			x.filters = append(x.filters, f)
		}
		if a, ok := instance.(accessor); ok && reply == nil {
			reply = a.access(x)
		}
	}
	return reply
}

// Filter passes a response through the plugins that were chosen for the request.
func (x *Exchange) Filter(response *http.Response) {
	for _, f := range x.filters {
		f.filter(x, response)
	}
}
