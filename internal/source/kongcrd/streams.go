package kongcrd

import (
	"slices"
	"strconv"
	"strings"

	"github.com/refgate/refgate/internal/annotations"
	"github.com/refgate/refgate/internal/kong"
	"github.com/refgate/refgate/internal/model"
	"github.com/refgate/refgate/internal/object"
	"github.com/refgate/refgate/internal/source"
	"github.com/refgate/refgate/internal/source/backend"
	kongv1beta1 "github.com/refgate/refgate/pkg/apis/configuration/v1beta1"
)

// Streams reads the TCPIngresses and UDPIngresses of a graph.
type Streams struct {
	In           *source.Reader
	Certificates *source.Certificates
	Backends     *backend.Builder
}

// Read returns what all TCPIngresses and UDPIngresses ask for. The backends of earlier sources keep their names.
func (s Streams) Read(earlier []*model.Backend) model.Traffic {
	all := append(s.In.Graph.OfKinds(object.TCPIngress), s.In.Graph.OfKinds(object.UDPIngress)...)
	if len(all) == 0 {
		return model.Traffic{}
	}
	c := streamCollector{Streams: s, names: model.NamesOf(earlier), forTCP: map[*model.Backend]bool{}}
	for _, obj := range all {
		owner, before := s.In.Owner(obj), len(c.traffic.Streams)
		err := s.In.Report.Try(owner, func() {
			switch ing := obj.(type) {
			case *kongv1beta1.TCPIngress:
				c.addTCPIngress(ing, owner)
			case *kongv1beta1.UDPIngress:
				c.addUDPIngress(ing, owner)
			}
		})
		if err != nil {
			source.CloseAfterPanic(s.In.Report, owner, model.Traffic{Streams: c.traffic.Streams[before:]}, err)
		}
	}
	return c.traffic
}

// streamCollector gathers the traffic of one TCPIngress or UDPIngress after another.
type streamCollector struct {
	Streams
	traffic model.Traffic
	names   model.BackendNames
	forTCP  map[*model.Backend]bool
}

func (c *streamCollector) addUDPIngress(ing *kongv1beta1.UDPIngress, owner model.Owner) {
	common := c.commonClaim(ing, owner, []string{model.ProtocolUDP}, model.ProtocolUDP)
	for i, rule := range ing.Spec.Rules {
		claim := common
		claim.Name += strconv.Itoa(i) + ".udp"
		c.claimPort(claim, int(rule.Port), rule.Backend, model.ProtocolUDP)
	}
}

func (c *streamCollector) addTCPIngress(ing *kongv1beta1.TCPIngress, owner model.Owner) {
	defaults := []string{model.ProtocolTCP, model.ProtocolTLS}
	common := c.commonClaim(ing, owner, defaults, model.ProtocolTCP, model.ProtocolTLS, model.ProtocolPassthrough)
	var withheld []string
	for _, tls := range ing.Spec.TLS {
		claims, withhold := c.Certificates.ClaimHosts(owner, tls.SecretName, tls.Hosts)
		c.traffic.Hosts = append(c.traffic.Hosts, claims...)
		if withhold {
			withheld = append(withheld, tls.Hosts...)
		}
	}
	isWithheld := func(sni string) bool {
		return slices.ContainsFunc(withheld, func(name string) bool { return model.CertificateCovers(name, sni) })
	}
	for i, rule := range ing.Spec.Rules {
		claim := common
		claim.Name += strconv.Itoa(i)
		if claim.SNIs == nil && rule.Host != "" {
			claim.SNIs = []string{strings.ToLower(rule.Host)}
		}
		if claim.SNIs != nil && slices.Equal(claim.Protocols, []string{model.ProtocolTCP}) {
			c.In.Report.Brokenf(owner, "spec.rules[%d] is left out: to match a host, the annotation %s must include tls",
				i, annotations.Protocols)
			continue
		}
		if !c.keepOwnNames(&claim) {
			continue
		}
		claim.Closed = claim.Closed || slices.ContainsFunc(claim.SNIs, isWithheld)
		c.claimPort(claim, int(rule.Port), rule.Backend, model.ProtocolTCP)
	}
}

