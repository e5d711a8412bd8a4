package translate

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/kong/go-kong/kong"
	corev1 "k8s.io/api/core/v1"

	"github.com/refgate/refgate/internal/annotations"
	"github.com/refgate/refgate/internal/kongconfig"
	"github.com/refgate/refgate/internal/object"
	"github.com/refgate/refgate/internal/store"
)

// backend is a port of a Service, by number or by name.
type backend struct {
	namespace, name string
	port            int32
	portName        string
}

func (b backend) id() object.ID {
	return object.ID{Kind: object.Service, Namespace: b.namespace, Name: b.name}
}

// service is a Kong service and its upstream on their way into the config.
type service struct {
	attachments
	entity     *kongconfig.Service
	upstream   *kongconfig.Upstream
	clientCert *certificate
	// protocolSettled says that the protocol has been chosen already, with the annotation in mind.
	protocolSettled bool
	// transport is set for the service of a TCPIngress or UDPIngress.
	transport corev1.Protocol
	// missing says why there can be no targets. The routes stay, and Kong answers 503.
	missing error
	// closedBecause is for the owners of the routes, when the service is closed.
	closedBecause error
}

var defaultTimeout, defaultRetries = new(60_000), new(5)

// addService returns a new service with KIC's defaults.
func (t *translator) addService(name, upstreamName string, tags []*string) *service {
	s := &service{
		entity: &kongconfig.Service{Service: kong.Service{
			ID:             kongconfig.ServiceIDs.For(name),
			Name:           &name,
			Protocol:       new("http"),
			Host:           &upstreamName,
			Port:           new(80),
			ConnectTimeout: defaultTimeout,
			ReadTimeout:    defaultTimeout,
			WriteTimeout:   defaultTimeout,
			Retries:        defaultRetries,
			Tags:           tags,
		}},
		upstream: &kongconfig.Upstream{Upstream: kong.Upstream{Name: &upstreamName, Algorithm: new("round-robin"), Tags: tags}},
	}
	t.services[name] = s
	t.serviceOrder = append(t.serviceOrder, s)
	return s
}

// ingressService returns the service for a backend, which Ingresses share.
func (t *translator) ingressService(planned plannedRoute, serviceUpstream bool) *service {
	if s, ok := t.services[planned.serviceName]; ok {
		return s
	}
	b := planned.backend
	s := t.addService(planned.serviceName, b.name+"."+b.namespace+"."+b.portText()+".svc", t.backendTags(b))
	if !planned.isFallback {
		s.entity.Path = new("/")
	}
	t.connectService(s, b, serviceUpstream)
	return s
}

// backendTags returns the tags of a backend's Service, or those that KIC gives an absent one.
func (t *translator) backendTags(b backend) []*string {
	if svc := t.Snapshot.Object(b.id()); svc != nil {
		return t.tags(svc)
	}
	tags, _ := tagsFor(object.ID{Kind: object.Service, Namespace: "UNKNOWN", Name: "UNKNOWN"}, "00000000-0000-0000-0000-000000000000", nil)
	return slices.Insert(tags, len(tags)-1, new("k8s-group:core"))
}

// connectService leads a service of an Ingress, TCPIngress or UDPIngress to its one backend.
func (t *translator) connectService(s *service, b backend, serviceUpstream bool) {
	svc, exists := store.Get[*corev1.Service](t.Snapshot, b.namespace, b.name)
	if exists {
		t.applyKongIngress(s.upstream, svc)
		settings := t.configureService(s, svc)
		var port corev1.ServicePort
		if port, s.missing = findPort(svc, b, cmp.Or(s.transport, corev1.ProtocolTCP)); s.missing == nil {
			s.entity.Port = new(int(port.Port))
			s.upstream.Targets = t.targets(svc, port, serviceUpstream || settings.ServiceUpstream)
		}
	} else {
		s.missing = fmt.Errorf("%s does not exist", b.id())
	}
	if err := t.refusal(t.unitOf(ServicePart, b.id(), *s.entity.Name)); err != nil {
		s.close(fmt.Errorf("%s is %w", b.id(), err))
		if exists {
			t.report(svc, "%w; the routes to it are closed", err)
		}
	}
}

// configureService applies the annotations of a Kubernetes Service, and returns them.
func (t *translator) configureService(s *service, svc *corev1.Service) annotations.Service {
	settings, problems := annotations.ParseService(svc.Annotations)
	for _, problem := range problems {
		t.record(svc, Broken, problemEffect(problem))
		if problem.Protective {
			s.close(fmt.Errorf("%s: %s", object.IDOf(svc), problem))
		}
	}
	e := s.entity
	protocol, err := serviceProtocol(*e.Protocol, settings.Protocol)
	if !s.protocolSettled {
		e.Protocol = &protocol
	}
	if err != nil {
		s.close(fmt.Errorf("%s: %w", object.IDOf(svc), err))
	}
	e.Path = cmp.Or(optional(settings.Path), e.Path)
	if !strings.HasPrefix(*e.Protocol, "http") {
		e.Path = nil
	}
	e.ConnectTimeout = cmp.Or(settings.ConnectTimeout, e.ConnectTimeout)
	e.ReadTimeout = cmp.Or(settings.ReadTimeout, e.ReadTimeout)
	e.WriteTimeout = cmp.Or(settings.WriteTimeout, e.WriteTimeout)
	e.Retries = cmp.Or(settings.Retries, e.Retries)
	s.upstream.HostHeader = cmp.Or(optional(settings.HostHeader), s.upstream.HostHeader)
	s.name(svc, annotations.Plugins(svc))

	if settings.UpstreamPolicy != "" {
		t.applyUpstreamPolicy(s.upstream, svc, settings.UpstreamPolicy)
	}
	if err := t.secureService(s, svc, settings); err != nil {
		t.report(svc, "%w; the routes to it are closed", err)
		s.close(fmt.Errorf("%s: %w", object.IDOf(svc), err))
	}
	return settings
}

// close closes every route of the service. The first reason is kept.
func (s *service) close(because error) {
	s.closed, s.closedBecause = true, cmp.Or(s.closedBecause, because)
}
