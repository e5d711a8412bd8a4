package render

import (
	"encoding/json"
	"regexp"
	"strings"

	"k8s.io/apimachinery/pkg/types"
	"k8s.io/utils/ptr"

	"github.com/refgate/refgate/internal/kong"
	"github.com/refgate/refgate/internal/kong/expression"
	"github.com/refgate/refgate/internal/kong/pluginconfig"
	"github.com/refgate/refgate/internal/model"
	"github.com/refgate/refgate/internal/pki"
)

// The bytes that each kind of entity has besides the text of its object: IDs, the names of fields, and defaults.
const (
	routeBytes       = 235
	streamRouteBytes = 120
	serviceBytes     = 200
	upstreamBytes    = 60
	targetBytes      = len(`{"target":""},`)
	weightBytes      = len(`,"weight":1`)
	pluginBytes      = 100
	consumerBytes    = 70
	credentialBytes  = 30
	certificateBytes = 70
	sniBytes         = 65
	vaultBytes       = 90
	// itemBytes is for the quotes and the comma of an item in a list, and termBytes for the same in an expression.
	itemBytes, termBytes = 3, 21
)

// longText is the length from which a text's size is worth remembering, since thousands of entities may have it.
const longText = 256

// Measure charges a meter for what [Config] would make of a model, without building any of it.
// The bytes are an estimate, which is seldom off by more than a tenth.
func Measure(m *model.Model, profile kong.Profile, meter *model.Meter) {
	s := scale{meter: meter, expressions: profile.Flavor == kong.Expressions, tagBytes: map[*string]int{}, textBytes: map[escapedText]int{}}
	if meter.Accounts != nil {
		s.findPayers(m.Routes)
	}
	for _, r := range m.Routes {
		s.route(r)
	}
	s.backends(m.Backends)
	for _, instance := range m.Plugins {
		s.plugin(instance)
	}
	for _, c := range m.Consumers {
		s.consumer(c)
	}
	for _, c := range m.Certificates {
		s.chargeSecret(c, s.certificateBytes(c))
	}
	for _, host := range m.Hosts {
		s.chargeSecret(host.Certificate, sniBytes+len(host.Name))
	}
	for _, ca := range m.CAs {
		meter.Charge(ca.Owner, model.Sent(certificateBytes+len(ca.PEM)+s.tags(ca.Tags)))
	}
	for _, v := range m.Vaults {
		meter.Charge(v.Owner, model.Sent(vaultBytes+len(v.Description)+pluginconfig.Size(v.Config)+s.tags(v.Tags)))
	}
}

// scale measures the entities of one model.
type scale struct {
	meter       *model.Meter
	expressions bool
	// tagBytes has the size of each long list of tags, by the address of its first.
	tagBytes map[*string]int
	// textBytes has the size of each long text.
	textBytes map[escapedText]int
	// routes and users say who pays for what is bound to a route or backend, by its name. They are nil if the meter does not ask.
	routes map[string]*model.Route
	users  map[string][]*model.Route
}

// escapedText is a text, and what it is escaped for besides JSON. Together that can make it six times as long.
type escapedText struct {
	text                    string
	forRegex, forExpression bool
}

func (t escapedText) size() int {
	text := t.text
	if t.forRegex {
		text = regexp.QuoteMeta(text)
	}
	if t.forExpression {
		text = expression.Escape(text)
	}
	return pluginconfig.TextSize(text)
}

func (s *scale) escaped(t escapedText) int {
	if len(t.text) < longText {
		return t.size()
	}
	bytes, known := s.textBytes[t]
	if !known {
		bytes = t.size()
		s.textBytes[t] = bytes
	}
	return bytes
}

// text returns the bytes of a text in JSON.
func (s *scale) text(text string) int { return s.escaped(escapedText{text: text}) }

// pattern returns the bytes of a regex in a match.
func (s *scale) pattern(regex string) int {
	return s.escaped(escapedText{text: regex, forExpression: s.expressions})
}

// literal returns the bytes of a text in a match. The flag says whether the traditional routers get it as a regex.
func (s *scale) literal(text string, isTraditionalRegex bool) int {
	if s.expressions {
		return s.escaped(escapedText{text: text, forRegex: expression.NeedsRegex(text), forExpression: true})
	}
	return s.escaped(escapedText{text: text, forRegex: isTraditionalRegex})
}

func (s *scale) findPayers(routes []*model.Route) {
	s.routes, s.users = make(map[string]*model.Route, len(routes)), map[string][]*model.Route{}
	for _, r := range routes {
		s.routes[r.Name] = r
		if r.Backend == nil || r.Closed {
			continue
		}
		if users := s.users[r.Backend.Name]; len(users) == 0 || users[len(users)-1].Owner.ID != r.Owner.ID {
			s.users[r.Backend.Name] = append(users, r)
		}
	}
}

