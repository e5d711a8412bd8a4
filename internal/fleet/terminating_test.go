package fleet

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/refgate/refgate/internal/kong/admin"
	"github.com/refgate/refgate/internal/store"
)

func TestATerminatingKongValidatesOnlyIfThereIsNoOther(t *testing.T) {
	r := newLeader(t, store.Complete)
	var kongs []Kong
	for range 8 {
		kong := Kong{Admin: newFakeKong(t).client, Terminating: true}
		kongs = append(kongs, kong)
		require.NoError(t, r.settle(newPusher(r.fleet, kong.Admin)).err)
	}
	r.fleet.SetKongs(kongs)
	assert.NotNil(t, r.fleet.Validator().Kong)

	for staying := range kongs {
		kongs[staying].Terminating = false
		r.fleet.SetKongs(kongs)
		assert.Same(t, kongs[staying].Admin, r.fleet.Validator().Kong)
		kongs[staying].Terminating = true
	}
}

func TestATerminatingKongThatIsUnsupportedDoesNotEndTheFleet(t *testing.T) {
	r, kong := newLeader(t, store.Complete), newFakeKong(t)
	kong.restartAs("3.3.1")
	r.fleet.SetKongs([]Kong{{Admin: kong.client, Terminating: true}})
	assert.ErrorIs(t, r.settle(newPusher(r.fleet, kong.client)).err, admin.ErrUnsupported)
	assert.Empty(t, r.fleet.fatal)
}
