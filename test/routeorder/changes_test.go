package routeorder

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/refgate/refgate/test/gateway"
)

// The migration guide has people drop --route-order=kic once the metric is 0, and promises that their routes keep their names.
func TestTheMetricSaysWhetherTheTwoOrdersDiffer(t *testing.T) {
	for _, flavor := range gateway.Flavors {
		tr, differing := newTranslator(t, flavor), 0
		for i := range *sets {
			f := families[i%len(families)]
			s := drawSet(newDice(*seed, fmt.Sprint("metric", i)), f.featuresUnder(flavor))
			kic, spec := tr.translate(t, s, true), tr.translate(t, s, false)
			about := flavor + "\n" + s.manifests()

			require.Equal(t, kic.reordered, spec.reordered, about)
			require.Equal(t, spec.reordered == 0, bytes.Equal(kic.config, spec.config), about)
			require.Subset(t, routeNames(t, spec), routeNames(t, kic), about)
			differing += oneIf(spec.reordered > 0)
		}
		require.NotContains(t, []int{0, *sets}, differing, "the sets must have both outcomes")
	}
}

func TestRoutesThatOverlapWithNoneAreLeftAlone(t *testing.T) {
	for _, flavor := range gateway.Flavors {
		tr := newTranslator(t, flavor)
		for i := range *sets {
			s := drawSet(newDice(*seed, fmt.Sprint("apart", i)), features{conditions: true, kongsOrder: true})
			for j := range s {
				s[j] = s[j].alone(fmt.Sprintf("*.site-%d.test", j))
			}
			got := tr.translate(t, s, false)
			require.Zero(t, got.reordered, s.manifests())
			require.NotContains(t, got.findings.String(), "for example", s.manifests())
		}
	}
}

// alone cuts a route down to one match, on a host of its own.
func (r route) alone(host string) route {
	if len(r.rules) == 0 {
		r.hosts = []string{host}
		return r
	}
	r = r.clone()
	r.rules, r.hosts, r.defaultBackend = r.rules[:1], []string{host}, ""
	r.rules[0].host, r.rules[0].matches = "", r.rules[0].matches[:1]
	return r
}

func routeNames(t *testing.T, translated translation) []string {
	t.Helper()
	var config map[string]any
	require.NoError(t, json.Unmarshal(translated.config, &config))
	return slices.Collect(maps.Keys(markRoutes(config)))
}