// chargeUsers divides a size among the objects whose routes lead to a backend, and returns the namespace of the first.
func (s *scale) chargeUsers(backend string, size model.Size) (payer string) {
	users := s.users[backend]
	if len(users) == 0 {
		s.meter.Charge(model.Owner{}, size)
		return ""
	}
	n := int64(len(users))
	for _, r := range users {
		s.meter.Charge(r.Owner, model.Size{Bytes: size.Bytes / n, Memory: size.Memory / n})
	}
	s.meter.Charge(users[0].Owner, model.Size{Bytes: size.Bytes % n, Memory: size.Memory % n})
	return users[0].Owner.ID.Namespace
}

func (s *scale) chargeSecret(c *model.Certificate, bytes int) {
	id, _ := c.Tags.Source()
	s.meter.Charge(model.Owner{ID: id, UID: types.UID(c.ID), Created: c.Created}, model.Sent(bytes))
}

func (s *scale) route(r *model.Route) {
	bytes := len(r.Name) + s.tags(r.Tags)
	switch m := r.Match.(type) {
	case *model.RequestMatch:
		bytes += routeBytes + s.names(m.Hosts) + s.paths(m.Paths)
		if m.HasConditions() {
			bytes += s.conditions(m.Conditions())
		}
	case *model.StreamMatch:
		bytes += streamRouteBytes + s.names(m.SNIs) + s.names(m.ExceptSNIs)
	case *model.MisdirectedMatch:
		bytes += routeBytes + s.names(m.ServerNames.Except)
		for _, other := range m.OtherHosts {
			bytes += termBytes + len(other.Host) + s.names(other.Except)
		}
	default:
		bytes += routeBytes
	}
	size := model.Sent(bytes)
	if r.SplitFrom != "" { // The sources have counted the others.
		size.Memory += model.RouteMemory
	}
	if r.Outline != model.NoOutline {
		s.meter.ChargeOutline(r.Owner, size)
	} else {
		s.meter.Charge(r.Owner, size)
	}
}

// item returns the bytes that one alternative of a match has besides its text.
func (s *scale) item() int {
	if s.expressions {
		return termBytes
	}
	return itemBytes
}

func (s *scale) names(names []string) int {
	bytes := len(names) * s.item()
	for _, name := range names {
		bytes += len(name)
	}
	return bytes
}

func (s *scale) paths(paths []model.Path) (bytes int) {
	for _, p := range paths {
		bytes += s.item()
		switch regex, isRegex := p.Regex(); {
		case isRegex:
			bytes += s.pattern(regex)
		case p.Kind == model.SegmentPath && p.Value != "/": // It is written as a prefix and as a whole path.
			bytes += s.literal(p.Value, p.Promoted) + s.item() + s.literal(p.Value, true)
		default:
			bytes += s.literal(p.Value, p.Promoted || p.Kind == model.ExactPath)
		}
	}
	return bytes
}

func (s *scale) conditions(c model.Conditions) int {
	bytes := s.names(c.Methods) + s.names(c.SNIs) + s.names(c.ExceptHosts)
	for _, fields := range [...][]model.FieldMatch{c.Headers, c.Query} {
		for _, field := range fields {
			for i, value := range field.Values {
				bytes += s.item()
				if value.Regex {
					bytes += s.pattern(value.Text)
				} else {
					bytes += s.literal(value.Text, strings.HasPrefix(value.Text, regexMark))
				}
				if s.expressions || i == 0 {
					bytes += len(field.Name)
				}
			}
		}
	}
	return bytes
}

// tags reads a long list only once, however many entities have it.
func (s *scale) tags(tags model.Tags) (bytes int) {
	const ours = 7
	if len(tags) <= ours {
		for _, tag := range tags {
			if len(tag) < longText { // It is most likely one of ours, which have nothing to escape.
				bytes += len(tag) + itemBytes
			} else {
				bytes += s.text(tag) + itemBytes
			}
		}
		return bytes
	}
	bytes, known := s.tagBytes[&tags[0]]
	if !known {
		for _, tag := range tags {
			bytes += pluginconfig.TextSize(tag) + itemBytes
		}
		s.tagBytes[&tags[0]] = bytes
	}
	return bytes
}

func (s *scale) backends(backends []*model.Backend) {
	copied, placeholder := map[clientIdentity]bool{}, &model.Certificate{Pair: pki.Placeholder()}
	for _, b := range backends {
		const idBytes = 36 + itemBytes
		weight := s.tags(b.Tags) + s.text(b.Path) + len(b.TLS.CAs)*idBytes
		size := model.Sent(serviceBytes + len(b.Name) + len(b.UpstreamName) + weight)
		if !b.SharesUpstream {
			settings := s.tags(b.Tags) + s.balancing(&b.Balancing)
			weight += settings
			size = size.Plus(model.Sent(upstreamBytes + len(b.UpstreamName) + settings)).Plus(targetsSize(b.Targets))
		}
		cert := b.TLS.ClientCertificate
		if b.TLS.NeedsPlaceholder {
			cert = placeholder
		}
		if cert != nil && b.Protocol == model.ProtocolHTTPS {
			if identity := (clientIdentity{cert, b.TLS.Trust()}); !copied[identity] {
				copied[identity] = true
				size = size.Plus(model.Sent(s.certificateBytes(cert)))
			}
		}
		payer := s.chargeUsers(b.Name, size)
		if b.Service == nil {
			continue
		}
		s.meter.NoteCopies(*b.Service, payer, size, weight)
		if account := s.meter.Account(*b.Service); account != nil {
			account.Targets = max(account.Targets, len(b.Targets))
		}
	}
}

