package fleet

import (
	"fmt"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	discoveryv1 "k8s.io/api/discovery/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/refgate/refgate/internal/object"
	"github.com/refgate/refgate/internal/store"
)

func TestLastingChurnSlowsDownUntilAQuietSpell(t *testing.T) {
	c, began := newChurn(), time.Now()
	var loads []int64
	for at := time.Duration(0); at < 15*time.Second; at += 50 * time.Millisecond {
		c.changed(began.Add(at))
		if c.delay(began.Add(at)) == 0 {
			c.loaded(began.Add(at))
			loads = append(loads, at.Milliseconds())
		}
	}
	assert.Equal(t, []int64{0, 250, 750, 1750, 3750, 7250, 10750, 14250}, loads)

	afterQuiet := began.Add(15*time.Second + quietSpell)
	c.changed(afterQuiet)
	assert.Zero(t, c.delay(afterQuiet))
	c.loaded(afterQuiet)
	assert.Equal(t, 250*time.Millisecond, c.delay(afterQuiet))
}

func TestSlowLoadIsNoQuietSpell(t *testing.T) {
	c, now := newChurn(), time.Now()
	c.changed(now)
	c.loaded(now)
	now = now.Add(time.Minute)
	c.changedWhileBusy(now)
	c.changed(now)
	c.loaded(now)
	assert.Equal(t, 500*time.Millisecond, c.delay(now))
}

// moveEndpoint gives the Service of a site its one endpoint, and returns that as a target.
func (r *replica) moveEndpoint(host int) string {
	r.generation++
	address := fmt.Sprint("192.0.2.", host)
	slice := &discoveryv1.EndpointSlice{
		ObjectMeta: metav1.ObjectMeta{Namespace: "shop", Name: "web", Generation: r.generation}, AddressType: discoveryv1.AddressTypeIPv4,
		Ports: []discoveryv1.EndpointPort{{Port: new(int32(8080))}}, Endpoints: []discoveryv1.Endpoint{{Addresses: []string{address}}},
	}
	id := object.ID{Kind: object.ServiceEndpoints, Namespace: "shop", Name: "web"}
	r.store.Put(id, store.Update{Version: store.Version{Members: []object.Object{slice}}})
	return address + ":8080"
}

func TestOnlyEndpointsWaitOutChurn(t *testing.T) {
	r, kong, p := serve(t)
	r.moveEndpoint(1)
	r.settle(p)
	first := r.moveEndpoint(2)
	p.churn = newChurn()
	r.settle(p)
	require.Contains(t, string(kong.config), first, "the first change goes at once")

	p.churn.nextLoad = time.Now().Add(time.Hour)
	second, translations := r.moveEndpoint(3), r.translations
	held := r.settle(p)
	assert.NotContains(t, string(kong.config), second)
	assert.Equal(t, translations, r.translations)
	assert.WithinDuration(t, p.churn.nextLoad, held.nextLook, time.Minute)

	r.apply(auth("rotated"))
	r.settle(p)
	assert.Contains(t, string(kong.config), "rotated")
	assert.Contains(t, string(kong.config), second)

	third := r.moveEndpoint(4)
	kong.restartAs("3.9.0")
	r.settle(p)
	assert.Contains(t, string(kong.config), third, "a Kong without a config does not wait")

	fourth := r.moveEndpoint(5)
	p.churn.nextLoad = time.Now()
	r.settle(p)
	assert.Contains(t, string(kong.config), fourth)
}

func TestAKongWaitsOutChurnAlthoughAnotherHasHadItsTurn(t *testing.T) {
	r, kong, p := serve(t)
	other := newPusher(r.fleet, newFakeKong(t).client)
	r.moveEndpoint(1)
	r.settle(p)
	r.settle(other)

	p.churn.nextLoad, other.churn = time.Now().Add(time.Hour), newChurn()
	moved := r.moveEndpoint(2)
	r.settle(other)
	r.settle(p)
	assert.NotContains(t, string(kong.config), moved)

	r.apply(auth("rotated"))
	r.settle(other)
	r.settle(p)
	assert.Contains(t, string(kong.config), "rotated")
}

func TestEndpointsThatChangeNoConfigUseUpNoTurn(t *testing.T) {
	r, _, p := serve(t)
	r.moveEndpoint(1)
	r.settle(p)
	p.churn = newChurn()
	r.moveEndpoint(1)
	r.settle(p)
	assert.Zero(t, p.churn.delay(time.Now()))
}
