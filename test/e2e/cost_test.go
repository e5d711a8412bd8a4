package e2e

import (
	"crypto/rand"
	"encoding/base64"
	"fmt"
	"net/http"
	"runtime"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/refgate/refgate/test/sandbox"
)

const (
	garbageObjects    = 50 // Of each kind.
	garbageBody       = 400 << 10
	garbageAnnotation = 50 << 10
)

// Cost follows references: unreferenced Secrets and ConfigMaps are never read.
func TestUnreferencedObjectsCostNothing(t *testing.T) {
	e := newClusterEnv(t, sandbox.KongCRDs())
	// The audit log does not say in which form an object was asked for.
	e.intercept(func(_ http.ResponseWriter, r *http.Request) bool {
		query := r.URL.Query()
		if (forResource("secrets")(r) || forResource("configmaps")(r)) && !query.Has("fieldSelector") && !query.Has("labelSelector") {
			preferred, _, _ := strings.Cut(r.Header.Get("Accept"), ",")
			assert.Contains(t, preferred, "as=PartialObjectMetadata", "%s selects nothing, yet asks for bodies", r.URL)
		}
		return false
	})
	pair := e.ca.Issue(host("*"))
	e.apply(
		tlsSecret("one", pair), ingress{name: "one", tlsSecret: "one"}.yaml(),
		tlsSecret("two", pair), ingress{name: "two", tlsSecret: "two"}.yaml(),
		// These name the Secret "foreign", but nothing that is ours does.
		tlsSecret("foreign", pair),
		ingress{name: "other-class", class: "other", tlsSecret: "foreign"}.yaml(),
		strings.ReplaceAll(consumer("other-class", "foreign"), "$NS", "other"),
		service("unrouted", e.echo, fields{"konghq.com/protocol": "https", "konghq.com/client-cert": "foreign"}),
	)
	e.start()
	e.now(e.presents("one", pair), e.presents("two", pair))
	cleanBytes, cleanRSS := e.proxy.BytesRead(), e.peakRSS()

	var bytesBefore int64
	e.restart(func() {
		for i := range garbageObjects {
			e.createGarbage(fmt.Sprint("garbage-", i))
		}
		bytesBefore = e.proxy.BytesRead()
	})
	// Taking a watch's position reads one object's metadata, for each kind.
	assert.Less(t, e.proxy.BytesRead()-bytesBefore, cleanBytes+5*garbageAnnotation, "bytes read to start")
	assert.Less(t, e.peakRSS(), cleanRSS+garbageObjects*garbageBody, "peak RSS, allowing for half the garbage")

	posts := e.kong.Posts()
	const changes = 5
	for i := range changes {
		e.createGarbage(fmt.Sprint("late-garbage-", i))
	}
	e.eventually(atLeast("the number of dropped events", changes, func() float64 {
		dropped, _ := e.scrape("refgate_watch_events_dropped_total")
		return dropped
	}))
	e.now(e.holds(2), e.metric("refgate_references", 2))
	assert.Equal(t, posts, e.kong.Posts(), "pushes")

	entries, err := e.cluster.Audit(e.controller.Account)
	require.NoError(t, err)
	read := map[string]bool{}
	for _, entry := range entries {
		switch {
		case entry.Name != "":
			read[entry.Resource+"/"+entry.Name] = true
		case entry.Query.Get("labelSelector") == "konghq.com/ca-cert=true":
		case entry.Verb == "list":
			assert.Equal(t, "1", entry.Query.Get("limit"), "a list of everything: %+v", entry)
		default:
			assert.Equal(t, "watch", entry.Verb)
			assert.NotContains(t, []string{"", "0"}, entry.Query.Get("resourceVersion"), "a watch that replays everything: %+v", entry)
			assert.NotEqual(t, "true", entry.Query.Get("sendInitialEvents"), "a watch that replays everything: %+v", entry)
		}
	}
	assert.Equal(t, map[string]bool{"secrets/one": true, "secrets/two": true}, read)
}

// peakRSS is 0 where it cannot be measured.
func (e *env) peakRSS() int64 {
	if runtime.GOOS != "linux" {
		return 0
	}
	peak, err := e.controller.PeakRSS()
	require.NoError(e.t, err)
	return peak
}

// createGarbage creates a Secret and a ConfigMap that do not compress.
func (e *env) createGarbage(name string) {
	body := make([]byte, garbageBody)
	_, _ = rand.Read(body) // Never fails.
	note := base64.StdEncoding.EncodeToString(body)[:garbageAnnotation]
	meta := metav1.ObjectMeta{Namespace: e.ns, Name: name, Annotations: fields{"note": note}}
	data := map[string][]byte{"garbage": body}
	require.NoError(e.t, e.cluster.Client.Create(e.t.Context(), &corev1.Secret{ObjectMeta: meta, Data: data}))
	require.NoError(e.t, e.cluster.Client.Create(e.t.Context(), &corev1.ConfigMap{ObjectMeta: meta, BinaryData: data}))
}

func TestServiceReferencesCountOnlyWhileRouted(t *testing.T) {
	e := newEnv(t)
	useTLSBackend(e)
	route := ingress{name: "app", service: "app"}.yaml()
	e.apply(
		tlsSecret("client", e.ca.Issue("gateway")),
		service("app", e.echo, fields{"konghq.com/protocol": "https", "konghq.com/client-cert": "client"}),
	)
	e.start()
	e.now(e.holdsNothing())

	e.apply(route)
	e.eventually(e.arrives(request{host: "app"}, clientName, "gateway"), e.holds(1))
	e.delete(route)
	e.eventually(e.holdsNothing())
}

func TestChangeCostsOneReadAndWakesOnlyItsReferrers(t *testing.T) {
	e := newEnv(t)
	const bystanders = 20
	before := e.ca.Issue("before")
	var settled []check
	for i := range bystanders {
		name := fmt.Sprint("bystander-", i)
		e.apply(tlsSecret(name, before), ingress{name: name, tlsSecret: name}.yaml())
		settled = append(settled, e.published(name, publishedIP))
	}
	e.apply(tlsSecret("shared", before), ingress{name: "one", tlsSecret: "shared"}.yaml(), ingress{name: "two", tlsSecret: "shared"}.yaml())
	e.start()
	e.eventually(settled...)
	work := func() (reads, reconciles float64) {
		reads, err := e.scrape("refgate_fetches_total")
		require.NoError(t, err)
		reconciles, err = e.scrape("controller_runtime_reconcile_total")
		require.NoError(t, err)
		return reads, reconciles
	}

	// Start-up leaves requeues and echoes of status writes behind, which die down.
	// Waking everyone would not.
	e.eventually(func() error {
		readsBefore, reconcilesBefore := work()
		rotated := e.ca.Issue("rotated")
		e.apply(tlsSecret("shared", rotated))
		e.eventually(e.presents("one", rotated), e.presents("two", rotated))
		e.flush()
		reads, reconciles := work()
		reads, reconciles = reads-readsBefore, reconciles-reconcilesBefore
		if reads != 1 || reconciles >= bystanders/2 {
			return fmt.Errorf("one change cost %v reads and %v reconciles", reads, reconciles)
		}
		return nil
	})
}
