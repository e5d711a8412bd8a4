package fleet

import (
	"errors"
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/go-logr/logr"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/refgate/refgate/internal/graph"
	"github.com/refgate/refgate/internal/kong/admin"
	"github.com/refgate/refgate/internal/manifests"
	"github.com/refgate/refgate/internal/object"
	"github.com/refgate/refgate/internal/store"
	"github.com/refgate/refgate/internal/translate"
)

// The pushers here are stepped by hand, one round at a time, and never rest.

// replica is one controller process, with a store that the test fills.
type replica struct {
	t            *testing.T
	store        *store.Store
	fleet        *Fleet
	leading      chan struct{}
	generation   int64
	translations int
	report       Report
}

func newStandby(t *testing.T, phase store.Phase) *replica {
	r := &replica{t: t, store: store.New(), leading: make(chan struct{})}
	r.store.Advance(phase)
	r.fleet = NewFleet(DefaultFleet, graph.NewUpdater(r.store), Options{Timeout: time.Minute, Leading: r.leading}, r, logr.Discard())
	return r
}

func newLeader(t *testing.T, phase store.Phase) *replica {
	r := newStandby(t, phase)
	close(r.leading)
	return r
}

func (r *replica) Translated(*translate.Result, time.Duration) { r.translations++ }
func (r *replica) Report(report Report)                        { r.report = report }
func (*replica) Reused()                                       {}
func (*replica) Pushed(Push)                                   {}
func (*replica) Checked(string, bool)                          {}
func (*replica) Isolated(time.Duration, error)                 {}
func (*replica) Left(string)                                   {}

func (r *replica) apply(manifest string) {
	objects, err := manifests.Read("test", strings.NewReader(manifest), "shop")
	require.NoError(r.t, err)
	for _, obj := range objects {
		r.generation++
		obj.SetGeneration(r.generation)
		r.store.Put(object.IDOf(obj), store.Update{Version: store.Version{Object: obj}})
	}
}

// settle runs rounds until there is no more to do, and returns the last.
func (r *replica) settle(p *pusher) round {
	for range 10 {
		if last := p.sync(r.t.Context()); last.changed != nil || last.err != nil {
			return last
		}
	}
	r.t.Fatal("the pusher does not come to rest")
	return round{}
}

func site(name string) string {
	return fmt.Sprintf(`
{apiVersion: v1, kind: Service, metadata: {name: web}, spec: {ports: [{port: 80}]}}
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata: {name: %[1]s, annotations: {konghq.com/plugins: auth}}
spec:
  rules: [{host: %[1]s.example.com, http: {paths: [{path: /, pathType: Prefix, backend: {service: {name: web, port: {number: 80}}}}]}}]
`, name)
}

func auth(keyName string) string {
	return "{apiVersion: configuration.konghq.com/v1, kind: KongPlugin, metadata: {name: auth}, plugin: key-auth, config: {key_names: [" +
		keyName + "]}}"
}

const invalidAuth = "{apiVersion: configuration.konghq.com/v1, kind: KongPlugin, metadata: {name: auth}, plugin: not-installed}"

// serve returns a leader whose Kong has a guarded site.
func serve(t *testing.T) (*replica, *fakeKong, *pusher) {
	r, kong := newLeader(t, store.Complete), newFakeKong(t)
	p := newPusher(r.fleet, kong.client)
	r.apply(site("a"))
	r.apply(auth("first"))
	require.True(t, r.settle(p).current)
	return r, kong, p
}

func TestNothingIsPushedWhileLoadingOrWithoutTheLease(t *testing.T) {
	for name, r := range map[string]*replica{"loading": newLeader(t, store.Loading), "standby": newStandby(t, store.Complete)} {
		kong := newFakeKong(t)
		r.apply(site("a"))
		last := r.settle(newPusher(r.fleet, kong.client))
		assert.NoError(t, last.err, name)
		assert.Zero(t, kong.loads, name)
	}
}

func TestOnlyAChangeOrARestartedKongCostsALoad(t *testing.T) {
	r, kong, p := serve(t)
	r.settle(p)
	assert.Equal(t, []int{1, 1}, []int{kong.loads, r.translations})

	kong.restartAs("3.9.0")
	r.settle(p)
	assert.Equal(t, []int{2, 1}, []int{kong.loads, r.translations})

	r.apply(site("b"))
	r.apply(site("c"))
	r.settle(p)
	assert.Equal(t, []int{4, 2}, []int{kong.loads, r.translations}, "one load is for the new routes' guards")
}

