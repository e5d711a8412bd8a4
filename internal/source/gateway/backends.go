package gateway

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

	"k8s.io/utils/ptr"

	"github.com/refgate/refgate/internal/annotations"
	"github.com/refgate/refgate/internal/gatewayapi"
	"github.com/refgate/refgate/internal/kong"
	"github.com/refgate/refgate/internal/model"
	"github.com/refgate/refgate/internal/object"
	"github.com/refgate/refgate/internal/source"
	"github.com/refgate/refgate/internal/source/backend"
)

// ruleBackend is the one backend for all the Services of a rule, since a Kong route has one service.
type ruleBackend struct {
	*model.Backend
	// verifiedName is what a BackendTLSPolicy wants in the backend's certificate.
	// Kong verifies the Host that it sends, so the routes must send this one.
	verifiedName string
}

// checkHost returns an error if the backend, which may be nil, cannot be sent that Host.
func (b *ruleBackend) checkHost(host string) error {
	if b != nil && b.verifiedName != "" && host != "" && host != b.verifiedName {
		return fmt.Errorf("the Host cannot be rewritten: Kong verifies the Host that it sends, and a BackendTLSPolicy asks for %s",
			b.verifiedName)
	}
	return nil
}

// backendUse is what a rule's backend depends on, besides the rule.
type backendUse struct {
	// host is the hostname of a route for requests.
	host string
	// stream is the protocol of a route for streams.
	stream string
}

// ruleBackends makes the backends of rules, and lets rules share them where KIC does.
type ruleBackends struct {
	in         *source.Reader
	builder    *backend.Builder
	gateways   *gateways
	transports transports
	combine    bool

	list   []*model.Backend
	names  model.BackendNames
	shared map[string]*ruleBackend
}

func newRuleBackends(s Source, gateways *gateways, transports transports, earlier []*model.Backend) *ruleBackends {
	return &ruleBackends{
		in: s.In, builder: s.Backends, gateways: gateways, transports: transports, combine: s.CombineServices,
		names: model.NamesOf(earlier), shared: map[string]*ruleBackend{},
	}
}

// get returns the backend for a rule that has at least one valid Service.
func (rb *ruleBackends) get(route *attachedRoute, rule *rulePlan, services []backend.Weighted, use backendUse) *ruleBackend {
	name, key := rb.name(route, rule, use)
	if b, ok := rb.shared[key]; ok {
		return b
	}
	name = rb.names.Free(name)
	// The port is KIC's choice. It has no effect, since each target has a port of its own.
	b := &ruleBackend{Backend: &model.Backend{Name: name, UpstreamName: name, Port: int(services[len(services)-1].Port.Port)}}
	owner := route.owner
	b.Tags = route.plan.tags
	if len(services) == 1 {
		owner, b.Tags = services[0].Service.Owner, rb.builder.Tags(services[0].Service)
	}
	err := rb.in.Report.Try(owner, func() {
		if !rb.in.Meter.Charge(route.owner, backendMemory(services)) {
			return
		}
		rb.configure(b, route, services, use)
		applyTimeouts(b.Backend, rule)
		b.Targets, b.Origins = rb.builder.WeightedTargets(route.owner, services), backend.OriginsOf(services)
	})
	if err != nil {
		rb.in.Report.Brokenf(owner, "%w; the routes to service %s are closed", err, name)
		b.Close(fmt.Errorf("%s: %w", owner, err))
	}
	if err := rb.in.Groups.Admit(owner.Group(model.ServiceEntities, name)); err != nil {
		b.Close(fmt.Errorf("service %s is %w", name, err))
	}
	rb.list, rb.names[name], rb.shared[key] = append(rb.list, b.Backend), b.Backend, b
	return b
}

