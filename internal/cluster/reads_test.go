package cluster

import (
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/refgate/refgate/internal/object"
)

// followServices returns a holder of Services. None exists, and the handler gets the reads of those in the namespace "troubled".
func followServices(t *testing.T, troubled http.HandlerFunc) (*Informers, *Holder) {
	informers := informersFor(t, func(w http.ResponseWriter, r *http.Request) {
		switch {
		case r.URL.Query().Has("watch"):
			_ = http.NewResponseController(w).Flush()
			<-r.Context().Done()
		case strings.Contains(r.URL.Path, "/troubled/"):
			troubled(w, r)
		default:
			writeList(w, "10")
		}
	}, Watch{Kind: object.Service, ByReference: true})
	holder := informers.Cache.NewHolder(func(object.ID) {})
	go func() { _ = informers.Start(t.Context()) }()
	awaitState(t, informers, Watching)
	informers.BeginReads()
	return informers, holder
}

func awaitState(t *testing.T, informers *Informers, state WatchState) {
	t.Helper()
	hasState := func() bool { return informers.Health.States()[object.Service][state] == 1 }
	require.Eventually(t, hasState, patience, time.Millisecond, "the watch is not %s", state)
}

func serviceID(namespace, name string) object.ID {
	return object.ID{Kind: object.Service, Namespace: namespace, Name: name}
}

func TestKindStopsFailingOnceTheUnreadableNameIsReleased(t *testing.T) {
	informers, holder := followServices(t, func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusInternalServerError) })
	web := serviceID("troubled", "web")
	holder.Hold(web, time.Time{})
	awaitState(t, informers, Failing)
	assert.Error(t, holder.Hold(web, time.Time{}).Err)

	holder.Release(web)
	awaitState(t, informers, Watching)
}

func TestSlowReadsOfOneNamespaceDelayNoOther(t *testing.T) {
	_, holder := followServices(t, func(_ http.ResponseWriter, r *http.Request) { <-r.Context().Done() })
	for i := range maxReads {
		holder.Hold(serviceID("troubled", fmt.Sprint("slow-", i)), time.Time{})
	}
	isKnown := func() bool { return holder.Hold(serviceID("shop", "web"), time.Time{}).Known }
	assert.Eventually(t, isKnown, patience, time.Millisecond)
}
