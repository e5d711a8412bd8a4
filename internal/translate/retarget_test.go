package translate_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	discoveryv1 "k8s.io/api/discovery/v1"

	"github.com/refgate/refgate/internal/controller"
	"github.com/refgate/refgate/internal/kong"
	"github.com/refgate/refgate/internal/kong/declarative"
	"github.com/refgate/refgate/internal/manifests"
	"github.com/refgate/refgate/internal/object"
	"github.com/refgate/refgate/internal/translate"
	"github.com/refgate/refgate/internal/translate/scenario"
)

func TestRetargetGivesWhatTranslateDoes(t *testing.T) {
	retargeted, declined := 0, 0
	eachScenario(t, func(t *testing.T, s *scenario.Scenario, flavor kong.Flavor) {
		objects, random := slices.Clone(s.Steps[0]), rand.New(rand.NewPCG(3, 4))
		reconcilers := controller.NewOffline(controller.Options{
			IngressClass: "kong", Gateways: controller.GatewayOptions{Front: s.Options.Fleet.Front},
		})
		in := translate.Input{Now: scenario.Now, Kong: s.Kong, Options: s.Options, Encoder: &declarative.Encoder{}}
		in.Kong.Flavor, in.Graph = flavor, reconcilers.Apply(t.Context(), objects, manifests.Lookup(objects))
		earlier := translate.Translate(in)
		for range 8 {
			if !changeEndpoints(objects, random) {
				return
			}
			in.Graph = reconcilers.Apply(t.Context(), objects, manifests.Lookup(objects))
			whole := in
			whole.Encoder = &declarative.Encoder{}
			got, want := translate.Retarget(in, earlier), translate.Translate(whole)
			if got == nil {
				declined, earlier = declined+1, want
				continue
			}
			require.Equal(t, string(want.Body.Bytes()), string(got.Body.Bytes()))
			require.Equal(t, want.Findings, got.Findings)
			require.Equal(t, want.Statuses, got.Statuses)
			require.Equal(t, want.Size.Bytes, got.Size.Bytes)
			retargeted, earlier = retargeted+1, got
		}
	})
	assert.Positive(t, declined)
	assert.Greater(t, retargeted, declined)
}

// changeEndpoints gives one of the slices new endpoints, and reports whether there is one. They are drawn
// from few addresses, so that Services come to share some. Now and then there are enough to share an upstream.
func changeEndpoints(objects []object.Object, random *rand.Rand) bool {
	for _, i := range random.Perm(len(objects)) {
		slice, isSlice := objects[i].(*discoveryv1.EndpointSlice)
		if !isSlice {
			continue
		}
		slice = slice.DeepCopy()
		slice.Generation++
		slice.ResourceVersion, slice.Endpoints = fmt.Sprint(slice.Generation), nil
		first, count := random.IntN(4), []int{1, 1, 2, 2, 3, 600}[random.IntN(6)]
		for n := first; n < first+count; n++ {
			slice.Endpoints = append(slice.Endpoints, discoveryv1.Endpoint{
				Addresses:  []string{fmt.Sprintf("10.0.%d.%d", n/250, n%250+1)},
				Conditions: discoveryv1.EndpointConditions{Ready: new(n == first || random.IntN(20) > 0)},
			})
		}
		objects[i] = slice
		return true
	}
	return false
}
