package translate

import (
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	gatewayv1 "sigs.k8s.io/gateway-api/apis/v1"

	"github.com/refgate/refgate/internal/gatewayapi"
	"github.com/refgate/refgate/internal/object"
	"github.com/refgate/refgate/internal/references"
	"github.com/refgate/refgate/internal/store"
)

// gateways is the state of translating the Gateway API.
type gateways struct {
	byID map[object.ID]*gatewayapi.Gateway
	// alike groups the listeners that differ by their port at most.
	alike              map[listenerKey][]*gatewayapi.Listener
	clientCertificates map[*gatewayapi.Gateway]*certificate
	certificates       map[*gatewayapi.Listener]*certificate
	// policies are by the Service that they target, oldest first.
	policies map[object.ID][]*gatewayv1.BackendTLSPolicy
	verdicts map[*gatewayv1.BackendTLSPolicy]*policyVerdict
	backends map[string]*ruleService // By what makes rules share one.
	ties     map[tie]uint64
	drafted  map[draftKey]requestRoute
	schemes  schemeOverlaps
	// serviceUpstream is that of the IngressClassParameters, which KIC applies to all routes.
	serviceUpstream bool
}

type listenerKey struct {
	protocol gatewayv1.ProtocolType
	host     string
}

// addGateways adds the fleet's Gateways and all that is attached to them.
func (t *translator) addGateways() {
	all := slices.DeleteFunc(store.All[*gatewayv1.Gateway](t.Snapshot), func(g *gatewayv1.Gateway) bool { return !t.Options.Fleet.serves(object.IDOf(g)) })
	if len(all) == 0 {
		return
	}
	t.gateways = gateways{
		byID:               map[object.ID]*gatewayapi.Gateway{},
		alike:              map[listenerKey][]*gatewayapi.Listener{},
		clientCertificates: map[*gatewayapi.Gateway]*certificate{},
		certificates:       map[*gatewayapi.Listener]*certificate{},
		policies:           t.policiesByService(),
		verdicts:           map[*gatewayv1.BackendTLSPolicy]*policyVerdict{},
		backends:           map[string]*ruleService{},
		ties:               map[tie]uint64{},
		drafted:            map[draftKey]requestRoute{},
		serviceUpstream:    t.classParameters().ServiceUpstream,
	}
	ports := t.ports()
	for _, obj := range all {
		t.addGateway(obj, ports)
	}
	t.result.Statuses.Routes = t.addGatewayRoutes()
	t.keepPluginsPaired()
	t.result.Statuses.Policies = t.policyStatuses()
	t.result.Statuses.Gateways = make(map[object.ID]gatewayv1.GatewayStatus, len(all))
	for id, g := range t.gateways.byID {
		t.result.Statuses.Gateways[id] = g.Status()
		t.reportFaults(g.Object, g.Faults()...)
	}
}

func (t *translator) ports() gatewayapi.Ports {
	ports := gatewayapi.Ports{Kong: t.Kong.Listeners}
	for _, id := range t.Options.Fleet.Front {
		if svc, ok := t.Snapshot.Object(id).(*corev1.Service); ok {
			ports.Front = append(ports.Front, gatewayapi.Front{Service: svc, Slices: t.Snapshot.EndpointSlices(id.Namespace, id.Name)})
		}
	}
	return ports
}

func (t *translator) addGateway(obj *gatewayv1.Gateway, ports gatewayapi.Ports) {
	class, _ := store.Get[*gatewayv1.GatewayClass](t.Snapshot, "", string(obj.Spec.GatewayClassName))
	g := gatewayapi.NewGateway(obj, class, ports)
	t.gateways.byID[object.IDOf(obj)] = g
	if ref := gatewayapi.ClientCertificate(obj); ref != nil {
		t.gateways.clientCertificates[g], g.ClientCertificateFault = t.gatewayCertificate(obj, *ref, string(gatewayv1.GatewayReasonInvalidClientCertificateRef))
	}
	for _, l := range g.Listeners {
		t.addListenerCertificates(l)
		if key := (listenerKey{l.Spec.Protocol, l.Host}); l.IsAccepted() {
			t.gateways.alike[key] = append(t.gateways.alike[key], l)
		}
	}
	t.refuseMisdirected(g)
}

// addListenerCertificates serves the first certificate for the listener's hostname, and any other for the names that it is made out to.
func (t *translator) addListenerCertificates(l *gatewayapi.Listener) {
	var certs []*certificate
	for _, ref := range gatewayapi.Certificates(l.Spec) {
		cert, fault := t.gatewayCertificate(l.Gateway.Object, ref, string(gatewayv1.ListenerReasonInvalidCertificateRef))
		certs = append(certs, cert)
		l.LacksCertificate(fault)
	}
	if len(certs) == 0 || !l.IsServed() {
		return
	}
	t.gateways.certificates[l] = certs[0]
	t.claimForListener(l, l.Host, certs[0])
	for _, cert := range certs[1:] {
		for _, name := range cert.names {
			if name = strings.ToLower(name); name != l.Host && gatewayapi.Covers(l.Host, name) && !slices.Contains(certs[0].names, name) {
				t.claimForListener(l, name, cert)
			}
		}
	}
}

func (t *translator) claimForListener(l *gatewayapi.Listener, host string, cert *certificate) {
	if host == "" {
		host = "*"
	}
	t.assertAge(l.Gateway.Object, host, cert)
	if err := t.claimHost(l.Gateway.Object, host, cert); err != nil {
		l.Caveat = l.Caveat.And(gatewayapi.Faultf(gatewayv1.ListenerReasonHostnameConflict, "%v", err))
	}
}

// extendWildcard serves a wildcard listener's certificate for a site that is more
// than one label below it. To a listener "*" is any number of labels, and to Kong one.
func (t *translator) extendWildcard(site gatewayapi.Site) {
	l := site.Listener
	cert, names := t.gateways.certificates[l], gatewayapi.Covering(site.Host)
	if cert == nil || l.Host == "" || coversHost(l.Host, site.Host) {
		return
	}
	chosenBy := names[:2] // The name, and the wildcard one label up.
	if site.Host[0] == '*' {
		chosenBy = names[:1]
	}
	if !slices.ContainsFunc(chosenBy, func(name string) bool { return t.certificates.hosts[name].owner != nil }) {
		t.claimForListener(l, site.Host, cert)
	}
}

func (t *translator) gatewayCertificate(gateway *gatewayv1.Gateway, ref gatewayv1.SecretObjectReference, invalid string) (*certificate, *gatewayapi.Fault) {
	id, isSecret := gatewayapi.SecretID(gateway.Namespace, ref)
	switch {
	case !isSecret:
		return nil, gatewayapi.Faultf(invalid, "%s cannot be a certificate: only a Secret can", id)
	case !t.granted(gateway, id):
		return nil, gatewayapi.NotGranted(id)
	}
	cert, err := t.certificate(gateway, references.Secret(id.Namespace, id.Name))
	if err != nil {
		return nil, gatewayapi.Faultf(invalid, "%v", err)
	}
	return cert, nil
}

func (t *translator) reportFaults(obj object.Object, faults ...*gatewayapi.Fault) {
	for _, fault := range faults {
		if fault != nil {
			t.record(obj, Broken, fault.Cause)
		}
	}
}
