package e2e

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

// One bad object harms only itself, whether it is there from the start or comes later.
func TestBadObjectHarmsOnlyItself(t *testing.T) {
	t.Parallel()
	for _, tc := range []struct {
		name, manifests, warns string
		// status is what the route on host("bad") answers.
		status int
	}{
		{"absent Service", ingress{name: "bad", service: "absent"}.yaml(), "Ingress/bad", 503},
		{"regex that does not compile", ingress{name: "bad", path: "/~/(", pathType: "ImplementationSpecific"}.yaml(), "Ingress/bad", 404},
		{"plugin that Kong does not have", docs(plugin("bad", "no-such-plugin"), ingress{name: "bad", plugins: "bad"}.yaml()), "KongPlugin/bad", 503},
		{"plugin config that Kong refuses", docs(plugin("bad", "key-auth", "config: {hide_credentials: perhaps}"), ingress{name: "bad", plugins: "bad"}.yaml()), "KongPlugin/bad", 503},
		{"username taken", strings.Replace(consumer("bad"), "username: bad", "username: alice", 1), "KongConsumer/bad", 404},
	} {
		t.Run(tc.name, func(t *testing.T) {
			e := newEnv(t)
			others := e.applySite()
			e.start()
			e.apply(tc.manifests)
			e.eventually(e.warned(tc.warns), e.answers(request{host: "bad"}, tc.status))
			e.flush()
			e.now(others, e.notWarned("Ingress/site"), e.notWarned("KongConsumer/alice"))

			e.restart(func() {
				e.kong.Stop()
				require.NoError(t, e.kong.Restart())
			})
			e.eventually(others, e.answers(request{host: "bad"}, tc.status))
		})
	}
}
