package backend

import (
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/intstr"

	"github.com/refgate/refgate/internal/graph"
	"github.com/refgate/refgate/internal/model"
	kongv1 "github.com/refgate/refgate/pkg/apis/configuration/v1"
)

// flaw is what the routes to a port of a Service should know about it.
type flaw struct {
	svc  *Service
	port int32
	// ignoredTargetPort is that of an ExternalName Service, or empty.
	ignoredTargetPort string
	unready           bool
}

// flawOf returns what is wrong with a port, or nil.
func (b *Builder) flawOf(svc *Service, port corev1.ServicePort) *flaw {
	if spec := &svc.Object.Spec; spec.Type == corev1.ServiceTypeExternalName {
		for _, declared := range spec.Ports {
			target := declared.TargetPort
			if declared.Port == port.Port && target != (intstr.IntOrString{}) && target != intstr.FromInt32(port.Port) {
				return &flaw{svc: svc, port: port.Port, ignoredTargetPort: target.String()}
			}
		}
		return nil
	}
	// A service mesh may have endpoints for a Service's DNS name that no EndpointSlice lists.
	usesEndpoints := !b.opts.ServiceUpstream && !svc.Settings.ServiceUpstream
	if usesEndpoints && b.in.Graph.StaysUnready(svc.Owner.ID, port.Name) {
		return &flaw{svc: svc, port: port.Port, unready: true}
	}
	return nil
}

// Advise tells a route, which names the given plugins, what is wrong with a backend that has been through Connect.
func (b *Builder) Advise(route model.Owner, plugins []model.PluginName, backend *model.Backend) {
	b.advise(route, plugins, b.flaws[backend])
}

// AdviseWeighted is Advise for the Services of a rule.
func (b *Builder) AdviseWeighted(route model.Owner, plugins []model.PluginName, services []Weighted) {
	for _, s := range services {
		b.advise(route, plugins, b.flawOf(s.Service, s.Port))
	}
}

func (b *Builder) advise(route model.Owner, plugins []model.PluginName, f *flaw) {
	if f == nil {
		return
	}
	service := f.svc.Owner.String()
	if f.svc.Owner.ID.Namespace != route.ID.Namespace {
		service = "a Service in another namespace"
	}
	switch {
	case !f.unready:
		b.in.Report.Advisef(route, "%s is of type ExternalName, so its targetPort %s has no effect and Kong connects to port %d: "+
			"give the backend the number of the port to connect to", service, f.ignoredTargetPort, f.port)
	case !slices.ContainsFunc(plugins, b.mayAnswer) && !slices.ContainsFunc(f.svc.Plugins, b.mayAnswer):
		b.in.Report.Advisef(route, "%s has no ready endpoint for port %d: check its selector, its targetPort and the readiness of its Pods",
			service, f.port)
	}
}

// mayAnswer reports whether a plugin is of a type that answers in place of the backend, whose Service is then only a placeholder.
func (b *Builder) mayAnswer(name model.PluginName) bool {
	if plugin, found := graph.Get[*kongv1.KongPlugin](b.in.Graph, name.Namespace, name.Name); found {
		return !plugin.Disabled && model.NeedsNoBackend(plugin.PluginName)
	}
	plugin, found := graph.Get[*kongv1.KongClusterPlugin](b.in.Graph, "", name.Name)
	return found && !plugin.Disabled && model.NeedsNoBackend(plugin.PluginName)
}
