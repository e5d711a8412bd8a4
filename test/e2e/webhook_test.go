package e2e

import (
	"cmp"
	"context"
	"crypto/tls"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	registrationv1 "k8s.io/api/admissionregistration/v1"
	"k8s.io/client-go/rest"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/yaml"

	"github.com/refgate/refgate/test/sandbox"
)

// A webhook is where a controller is to serve admission reviews, and its certificate.
type webhook struct{ addr, certFile, keyFile string }

func (e *env) newWebhook() webhook {
	addr, err := sandbox.FreeAddr()
	require.NoError(e.t, err)
	pair := e.ca.Issue("127.0.0.1")
	return webhook{addr, e.file(pair.CertPEM), e.file(pair.KeyPEM)}
}

func (w webhook) flags() []string {
	return []string{"--admission-webhook-listen=" + w.addr, "--admission-webhook-cert-file=" + w.certFile, "--admission-webhook-key-file=" + w.keyFile}
}

// startWithWebhook starts the controller and registers the hooks of config/webhook for the objects of
// namespaces, or with names, that begin with the env's. They fail closed here, so a write that passes was reviewed.
func (e *env) startWithWebhook(reviewVersion string, args ...string) webhook {
	t, w := e.t, e.newWebhook()
	e.start(append(w.flags(), args...)...)
	text, err := os.ReadFile(sandbox.Path("config", "webhook", "configuration.yaml"))
	require.NoError(t, err)
	var config registrationv1.ValidatingWebhookConfiguration
	require.NoError(t, yaml.UnmarshalStrict(text, &config))
	config.Name = e.ns
	for i := range config.Webhooks {
		hook := &config.Webhooks[i]
		hook.ClientConfig = registrationv1.WebhookClientConfig{URL: new("https://" + w.addr), CABundle: []byte(e.ca.CertPEM)}
		hook.AdmissionReviewVersions, hook.FailurePolicy, hook.TimeoutSeconds = []string{reviewVersion}, new(registrationv1.Fail), new(int32(30))
		hook.MatchConditions = append(hook.MatchConditions, registrationv1.MatchCondition{
			Name: "ours", Expression: fmt.Sprintf("(has(object.metadata.namespace) ? object.metadata.namespace : object.metadata.name).startsWith(%q)", e.ns),
		})
	}
	require.NoError(t, e.cluster.Client.Create(t.Context(), &config))
	t.Cleanup(func() { assert.NoError(t, e.cluster.Client.Delete(context.Background(), &config)) })
	e.eventually(e.refused(plugin("probe", "no-such-plugin"), "not enabled in Kong"))
	return w
}

type warningList []string

func (l *warningList) HandleWarningHeaderWithContext(_ context.Context, _ int, _, text string) {
	*l = append(*l, text)
}

// dryRun offers an object to the API server, and returns its warnings and its error.
func (e *env) dryRun(manifest string) (string, error) {
	objects, err := sandbox.Decode(e.expand(manifest))
	require.NoError(e.t, err)
	obj := objects[0]
	if obj.GetKind() != "KongClusterPlugin" {
		obj.SetNamespace(cmp.Or(obj.GetNamespace(), e.ns))
	}
	var warnings warningList
	config := rest.CopyConfig(e.cluster.Config)
	config.WarningHandlerWithContext = &warnings
	c, err := client.New(config, client.Options{Mapper: e.cluster.Client.RESTMapper()})
	require.NoError(e.t, err)
	err = c.Apply(e.t.Context(), client.ApplyConfigurationFromUnstructured(obj), client.FieldOwner("sandbox"), client.DryRunAll)
	return strings.Join(warnings, "\n"), err
}

// webhookCanary is in every value that no answer may repeat.
const webhookCanary = "hunter2"

// refused checks that the webhook denies an object, for a reason that matches the patterns.
func (e *env) refused(manifest string, patterns ...string) check {
	return func() error {
		_, err := e.dryRun(manifest)
		if err == nil || !e.matches(err.Error(), append(patterns, "denied the request")) || strings.Contains(err.Error(), webhookCanary) {
			return fmt.Errorf("the answer to %s\nis %q, want a refusal with %q and no Secret's value", manifest, fmt.Sprint(err), patterns)
		}
		return nil
	}
}

// admitted checks that an object passes, with warnings that match the patterns, or else with none.
func (e *env) admitted(manifest string, patterns ...string) check {
	return func() error {
		warnings, err := e.dryRun(manifest)
		if err == nil && (!e.matches(warnings, patterns) || len(patterns) == 0 && warnings != "") {
			err = fmt.Errorf("the warnings for %s\nare %q, want %q", manifest, warnings, patterns)
		}
		return err
	}
}

