package annotations

import (
	"net/netip"
	"slices"
	"strings"
)

const (
	nginxPrefix = "nginx.ingress.kubernetes.io/"
	// olderNginxPrefix is also that of other controllers' annotations, and of two of Kong's.
	olderNginxPrefix = "ingress.kubernetes.io/"
)

// nginxFeature is some of ingress-nginx's annotations, and what does their job in Kong.
type nginxFeature struct {
	// names are without the prefix. One that ends in "-" stands for all that start with it.
	names []string
	// instead follows the word "use". It is empty if Kong has nothing.
	instead string
}

func plugin(name string) string    { return "a KongPlugin of the type " + name }
func onService(what string) string { return what + " on the Service" }

// nginxFeatures are searched in order.
var nginxFeatures = []nginxFeature{
	{[]string{"whitelist-source-range", "allowlist-source-range", "denylist-source-range"}, plugin("ip-restriction")},
	{[]string{"auth-type", "auth-secret", "auth-secret-type", "auth-realm"}, plugin("basic-auth") + ", with KongConsumers"},
	// Kong's plugins for client certificates and external authentication need Kong Enterprise.
	{[]string{"auth-"}, ""},
	{[]string{"enable-cors", "cors-"}, plugin("cors")},
	{[]string{"limit-rps", "limit-rpm", "limit-burst-multiplier"}, plugin("rate-limiting")},
	{[]string{"proxy-body-size"}, plugin("request-size-limiting")},
	{[]string{"permanent-redirect", "permanent-redirect-code", "temporal-redirect", "temporal-redirect-code", "app-root",
		"from-to-www-redirect"}, plugin("redirect") + ", from Kong 3.9 on"},
	{[]string{"custom-headers"}, plugin("response-transformer")},
	{[]string{"x-forwarded-prefix"}, plugin("request-transformer")},
	{[]string{"enable-opentelemetry", "opentelemetry-"}, plugin("opentelemetry")},

	{[]string{"rewrite-target"}, StripPath + " or " + Rewrite},
	{[]string{"use-regex"}, "an ImplementationSpecific path that starts with /~"},
	{[]string{"ssl-redirect", "force-ssl-redirect"}, Protocols + " and " + RedirectCode},
	{[]string{"server-alias"}, HostAliases},
	{[]string{"proxy-request-buffering"}, RequestBuffering},
	{[]string{"proxy-buffering"}, ResponseBuffering},
	{[]string{"canary", "canary-"}, "an HTTPRoute with weighted backendRefs or header matches"},
	{[]string{"ssl-passthrough"}, "a TLSRoute on a Passthrough listener"},

	{[]string{"backend-protocol"}, onService(Protocol)},
	{[]string{"proxy-connect-timeout"}, onService(ConnectTimeout) + ", in milliseconds"},
	{[]string{"proxy-read-timeout"}, onService(ReadTimeout) + ", in milliseconds"},
	{[]string{"proxy-send-timeout"}, onService(WriteTimeout) + ", in milliseconds"},
	{[]string{"proxy-next-upstream-tries"}, onService(Retries)},
	{[]string{"upstream-vhost"}, onService(HostHeader) + `, and ` + PreserveHost + `: "false"`},
	{[]string{"service-upstream"}, onService(ServiceUpstream)},
	{[]string{"proxy-ssl-secret"}, onService(ClientCert + " and " + CASecrets)},
	{[]string{"proxy-ssl-verify"}, onService(TLSVerify)},
	{[]string{"proxy-ssl-verify-depth"}, onService(TLSVerifyDepth)},
	{[]string{"affinity", "affinity-mode", "session-cookie-", "upstream-hash-by", "load-balance"},
		"a KongUpstreamPolicy, named by " + onService(UpstreamPolicy)},
}

// nginxAccessRules are the annotations that make ingress-nginx refuse some clients. Others only tune these.
var nginxAccessRules = []string{
	"whitelist-source-range", "allowlist-source-range", "denylist-source-range", "auth-type", "auth-url", "auth-tls-secret",
}

// Nginx is an annotation of ingress-nginx. None has an effect.
type Nginx struct {
	Key string
	// Instead says what to use in Kong. It is empty if there is nothing.
	Instead string
	// Restricts is true for a rule that is meant to keep some clients out.
	Restricts bool
	// AllowsAll is true for a list of allowed addresses that has them all.
	AllowsAll bool
}

// ParseNginx returns the annotations of ingress-nginx among those of an Ingress, sorted.
func ParseNginx(values map[string]string) (found []Nginx) {
	for key, value := range values {
		name, isNginx := nginxName(key)
		if !isNginx {
			continue
		}
		a := Nginx{Key: key}
		if feature := nginxFeatureOf(name); feature != nil {
			a.Instead = feature.instead
		}
		a.AllowsAll = (name == "whitelist-source-range" || name == "allowlist-source-range") && isEveryAddress(value)
		a.Restricts = slices.Contains(nginxAccessRules, name) && strings.TrimSpace(value) != "" && !a.AllowsAll
		found = append(found, a)
	}
	slices.SortFunc(found, func(a, b Nginx) int { return strings.Compare(a.Key, b.Key) })
	return found
}

// nginxName returns the name of an annotation of ingress-nginx without its prefix.
func nginxName(key string) (name string, isNginx bool) {
	if name, ok := strings.CutPrefix(key, nginxPrefix); ok {
		return name, true
	}
	name, ok := strings.CutPrefix(key, olderNginxPrefix)
	return name, ok && placeOf(key) == nil && nginxFeatureOf(name) != nil
}

func nginxFeatureOf(name string) *nginxFeature {
	matches := func(listed string) bool {
		return name == listed || strings.HasSuffix(listed, "-") && strings.HasPrefix(name, listed)
	}
	for i := range nginxFeatures {
		if slices.ContainsFunc(nginxFeatures[i].names, matches) {
			return &nginxFeatures[i]
		}
	}
	return nil
}

// isEveryAddress reports whether a list has no other ranges than 0.0.0.0/0 and ::/0.
func isEveryAddress(list string) bool {
	ranges := split(list, ",")
	return len(ranges) > 0 && !slices.ContainsFunc(ranges, func(text string) bool {
		prefix, err := netip.ParsePrefix(text)
		return err != nil || prefix.Bits() > 0
	})
}
