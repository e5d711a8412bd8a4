package ownership_test

import (
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/refgate/refgate/internal/model"
	"github.com/refgate/refgate/internal/model/ownership"
)

// holds parses lines of a namespace, a use and a host.
func holds(lines ...string) (parsed []ownership.Hold) {
	for _, line := range lines {
		fields := strings.Fields(line)
		parsed = append(parsed, ownership.NewHold(fields[0], ownership.Use(fields[1]), fields[2]))
	}
	return parsed
}

// claims come from objects in the order of their age.
func claims(lines ...string) (made []ownership.Claim) {
	for i, hold := range holds(lines...) {
		made = append(made, ownership.Claim{Hold: hold, Owner: &model.Owner{Created: time.Unix(int64(i), 0)}})
	}
	return made
}

func TestSecondClaimStandsOnlyIfItTakesNothingFromTheFirst(t *testing.T) {
	for _, tc := range []struct {
		first, second string
		stands        bool
	}{
		{"routes x.example.com", "routes y.example.com", true},
		{"routes x.example.com", "routes X.example.com:8443", false},
		{"routes x.example.com", "routes x.example.*", false},
		{"routes x.example.com", "routes *", false},
		{"routes x.eu.example.com", "routes *.example.com", false},
		{"routes *.example.com", "routes x.eu.example.com", false},
		{"routes *.example.com", "routes example.com", true},
		{"routes *.example.com", "routes *.myexample.com", true},
		{"routes *.example.com", "certificate x.example.com", false},
		{"routes x.example.com", "certificate *.example.com", false},
		{"routes x.example.com", "certificate *", false},
		{"certificate x.example.com", "routes x.example.com", false},
		{"certificate x.example.com", "routes *.example.com", false},
		{"certificate x.example.com", "certificate x.example.com", false},
		{"certificate x.example.com", "certificate *.example.com", true},
		{"certificate *.example.com", "routes x.example.com", true},
		{"certificate *", "routes x.example.com", true},
	} {
		want := holds("a " + tc.first)
		if tc.stands {
			want = append(want, holds("b "+tc.second)...)
		}
		assert.Equal(t, want, ownership.Settle(claims("a "+tc.first, "b "+tc.second), ownership.Record{}, nil).Claimed(), "%+v", tc)
	}
}

func TestWhatIsAgreedGoesBeforeWhatIsRememberedAndThatBeforeAge(t *testing.T) {
	const oldest, remembered, agreed = "a routes example.com", "b routes example.com", "c routes example.com"
	all := claims(oldest, remembered, agreed)
	assert.Equal(t, holds(remembered), ownership.Settle(all, ownership.Record{Remembered: holds(remembered)}, nil).Claimed())
	record := ownership.Record{Agreed: holds(agreed), Remembered: holds(remembered)}
	assert.Equal(t, holds(agreed), ownership.Settle(all, record, nil).Claimed())
	assert.Empty(t, ownership.Settle(all[:2], record, nil).Claimed(), "a hold stands until it is released")
}

func TestPlatformIsRefusedNothingAndHoldsItsExactHosts(t *testing.T) {
	owners := ownership.Settle(claims(
		"platform routes *.example.com", "platform routes admin.example.com", "a routes a.example.com", "platform routes a.example.com",
	), ownership.Record{}, []string{"platform"})
	assert.NoError(t, owners.CheckRoute("a", "a.example.com", false))
	assert.NoError(t, owners.CheckRoute("platform", "a.example.com", false))
	assert.NoError(t, owners.CheckRoute("platform", "", false))
	assert.Error(t, owners.CheckRoute("a", "admin.example.com", false))
}

func TestWildcardCertificateGivesNoRightToOthersChallenges(t *testing.T) {
	owners := ownership.Settle(claims("a certificate *.example.com", "b routes b.example.com"), ownership.Record{}, nil)
	assert.Error(t, owners.CheckRoute("a", "*.example.com", true))
	assert.Error(t, owners.CheckRoute("a", "b.example.com", true))
	assert.NoError(t, owners.CheckRoute("b", "b.example.com", true))
}

// The API server does not check a TCPIngress's hosts, and the record has a line for each hold.
func TestTextThatIsNoHostIsNeverHeld(t *testing.T) {
	for _, host := range []string{"a b", "a\nrival routes shop.example.com", strings.Repeat("a", 300)} {
		claim := ownership.Claim{Hold: ownership.NewHold("rival", ownership.Routes, host), Owner: &model.Owner{}}
		assert.Empty(t, ownership.Settle([]ownership.Claim{claim}, ownership.Record{}, nil).Claimed(), host)
	}
}
