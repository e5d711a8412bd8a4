package e2e

import (
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/refgate/refgate/test/sandbox"
)

func forSecretsAndConfigMaps(t *testing.T, test func(e *env, kind, annotation string)) {
	t.Parallel()
	t.Run("Secret", func(t *testing.T) { test(newEnv(t), "Secret", "konghq.com/ca-certificates-secrets") })
	t.Run("ConfigMap", func(t *testing.T) { test(newEnv(t), "ConfigMap", "konghq.com/ca-certificates-configmaps") })
}

// hasCA checks whether the gateway has ca.
func (e *env) hasCA(ca *sandbox.CA, want bool) check { return e.configHasCert(&ca.KeyPair, want) }

func TestCAFollowsItsLabel(t *testing.T) {
	forSecretsAndConfigMaps(t, func(e *env, kind, _ string) {
		first, second := sandbox.NewCA("first"), sandbox.NewCA("second")
		e.apply(labelled(kind, "ca", nil, caData("ca", first)))
		e.start()
		e.now(e.hasCA(first, false))

		e.apply(labelled(kind, "ca", caLabel, caData("ca", first)))
		e.eventually(e.hasCA(first, true), e.metric("refgate_ca_objects", 1))
		e.apply(labelled(kind, "ca", caLabel, caData("ca", second)))
		e.eventually(e.hasCA(second, true), e.hasCA(first, false))
		e.apply(labelled(kind, "ca", fields{"konghq.com/ca-cert": "false"}, caData("ca", second)))
		e.eventually(e.hasCA(second, false), e.metric("refgate_ca_objects", 0))

		e.apply(labelled(kind, "ca", caLabel, caData("ca", second)))
		e.eventually(e.hasCA(second, true))
		e.delete(labelled(kind, "ca", nil, nil))
		e.eventually(e.hasCA(second, false), e.metric("refgate_ca_objects", 0), e.holdsNothing())
	})
}

func TestCAThatIsAlsoReferencedSurvivesTheLossOfEitherRole(t *testing.T) {
	forSecretsAndConfigMaps(t, func(e *env, kind, annotation string) {
		useTLSBackend(e)
		withLabel, without := labelled(kind, "ca", caLabel, caData("ca", e.ca)), labelled(kind, "ca", nil, caData("ca", e.ca))
		route := tlsBackendRoute("app", e.echo, fields{"konghq.com/tls-verify": "true", annotation: "ca"})
		e.apply(withLabel, route)
		e.start()

		e.onlyAnswers([]request{{host: "app"}}, []int{200}, func() {
			for _, change := range []string{without, withLabel} {
				// A change of label shows nowhere, so another CA follows it down the same watch.
				follower := sandbox.NewCA("follower")
				e.apply(change, labelled(kind, "follower", caLabel, caData("follower", follower)))
				e.eventually(e.hasCA(follower, true))
				e.flush()
				e.now(e.hasCA(e.ca, true))
			}
		})

		e.delete(route)
		e.eventually(e.answers(request{host: "app"}, 404), e.metric("refgate_references", 0))
		e.flush()
		e.now(e.hasCA(e.ca, true))
	})
}

func TestCAIsWithdrawnWhenItExpires(t *testing.T) {
	e := newEnv(t)
	e.start()
	// A loaded machine can use up a short life before the CA arrives; try a longer one then.
	for life := 4 * time.Second; ; life *= 2 {
		require.Less(t, life, patience, "the CA never reached the gateway")
		ca := sandbox.NewCAUntil("short-lived", time.Now().Add(life))
		name := "ca-" + life.String()
		e.apply(labelled("Secret", name, caLabel, caData(name, ca)))
		expired := e.warned("Secret/"+name, "(?i)expire")
		arrived := false
		e.eventually(func() error {
			if arrived = e.hasCA(ca, true)() == nil; arrived {
				return nil
			}
			return expired()
		})
		if arrived {
			// Nothing else changes, so only the clock can cause this push.
			e.eventually(e.hasCA(ca, false), expired)
			break
		}
	}
	e.flush()
	e.eventually(e.hasRefused(0))
}

func TestBrokenCAIsReportedAndLeftOut(t *testing.T) {
	e := newEnv(t)
	good, copycat, leaf := sandbox.NewCA("good"), sandbox.NewCA("copycat"), &sandbox.CA{KeyPair: *e.ca.Issue("leaf")}
	e.apply(
		labelled("Secret", "a-good", caLabel, caData("a-good", good)),
		labelled("Secret", "b-copy", caLabel, caData("a-good", copycat)),
		labelled("Secret", "leaf", caLabel, caData("leaf", leaf)),
		labelled("ConfigMap", "bad-id", caLabel, fields{"id": "1", "cert": e.ca.CertPEM}),
	)
	e.start()
	e.now(e.hasCA(good, true), e.hasCA(copycat, false), e.hasCA(leaf, false), e.hasCA(e.ca, false))
	e.eventually(e.warned("Secret/b-copy", "a-good"), e.warned("Secret/leaf", "CA"), e.warned("ConfigMap/bad-id", "UUID"))
}
