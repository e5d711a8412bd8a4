package routeorder

import (
	"flag"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"runtime/debug"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/refgate/refgate/test/gateway"
)

var (
	seed     = flag.Uint64("seed", 1, "seed of the sets and requests; 0 draws one")
	sets     = flag.Int("sets", 75, "sets for each router flavor, divided among the families")
	examples = flag.Int("examples", 3, "failed sets to reduce and print in full, for each flavor and family")
)

// A family is a kind of set, and the promise that is made for it.
type family struct {
	name     string
	features features
	judge    func(exchange) verdict
	// isPlain means that the sets have only plain hosts and paths, so that Kong's choice is never in doubt.
	isPlain bool
	// keepsKICsOrder stands for --route-order=kic.
	keepsKICsOrder bool
}

var families = []family{
	{name: "plain", judge: judgePlain, isPlain: true},
	{name: "many", features: features{many: true}, judge: judgePlain, isPlain: true},
	{name: "conditions", features: features{conditions: true, queries: true, grpc: true}, judge: judgeConditions},
	{name: "kongs-order", features: features{kongsOrder: true}, judge: judgeKongsOrder},
	{name: "report-only", features: features{conditions: true, queries: true}, judge: judgeConditions, keepsKICsOrder: true},
}

func setsPerFamily() int { return (*sets + len(families) - 1) / len(families) }

// featuresUnder leaves out query matches where Kong has none.
func (f family) featuresUnder(flavor string) features {
	with := f.features
	with.queries = with.queries && flavor == "expressions"
	return with
}

func TestMain(m *testing.M) {
	debug.SetGCPercent(800) // Each config is small, and soon garbage.
	flag.Parse()
	for *seed == 0 {
		*seed = rand.Uint64()
	}
	os.Exit(m.Run())
}

func TestRequestsTakeTheRightRoute(t *testing.T) {
	network := startBackends(t)
	for _, flavor := range gateway.Flavors {
		t.Run(flavor, func(t *testing.T) {
			t.Parallel()
			h := startHarness(t, flavor, network)
			for _, f := range families {
				t.Run(f.name, func(t *testing.T) {
					h.routerFailures = 0
					r := &run{harness: h, family: f, answers: map[verdict]int{}, sets: map[verdict]int{}}
					for i := range setsPerFamily() {
						t.Run(strconv.Itoa(i), func(t *testing.T) { r.checkSet(t, newDice(*seed, fmt.Sprint(f.name, i))) })
					}
					fmt.Printf("%s, %s, on %s with -seed=%d: %s\n", flavor, f.name, gateway.Engine(), *seed, r.summary())
				})
			}
		})
	}
}

// A run checks the sets of one family under one flavor.
type run struct {
	*harness
	family family

	// answers counts the answers with each verdict, and sets the sets that had such an answer.
	answers, sets map[verdict]int
	// contested counts the requests that more than one object matched.
	contested  int
	failedSets int
}

func (r *run) checkSet(t *testing.T, d dice) {
	s := drawSet(d, r.family.featuresUnder(r.flavor))
	loaded := r.load(t, s, r.family.keepsKICsOrder)
	var failures []exchange
	verdicts := map[verdict]bool{}
	for _, q := range drawRequests(d, s) {
		x := r.exchange(t, s, loaded, q)
		for _, v := range r.verdicts(x) {
			r.answers[v]++
			verdicts[v] = true
		}
		r.contested += oneIf(x.isContested())
		if r.failure(x) != "" {
			failures = append(failures, x)
		}
	}
	for v := range verdicts {
		r.sets[v]++
	}
	if len(failures) > 0 {
		r.fail(t, s, failures[0])
	}
}

func (r *run) exchange(t *testing.T, s set, loaded translation, q request) exchange {
	return exchange{request: q, got: r.send(t, q), contenders: s.contenders(q), findings: loaded.findings, explanation: loaded.explain(t, q)}
}

// verdicts are that on the answer, and that on its explanation.
func (r *run) verdicts(x exchange) []verdict {
	return []verdict{r.family.judge(x), judgeExplanation(x.explanation, x.got, !r.family.isPlain)}
}

// failure returns the first verdict that does not pass, or "".
func (r *run) failure(x exchange) verdict {
	for _, v := range r.verdicts(x) {
		if !v.passes() {
			return v
		}
	}
	return ""
}

func (r *run) fail(t *testing.T, s set, x exchange) {
	v := r.failure(x)
	r.failedSets++
	t.Errorf("%s: %s\nrepeat with: %s", v, x.request, repeatCommand(t))
	if r.failedSets > *examples {
		return
	}
	s = reduce(s, func(smaller set) bool {
		retried := r.exchange(t, smaller, r.load(t, smaller, r.family.keepsKICsOrder), x.request)
		if r.failure(retried) != v {
			return false
		}
		x = retried
		return true
	})
	t.Logf("reduced, beside testdata/cluster.yaml:\n%s\nrequest: %s\nwant:    %s\ngot:     %s\n%s\n%s",
		s.manifests(), x.request, x.want(), x.got, x.findings, x.explanation.Text())
}

func repeatCommand(t *testing.T) string {
	pattern := strings.ReplaceAll(t.Name(), "/", "$/^")
	return fmt.Sprintf("go test -C test ./routeorder -seed=%d -sets=%d -run '%s$'", *seed, *sets, pattern)
}

func (r *run) summary() string {
	text := fmt.Sprintf("%d requests matched several objects", r.contested)
	if r.routerFailures > 0 {
		text += fmt.Sprintf("; Kong's router failed %d times, each after a route whose priority overflows", r.routerFailures)
	}
	for _, v := range slices.Sorted(maps.Keys(r.answers)) {
		text += fmt.Sprintf("\n%7d answers in %4d sets: %s", r.answers[v], r.sets[v], v)
	}
	return text
}
