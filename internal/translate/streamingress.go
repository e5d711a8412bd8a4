package translate

import (
	"slices"
	"strconv"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"github.com/refgate/refgate/internal/annotations"
	"github.com/refgate/refgate/internal/kongconfig"
	"github.com/refgate/refgate/internal/object"
	"github.com/refgate/refgate/internal/store"
	kongv1beta1 "github.com/refgate/refgate/pkg/apis/configuration/v1beta1"
)

// addStreamIngresses follows addIngresses, whose services keep their names.
func (t *translator) addStreamIngresses() {
	serviceUpstream := t.classParameters().ServiceUpstream
	for _, ing := range store.All[*kongv1beta1.TCPIngress](t.Snapshot) {
		t.addTCPIngress(ing, serviceUpstream)
	}
	for _, ing := range store.All[*kongv1beta1.UDPIngress](t.Snapshot) {
		common := t.streamIngressRoute(ing, []string{protocolUDP}, protocolUDP)
		for i, rule := range ing.Spec.Rules {
			r := common
			r.name += strconv.Itoa(i) + ".udp"
			t.claimIngressPort(r, rule.Port, rule.Backend, corev1.ProtocolUDP, serviceUpstream)
		}
	}
}

func (t *translator) addTCPIngress(ing *kongv1beta1.TCPIngress, serviceUpstream bool) {
	common := t.streamIngressRoute(ing, []string{protocolTCP, protocolTLS}, protocolTCP, protocolTLS, protocolPassthrough)
	var withheld []string
	for _, tls := range ing.Spec.TLS {
		t.assertAgeOf(ing, tls.SecretName, tls.Hosts)
		if !t.claimHosts(ing, tls.SecretName, tls.Hosts) && t.Options.WithholdWithoutCertificate {
			withheld = append(withheld, tls.Hosts...)
		}
	}
	for i, rule := range ing.Spec.Rules {
		r := common
		r.name += strconv.Itoa(i)
		if r.snis == nil && rule.Host != "" {
			r.snis = []string{strings.ToLower(rule.Host)}
		}
		if r.snis != nil && slices.Equal(r.protocols, []string{protocolTCP}) {
			t.report(ing, "spec.rules[%d] is left out: to match a host, the annotation %s must include tls", i, annotations.Protocols)
			continue
		}
		for _, sni := range r.snis {
			r.closed = r.closed || slices.ContainsFunc(withheld, func(name string) bool { return coversHost(name, sni) })
		}
		t.claimIngressPort(r, rule.Port, rule.Backend, corev1.ProtocolTCP, serviceUpstream)
	}
}

// streamIngressRoute returns what the rules of a TCPIngress or UDPIngress have in common.
func (t *translator) streamIngressRoute(ing object.Object, protocols []string, allowed ...string) streamRoute {
	settings, problems := annotations.ParseStream(ing.GetAnnotations(), allowed)
	r := streamRoute{
		owner: ing, name: ing.GetNamespace() + "." + ing.GetName() + ".", tags: t.tags(ing),
		protocols: protocols, snis: settings.SNIs, preserveHost: settings.PreserveHost, plugins: annotations.Plugins(ing),
	}
	if settings.Protocols != nil {
		r.protocols = settings.Protocols
	}
	if r.snis != nil && t.Kong.Flavor == kongconfig.Expressions {
		t.advise(ing, "annotation %s is ignored under Kong's expressions router, as in KIC: use the rules' host", annotations.SNIs)
		r.snis = nil
	}
	for _, problem := range problems {
		t.record(ing, Broken, problemEffect(problem))
		r.closed = r.closed || problem.Protective
	}
	return r
}

func (t *translator) claimIngressPort(r streamRoute, port int32, to kongv1beta1.IngressBackend, protocol corev1.Protocol, serviceUpstream bool) {
	r.ports = []int{int(port)}
	r.service = t.streamIngressService(backend{namespace: r.owner.GetNamespace(), name: to.ServiceName, port: to.ServicePort}, protocol, serviceUpstream)
	if r.service.missing != nil {
		t.report(r.owner, "%w; port %d refuses connections", r.service.missing, port)
	}
	listens := func(l kongconfig.Listener) bool {
		return l.Stream && l.Port == int(port) && l.UDP == (protocol == corev1.ProtocolUDP)
	}
	// The route stays: port_maps may lead another of Kong's ports to it.
	if len(t.Kong.Listeners) > 0 && !slices.ContainsFunc(t.Kong.Listeners, listens) {
		t.advise(r.owner, "Kong's stream_listen has no %s port %d", protocol, port)
	}
	t.claimStream(r)
}

// streamIngressService returns the service for a backend. It has KIC's names, with
// the protocol added to those that a service for other traffic has already.
func (t *translator) streamIngressService(b backend, protocol corev1.Protocol, serviceUpstream bool) *service {
	carried := strings.ToLower(string(protocol))
	name, upstream := b.namespace+"."+b.name+"."+b.portText(), b.name+"."+b.namespace+"."+b.portText()
	other := t.services[name]
	if other != nil && protocol == corev1.ProtocolTCP && other.transport == protocol {
		return other
	}
	if other != nil {
		upstream += "." + carried
	}
	if other != nil || protocol == corev1.ProtocolUDP {
		name += "." + carried
	}
	if s := t.services[name]; s != nil {
		return s
	}
	s := t.addService(name, upstream+".svc", t.backendTags(b))
	s.transport, s.entity.Protocol = protocol, &carried
	if protocol == corev1.ProtocolUDP {
		s.entity.Port = new(int(b.port))
	}
	t.connectService(s, b, serviceUpstream)
	return s
}
