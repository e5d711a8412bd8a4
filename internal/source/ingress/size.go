package ingress

import (
	netv1 "k8s.io/api/networking/v1"

	"github.com/refgate/refgate/internal/annotations"
	"github.com/refgate/refgate/internal/model"
)

// memoryOf counts the memory that the routes of an Ingress will take, without making them. The renderer counts their bytes.
func memoryOf(ing *netv1.Ingress) model.Size {
	type destination struct {
		host    string
		service netv1.IngressServiceBackend
	}
	destinations, paths := map[destination]bool{}, 0
	for _, rule := range ing.Spec.Rules {
		if rule.HTTP == nil {
			continue
		}
		for _, entry := range rule.HTTP.Paths {
			if service := entry.Backend.Service; service != nil {
				destinations[destination{rule.Host, *service}] = true
				paths++
			}
		}
	}
	routes := len(destinations)
	if ing.Spec.DefaultBackend != nil {
		routes, paths = routes+1, paths+1
	}
	hosts := 1
	if ing.Annotations[annotations.HostAliases] != "" {
		settings, _ := annotations.ParseRoute(ing.Annotations)
		hosts += len(settings.HostAliases)
	}
	perRoute := model.RouteMemory + hosts*model.NameMemory + len(annotations.Plugins(ing))*model.RefMemory
	return model.Memory(routes*perRoute + paths*hosts*model.EntryMemory)
}