func TestRefusedObjectIsFoundByProbesAndItsLastGoodVersionServes(t *testing.T) {
	r, kong, p := serve(t)
	r.apply(auth(spoiled))
	r.apply(site("b"))
	require.True(t, r.settle(p).current)
	assert.Contains(t, string(kong.config), "b.example.com")
	assert.Contains(t, string(kong.config), "first")
	assert.Equal(t, 1, r.report.SetAside)
	assert.Equal(t, 3, kong.loads, "the first config, the new route's guard and the route; no probe")
}

func TestLastGoodVersionOutlivesAnUpgradeOfKong(t *testing.T) {
	r, kong, p := serve(t)
	r.apply(invalidAuth)
	r.settle(p)
	require.Contains(t, string(kong.config), "first")

	kong.restartAs("3.9.1")
	r.apply(site("b"))
	require.True(t, r.settle(p).current)
	assert.Contains(t, string(kong.config), "first")
}

func TestStandbyRetainsWhatTheLeaderDoes(t *testing.T) {
	leader, kong, leaderPusher := serve(t)
	standby := newStandby(t, store.Complete)
	standbyPusher := newPusher(standby.fleet, kong.client)
	standby.apply(site("a"))
	standby.apply(auth("first"))
	require.True(t, standby.settle(standbyPusher).current)

	// The standby looks at Kong just before each push, so it never sees the second version there.
	for _, edit := range []string{auth("second"), invalidAuth} {
		standby.apply(edit)
		standby.settle(standbyPusher)
		leader.apply(edit)
		leader.settle(leaderPusher)
	}
	close(standby.leading)
	require.True(t, standby.settle(standbyPusher).current)
	assert.Contains(t, string(kong.config), "second")
}

func TestIncompleteStateGoesOnlyToAKongThatLosesNothingByIt(t *testing.T) {
	overdue, forbidden := newLeader(t, store.Overdue), newLeader(t, store.Complete)
	forbidden.store.SetUnreadable(store.Scope{Kind: object.Ingress})
	for name, r := range map[string]*replica{"overdue": overdue, "forbidden": forbidden} {
		_, serving, _ := serve(t)
		empty := newFakeKong(t)
		assert.False(t, r.settle(newPusher(r.fleet, serving.client)).current, name)
		assert.Contains(t, string(serving.config), "a.example.com", name)
		assert.True(t, r.settle(newPusher(r.fleet, empty.client)).current, name)
	}
	assert.ErrorContains(t, forbidden.fleet.Err(), "Ingress shop/a")

	neverHadTheRight := newLeader(t, store.Complete)
	neverHadTheRight.store.SetUnreadable(store.Scope{Kind: object.HTTPRoute})
	_, serving, _ := serve(t)
	assert.True(t, neverHadTheRight.settle(newPusher(neverHadTheRight.fleet, serving.client)).current)
	assert.NoError(t, neverHadTheRight.fleet.Err())
}

func TestBusyKongIsLeftInPeaceAndNothingIsBlamed(t *testing.T) {
	r, kong, p := serve(t)
	kong.status = http.StatusTooManyRequests
	r.apply(site("b"))
	last := r.settle(p)
	assert.ErrorAs(t, last.err, new(*admin.StatusError))
	assert.Equal(t, 7*time.Second, last.rest)
	assert.False(t, r.report.Applied)
	assert.Zero(t, r.report.SetAside)

	kong.status = 0
	assert.True(t, r.settle(p).current)
	assert.True(t, r.report.Applied)
}

func TestRestGrowsWithABurstAndWithWhatAPushCosts(t *testing.T) {
	p := newPace()
	var rests []int64
	for range 7 {
		rests = append(rests, p.afterPush(0).Milliseconds())
	}
	assert.Equal(t, []int64{10, 20, 40, 80, 160, 320, 320}, rests)

	p.wasQuiet(319 * time.Millisecond)
	assert.Equal(t, 320*time.Millisecond, p.afterPush(0))

	p.wasQuiet(320 * time.Millisecond)
	assert.Equal(t, 10*time.Millisecond, p.afterPush(0))
	assert.Equal(t, 2*time.Second, p.afterPush(time.Second))
	assert.Equal(t, 50*time.Millisecond, p.afterOutage(errors.New("refused")))
}

// A change waits for the rest and then for its own load. At 1,000 routes a load takes Kong up to 1.6 s.
func TestRestAfterASlowLoadIsLessThanTwiceAsLong(t *testing.T) {
	for took, want := range map[time.Duration]time.Duration{
		500 * time.Millisecond: time.Second, 1600 * time.Millisecond: 2 * time.Second, 3 * time.Second: 4 * time.Second, time.Minute: 10 * time.Second,
	} {
		p := newPace()
		assert.Equal(t, want, p.afterPush(took), "after %s", took)
	}
}
