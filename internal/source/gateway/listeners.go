package gateway

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	gatewayv1 "sigs.k8s.io/gateway-api/apis/v1"

	"github.com/refgate/refgate/internal/gatewayapi"
	"github.com/refgate/refgate/internal/graph"
	"github.com/refgate/refgate/internal/model"
	"github.com/refgate/refgate/internal/object"
	"github.com/refgate/refgate/internal/references"
	"github.com/refgate/refgate/internal/source"
)

// gateways are the Gateways of a fleet, with their ListenerSets, listeners and certificates.
type gateways struct {
	list []*gatewayapi.Gateway
	sets []*gatewayapi.ListenerSet
	// parents are both of those by their IDs.
	parents map[object.ID]*gatewayapi.Parent
	owners  map[*gatewayapi.Parent]*model.Owner
	// alike groups the accepted listeners that differ by their port at most.
	alike              map[listenerKey][]*gatewayapi.Listener
	certificates       map[*gatewayapi.Listener]*model.Certificate
	clientCertificates map[*gatewayapi.Gateway]*model.Certificate
}

type listenerKey struct {
	protocol gatewayv1.ProtocolType
	host     string
}

// readGateways also returns what the Gateways ask for by themselves: TLS hosts, and the routes for misdirected requests.
func readGateways(s Source, objects []*gatewayv1.Gateway) (*gateways, model.Traffic) {
	all := &gateways{
		parents:            map[object.ID]*gatewayapi.Parent{},
		owners:             map[*gatewayapi.Parent]*model.Owner{},
		alike:              map[listenerKey][]*gatewayapi.Listener{},
		certificates:       map[*gatewayapi.Listener]*model.Certificate{},
		clientCertificates: map[*gatewayapi.Gateway]*model.Certificate{},
	}
	var traffic model.Traffic
	ports := portsOf(s.In, s.Fleet)
	setsOf := listenerSetsByGateway(s.In.Graph)
	for _, obj := range objects {
		owner := s.In.Owner(obj)
		err := s.In.Report.Try(owner, func() { traffic.Add(all.add(s, obj, setsOf[owner.ID], ports)) })
		if err != nil {
			s.In.Report.Brokenf(owner, "%w; none of its listeners is served", err)
		}
	}
	return all, traffic
}

func listenerSetsByGateway(g *graph.Graph) map[object.ID][]*gatewayv1.ListenerSet {
	sets := map[object.ID][]*gatewayv1.ListenerSet{}
	for _, set := range graph.All[*gatewayv1.ListenerSet](g) {
		gateway, _ := gatewayapi.GatewayOf(set)
		sets[gateway] = append(sets[gateway], set)
	}
	return sets
}

// listenerOwner returns a Gateway or one of its ListenerSets as an owner. A set
// counts as no older than its Gateway, so that it never takes a TLS host from it.
func (s Source) listenerOwner(parent object.Object, gateway *gatewayv1.Gateway) model.Owner {
	owner := s.In.Owner(parent)
	if created := gateway.CreationTimestamp.Time; owner.Created.Before(created) {
		owner.Created = created
	}
	return owner
}

func portsOf(in *source.Reader, fleet source.Fleet) gatewayapi.Ports {
	ports := gatewayapi.Ports{Kong: in.Kong.Listeners}
	for _, id := range fleet.Front {
		if svc, ok := in.Graph.Object(id).(*corev1.Service); ok {
			ports.Front = append(ports.Front, gatewayapi.Front{Service: svc, Slices: in.Graph.EndpointSlices(id.Namespace, id.Name)})
		}
	}
	return ports
}

