package e2e

import (
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/refgate/refgate/test/sandbox"
)

func TestAnOutageGivesNoEventToEachReferrer(t *testing.T) {
	inBothWatchModes(t, func(t *testing.T, watchFlag string) {
		referrers := 5
		if *long {
			referrers = 200
		}
		e := newEnv(t)
		for i := range referrers {
			name := fmt.Sprint("app-", i)
			e.apply(tlsSecret(name, e.ca.Issue(host(name))), ingress{name: name, tlsSecret: name}.yaml())
		}
		e.useProxy()
		e.start(watchFlag)

		reads := &arrivals{match: forResource("secrets")}
		e.proxy.Intercept(sandbox.Expire().When(isSecretWatch).Then(sandbox.Fail(http.StatusServiceUnavailable).When(func(r *http.Request) bool {
			return !r.URL.Query().Has("labelSelector") && reads.note(r)
		})))
		e.proxy.CutWatches()
		e.eventually(reads.reach(4))
		// This Event is queued after any that the outage has caused.
		e.apply(ingress{name: "last", service: "absent"}.yaml())
		e.eventually(e.warned("Ingress/last"))
		e.apply(ingress{name: "very-last", service: "absent"}.yaml())
		e.eventually(e.warned("Ingress/very-last"))

		events, err := e.events()
		require.NoError(t, err)
		told := 0
		for _, event := range events {
			if strings.HasPrefix(event.InvolvedObject.Name, "app-") {
				told++
			}
		}
		assert.Zero(t, told, "the number of Events about the referrers")
	})
}

// It takes minutes.
func TestRefusedNamesAreAskedForEverMoreRarely(t *testing.T) {
	if !*long {
		t.Skip("needs -long")
	}
	const names = 600
	e := newEnv(t)
	e.apply(e.consumerOfAbsentSecrets("user", names))
	e.useProxy()
	requests := &arrivals{match: func(r *http.Request) bool {
		return forResource("secrets")(r) && r.URL.Query().Has("fieldSelector")
	}}
	e.proxy.Intercept(sandbox.Slow(400 * time.Millisecond).Then(sandbox.Fail(http.StatusForbidden)).When(requests.note))
	e.start("--secret-watch=named", "--log-level=error")

	began := requests.all()[0]
	<-time.After(time.Until(began.Add(2 * time.Minute))) // The rate is what is measured.
	var perMinute [3]int
	for _, at := range requests.all() {
		perMinute[min(at.Sub(began)/time.Minute, 2)]++
	}
	t.Logf("%d requests in the first minute, and %d in the second", perMinute[0], perMinute[1])
	assert.LessOrEqual(t, perMinute[1], 3*names)
}

// The wait is longer than the timeout of a read, and so it takes too long for every run.
func TestLongRetryAfterIsHonoured(t *testing.T) {
	if !*long {
		t.Skip("needs -long")
	}
	inBothWatchModes(t, func(t *testing.T, watchFlag string) {
		e := newEnv(t)
		gap := startBeforeGap(e, watchFlag)
		reads := &arrivals{match: isReadOf("changed")}
		e.intercept(func(w http.ResponseWriter, r *http.Request) bool {
			if !reads.note(r) || reads.count() > 1 {
				return false
			}
			w.Header().Set("Retry-After", "40")
			http.Error(w, "Too many requests, please try again later.", http.StatusTooManyRequests)
			return true
		})
		gap.change()
		gap.caughtUp()
		assert.GreaterOrEqual(t, reads.all()[1].Sub(reads.all()[0]), 40*time.Second)
	})
}
