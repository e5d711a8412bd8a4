package pki_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/refgate/refgate/internal/pki"
)

const day = 24 * time.Hour

var issuedAt = time.Date(2026, 1, 1, 0, 0, 0, 0, time.UTC)

func TestEachStageEndsWhereTheNextBegins(t *testing.T) {
	pair := &pki.KeyPair{NotBefore: issuedAt, NotAfter: issuedAt.Add(90 * day)}
	now := issuedAt.Add(-day)
	for want, end := range []time.Time{issuedAt.Add(-time.Minute), issuedAt.Add(83 * day), issuedAt.Add(90 * day), {}} {
		stage, until := pair.StageAt(now)
		assert.Equal(t, pki.Stage(want), stage)
		assert.Equal(t, end, until)
		now = until
	}
}

func TestCertificateThatIsRenewedInTimeIsNeverOverdue(t *testing.T) {
	for _, life := range []time.Duration{time.Hour, day, 6 * day, 45 * day, 90 * day, 3650 * day} {
		pair := &pki.KeyPair{NotBefore: issuedAt, NotAfter: issuedAt.Add(life)}
		// cert-manager renews at two thirds. This leaves it half of the rest to succeed.
		for _, now := range []time.Time{issuedAt.Add(-5 * time.Second), issuedAt.Add(life / 6 * 5)} {
			stage, _ := pair.StageAt(now)
			assert.Equal(t, pki.Valid, stage, "a life of %s", life)
		}
	}
}
