package ingress

import (
	"fmt"
	"strings"

	netv1 "k8s.io/api/networking/v1"

	"github.com/refgate/refgate/internal/annotations"
	"github.com/refgate/refgate/internal/kong"
	"github.com/refgate/refgate/internal/model"
	"github.com/refgate/refgate/internal/source"
)

// addOutline adds what stands in for the latest version of an oversized Ingress.
func (c *collector) addOutline(over *source.Oversized, owner model.Owner) {
	ing := over.Latest.(*netv1.Ingress)
	for i, planned := range c.outlineOf(ing) {
		if own := c.onOwnHosts(owner, &planned); own != nil {
			c.traffic.Routes = append(c.traffic.Routes, model.NewOutline(owner, over.Outline, i, own.spec))
		}
	}
	if !over.IsClosed() {
		return
	}
	// It keeps its certificates and its claim to the default backend, so that neither passes to another Ingress.
	for _, tls := range ing.Spec.TLS {
		claims, _ := c.Certificates.ClaimHosts(owner, tls.SecretName, tls.Hosts)
		c.traffic.Hosts = append(c.traffic.Hosts, claims...)
	}
	if ing.Spec.DefaultBackend != nil && c.fallback == nil && c.In.Hosts.CheckRoute(ing.Namespace, "", false) == nil {
		c.fallback = &defaultBackend{owner: owner}
	}
}

func (s Source) outlineOf(ing *netv1.Ingress) []plannedRoute {
	v := s.version(ing)
	if v.outline == nil {
		v.outline = planOutline(ing, s.In.Kong.Flavor, s.Options)
	}
	return v.outline
}

// planOutline returns a route for each set of hosts with the same paths. Each host is in it once, and so is each alias.
func planOutline(ing *netv1.Ingress, flavor kong.Flavor, opts Options) (routes []plannedRoute) {
	settings, _ := annotations.ParseRoute(ing.Annotations)
	headers, _ := source.HeaderMatches(&settings, flavor)
	p := planner{ing: ing, flavor: flavor, opts: opts, settings: settings, conditions: conditionsOf(&settings, headers)}
	hosts, paths, all := p.pathsByHost()

	fallback := p.planFallback()
	p.settings.HostAliases = nil
	matches := map[string]*model.RequestMatch{}
	add := func(host string, paths []model.Path, pathsKey string) {
		key := fmt.Sprint(host == "", strings.Contains(host, "*"), pathsKey)
		if match := matches[key]; match != nil {
			match.Hosts = append(match.Hosts, host)
			return
		}
		match := p.match(host)
		match.Paths, matches[key] = paths, match
		routes = append(routes, plannedRoute{spec: p.spec("", match, model.IngressRule)})
	}
	for _, host := range hosts {
		if host != "" || settings.HostAliases == nil {
			add(host, paths[host].list, paths[host].key.String())
		}
	}
	if len(all.list) > 0 {
		for _, alias := range settings.HostAliases {
			add(alias, all.list, "of all rules")
		}
	}
	if fallback != nil && settings.HostAliases != nil { // Aliases make it a route for some hosts.
		routes = append(routes, *fallback)
	}
	return routes
}

// pathsByHost returns the hosts of the rules in their order, the paths of each, and those of all.
func (p *planner) pathsByHost() (hosts []string, paths map[string]*pathList, all *pathList) {
	paths, all = map[string]*pathList{}, &pathList{}
	for i, rule := range p.ing.Spec.Rules {
		if rule.HTTP == nil || !p.hasHosts(rule.Host) {
			continue
		}
		for j, entry := range rule.HTTP.Paths {
			path, err := p.pathOf(entry)
			if err != nil || entry.Backend.Service == nil {
				continue
			}
			if paths[rule.Host] == nil {
				hosts, paths[rule.Host] = append(hosts, rule.Host), &pathList{}
			}
			paths[rule.Host].add(path, model.PositionOf(i, j))
			all.add(path, model.PositionOf(i, j))
		}
	}
	return hosts, paths, all
}

// pathList is some distinct paths.
type pathList struct {
	list []model.Path
	seen map[model.Path]bool
	// key is equal for lists with the same paths.
	key strings.Builder
}

func (l *pathList) add(path model.Path, at model.Position) {
	if l.seen[path] {
		return
	}
	if l.seen == nil {
		l.seen = map[model.Path]bool{}
	}
	l.seen[path] = true
	fmt.Fprintf(&l.key, "%d%q", path.Kind, path.Value)
	path.Position = at
	l.list = append(l.list, path)
}
