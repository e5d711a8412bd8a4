package explain

import (
	"cmp"
	"net/http"
	"slices"
	"strings"

	"github.com/refgate/refgate/internal/model"
)

// transform applies the plugins to what a backend gets. It returns Kong's answer if one of them fails.
func (t trip) transform(b *Backend) (failure *Answer) {
	for _, l := range t.plugins.running() {
		switch {
		case l.runsOwnCode():
			t.doubts.addf(AboutRequest, "%s runs code of its own, which may change the method, path, query or Host", l)
		case strings.HasPrefix(l.Type, "grpc-"):
			t.doubts.addf(AboutRequest, "%s may change the method and path", l)
		case l.Type == "key-auth" || l.Type == "oauth2":
			if b.Query != "" && (l.FromSecret || l.Config["hide_credentials"] == true) {
				t.doubts.addf(AboutRequest, "%s may remove a credential from the query", l)
			}
		case l.Type != model.RequestTransformer:
		case l.consumers != nil:
			t.doubts.addf(AboutRequest, "for its consumers, %s runs in place of any other %s", l, l.Type)
		case l.FromSecret:
			t.doubts.addf(AboutRequest, "%s may change the method, path, query or Host, and its config comes from a Secret", l)
			b.Method, b.Path = "", ""
			b.replaceHost("", l.String()+" may replace it")
		default:
			b.Method = cmp.Or(textAt(l.Config, "http_method"), b.Method)
			t.transformHost(l, b)
			t.transformQuery(l)
			failure = t.transformPath(l, b)
		}
	}
	return failure
}

func (t trip) transformPath(l link, b *Backend) (failure *Answer) {
	template := textAt(l.Config, "replace", "uri")
	if template == "" {
		return nil
	}
	path, known := render(template, t.matchedPath().captures)
	switch {
	case !known:
		t.doubts.addf(AboutRequest, "%s computes the path in Lua", l)
		b.Path = ""
	case !strings.HasPrefix(path, "/"):
		b.Path = ""
		failure = &Answer{Status: http.StatusInternalServerError, Cause: `the rewritten path does not start with "/"`}
	default:
		b.Path = escape(path)
	}
	// The new path owes nothing to strip-path or konghq.com/path.
	b.PathSteps = []string{t.rewriter(l, (*model.Plugin).ReplacesPath) + " replaces it"}
	return failure
}

func (t trip) transformHost(l link, b *Backend) {
	renamesToHost := func(entry string) bool { return strings.HasSuffix(strings.ToLower(entry), ":host") }
	if headerIn(l.Config, "append", "Host") != nil || slices.ContainsFunc(textsAt(l.Config, "rename", "headers"), renamesToHost) {
		t.doubts.addf(AboutRequest, "%s may change the Host", l)
	}
	templates := headerIn(l.Config, "replace", "Host")
	if len(templates) == 0 || templates[len(templates)-1] == "" {
		return
	}
	host, known := render(templates[len(templates)-1], t.matchedPath().captures)
	if !known {
		t.doubts.addf(AboutRequest, "%s computes the Host in Lua", l)
	}
	setsHost := func(p *model.Plugin) bool { return headerIn(p.Config, "replace", "Host") != nil }
	b.replaceHost(host, t.rewriter(l, setsHost)+" sets it")
}

func (t trip) transformQuery(l link) {
	for _, verb := range []string{"remove", "rename", "replace", "add", "append"} {
		if len(textsAt(l.Config, verb, "querystring")) > 0 {
			t.doubts.addf(AboutRequest, "%s edits the query", l)
		}
	}
}

// rewriter names what asks for one of a transformer's edits: a part of the route's own spec, or else the plugin.
func (t trip) rewriter(l link, makesEdit func(*model.Plugin) bool) string {
	route := t.winner.Route
	for _, g := range route.Generated {
		switch {
		case g.Type != l.Type || !makesEdit(&model.Plugin{Type: g.Type, Config: g.Config}):
		case g.Cosmetic:
			return "a BackendTLSPolicy"
		case route.Precedence.Class == model.GatewayRule:
			return "a filter of the rule"
		default:
			return "konghq.com/rewrite"
		}
	}
	return l.String()
}
