package inspect

import (
	"slices"
	"strings"

	gokong "github.com/kong/go-kong/kong"
	netv1 "k8s.io/api/networking/v1"
	"k8s.io/utils/ptr"

	"github.com/refgate/refgate/internal/gatewayapi"
	"github.com/refgate/refgate/internal/kong/declarative"
	"github.com/refgate/refgate/internal/model"
	"github.com/refgate/refgate/internal/object"
	kongv1beta1 "github.com/refgate/refgate/pkg/apis/configuration/v1beta1"
)

// served is what one Ingress or route has in a config.
type served struct {
	open, closed int
	// plugins are the KongPlugins and KongClusterPlugins on its open routes, on their services, or on all.
	plugins map[object.ID]bool
	// cas counts the CAs that the services of its open routes trust.
	cas int
}

// servedByOwner reads from a config what each object has in it. An object that has no route there is not in the result.
func servedByOwner(config declarative.Config) map[object.ID]served {
	type scope struct{ route, service string }
	plugins := map[scope][]*declarative.Plugin{}
	for _, p := range config.Plugins {
		plugins[scope{p.Route, p.Service}] = append(plugins[scope{p.Route, p.Service}], p)
	}
	byOwner := map[object.ID]served{}
	add := func(route *gokong.Route, service *declarative.Service) {
		owner := sourceOf(route.Tags)
		if !owner.Kind.IsRoute() {
			return
		}
		has := byOwner[owner]
		if has.plugins == nil {
			has.plugins = map[object.ID]bool{}
		}
		own := plugins[scope{route: *route.Name}]
		if service == nil && isClosed(route, own) {
			has.closed++
			byOwner[owner] = has
			return
		}
		has.open++
		running := slices.Concat(own, plugins[scope{}])
		if service != nil {
			running = append(running, plugins[scope{service: *service.Name}]...)
			has.cas += len(service.CACertificates)
		}
		for _, p := range running {
			if source := sourceOf(p.Tags); isPlugin(source) && p.Consumer == "" {
				has.plugins[source] = true
			}
		}
		byOwner[owner] = has
	}
	for _, service := range config.Services {
		for _, route := range service.Routes {
			add(route, service)
		}
	}
	for _, route := range config.Routes {
		add(route, nil)
	}
	return byOwner
}

// isClosed tells a closed route from one that has no service because it redirects, or because a plugin answers.
func isClosed(route *gokong.Route, own []*declarative.Plugin) bool {
	isStream := len(route.Protocols) > 0 && model.IsStreamProtocol(*route.Protocols[0])
	return isStream || slices.ContainsFunc(own, func(p *declarative.Plugin) bool {
		message, _ := p.Config["message"].(string)
		return *p.Name == model.RequestTermination && strings.Contains(message, "this route is closed")
	})
}

func isPlugin(id object.ID) bool {
	return id.Kind == object.KongPlugin || id.Kind == object.KongClusterPlugin
}

// sourceOf returns the object that an entity comes from, or the zero ID.
func sourceOf(tags []*string) object.ID {
	texts := make([]string, len(tags))
	for i, tag := range tags {
		texts[i] = *tag
	}
	id, _ := model.Tags(texts).Source()
	return id
}

// certificatesByName has the certificate of each server name in a config.
type certificatesByName map[string]string

func certificatesOf(config declarative.Config) certificatesByName {
	byID, byName := map[string]string{}, certificatesByName{}
	for _, certificate := range config.Certificates {
		byID[*certificate.ID] = ptr.Deref(certificate.Cert, "")
	}
	for _, sni := range config.SNIs {
		byName[sni.Name] = byID[sni.Certificate]
	}
	return byName
}

// chosenFor returns the certificate that Kong presents for a host, or "" for its default one.
func (c certificatesByName) chosenFor(host string) string {
	_, parent, _ := strings.Cut(host, ".")
	for _, name := range []string{host, "*." + parent, "*"} {
		if certificate, ok := c[name]; ok {
			return certificate
		}
	}
	return ""
}

// hostsOverTLS returns the hosts on which Kong ends TLS for each Ingress or route. The empty host stands for any.
func (s *Inspection) hostsOverTLS() map[object.ID][]string {
	hosts := map[object.ID][]string{}
	for _, obj := range s.translation.Graph.OfKinds(object.Ingress, object.TCPIngress) {
		id := object.IDOf(obj)
		switch obj := obj.(type) {
		case *netv1.Ingress:
			for _, rule := range obj.Spec.Rules {
				hosts[id] = append(hosts[id], rule.Host)
			}
			if obj.Spec.DefaultBackend != nil {
				hosts[id] = append(hosts[id], "")
			}
		case *kongv1beta1.TCPIngress:
			for _, rule := range obj.Spec.Rules {
				if rule.Host != "" {
					hosts[id] = append(hosts[id], rule.Host)
				}
			}
		}
	}
	for _, route := range s.attachments() {
		for _, site := range route.Sites() {
			if _, served := s.listenerState(site.Listener); served && gatewayapi.Terminates(site.Listener.Spec) {
				hosts[route.ID] = append(hosts[route.ID], site.Host)
			}
		}
	}
	return hosts
}