// clientIdentity is what [setClientCertificates] makes one copy of a certificate for.
type clientIdentity struct {
	certificate *model.Certificate
	trust       string
}

func (s *scale) balancing(b *model.Balancing) (bytes int) {
	for _, text := range [...]*string{
		b.HostHeader, b.HashCookie, b.HashCookiePath, b.Hash.Header, b.Hash.QueryArg, b.Hash.URICapture,
		b.HashFallback.Header, b.HashFallback.QueryArg, b.HashFallback.URICapture,
	} {
		bytes += s.text(ptr.Deref(text, ""))
	}
	if b.Healthchecks != nil {
		text, _ := json.Marshal(healthchecks(b.Healthchecks)) // If it cannot be encoded, nor can the config.
		bytes += len(text)
	}
	return bytes
}

// Growth returns what a change of targets adds to the size of a config. Weighted targets are copies, which take memory of their own.
func Growth(change model.TargetChange, areWeighted bool) model.Size {
	from, to := targetsSize(change.From), targetsSize(change.To)
	growth := model.Size{Bytes: to.Bytes - from.Bytes, Memory: to.Memory - from.Memory}
	if areWeighted {
		growth = growth.Plus(model.Memory((len(change.To) - len(change.From)) * model.TargetMemory))
	}
	return growth
}

func targetsSize(targets []model.Target) model.Size {
	bytes := len(targets) * targetBytes
	for _, target := range targets {
		bytes += len(target.Address)
		if target.Weight != nil {
			bytes += weightBytes
		}
	}
	return model.Sent(bytes).Plus(model.Memory(len(targets) * model.TargetEntityMemory))
}

func (s *scale) plugin(instance model.PluginInstance) {
	p := instance.Plugin
	weight := p.ConfigBytes + s.tags(p.Tags) + pluginconfig.TextSize(instance.Name)
	for _, protocol := range p.Protocols { // The CRD lets one be repeated without end.
		weight += len(protocol) + itemBytes
	}
	bytes := pluginBytes + len(p.Type) + len(instance.Route) + len(instance.Backend) + weight
	if instance.Consumer != nil {
		bytes += len(`,"consumer":""`) + len(instance.Consumer.Reference())
	}
	size := model.Sent(bytes).Plus(model.Memory(model.InstanceMemory))
	if s.routes == nil {
		s.meter.Charge(p.Owner, size)
		return
	}

	var payer string
	switch {
	case instance.Route != "":
		payer = s.routes[instance.Route].Owner.ID.Namespace
		s.meter.Charge(s.routes[instance.Route].Owner, size)
	case instance.Backend != "":
		payer = s.chargeUsers(instance.Backend, size)
	case instance.Consumer != nil:
		payer = instance.Consumer.Owner.ID.Namespace
		s.meter.Charge(instance.Consumer.Owner, size)
	default:
		s.meter.Charge(model.Owner{}, size)
	}
	if p.Owner.ID.Kind != "" {
		s.meter.NoteCopies(p.Owner, payer, size, weight)
	}
	if c := instance.Consumer; c != nil && instance.Route+instance.Backend != "" {
		s.meter.NoteCopies(c.Owner, payer, size, len(c.Plugins))
	}
}

func (s *scale) consumer(c *model.Consumer) {
	bytes := consumerBytes + pluginconfig.TextSize(c.Username) + pluginconfig.TextSize(c.CustomID) + s.tags(c.Tags)
	for _, credential := range c.Credentials {
		bytes += credentialBytes + s.tags(credential.Tags) + pluginconfig.TextSize(credential.Identity) +
			pluginconfig.TextSize(ptr.Deref(credential.Secret, "")) + len(ptr.Deref(credential.PublicKey, ""))
		if app := credential.App; app != nil {
			bytes += len(ptr.Deref(app.Name, ""))
			for _, uri := range app.RedirectURIs {
				bytes += len(uri) + itemBytes
			}
		}
	}
	s.meter.Charge(c.Owner, model.Sent(bytes))
}

func (s *scale) certificateBytes(c *model.Certificate) int {
	return certificateBytes + len(c.Pair.Chain) + len(c.Pair.Key) + s.tags(c.Tags)
}