// commonClaim returns what the rules of an object have in common. Its annotation may replace the default protocols with allowed ones.
func (c *streamCollector) commonClaim(ing object.Object, owner model.Owner, defaults []string, allowed ...string) model.StreamClaim {
	settings, problems := annotations.ParseStream(ing.GetAnnotations(), allowed)
	claim := model.StreamClaim{
		Owner: owner, Name: ing.GetNamespace() + "." + ing.GetName() + ".", Tags: c.In.Tags(ing),
		Protocols: defaults, SNIs: settings.SNIs, PreserveHost: model.ChoiceOf(settings.PreserveHost),
		Plugins: model.PluginRefs(owner, annotations.Plugins(ing)),
	}
	if settings.Protocols != nil {
		claim.Protocols = settings.Protocols
	}
	var notes source.Notes
	if claim.SNIs != nil && c.In.Kong.Flavor == kong.Expressions {
		notes.Advisef("annotation %s is ignored under Kong's expressions router, as in KIC: use the rules' host", annotations.SNIs)
		claim.SNIs = nil
	}
	claim.Closed = notes.AddProblems(problems)
	notes.ReportTo(c.In.Report, owner)
	if over := c.In.Oversized[owner.ID]; over.IsClosed() {
		claim.Outline, claim.Tags, claim.Plugins = over.Outline, model.NewTags(owner.ID, owner.UID, nil), nil
	}
	return claim
}

// claimPort completes the claim of one rule. The transport is tcp or udp.
func (c *streamCollector) claimPort(claim model.StreamClaim, port int, to kongv1beta1.IngressBackend, transport string) {
	claim.Ports = []int{port}
	size := model.Memory(model.RouteMemory + len(claim.SNIs)*model.EntryMemory)
	if claim.Outline != model.NoOutline {
		if claim.Outline == model.KeptOutline && c.In.Meter.ChargeOutline(claim.Owner, size) {
			c.traffic.Streams = append(c.traffic.Streams, claim)
		}
		return
	}
	if !c.In.Meter.Charge(claim.Owner, size) {
		return
	}
	claim.Backend = c.backend(backend.Ref{Namespace: claim.Owner.ID.Namespace, Name: to.ServiceName, Port: to.ServicePort}, transport)
	if missing := claim.Backend.Missing; missing != nil {
		c.In.Report.Brokenf(claim.Owner, "%w; port %d refuses connections", missing, port)
	}
	c.Backends.Advise(claim.Owner, nil, claim.Backend) // No bundled plugin answers a stream.
	listens := func(l kong.Listener) bool {
		return l.Stream && l.Port == port && l.UDP == (transport == model.ProtocolUDP)
	}
	// The claim stays, because port_maps may lead another of Kong's ports to this one.
	if listeners := c.In.Kong.Listeners; len(listeners) > 0 && !slices.ContainsFunc(listeners, listens) {
		c.In.Report.Advisef(claim.Owner, "Kong's stream_listen has no %s port %d", strings.ToUpper(transport), port)
	}
	c.traffic.Streams = append(c.traffic.Streams, claim)
}

// backend returns the backend for a port of a Service. It has KIC's names, with the
// transport added to those that a backend for other traffic has already.
func (c *streamCollector) backend(ref backend.Ref, transport string) *model.Backend {
	name, upstreamSuffix := ref.BackendName(), ""
	switch other := c.names[name]; {
	case transport == model.ProtocolTCP && c.forTCP[other]:
		return other
	case other != nil:
		name, upstreamSuffix = name+"."+transport, "."+transport
	case transport == model.ProtocolUDP:
		name += "." + transport
	}
	if b := c.names[name]; b != nil {
		return b
	}
	b := &model.Backend{Name: name, UpstreamName: ref.UpstreamName(upstreamSuffix), Protocol: transport, Port: 80}
	if transport == model.ProtocolUDP {
		b.Port = int(ref.Port)
	}
	c.Backends.Connect(b, ref)
	c.names[name], c.forTCP[b] = b, transport == model.ProtocolTCP
	c.traffic.Backends = append(c.traffic.Backends, b)
	return b
}
