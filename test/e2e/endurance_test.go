package e2e

import (
	"flag"
	"fmt"
	"math/bits"
	"net/http"
	"regexp"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/refgate/refgate/test/sandbox"
)

var long = flag.Bool("long", false, "run the endurance tests at full size, as `make endurance` does")

// A footprint is all that could pile up in a controller.
type footprint struct{ Goroutines, Series, Watches, LiveHeapKiB int }

var seriesName = regexp.MustCompile(`(?m)^\w+(\{.*\})?`)

// byOutcome matches the series that appear when something first ends that way, which a race may decide. There are few ways.
var byOutcome = regexp.MustCompile(`success="false"|^rest_client_requests_total\{`)

func TestNothingPilesUp(t *testing.T) {
	inBothWatchModes(t, func(t *testing.T, watchFlag string) {
		cycles, batch := 60, 20
		if *long {
			cycles, batch = 10_000, 50
		}
		e := newEnv(t)
		e.useProxy()
		var watches atomic.Int64
		e.proxy.Intercept(sandbox.Fault(func(next http.Handler) http.Handler {
			return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
				watches.Add(1)
				defer watches.Add(-1)
				next.ServeHTTP(w, r)
			})
		}).When(isSecretWatch))
		e.start(watchFlag, "--log-level=info")

		pair := e.ca.Issue("cycled")
		cycle := func(first int) {
			var manifests []string
			for i := first; i < first+batch; i++ {
				name := fmt.Sprint("cycle-", i) // A name that came back could hide an entry that stayed.
				both := []string{tlsSecret(name, pair), ingress{name: name, tlsSecret: name}.yaml()}
				manifests = append(manifests, both[i%2], both[1-i%2])
			}
			e.apply(manifests...)
			e.eventually(e.holds(float64(batch)), e.presents(fmt.Sprint("cycle-", first+batch-1), pair))
			e.delete(manifests...)
			e.eventually(e.holdsNothing(), e.metric("refgate_referrers", 0), e.metric("refgate_watches", 0), e.configHas("cycle-", false))
		}
		measure := func() (footprint, sets.Set[string]) {
			metrics, err := e.controller.Metrics(t.Context())
			require.NoError(t, err)
			goroutines, _ := metrics.Sum("go_goroutines")
			heap, found := metrics.Sum("go_gc_heap_live_bytes")
			require.True(t, found)
			series := sets.New(slices.DeleteFunc(seriesName.FindAllString(metrics.Text, -1), byOutcome.MatchString)...)
			return footprint{int(goroutines), len(series), int(watches.Load()), int(heap) >> 10}, series
		}

		cycle(0) // The first use of anything makes its buffers and its metrics.
		e.eventually(equal("the number of Secret watches", 0, func() (int64, error) { return watches.Load(), nil }))
		before, seriesBefore := measure()
		for first := batch; first <= cycles; first += batch {
			cycle(first)
		}
		var after footprint
		e.eventually(func() error { // Each scrape brings the next collection of garbage nearer.
			const spareGoroutines, spareKiB = 5, 1024
			var series sets.Set[string]
			if after, series = measure(); after.Goroutines > before.Goroutines+spareGoroutines || !seriesBefore.IsSuperset(series) ||
				after.Watches > 0 || after.LiveHeapKiB > before.LiveHeapKiB+spareKiB {
				return fmt.Errorf("it was %+v, and is %+v, with the new series %v", before, after, sets.List(series.Difference(seriesBefore)))
			}
			return nil
		})
		t.Logf("before %d cycles: %+v; after: %+v", cycles, before, after)
	})
}

func TestMissingSecretCostsEverLess(t *testing.T) {
	inBothWatchModes(t, func(t *testing.T, watchFlag string) {
		e := newEnv(t)
		e.useProxy()
		reads := &arrivals{match: isReadOf("absent")}
		others := &arrivals{match: func(r *http.Request) bool { return isSecretWatch(r) || strings.Contains(r.URL.Path, "/events") }}
		e.intercept(func(_ http.ResponseWriter, r *http.Request) bool {
			_ = reads.note(r) || others.note(r)
			return false
		})
		e.start(watchFlag)
		began := time.Now()
		e.apply(ingress{name: "app", tlsSecret: "absent"}.yaml())
		e.eventually(e.warned("Ingress/app", "Secret $NS/absent"), e.published("app", publishedIP))
		first, lines := reads.count(), strings.Count(e.controller.Log(), "\n")
		e.eventually(reads.reach(first + 1))
		if *long {
			<-time.After(10*time.Minute - time.Since(began))
		}

		events, err := e.events()
		require.NoError(t, err)
		lines = strings.Count(e.controller.Log(), "\n") - lines
		t.Logf("in %s: %d reads, %d watches and Event writes, %d more lines of debug log, %d Events",
			time.Since(began).Round(time.Second), reads.count(), others.count(), lines, len(events))
		doublings := bits.Len(uint(time.Since(began).Seconds()))
		require.LessOrEqual(t, reads.count(), 4+doublings)
		require.LessOrEqual(t, others.count(), 4+int(time.Since(began)/(150*time.Second)))
		require.LessOrEqual(t, lines, 4+2*doublings)
		require.Len(t, events, 1)
	})
}

func TestEndpointChangeIsQuickBesideARefusedObject(t *testing.T) {
	if !*long {
		t.Skip("a timing: run it with -long")
	}
	e := newEnvIn(t, shared) // It runs alone.
	for i := range 999 {
		name := fmt.Sprint("app-", i)
		e.apply(service(name, e.echo, nil), ingress{name: name, service: name}.yaml())
	}
	e.apply(plugin("bad", "key-auth", "config: {hide_credentials: perhaps}"), ingress{name: "bad", plugins: "bad"}.yaml())
	e.kong.InterceptAdmin(refusing(poison, untagged))
	e.start("--log-level=info")
	e.eventually(e.isolates(1), e.published("app-998", publishedIP), e.published("bad", publishedIP))

	loads := make(chan []byte, 1000)
	e.kong.OnLoad(func(body []byte) { loads <- body })
	measure := func(what string, times int, before func(i int)) (worst time.Duration) {
		var took []time.Duration
		for i := range times {
			backend := e.newEcho(sandbox.EchoOptions{Name: "moved"})
			<-time.After(2500 * time.Millisecond) // After a quiet spell. The pace under lasting churn is not what is measured.
			before(i)
			began := time.Now()
			e.apply(backend.EndpointSlice("app-500"))
			for !strings.Contains(string(<-loads), backend.IP+":") {
				require.Less(t, time.Since(began), patience)
			}
			took = append(took, time.Since(began).Round(time.Millisecond))
		}
		slices.Sort(took)
		t.Logf("%s: median %s, worst of %d %s", what, took[times/2], times, took[times-1])
		return took[times-1]
	}
	worst := measure("with one object set aside", 15, func(int) {})
	measure("right after an edit that Kong refuses and names", 5, func(i int) {
		e.apply(plugin("bad", "key-auth", fmt.Sprint("config: {hide_credentials: perhaps-", i, "}")))
	})
	measure("right after an edit that has to be searched for", 5, func(i int) {
		e.apply(ingress{name: poison, path: fmt.Sprint("/", i)}.yaml())
	})
	require.Less(t, worst, time.Second)
}
