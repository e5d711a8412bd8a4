package hostlease

import (
	"fmt"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/refgate/refgate/internal/model/ownership"
)

var (
	start = time.Unix(1000, 0)
	shops = []ownership.Hold{ownership.NewHold("shop", ownership.Routes, "example.com")}
)

func TestHoldIsReleasedOnlySomeTimeAfterKongHasDroppedIt(t *testing.T) {
	l := newLedger()
	l.adopt(shops)
	l.built(1, l.revision, nil)
	assert.Equal(t, shops, l.wanted(start.Add(time.Hour)).sorted(), "no Kong has taken the build")

	l.applied(start)
	assert.Equal(t, shops, l.wanted(start.Add(releaseDelay-1)).sorted())
	due, before := start.Add(releaseDelay), l.revision
	l.release(due)
	assert.Empty(t, l.wanted(due))
	assert.Equal(t, shops, l.record().Agreed, "it stands until the Lease is written")

	l.written(l.wanted(due))
	l.release(due)
	assert.Equal(t, ownership.Record{}, l.record())
	assert.NotEqual(t, before, l.revision)
	assert.Empty(t, l.vacated)
}

func TestClaimThatReturnsInTimeKeepsItsHold(t *testing.T) {
	l := newLedger()
	l.adopt(shops)
	l.built(1, l.revision, nil)
	l.applied(start)
	l.built(3, l.revision, shops)
	assert.False(t, l.built(2, l.revision, nil), "a build of an older graph")
	l.applied(start)
	l.release(start.Add(time.Hour))
	assert.Equal(t, shops, l.wanted(start.Add(time.Hour)).sorted())
}

func TestHoldIsNotReleasedWhileItsClaimMayBeOnItsWay(t *testing.T) {
	l := newLedger()
	l.adopt(shops)
	l.built(1, l.revision, nil)
	l.applied(start)
	caughtUp := start.Add(time.Hour)
	l.postpone(caughtUp)
	l.release(caughtUp)
	assert.Equal(t, shops, l.wanted(caughtUp.Add(releaseDelay-1)).sorted())
	assert.Empty(t, l.wanted(caughtUp.Add(releaseDelay)))
}

func TestHoldOutlastsALeaseThatLosesIt(t *testing.T) {
	l := newLedger()
	l.adopt(nil)
	before := l.revision
	l.built(1, before, shops)
	l.written(l.wanted(start))
	assert.Equal(t, before, l.revision, "recording a hold costs no translation")

	l.adopt(nil)
	assert.Equal(t, ownership.Record{Remembered: shops}, l.record())
	assert.False(t, l.built(1, before, shops), "a build from before that")
}

func TestNamespaceThatFillsTheLeaseCrowdsOutOnlyItself(t *testing.T) {
	random, honest := rand.New(rand.NewPCG(1, 2)), holdSet{}
	for i := range 10_000 {
		host := fmt.Sprintf("app-%06x.team-%d.example.com", random.Uint32()>>8, i/20)
		honest[ownership.NewHold(fmt.Sprint("team-", i/20), ownership.Routes, host)] = true
		honest[ownership.NewHold(fmt.Sprint("team-", i/20), ownership.Certificate, host)] = true
	}
	t.Logf("10,000 hosts with certificates take %d of %d bytes", len(encode(honest)), maxEncoded)
	recorded := []ownership.Hold{ownership.NewHold("greedy", ownership.Routes, "z.example.com")}
	wanted := setOf(append(honest.sorted(), recorded...))
	for range 10_000 {
		wanted[ownership.NewHold("greedy", ownership.Routes, fmt.Sprintf("%x.%x.com", random.Uint64(), random.Uint64()))] = true
	}

	kept, encoded := fit(wanted, setOf(recorded))
	assert.LessOrEqual(t, len(encoded), maxEncoded)
	assert.Less(t, len(kept), len(wanted))
	for _, hold := range append(honest.sorted(), recorded...) {
		require.True(t, kept[hold], hold)
	}
	decoded, err := decode(encoded)
	require.NoError(t, err)
	assert.Equal(t, kept, setOf(decoded))
}

func TestCertificateForAnyHostSurvivesEncoding(t *testing.T) {
	holds := []ownership.Hold{ownership.NewHold("infra", ownership.Certificate, "*")}
	decoded, err := decode(encode(setOf(holds)))
	require.NoError(t, err)
	assert.Equal(t, holds, decoded)
}