func (all *gateways) add(s Source, obj *gatewayv1.Gateway, sets []*gatewayv1.ListenerSet, ports gatewayapi.Ports) (traffic model.Traffic) {
	class, _ := graph.Get[*gatewayv1.GatewayClass](s.In.Graph, "", string(obj.Spec.GatewayClassName))
	g, owner := gatewayapi.NewGateway(obj, class, ports), s.In.Owner(obj)
	if ref := gatewayapi.ClientCertificate(obj); ref != nil {
		const invalid = string(gatewayv1.GatewayReasonInvalidClientCertificateRef)
		all.clientCertificates[g], g.ClientCertificateFault = readCertificate(s, owner, *ref, invalid)
	}
	traffic.Hosts = all.addParent(s, &g.Parent, owner)
	all.list = append(all.list, g)

	adviseOfAddresses(s, owner, obj, ports.Front)
	if gatewayapi.AllowsListenerSets(obj) && s.In.Graph.IsUnreadable(object.ListenerSet) {
		s.In.Report.Advisef(owner, "spec.allowedListeners has no effect where ListenerSets cannot be listed: "+
			"bind the role refgate-listenersets, which Kong's Helm chart does not include")
	}
	g.Veto = s.refuseForeignListener
	for _, set := range sets {
		traffic.Hosts = append(traffic.Hosts, all.addListenerSet(s, g, set)...)
	}
	// In a shared fleet these routes would hit other people's hosts.
	if s.Fleet.IsDedicated() {
		traffic.Routes = misdirectedRoutes(s.In, g, all.owners)
	}
	return traffic
}

func (all *gateways) addListenerSet(s Source, g *gatewayapi.Gateway, obj *gatewayv1.ListenerSet) (claims []model.HostClaim) {
	owner := s.listenerOwner(obj, g.Object)
	err := s.In.Report.Try(owner, func() {
		namespace, _ := graph.Get[*corev1.Namespace](s.In.Graph, "", obj.Namespace)
		set := g.AddListenerSet(obj, namespace)
		claims = all.addParent(s, &set.Parent, owner)
		all.sets = append(all.sets, set)
	})
	if err != nil {
		s.In.Report.Brokenf(owner, "%w; none of its listeners is served", err)
	}
	return claims
}

// addParent reads the listeners of a Gateway or a ListenerSet, and returns the TLS hosts that they claim.
func (all *gateways) addParent(s Source, parent *gatewayapi.Parent, owner model.Owner) (claims []model.HostClaim) {
	all.owners[parent] = &owner
	for _, l := range parent.Listeners {
		claims = append(claims, all.readListenerCertificates(s, l)...)
		if l.IsAccepted() {
			key := listenerKey{l.Spec.Protocol, l.Host}
			all.alike[key] = append(all.alike[key], l)
		}
	}
	all.parents[owner.ID] = parent // This comes last, so that no route attaches to one that was read in part.
	return claims
}

// readListenerCertificates claims the listener's hostname for its first certificate, and for any other the names that it is made out to.
func (all *gateways) readListenerCertificates(s Source, l *gatewayapi.Listener) (claims []model.HostClaim) {
	owner := *all.owners[l.Parent]
	var certs []*model.Certificate
	for _, ref := range gatewayapi.Certificates(l.Spec) {
		cert, fault := readCertificate(s, owner, ref, string(gatewayv1.ListenerReasonInvalidCertificateRef))
		certs = append(certs, cert)
		l.LacksCertificate(fault)
	}
	adviseOfCoverage(s.In.Report, owner, l, certs)
	if l.IsServed() && l.UsesDefaultCertificate() {
		s.In.Report.Advisef(owner, "listener %s names no certificate in tls.certificateRefs, "+
			"so it is served with Kong's default one", l.Spec.Name)
	}
	if len(certs) == 0 || !l.IsServed() {
		return nil
	}
	preferValid(certs, l.Host)
	first := certs[0]
	all.certificates[l] = first
	claims = append(claims, all.claim(l, cmp.Or(l.Host, "*"), first))
	for _, cert := range certs[1:] {
		for _, name := range cert.Pair.Names {
			name = strings.ToLower(name)
			if name != l.Host && model.Covers(l.Host, name) && (first.OutOfDate || !slices.Contains(first.Pair.Names, name)) {
				claims = append(claims, all.claim(l, name, cert))
			}
		}
	}
	return claims
}

// preferValid puts a certificate that is valid and good for a listener's hostname in the place of a first one that is out of date.
func preferValid(certs []*model.Certificate, host string) {
	i := slices.IndexFunc(certs, func(cert *model.Certificate) bool { return !cert.OutOfDate && (host == "" || cert.Pair.Covers(host)) })
	if certs[0].OutOfDate && i > 0 {
		certs[0], certs[i] = certs[i], certs[0]
	}
}

