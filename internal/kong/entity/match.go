package entity

import (
	"regexp"
	"slices"
	"strings"

	gokong "github.com/kong/go-kong/kong"
	"k8s.io/utils/ptr"

	"github.com/refgate/refgate/internal/model"
)

// Match is what a plan has to know of the traffic that a route takes.
type Match struct {
	// Digest is equal for routes that take the same traffic.
	Digest Digest
	// Conditions is the same but for the route's priority, and Protocols a digest of those alone.
	Conditions, Protocols Digest
	// Hosts are the only ones that the route takes requests for. With none, that may be any.
	Hosts []string
	// Strongest and Weakest are the ranks of the route's paths, which the traditional routers try one by one.
	Strongest, Weakest Rank
	// IsParked is true for a route that takes no traffic: see [Fields.Park].
	IsParked bool
}

// Rank is greater for what Kong tries earlier. It is exact only under the expressions router.
type Rank [4]int64

// Compare orders ranks, the weaker first.
func (r Rank) Compare(other Rank) int { return slices.Compare(r[:], other[:]) }

// What a parked route matches. No path is both at the edge of a word and not, and none lacks the leading slash.
const (
	parkedPath             = `~/\b\B`
	parkedExpression       = `http.path == "parked"`
	parkedSNI              = "parked.invalid"
	parkedStreamExpression = `tls.sni == "parked.invalid"`
	parkedPortExpression   = `net.src.port == 0`
	parkedSource           = "0.0.0.0"
)

func matchOf(r *gokong.Route) *Match {
	protocols := slices.Sorted(slices.Values(texts(r.Protocols)))
	if len(protocols) == 0 {
		protocols = []string{model.ProtocolHTTP, model.ProtocolHTTPS}
	}
	priority, regexPriority := ptr.Deref(r.Priority, 0), ptr.Deref(r.RegexPriority, 0)
	conditions := gokong.Route{
		Expression: r.Expression, Hosts: r.Hosts, Paths: r.Paths, Methods: r.Methods, Headers: r.Headers,
		SNIs: r.SNIs, Sources: r.Sources, Destinations: r.Destinations,
	}
	m := &Match{Conditions: DigestOf([]any{protocols, conditions}), Protocols: DigestOf(protocols), IsParked: isParked(r)}
	m.Digest = DigestOf([]any{m.Conditions, priority, regexPriority})
	if r.Expression != nil {
		m.Hosts, m.Strongest, m.Weakest = hostsIn(*r.Expression), Rank{int64(priority)}, Rank{int64(priority)}
		return m
	}
	for _, host := range texts(r.Hosts) {
		name, _, _ := strings.Cut(host, ":")
		m.Hosts = append(m.Hosts, name)
	}
	if slices.ContainsFunc(m.Hosts, func(host string) bool { return strings.Contains(host, "*") }) {
		m.Hosts = nil
	}
	kinds := min(len(r.Hosts), 1) + min(len(r.Methods), 1) + min(len(r.SNIs), 1) + len(r.Headers)
	rankOf := func(path string) Rank {
		return Rank{int64(min(len(m.Hosts), 1)), int64(regexPriority), int64(len(path)), int64(kinds)}
	}
	m.Strongest, m.Weakest = rankOf(""), rankOf("")
	if paths := texts(r.Paths); len(paths) > 0 {
		slices.SortFunc(paths, func(a, b string) int { return len(a) - len(b) })
		m.Strongest, m.Weakest = rankOf(paths[len(paths)-1]), rankOf(paths[0])
	}
	return m
}

var (
	// leadingHosts finds the first term of an expression that begins with one or more exact hosts, as those of Refgate and KIC do.
	leadingHosts = regexp.MustCompile(`^(?:\(*http\.host == "[a-z0-9.-]+"\)*(?: \|\| )?)+(?: && |$)`)
	quoted       = regexp.MustCompile(`"(.*?)"`)
)

func hostsIn(expression string) (hosts []string) {
	for _, host := range quoted.FindAllStringSubmatch(leadingHosts.FindString(expression), -1) {
		hosts = append(hosts, host[1])
	}
	return hosts
}

func isParked(r *gokong.Route) bool {
	return slices.Contains([]string{parkedExpression, parkedStreamExpression, parkedPortExpression}, text(r.Expression)) ||
		slices.Equal(texts(r.Paths), []string{parkedPath}) ||
		slices.Equal(texts(r.SNIs), []string{parkedSNI}) && r.Service == nil ||
		len(r.Sources) == 1 && text(r.Sources[0].IP) == parkedSource && r.Service == nil
}

// Park makes a route take no traffic and lead nowhere. It keeps its plugins, and its protocols, which those must agree with.
//
// A disabled service would not do: a control plane sends its data planes neither such a service's routes nor their plugins.
func (f Fields) Park() {
	_, hasExpression := f["expression"]
	for _, field := range []string{"expression", "hosts", "paths", "methods", "headers", "snis", "sources", "destinations", "service"} {
		delete(f, field)
	}
	protocols := f.list("protocols")
	isStream, passesThrough := slices.ContainsFunc(protocols, model.IsStreamProtocol), slices.Contains(protocols, model.ProtocolPassthrough)
	switch {
	case passesThrough && hasExpression:
		f["expression"] = parkedStreamExpression
	case passesThrough:
		f["snis"] = []any{parkedSNI}
	case isStream && hasExpression:
		f["expression"] = parkedPortExpression
	case isStream:
		f["sources"] = []any{map[string]any{"ip": parkedSource}}
	case hasExpression:
		f["expression"] = parkedExpression
	default:
		f["paths"] = []any{parkedPath}
	}
}
