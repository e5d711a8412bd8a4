package translate_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/refgate/refgate/internal/kong"
	"github.com/refgate/refgate/internal/translate"
	"github.com/refgate/refgate/internal/translate/scenario"
)

// The fleet translates again at ValidUntil and not before, so nothing may change in between, the text of a finding included.
func TestDatesChangeTheResultExactlyAtValidUntil(t *testing.T) {
	eachScenario(t, func(t *testing.T, s *scenario.Scenario, flavor kong.Flavor) {
		in := s.Input(t.Context(), flavor)
		for result := translate.Translate(in); !result.ValidUntil.IsZero() && result.ValidUntil.Before(scenario.Now.AddDate(1, 0, 0)); {
			want := render(t, s, result)
			in.Now = result.ValidUntil.Add(-time.Nanosecond)
			assert.Equal(t, want, render(t, s, translate.Translate(in)), "just before %s", result.ValidUntil)
			in.Now = result.ValidUntil
			result = translate.Translate(in)
			assert.NotEqual(t, want, render(t, s, result), "at %s", in.Now)
		}
	})
}
