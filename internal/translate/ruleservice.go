package translate

import (
	"cmp"
	"crypto/sha256"
	"errors"
	"fmt"
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"time"

	"k8s.io/utils/ptr"
	gatewayv1 "sigs.k8s.io/gateway-api/apis/v1"

	"github.com/refgate/refgate/internal/annotations"
	"github.com/refgate/refgate/internal/gatewayapi"
	"github.com/refgate/refgate/internal/kongconfig"
	"github.com/refgate/refgate/internal/object"
)

// ruleService is the Kong service for the backends of a rule.
type ruleService struct {
	*service
	// verifiedName is what a BackendTLSPolicy wants in the backend's certificate.
	// Kong verifies the Host that it sends, so the routes must send this one.
	verifiedName string
}

// checkHost returns an error if the service cannot be sent that Host. It may be nil.
func (s *ruleService) checkHost(host string) error {
	if s != nil && s.verifiedName != "" && host != "" && host != s.verifiedName {
		return fmt.Errorf("the Host cannot be rewritten: Kong verifies the Host that it sends, and a BackendTLSPolicy asks for %s", s.verifiedName)
	}
	return nil
}

// ruleService returns the service for a rule. variant is the hostname of a request's route, and the protocol of a stream's.
func (t *translator) ruleService(r *gatewayRoute, rule *rulePlan, backends []weightedBackend, variant string) *ruleService {
	name, key := t.serviceName(r, rule, variant)
	if s, ok := t.gateways.backends[key]; ok {
		return s
	}
	for base, n := name, 2; t.services[name] != nil; n++ {
		name = base + "-" + strconv.Itoa(n)
	}
	source, tags := r.Object, r.plan.tags
	if len(backends) == 1 {
		source, tags = backends[0].service, t.tags(backends[0].service)
	}
	s := &ruleService{service: t.addService(name, name, tags)}
	t.gateways.backends[key] = s

	s.entity.Port = new(int(backends[len(backends)-1].port.Port)) // KIC's choice. Each target has a port of its own.
	settings := t.configureBackends(s, r, backends, variant)
	s.applyTimeouts(rule, settings)
	s.upstream.Targets = t.weightedTargets(backends)
	if err := t.refusal(t.unitOf(ServicePart, object.IDOf(source), name)); err != nil {
		s.close(fmt.Errorf("service %s is %w", name, err))
	}
	return s
}

// serviceName returns KIC's name for a rule's service, and a key that rules have in common if they can share one.
func (t *translator) serviceName(r *gatewayRoute, rule *rulePlan, variant string) (name, key string) {
	index := "." + strconv.Itoa(rule.index)
	switch name = r.plan.prefix + index; {
	case r.IsStream():
		return name, name + " " + variant
	case r.ID.Kind == object.GRPCRoute:
		if t.Kong.Flavor == kongconfig.Expressions {
			name = r.plan.prefix + "." + hostInName(variant) + index
		}
		return name, name + " " + r.ID.Name
	}
	parts := make([]string, len(rule.Backends))
	for i, ref := range rule.Backends {
		id, isService := gatewayapi.BackendID(r.ID.Namespace, ref.BackendObjectReference)
		parts[i] = fmt.Sprintf("%s.%s.%d", id.Namespace, id.Name, ptr.Deref(ref.Port, 0))
		if ref.Weight != nil {
			parts[i] += "." + strconv.Itoa(int(*ref.Weight))
		}
		if !isService {
			parts[i] += ".invalid"
		}
	}
	slices.Sort(parts)
	timeout, limited := rule.timeout()
	key = fmt.Sprint(parts, timeout, limited, ptr.Deref(ptr.Deref(rule.Retry, gatewayv1.HTTPRouteRetry{}).Attempts, -1))
	if cert, err := t.clientCertificate(r); !t.Options.CombineServices || cert != nil || err != nil {
		return name, r.plan.prefix + " " + key
	}
	prefix := "httproute." + r.ID.Namespace + ".svc."
	if name = prefix + strings.Join(parts, "_"); len(name) > 511 {
		name = fmt.Sprintf("%s%s_combined.%x", prefix, parts[0], sha256.Sum256([]byte(name)))
	}
	return name, r.ID.Namespace + " " + key
}

// transport is how Kong reaches a backend. Those of one rule must agree on it.
type transport struct {
	protocol string
	policy   string // What its BackendTLSPolicy asks for.
	// The rest is from annotations.
	namespace, clientCert   string
	verify                  *bool
	depth                   *int
	caSecrets, caConfigMaps []string
}

