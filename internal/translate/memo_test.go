package translate_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/refgate/refgate/internal/controller"
	"github.com/refgate/refgate/internal/kong"
	"github.com/refgate/refgate/internal/manifests"
	"github.com/refgate/refgate/internal/object"
	"github.com/refgate/refgate/internal/translate"
	"github.com/refgate/refgate/internal/translate/scenario"
	"github.com/refgate/refgate/pkg/reftrack"
)

const withClassParameters = everyReferrer + `---
apiVersion: networking.k8s.io/v1
kind: IngressClass
metadata: {name: kong}
spec:
  controller: ingress-controllers.konghq.com/kong
  parameters: {apiGroup: configuration.konghq.com, kind: IngressClassParameters, scope: Namespace, namespace: default, name: kong}
---
apiVersion: configuration.konghq.com/v1alpha1
kind: IngressClassParameters
metadata: {name: kong}
spec: {enableLegacyRegexDetection: false}
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata: {name: legacy}
spec:
  ingressClassName: kong
  rules: [{http: {paths: [{pathType: ImplementationSpecific, path: /a+, backend: {service: {name: web, port: {number: 80}}}}]}}]
`

// Each edit changes one thing that is memoized. As in a running controller, all other objects and
// Secrets keep their addresses and revisions, so only the right key can tell the memo of the change.
func TestAMemoMissesNoChange(t *testing.T) {
	for name, edit := range map[string][2]string{
		"key pair":          {`{{cert "secure.test"}}, tls.key: {{key "secure.test"}}`, `{{cert "renewed"}}, tls.key: {{key "renewed"}}`},
		"credential":        {"first-key", "second-key"},
		"consumer":          {"username: bob", "username: robert"},
		"plugin's Secret":   {"minute: 5", "minute: 6"},
		"plugin":            {"configFrom: {secretKeyRef: {name: limit, key: config}}", "config: {minute: 7}"},
		"Ingress":           {"bystander.test", "moved.test"},
		"Ingress's options": {"enableLegacyRegexDetection: false", "enableLegacyRegexDetection: true"},
		"HTTPRoute":         {"verified.test", "moved.test"},
	} {
		t.Run(name, func(t *testing.T) {
			cluster, memo := newLiveCluster(t), &translate.Memo{}
			configOf := func(in translate.Input, memo *translate.Memo) string {
				in.Memo = memo
				body, err := translate.Translate(in).Config.Encode()
				require.NoError(t, err)
				return string(body)
			}
			before := configOf(cluster.apply(withClassParameters), memo)
			edited := cluster.apply(strings.Replace(withClassParameters, edit[0], edit[1], 1))
			want := configOf(edited, nil)
			require.NotEqual(t, before, want, "the edit changes nothing")
			assert.Equal(t, want, configOf(edited, memo))
		})
	}
}

// The encoder copies an entity that it has seen before, and knows it by its address.
func TestAMemoKeepsTheEntitiesThatDidNotChange(t *testing.T) {
	cluster, memo := newLiveCluster(t), &translate.Memo{}
	first, second := cluster.apply(everyReferrer), cluster.apply(strings.Replace(everyReferrer, "first-key", "second-key", 1))
	first.Memo, second.Memo = memo, memo
	before, after := translate.Translate(first).Config, translate.Translate(second).Config
	assert.Same(t, before.Services[0].Routes[0], after.Services[0].Routes[0])
	assert.NotSame(t, before.Consumers[0], after.Consumers[0], "alice")
	assert.Same(t, before.Consumers[1], after.Consumers[1], "bob")
}

// liveCluster gives one graph after another, in which only what has been edited is a new version.
type liveCluster struct {
	t           *testing.T
	reconcilers *controller.Offline
	objects     map[object.ID]object.Object
	held        map[reftrack.Ref]reftrack.Result
	revision    uint64
}

func newLiveCluster(t *testing.T) *liveCluster {
	return &liveCluster{
		t: t, reconcilers: controller.NewOffline(controller.Options{IngressClass: "kong"}),
		objects: map[object.ID]object.Object{}, held: map[reftrack.Ref]reftrack.Result{},
	}
}

func (c *liveCluster) apply(text string) translate.Input {
	objects := objectsOf(c.t, text)
	for i, obj := range objects {
		if id := object.IDOf(obj); assert.ObjectsAreEqual(c.objects[id], obj) {
			objects[i] = c.objects[id]
		} else {
			c.objects[id] = obj
		}
	}
	lookup := manifests.Lookup(objects)
	g := c.reconcilers.Apply(c.t.Context(), objects, func(ref reftrack.Ref) reftrack.Result { return c.hold(lookup(ref)) })
	return translate.Input{Graph: g, Now: scenario.Now, Kong: kong.Profile{Flavor: kong.TraditionalCompatible}}
}

func (c *liveCluster) hold(latest reftrack.Result) reftrack.Result {
	if !assert.ObjectsAreEqual(c.held[latest.Ref].Object, latest.Object) {
		c.revision++
		latest.Revision = c.revision
		c.held[latest.Ref] = latest
	}
	return c.held[latest.Ref]
}