// name returns KIC's name for a rule's backend, and a key that rules have in common if they can share one.
func (rb *ruleBackends) name(route *attachedRoute, rule *rulePlan, use backendUse) (name, key string) {
	prefix, index := route.plan.prefix, "."+strconv.Itoa(rule.index)
	name = prefix + index
	switch {
	case route.IsStream():
		return name, name + " " + use.stream
	case route.ID.Kind == object.GRPCRoute:
		if rb.in.Kong.Flavor == kong.Expressions {
			name = prefix + "." + hostInName(use.host) + index
		}
		return name, name + " " + route.ID.Name
	}

	parts := describeRefs(route.ID.Namespace, rule)
	timeout, limited := rule.timeout()
	key = fmt.Sprint(parts, timeout, limited, ptr.Deref(rule.attempts(), -1))
	if cert, err := rb.gateways.clientCertificate(route.sites); !rb.combine || cert != nil || err != nil {
		return name, prefix + " " + key
	}
	const maxNameLength = 511
	prefix = "httproute." + route.ID.Namespace + ".svc."
	name = prefix + strings.Join(parts, "_")
	if len(name) > maxNameLength {
		name = fmt.Sprintf("%s%s_combined.%x", prefix, parts[0], sha256.Sum256([]byte(name)))
	}
	return name, route.ID.Namespace + " " + key
}

// describeRefs returns each backendRef of a rule as KIC writes it in a name, sorted.
func describeRefs(namespace string, rule *rulePlan) []string {
	parts := make([]string, len(rule.Backends))
	for i, ref := range rule.Backends {
		id, isService := gatewayapi.BackendID(namespace, ref.BackendObjectReference)
		parts[i] = fmt.Sprintf("%s.%s.%d", id.Namespace, id.Name, ptr.Deref(ref.Port, 0))
		if ref.Weight != nil {
			parts[i] += "." + strconv.Itoa(int(*ref.Weight))
		}
		if !isService {
			parts[i] += ".invalid"
		}
	}
	slices.Sort(parts)
	return parts
}

// configure applies the annotations and the policy of the first Service, and the plugins of all.
func (rb *ruleBackends) configure(b *ruleBackend, route *attachedRoute, services []backend.Weighted, use backendUse) {
	first := services[0].Service
	via, policy := rb.transports.of(route, services[0], use)
	b.Protocol = via.protocol
	rb.builder.Configure(b.Backend, first)
	if policy != nil {
		policy.applyTo(b)
	}
	for _, s := range services[1:] {
		other := s.Service
		b.Plugins = append(b.Plugins, model.PluginRefs(other.Owner, other.Plugins)...)
		b.Close(other.Unprotected())
		if otherVia, _ := rb.transports.of(route, s, use); !reflect.DeepEqual(via, otherVia) {
			b.Close(fmt.Errorf("%s and %s share a rule but not a protocol and TLS settings, and a Kong route has one service",
				first.Owner, other.Owner))
		} else if !haveSameAnnotations(first, other) {
			rb.in.Report.Advisef(route.owner, "%s shares a rule with %s, whose annotations apply to both", other.Owner, first.Owner)
		}
	}
	if b.TLS.ClientCertificate == nil && model.UsesTLS(b.Protocol) {
		cert, err := rb.gateways.clientCertificate(route.sites)
		if cert != nil && b.Protocol == model.ProtocolGRPCS {
			err = errors.New("the Gateway's client certificate cannot be used: Kong has none for grpcs")
		}
		b.TLS.ClientCertificate = cert
		b.Close(err)
	}
}

func haveSameAnnotations(a, b *backend.Service) bool {
	settings := b.Settings
	settings.ServiceUpstream = a.Settings.ServiceUpstream // This one is honoured for each Service by itself.
	return reflect.DeepEqual(a.Settings, settings) && annotations.KongIngressName(a.Object) == annotations.KongIngressName(b.Object)
}

// applyTimeouts lets a rule's timeouts and retries override those of its Service.
func applyTimeouts(b *model.Backend, rule *rulePlan) {
	const never = math.MaxInt32 - 1 // The most that Kong takes.
	if timeout, set := rule.timeout(); set {
		limit := new(int(min(cmp.Or(timeout.Milliseconds(), never), never)))
		b.ConnectTimeout, b.ReadTimeout, b.WriteTimeout = limit, limit, limit
		if timeout > 0 { // Kong retries after a timeout, and would take six times as long to give up.
			b.Retries = cmp.Or(b.Retries, new(0))
		}
	}
	if attempts := rule.attempts(); attempts != nil {
		b.Retries = new(min(max(*attempts, 0), math.MaxInt16))
	}
}