// readCertificate returns a certificate that a Gateway or ListenerSet names, or else a fault.
// That has the given reason unless a grant is missing.
func readCertificate(
	s Source, by model.Owner, ref gatewayv1.SecretObjectReference, reason string,
) (*model.Certificate, *gatewayapi.Fault) {
	id, isSecret := gatewayapi.SecretID(by.ID.Namespace, ref)
	switch {
	case !isSecret:
		return nil, gatewayapi.Faultf(reason, "%s cannot be a certificate: only a Secret can", id)
	case !s.In.IsGranted(by.ID, id):
		return nil, gatewayapi.NotGranted(id)
	}
	cert, err := s.Certificates.Get(by, references.Secret(id.Namespace, id.Name))
	if err != nil {
		return nil, gatewayapi.Faultf(reason, "%v", err)
	}
	return cert, nil
}

func (all *gateways) claim(l *gatewayapi.Listener, host string, cert *model.Certificate) model.HostClaim {
	return model.HostClaim{Owner: all.owners[l.Parent], Listener: string(l.Spec.Name), Host: host, Certificate: cert}
}

// claimDeepHosts claims a wildcard listener's certificate for each site that is more than one
// label below it. To a listener, "*" stands for any number of labels, but to Kong for one.
func (all *gateways) claimDeepHosts(sites []gatewayapi.Site) (claims []model.HostClaim) {
	for _, site := range sites {
		l := site.Listener
		cert := all.certificates[l]
		if cert == nil || l.Host == "" || model.CertificateCovers(l.Host, site.Host) {
			continue
		}
		// The claim is not needed if Kong has a certificate for the name already, or for the wildcard one label up.
		claim := all.claim(l, site.Host, cert)
		claim.Unless = model.Covering(site.Host)[:2]
		if site.Host[0] == '*' {
			claim.Unless = claim.Unless[:1]
		}
		claims = append(claims, claim)
	}
	return claims
}

// otherPorts returns the ports of the listeners that differ from the given ones by nothing else.
//
// Kong takes the port from the Host header, which may be that of a NodePort or a load
// balancer. So a route names the ports that are not its own, and accepts all the rest.
func (all *gateways) otherPorts(listeners []*gatewayapi.Listener) (ports []int) {
	for _, l := range listeners {
		for _, other := range all.alike[listenerKey{l.Spec.Protocol, l.Host}] {
			for _, port := range other.Ports {
				if !slices.ContainsFunc(listeners, func(own *gatewayapi.Listener) bool { return slices.Contains(own.Ports, port) }) {
					ports = append(ports, port)
				}
			}
		}
	}
	slices.Sort(ports)
	return slices.Compact(ports)
}

// clientCertificate returns what the Gateways of some sites present to a backend, or nil.
func (all *gateways) clientCertificate(sites []gatewayapi.Site) (cert *model.Certificate, err error) {
	for i, site := range sites {
		g := site.Listener.Gateway
		switch own := all.clientCertificates[g]; {
		case g.ClientCertificateFault != nil:
			return nil, fmt.Errorf("the client certificate of %s cannot be used", all.owners[&g.Parent])
		case i > 0 && own != cert:
			return nil, errors.New("its Gateways share a fleet but not a client certificate")
		default:
			cert = own
		}
	}
	return cert, nil
}

// conclude gives the Gateways and ListenerSets their findings, and returns their statuses.
func (all *gateways) conclude(lost []model.LostHost, report *model.Report) gatewayapi.Statuses {
	for _, loss := range lost {
		for _, l := range all.parents[loss.Owner.ID].Listeners {
			if string(l.Spec.Name) == loss.Listener {
				l.Caveat = l.Caveat.And(gatewayapi.Faultf(gatewayv1.ListenerReasonHostnameConflict, "%v", loss.Cause))
			}
		}
	}
	statuses := gatewayapi.Statuses{
		Gateways:     make(map[object.ID]gatewayv1.GatewayStatus, len(all.list)),
		ListenerSets: make(map[object.ID]gatewayv1.ListenerSetStatus, len(all.sets)),
	}
	for _, g := range all.list {
		owner := *all.owners[&g.Parent]
		statuses.Gateways[owner.ID] = g.Status()
		reportFaults(report, owner, append(g.Faults(), g.ClientCertificateFault)...)
	}
	for _, set := range all.sets {
		owner := *all.owners[&set.Parent]
		statuses.ListenerSets[owner.ID] = set.Status()
		reportFaults(report, owner, set.Faults()...)
	}
	return statuses
}
