package e2e

import (
	"net/url"
	"testing"

	"github.com/refgate/refgate/test/gateway"
	"github.com/refgate/refgate/test/sandbox"
)

func decodedPath(got sandbox.Echoed) string {
	uri, err := url.ParseRequestURI(got.URI)
	if err != nil {
		return got.URI
	}
	return uri.Path
}

func onEachFlavor(t *testing.T, test func(e *env)) {
	t.Parallel()
	for _, flavor := range []string{"traditional", "traditional_compatible", "expressions"} {
		t.Run(flavor, func(t *testing.T) {
			e := newEnv(t)
			e.kong = e.newKong(gateway.Options{Flavor: flavor})
			test(e)
		})
	}
}

// What users write is never taken for a regex, an expression or a template.
func TestUsersTextStaysText(t *testing.T) {
	onEachFlavor(t, func(e *env) {
		const awkward = `a\b") || http.path ^= "/`
		e.apply(
			ingress{name: "exact", path: "/v1.0/a+(b)$", pathType: "Exact"}.yaml(),
			ingress{name: "prefix", path: "/a.b*"}.yaml(),
			ingress{name: "header", annotations: fields{"konghq.com/headers.x-team": awkward}}.yaml(),
			ingress{name: "rewrite", path: "/~/old/(.*)", pathType: "ImplementationSpecific",
				annotations: fields{"konghq.com/rewrite": `/\$(1+1)/$1`}}.yaml(),
			ingress{name: "tags", annotations: fields{"konghq.com/tags": "team/a,plain"}}.yaml(),
			ingress{name: "wildcard", host: "*.wild"}.yaml(),
		)
		e.start("--feature-gates=RewriteURIs=true")
		e.now(
			e.answers(request{host: "exact", path: "/v1.0/a+(b)$"}, 200),
			e.answers(request{host: "exact", path: "/v1x0/a+(b)$"}, 404),
			e.answers(request{host: "exact", path: "/v1.0/aab"}, 404),

			e.answers(request{host: "prefix", path: "/a.b*"}, 200),
			e.answers(request{host: "prefix", path: "/a.b*/c"}, 200),
			e.answers(request{host: "prefix", path: "/a.b*c"}, 404),
			e.answers(request{host: "prefix", path: "/axbb"}, 404),

			e.answers(request{host: "header", header: fields{"X-Team": awkward}}, 200),
			e.answers(request{host: "header", header: fields{"X-Team": `a\b`}}, 404),
			e.answers(request{host: "header"}, 404),

			e.arrives(request{host: "rewrite", path: "/old/page"}, decodedPath, "/$(1+1)/page"),
			e.answers(request{host: "tags"}, 200),
			e.answers(request{host: "one.wild"}, 200),
			e.answers(request{host: "onexwild"}, 404),
		)
		e.eventually(e.hasRefused(0))
	})
}
