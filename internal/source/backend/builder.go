// Package backend turns a Kubernetes Service into a backend of the model: its
// annotations, its endpoints, its TLS and the policies for its balancing. All sources use it.
package backend

import (
	"cmp"
	"fmt"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"github.com/refgate/refgate/internal/annotations"
	"github.com/refgate/refgate/internal/graph"
	"github.com/refgate/refgate/internal/model"
	"github.com/refgate/refgate/internal/object"
	"github.com/refgate/refgate/internal/source"
)

// Options are the operator's choices for all backends.
type Options struct {
	// DrainSupport keeps terminating endpoints as targets of weight 0.
	DrainSupport bool
	// ClusterDomain, if set, completes the DNS names of Services.
	ClusterDomain string
	// ServiceUpstream sends traffic to a Service's DNS name, not to its endpoints.
	// It comes from the IngressClassParameters, which KIC applies to routes of all kinds.
	ServiceUpstream bool
}

// Builder fills in the backends of one translation.
type Builder struct {
	in           *source.Reader
	certificates *source.Certificates
	cas          *source.CAs
	opts         Options
	services     map[*corev1.Service]*Service
	policyUsers  map[object.ID][]object.ID
	// flaws has the connected backends that have one.
	flaws map[*model.Backend]*flaw
	// targetLists has the targets of each set of weighted ports, which backends share.
	targetLists map[string][]model.Target
}

// NewBuilder returns a builder that takes client certificates and CAs from the given readers.
func NewBuilder(in *source.Reader, certificates *source.Certificates, cas *source.CAs, opts Options) *Builder {
	return &Builder{
		in: in, certificates: certificates, cas: cas, opts: opts,
		services: map[*corev1.Service]*Service{}, policyUsers: map[object.ID][]object.ID{}, flaws: map[*model.Backend]*flaw{},
		targetLists: map[string][]model.Target{},
	}
}

// Service is a Kubernetes Service and what its annotations ask for. A Builder has one for each Service.
type Service struct {
	Object   *corev1.Service
	Owner    model.Owner
	Settings annotations.Service
	Plugins  []model.PluginName

	tags       model.Tags
	targets    []portTargets
	problems   []annotations.Problem
	unreadable error // Reading the annotations panicked.
	usesPolicy bool  // It is among the Builder's policyUsers.
}

// Service returns the Service with that ID, or nil if it does not exist.
func (b *Builder) Service(id object.ID) *Service {
	obj, exists := graph.Get[*corev1.Service](b.in.Graph, id.Namespace, id.Name)
	if !exists {
		return nil
	}
	svc := b.services[obj]
	if svc == nil {
		svc = b.readService(obj)
		b.services[obj] = svc
	}
	return svc
}

func (b *Builder) readService(obj *corev1.Service) *Service {
	svc := &Service{Object: obj, Owner: b.in.Owner(obj)}
	svc.unreadable = b.in.Report.Try(svc.Owner, func() {
		svc.Plugins = annotations.Plugins(obj)
		svc.Settings, svc.problems = annotations.ParseService(obj.Annotations)
	})
	if svc.unreadable != nil {
		b.in.Report.Brokenf(svc.Owner, "%w; the routes to it are closed", svc.unreadable)
	}
	return svc
}

// Tags returns the tags of a Service, which all its backends share.
func (b *Builder) Tags(svc *Service) model.Tags {
	if svc.tags == nil {
		svc.tags = b.in.Tags(svc.Object)
	}
	return svc.tags
}

// PolicyUsers lists the Services that use each KongUpstreamPolicy.
func (b *Builder) PolicyUsers() map[object.ID][]object.ID { return b.policyUsers }

