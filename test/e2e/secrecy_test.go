package e2e

import (
	"encoding/base64"
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// marker is in every Secret of the test. It is short, since parsers cut what they quote.
const marker = "zq7mrk"

// Secret values go to Kong and nowhere else, whether they work, fail to parse,
// conflict, or make Kong refuse a config and quote them.
func TestSecretValuesGoOnlyToKong(t *testing.T) {
	e := newEnv(t)
	pair := e.ca.Issue(host("app"))
	var reported []check
	broken := func(object string, manifests ...string) {
		e.apply(manifests...)
		reported = append(reported, e.warned(object))
	}

	e.apply(
		secret("cert", fields{"tls.crt": pair.CertPEM, "tls.key": marker + "\n" + pair.KeyPEM, "unused": marker}),
		secret("guard", fields{"config": "key_names: [apikey, " + marker + "]"}), plugin("guard", "key-auth", configFrom("guard")),
		ingress{name: "app", tlsSecret: "cert", plugins: "guard"}.yaml(),
		apiKey("alice", marker), credential("alice-login", "basic-auth", fields{"username": marker, "password": marker}),
		consumer("alice", "alice", "alice-login"),
	)
	broken("Ingress/tls", secret("tls", fields{"tls.crt": marker, "tls.key": "-----BEGIN " + marker + "-----\nAAAA\n-----END " + marker + "-----\n"}),
		ingress{name: "tls", tlsSecret: "tls"}.yaml())
	broken("Service/client", tlsBackendRoute("client", e.echo, fields{"konghq.com/client-cert": "tls"}))
	broken("Secret/ca", labelled("Secret", "ca", caLabel, fields{"id": marker, "cert": e.ca.CertPEM}))
	broken("KongPlugin/patch", secret("patch", fields{"value": marker}), plugin("patch", "key-auth", configPatch("/realm", "patch")),
		ingress{name: "patch", plugins: "patch"}.yaml())
	for i, config := range []string{
		marker,                             // Not a mapping.
		"a: *" + marker,                    // YAML's errors quote an unknown anchor,
		"a: !!int " + marker,               // a value that does not fit its tag,
		"{[" + marker + "]: 1}",            // and a key that is no string.
		`{"key_names": [` + marker,         // Cut off.
		marker + ": 1",                     // Kong names a field that it does not know,
		"key_names: ['" + marker + " !?']", // and quotes some values.
	} {
		id := fmt.Sprint("config-", i)
		broken("KongPlugin/"+id, secret(id, fields{"config": config}), plugin(id, "key-auth", configFrom(id)), ingress{name: id, plugins: id}.yaml())
	}
	var consumers []string
	for i, source := range []func(name string) string{
		func(name string) string { return apiKey(name, marker) }, // Alice's.
		func(name string) string { return apiKey(name, marker+"-2\n") },
		func(name string) string { return secret(name, fields{"kongCredType": marker, "key": marker}) },
		func(name string) string {
			return credential(name, "key-auth", fields{"key": marker + "-3", "ttl": marker})
		},
		func(name string) string {
			return credential(name, "jwt", fields{"key": marker, "algorithm": marker, "secret": marker})
		},
		func(name string) string {
			return credential(name, "oauth2", fields{"name": marker, "client_id": marker, "client_secret": marker, "redirect_uris": marker, "hash_secret": marker})
		},
	} {
		id := fmt.Sprint("credential-", i)
		consumers = append(consumers, consumer(id, id))
		broken("KongConsumer/"+id, source(id), consumer(id, id))
	}

	e.start("--log-level=trace")
	e.eventually(e.answers(request{host: "app", key: marker}, 200), e.presents("app", pair), all(reported...),
		e.programmed(consumers[0], metav1.ConditionFalse))
	// A change takes other paths than the first load: events, and retained versions.
	e.apply(secret("guard", fields{"config": "a: *" + marker}), apiKey("alice", marker+"-rotated"))
	e.eventually(e.answers(request{host: "app", key: marker + "-rotated"}, 200), e.warned("KongPlugin/guard"))

	metrics, err := e.controller.Metrics(t.Context())
	require.NoError(t, err)
	events, err := e.events()
	require.NoError(t, err)
	places := fields{"the metrics": metrics.Text, "Events": inline(events)}
	for _, manifest := range append(consumers, consumer("alice"), plugin("guard", ""), ingress{name: "app"}.yaml()) {
		var live map[string]any
		require.NoError(t, e.read(manifest, &live))
		places["status"] += inline(live["status"])
	}
	require.NoError(t, e.controller.Stop())
	places["the log"] = e.controller.Log()

	keyLine := strings.Split(pair.KeyPEM, "\n")[2]
	for place, text := range places {
		for line := range strings.Lines(text) {
			for _, form := range append(disguises(marker), keyLine) {
				assert.NotContains(t, line, form, "in %s", place)
			}
		}
	}
}

// disguises returns the forms that a value takes when it is printed as text, as
// bytes or in JSON.
func disguises(value string) []string {
	raw := []byte(value)
	return []string{value, fmt.Sprintf("%x", raw), fmt.Sprintf("% x", raw), strings.Trim(fmt.Sprintf("%d", raw), "[]"), base64.StdEncoding.EncodeToString(raw)}
}