// configureBackends applies the annotations of the first backend, and the plugins of all. It returns those annotations.
func (t *translator) configureBackends(s *ruleService, r *gatewayRoute, backends []weightedBackend, variant string) annotations.Service {
	first := backends[0]
	settings, _ := annotations.ParseService(first.service.Annotations)
	via, policy := t.transport(r, first, settings, variant)
	s.entity.Protocol, s.protocolSettled = &via.protocol, true
	t.configureService(s.service, first.service)
	if policy != nil {
		s.trust(policy)
	}
	for _, b := range backends[1:] {
		other, problems := annotations.ParseService(b.service.Annotations)
		s.name(b.service, annotations.Plugins(b.service))
		if i := slices.IndexFunc(problems, func(p annotations.Problem) bool { return p.Protective }); i >= 0 {
			s.close(fmt.Errorf("%s: %s", object.IDOf(b.service), problems[i]))
		}
		if otherVia, _ := t.transport(r, b, other, variant); !reflect.DeepEqual(via, otherVia) {
			s.close(fmt.Errorf("%s and %s share a rule but not a protocol and TLS settings, and a Kong route has one service", object.IDOf(first.service), object.IDOf(b.service)))
		} else if other.ServiceUpstream = settings.ServiceUpstream; !reflect.DeepEqual(settings, other) {
			t.advise(r.Object, "%s shares a rule with %s, whose annotations apply to both", object.IDOf(b.service), object.IDOf(first.service))
		}
	}
	if s.clientCert == nil && isTLS(via.protocol) {
		var err error
		if s.clientCert, err = t.clientCertificate(r); err != nil {
			s.close(err)
		} else if s.clientCert != nil && via.protocol == "grpcs" {
			s.close(errors.New("the Gateway's client certificate cannot be used: Kong has none for grpcs"))
		}
	}
	return settings
}

func isTLS(protocol string) bool {
	return protocol == "https" || protocol == "grpcs" || protocol == protocolTLS
}

func (t *translator) transport(r *gatewayRoute, b weightedBackend, settings annotations.Service, variant string) (transport, *policyVerdict) {
	via := transport{clientCert: settings.ClientCert, verify: settings.TLSVerify, depth: settings.TLSVerifyDepth, caSecrets: settings.CASecrets, caConfigMaps: settings.CAConfigMaps}
	if via.clientCert != "" || len(via.caSecrets)+len(via.caConfigMaps) > 0 {
		via.namespace = b.service.Namespace
	}
	if r.IsStream() && (variant == protocolPassthrough || variant == protocolUDP) { // Kong only relays.
		via.protocol = strings.Replace(variant, protocolPassthrough, protocolTCP, 1)
		return via, nil
	}
	policy := t.policyFor(b)
	if policy != nil {
		via.policy = policy.demands()
	}
	switch app := ptr.Deref(b.port.AppProtocol, ""); {
	case r.IsStream() && (policy != nil || isTLS(settings.Protocol)):
		via.protocol = protocolTLS
	case r.IsStream():
		via.protocol = protocolTCP
	case policy != nil && (r.ID.Kind == object.GRPCRoute || strings.HasPrefix(settings.Protocol, "grpc")):
		via.protocol = "grpcs"
	case policy != nil:
		via.protocol = "https"
	case strings.HasPrefix(settings.Protocol, "http"), strings.HasPrefix(settings.Protocol, "grpc"):
		via.protocol = settings.Protocol
	case app == "kubernetes.io/h2c": // Kong's grpc is HTTP/2 without TLS, whatever the content.
		via.protocol = "grpc"
	case r.ID.Kind == object.HTTPRoute && (app == "kubernetes.io/wss" || isTLS(settings.Protocol)):
		via.protocol = "https"
	case r.ID.Kind == object.HTTPRoute:
		via.protocol = "http"
	case !isTLS(settings.Protocol) && slices.ContainsFunc(r.sites, func(s gatewayapi.Site) bool { return s.Listener.Spec.Protocol == gatewayv1.HTTPProtocolType }):
		via.protocol = "grpc"
	default:
		via.protocol = "grpcs"
	}
	return via, policy
}

// clientCertificate returns what the route's Gateways present to a backend, or nil.
func (t *translator) clientCertificate(r *gatewayRoute) (cert *certificate, err error) {
	for i, site := range r.sites {
		g := site.Listener.Gateway
		switch own := t.gateways.clientCertificates[g]; {
		case g.ClientCertificateFault != nil:
			return nil, fmt.Errorf("the client certificate of %s cannot be used", object.IDOf(g.Object))
		case i > 0 && own != cert:
			return nil, errors.New("its Gateways share a fleet but not a client certificate")
		default:
			cert = own
		}
	}
	return cert, nil
}

// timeout returns the shorter of a rule's timeouts, where 0 is none, and whether it has any.
func (r *rulePlan) timeout() (shortest time.Duration, set bool) {
	for _, text := range []*gatewayv1.Duration{r.Timeouts.BackendRequest, r.Timeouts.Request} {
		if d, err := time.ParseDuration(string(ptr.Deref(text, ""))); err == nil {
			if set = true; d > 0 {
				shortest = min(d, cmp.Or(shortest, d))
			}
		}
	}
	return shortest, set
}

func (s *ruleService) applyTimeouts(rule *rulePlan, settings annotations.Service) {
	const never = math.MaxInt32 - 1 // The most that Kong takes.
	e := s.entity
	if timeout, set := rule.timeout(); set {
		limit := new(int(min(cmp.Or(timeout.Milliseconds(), never), never)))
		e.ConnectTimeout, e.ReadTimeout, e.WriteTimeout = limit, limit, limit
		if timeout > 0 { // Kong retries after a timeout, and would take six times as long to give up.
			e.Retries = cmp.Or(settings.Retries, new(0))
		}
	}
	if rule.Retry != nil && rule.Retry.Attempts != nil {
		e.Retries = new(min(max(*rule.Retry.Attempts, 0), math.MaxInt16))
	}
}
