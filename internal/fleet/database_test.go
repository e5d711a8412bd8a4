package fleet

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/refgate/refgate/internal/kong/admin"
	"github.com/refgate/refgate/internal/kong/dbsync"
)

func TestABuildIsServedOnceAllThatWaitsIsNewer(t *testing.T) {
	var d database
	first, second, third := &build{number: 1}, &build{number: 2}, &build{number: 3}
	before, after := time.Now().Add(-time.Second), time.Now().Add(time.Hour)
	assert.Nil(t, d.served(first, dbsync.Outcome{WaitingSince: before}))
	assert.Nil(t, d.served(second, dbsync.Outcome{WaitingSince: before}))
	assert.Same(t, first, d.served(third, dbsync.Outcome{WaitingSince: after}))
	assert.Same(t, third, d.served(third, dbsync.Outcome{}))
	assert.False(t, d.isDue(third))
}

func TestABuildWithAFailureOrARefusalIsNotServed(t *testing.T) {
	for _, outcome := range []dbsync.Outcome{{Err: assert.AnError}, {Complaints: []admin.Complaint{{}}}} {
		var d database
		b := &build{}
		assert.Nil(t, d.served(b, outcome))
		assert.True(t, d.isDue(b))
	}
}