func TestWebhookChecksPlugins(t *testing.T) {
	t.Parallel()
	for _, version := range []string{"v1", "v1beta1"} {
		t.Run(version, func(t *testing.T) {
			e := newEnv(t)
			e.startWithWebhook(version)
			e.apply(keyAuthConfig("good"), secret("bad", fields{"config": "{key_names: ['" + webhookCanary + " !'], " + webhookCanary + ": 1}"}), secret("junk", fields{"config": webhookCanary}))
			e.now(
				e.admitted(plugin("p", "key-auth", configFrom("good"))),
				e.admitted(plugin("p", "key-auth", configFrom("later")), "Secret $NS/later does not exist"),
				e.refused(plugin("p", "key-auth", "config: {hide_credentials: 3}"), "KongPlugin $NS/p", "config.hide_credentials: expected a boolean"),
				e.refused(plugin("p", "key-auth", configFrom("bad")), "config.key_names", "unknown field"),
				e.refused(plugin("p", "key-auth", configFrom("junk")), "Secret $NS/junk"),
				e.refused(clusterPlugin("p", "key-auth", false, clusterConfigFrom("bad")), "config.key_names"),
				e.admitted(strings.Replace(clusterPlugin("p", "no-such-plugin", false), "class: $NS", "class: other", 1)),
				e.holdsNothing(),
			)

			validated := func(config string) string {
				return labelled("Secret", "good", fields{"konghq.com/validate": "plugin"}, fields{"config": config})
			}
			e.apply(plugin("p", "key-auth", configFrom("good")))
			e.eventually(e.refused(validated("key_names: "+webhookCanary), "would break KongPlugin $NS/p", "config.key_names"))
			e.now(e.admitted(validated("key_names: [other]")), e.admitted(secret("good", fields{"config": "unlabelled, so never sent"})))

			e.kong.Stop()
			e.now(e.admitted(plugin("p", "key-auth", "config: {hide_credentials: 3}"), "Kong has not checked"))
		})
	}
}

func TestWebhookChecksConsumersAndCredentials(t *testing.T) {
	e := newEnv(t)
	elsewhere := e.ns + "-tenant"
	require.NoError(t, e.cluster.CreateNamespace(t.Context(), elsewhere))
	e.startWithWebhook("v1", "--watch-namespace="+elsewhere)
	require.NoError(t, e.cluster.Apply(t.Context(), elsewhere, e.expand(docs(consumer("victim", "victims-key"), apiKey("victims-key", webhookCanary)))))
	e.apply(consumer("alice", "alices-key"), apiKey("alices-key", "alice"), apiKey("copy", webhookCanary), secret("unlabelled", fields{"key": "k"}))
	e.eventually(e.refused(consumer("bob", "copy"), `its key is already in use by an older KongConsumer in another namespace`))
	e.eventually(e.refused(apiKey("alices-key", webhookCanary), "would break KongConsumer $NS/alice", "another namespace"))
	_, err := e.dryRun(consumer("bob", "copy"))
	require.NotRegexp(t, "victim|tenant", err.Error())
	e.now(
		e.admitted(consumer("alice", "alices-key")),
		e.admitted(apiKey("alices-key", "rotated")),
		e.admitted(consumer("bob", "later"), "Secret $NS/later does not exist"),
		e.refused(consumer("victim"), "username is already"),
		e.refused(consumer("bob", "unlabelled"), "konghq.com/credential is missing"),
		e.refused(credential("c", "basic-auth", fields{"username": webhookCanary}), "password"),
		e.refused(credential("c", "no-such-type", fields{"key": webhookCanary}), "unknown credential type"),
	)

	// A key moves at once, although the controller may not have heard yet that it is free.
	e.delete(consumer("alice"))
	e.apply(consumer("carol", "alices-key"))
}

func TestWebhookChecksIngresses(t *testing.T) {
	e := newEnv(t)
	legacy := ingress{name: "legacy", annotations: fields{"konghq.com/strip-path": "perhaps"}}
	e.apply(legacy.yaml())
	w := e.startWithWebhook("v1")
	edited, worse := legacy, legacy
	edited.path, worse.annotations = "/new", fields{"konghq.com/strip-path": "perhaps", "konghq.com/protocols": "gopher"}
	e.now(
		e.admitted(ingress{name: "app", service: "later", plugins: "later"}.yaml()),
		e.admitted(ingress{name: "app", tlsSecret: "later"}.yaml(), "Secret $NS/later does not exist"),
		e.refused(ingress{name: "app", path: "/~/(", pathType: "ImplementationSpecific"}.yaml(), "Ingress $NS/app"),
		e.refused(ingress{name: "app", annotations: fields{"konghq.com/protocols": "gopher"}}.yaml(), "konghq.com/protocols"),
		e.admitted(ingress{name: "app", class: "other", annotations: fields{"konghq.com/protocols": "gopher"}}.yaml()),
		e.admitted(edited.yaml(), "konghq.com/strip-path"),
		e.refused(worse.yaml(), "konghq.com/protocols"),
	)

	e.run("certificate is reloaded", func(e *env) {
		presented := func() []byte {
			conn, err := tls.Dial("tcp", w.addr, &tls.Config{RootCAs: e.ca.Pool()})
			require.NoError(e.t, err)
			defer conn.Close()
			return conn.ConnectionState().PeerCertificates[0].Raw
		}
		old, renewed := presented(), e.ca.Issue("127.0.0.1")
		require.NoError(e.t, os.WriteFile(w.certFile, []byte(renewed.CertPEM), 0o600))
		require.Equal(e.t, old, presented(), "half of a renewal")
		require.NoError(e.t, os.WriteFile(w.keyFile, []byte(renewed.KeyPEM), 0o600))
		require.Equal(e.t, renewed.Cert.Raw, presented())
	})
}