// Connect leads a backend of an Ingress, TCPIngress or UDPIngress to its one Service. The backend must have its
// names and defaults, and as its protocol the traffic that it carries: http, tcp or udp.
func (b *Builder) Connect(backend *model.Backend, to Ref) {
	svc := b.Service(to.ID())
	if svc == nil {
		backend.Tags, backend.Missing = model.AbsentServiceTags(), fmt.Errorf("%s does not exist", to.ID())
		if err := b.in.Groups.Admit(model.Owner{ID: to.ID()}.Group(model.ServiceEntities, backend.Name)); err != nil {
			backend.Close(fmt.Errorf("%s is %w", to.ID(), err))
		}
		return
	}
	if err := b.in.Report.Try(svc.Owner, func() { b.connect(backend, svc, to) }); err != nil {
		b.closeFor(backend, svc, err)
	}
	if err := b.in.Groups.Admit(svc.Owner.Group(model.ServiceEntities, backend.Name)); err != nil {
		backend.Close(fmt.Errorf("%s is %w", svc.Owner, err))
		b.in.Report.Brokenf(svc.Owner, "%w; the routes to it are closed", err)
	}
}

func (b *Builder) connect(backend *model.Backend, svc *Service, to Ref) {
	transport := corev1.ProtocolTCP
	if backend.Protocol == model.ProtocolUDP {
		transport = corev1.ProtocolUDP
	}
	backend.Tags = b.Tags(svc)
	backend.Protocol = protocolFor(backend.Protocol, svc.Settings.Protocol)
	b.applyKongIngress(&backend.Balancing, svc)
	b.Configure(backend, svc)

	port, err := FindPort(svc.Object, to, transport)
	if err != nil {
		backend.Missing = err
		return
	}
	backend.Port, backend.Targets = int(port.Port), b.targets(svc, port)
	backend.Origins = OriginsOf([]Weighted{{Service: svc, Port: port}})
	if f := b.flawOf(svc, port); f != nil {
		b.flaws[backend] = f
	}
}

// protocolFor returns the protocol of a backend that carries one kind of traffic, when its
// Service asks for another or for none. The annotation is shared with the Service's HTTP
// routes, and Kong would serve nothing from a stream route to an HTTP service.
func protocolFor(carried, asked string) string {
	switch {
	case !model.IsStreamProtocol(carried):
		return cmp.Or(asked, carried)
	case carried == model.ProtocolTCP && model.UsesTLS(asked):
		return model.ProtocolTLS
	default:
		return carried
	}
}

// Configure applies a Service's annotations to a backend whose protocol has been chosen.
func (b *Builder) Configure(backend *model.Backend, svc *Service) {
	settings := &svc.Settings
	var notes source.Notes
	notes.AddProblems(svc.problems)
	notes.ReportTo(b.in.Report, svc.Owner)
	backend.Close(svc.Unprotected())
	if backend.Protocol == model.ProtocolUDP && model.UsesTLS(settings.Protocol) {
		backend.Close(fmt.Errorf("%s: annotation %s asks for TLS, which Kong cannot add to UDP", svc.Owner, annotations.Protocol))
	}

	backend.Service = &svc.Owner
	backend.Plugins = model.PluginRefs(svc.Owner, svc.Plugins)
	backend.Path = cmp.Or(settings.Path, backend.Path)
	if !strings.HasPrefix(backend.Protocol, model.ProtocolHTTP) {
		backend.Path = ""
	}
	backend.ConnectTimeout, backend.ReadTimeout, backend.WriteTimeout = settings.ConnectTimeout, settings.ReadTimeout, settings.WriteTimeout
	backend.Retries = settings.Retries
	if settings.HostHeader != "" {
		backend.Balancing.HostHeader = new(settings.HostHeader)
	}
	b.applyUpstreamPolicy(&backend.Balancing, svc)
	if err := b.secure(backend, svc); err != nil {
		b.closeFor(backend, svc, err)
	}
}

// Unprotected returns an error if the Service may have an annotation that is meant to protect its traffic, and cannot be honoured.
func (s *Service) Unprotected() error {
	if s.unreadable != nil {
		return fmt.Errorf("%s: %w", s.Owner, s.unreadable)
	}
	for _, problem := range s.problems {
		if problem.Protective {
			return fmt.Errorf("%s: %s", s.Owner, problem)
		}
	}
	return nil
}

// closeFor closes a backend for something that is wrong with its Service, and gives the Service a finding.
func (b *Builder) closeFor(backend *model.Backend, svc *Service, err error) {
	b.in.Report.Brokenf(svc.Owner, "%w; the routes to it are closed", err)
	backend.Close(fmt.Errorf("%s: %w", svc.Owner, err))
}
