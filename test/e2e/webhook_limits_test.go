package e2e

import (
	"crypto/tls"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

func repeated(n int, separator string, item func(i int) string) string {
	items := make([]string, n)
	for i := range items {
		items[i] = item(i)
	}
	return strings.Join(items, separator)
}

// wideIngress has the same paths on each of its hosts.
func wideIngress(hosts, paths int, annotations fields) string {
	entries := repeated(paths, ",", func(i int) string {
		return fmt.Sprintf(`{"path":"/p%d","pathType":"Prefix","backend":{"service":{"name":"s%[1]d","port":{"number":80}}}}`, i)
	})
	rules := repeated(hosts, ",", func(i int) string { return fmt.Sprintf(`{"host":"h%d.example.com","http":{"paths":[%s]}}`, i, entries) })
	return fmt.Sprintf(`{"apiVersion":"networking.k8s.io/v1","kind":"Ingress","metadata":{"name":"wide","annotations":%s},`+
		`"spec":{"ingressClassName":"$NS","rules":[%s]}}`, inline(nonNil(annotations)), rules)
}

func numbered(n int, format string) string {
	return repeated(n, ",", func(i int) string { return fmt.Sprintf(format, i) })
}

// offer sends the webhook an object as the API server would, and returns the answer.
func (e *env) offer(w webhook, object string) (string, error) {
	var typeMeta metav1.TypeMeta
	if err := json.Unmarshal([]byte(object), &typeMeta); err != nil {
		return "", err
	}
	kind := typeMeta.GroupVersionKind()
	body := e.expand(fmt.Sprintf(`{"apiVersion":"admission.k8s.io/v1","kind":"AdmissionReview","request":{"uid":"1","namespace":"$NS",`+
		`"kind":{"group":%q,"kind":%q},"operation":"CREATE","object":%s}}`, kind.Group, kind.Kind, object))
	transport := &http.Transport{TLSClientConfig: &tls.Config{RootCAs: e.ca.Pool()}, DisableKeepAlives: true}
	resp, err := (&http.Client{Transport: transport, Timeout: patience}).Post("https://"+w.addr, "application/json", strings.NewReader(body))
	if err != nil {
		return "", err
	}
	defer resp.Body.Close()
	answer, err := io.ReadAll(resp.Body)
	return string(answer), err
}

func longPlugin(items int) string {
	return `{"apiVersion":"configuration.konghq.com/v1","kind":"KongPlugin","metadata":{"name":"long"},"plugin":"cors",` +
		`"config":{"a":[` + numbered(items, `{"a":%d}`) + `]}}`
}

func longConsumer(credentials int) string {
	return `{"apiVersion":"configuration.konghq.com/v1","kind":"KongConsumer","username":"long",` +
		`"metadata":{"name":"long","annotations":{"kubernetes.io/ingress.class":"$NS"}},"credentials":[` + numbered(credentials, `"s%d"`) + `]}`
}

func TestWebhookRefusesWhatIsTooLargeOnlyIfItIsOursAndNew(t *testing.T) {
	e := newEnv(t)
	tags := fields{"konghq.com/tags": numbered(600, "t%d")}
	e.apply(wideIngress(100, 1, tags))
	e.startWithWebhook("v1")
	another := strings.Replace(wideIngress(100, 1, tags), `"wide"`, `"another"`, 1)
	e.now(
		e.refused(another, "Ingress $NS/another", "too large", "come to 60000, and the limit is 50000"),
		e.admitted(strings.Replace(another, "$NS", "other", 1)),
		e.admitted(wideIngress(101, 1, tags), "has not checked", "the limit is 50000"),
		e.refused(longConsumer(10_001), "it names 10001 other objects"),
		e.refused(longPlugin(25_000), "values, and the limit is 50000"),
	)
}

func TestWebhookFitsTheDeploymentsMemoryLimit(t *testing.T) {
	e := newEnv(t)
	w := e.newWebhook()
	opts, limit := e.asDeployed()
	opts.Args = append(append(opts.Args, w.flags()...), "--watch-namespace="+e.ns)
	e.launchWith(opts)
	require.NoError(t, e.controller.WaitReady(t.Context()))
	e.eventually(loaded(e.kong))

	plugins := func(n int) fields { return fields{"konghq.com/plugins": numbered(n, "p%d")} }
	aliases := func(n int) fields { return fields{"konghq.com/host-aliases": numbered(n, "a%d.example.com")} }
	for _, object := range []string{
		wideIngress(1000, 1, plugins(1000)), wideIngress(1000, 1, aliases(1000)), wideIngress(100, 100, nil),
		wideIngress(1000, 1, fields{"konghq.com/tags": strings.Repeat("t", 100_000)}), longPlugin(100_000), longConsumer(30_000),
	} {
		answer, err := e.offer(w, object)
		require.NoError(t, err)
		require.Contains(t, answer, "it is too large")
	}

	// These are just within the limits. Each is reviewed by itself, and then they all come at once, several times over.
	largest := []string{wideIngress(100, 1, plugins(500)), wideIngress(100, 1, aliases(500)), longPlugin(24_000), longConsumer(10_000)}
	if *long {
		largest = append(largest, wideIngress(4100, 1, nil), wideIngress(1, 4900, nil))
	}
	for _, object := range largest {
		answer, err := e.offer(w, object)
		require.NoError(t, err)
		require.NotRegexp(t, "too large|Refgate has not checked", answer)
		t.Logf("peak RSS %d MiB", e.peakRSS()>>20)
	}
	var requests sync.WaitGroup
	for i := range 16 {
		requests.Go(func() {
			answer, err := e.offer(w, largest[i%len(largest)])
			assert.NoError(t, err)
			assert.Regexp(t, `"allowed"|the webhook is busy`, answer)
		})
	}
	requests.Wait()
	e.requirePeakBelow(limit)
}
