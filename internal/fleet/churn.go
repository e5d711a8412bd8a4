package fleet

import (
	"math"
	"time"

	"k8s.io/apimachinery/pkg/util/wait"

	"github.com/refgate/refgate/internal/store"
)

// quietSpell is how long nothing may change for churn to be over.
const quietSpell = 2 * time.Second

// churnBackoff spaces the loads that bring only new endpoints. Its cap is a little above the 3 s between KIC's.
var churnBackoff = wait.Backoff{Duration: 250 * time.Millisecond, Factor: 2, Steps: math.MaxInt, Cap: 3500 * time.Millisecond}

// churn slows down a lasting stream of changes to endpoints. In a large cluster that never ends, and a load
// costs Kong the same whatever has changed. Any other change, such as a revoked key, does not wait for this.
type churn struct {
	backoff wait.Backoff
	// nextLoad is the earliest time for the next such load, and lastChange when a change of any kind was last noticed.
	nextLoad, lastChange time.Time
}

func newChurn() churn { return churn{backoff: churnBackoff} }

// changed records a change that the pusher was waiting for. The first after a quiet spell goes at once.
func (c *churn) changed(now time.Time) {
	if now.Sub(c.lastChange) >= quietSpell {
		*c = newChurn()
	}
	c.lastChange = now
}

// changedWhileBusy records a change that came at some time during a load or a rest, which thus was no quiet spell.
func (c *churn) changedWhileBusy(now time.Time) { c.lastChange = now }

// delay returns how long new endpoints have to wait.
func (c *churn) delay(now time.Time) time.Duration { return max(c.nextLoad.Sub(now), 0) }

// loaded counts a load that brought only new endpoints.
func (c *churn) loaded(began time.Time) { c.nextLoad = began.Add(c.backoff.Step()) }

// holdBackEndpoints reports whether Kong, which has the given hash, lacks only endpoints that have to wait. It then returns the round.
func (p *pusher) holdBackEndpoints(hash string) (round, bool) {
	delay := p.churn.delay(time.Now())
	if delay == 0 || p.search != nil || hash != p.own.hash || !isClosed(p.fleet.opts.Leading) {
		return round{}, false
	}
	changed, onlyEndpoints := p.group.lacksOnlyEndpoints(p.own)
	// The rest keeps each further change from costing a request for Kong's hash.
	const rest = 50 * time.Millisecond
	return round{current: true, rest: min(rest, delay), changed: changed, nextLook: p.churn.nextLoad}, onlyEndpoints
}

// lacksOnlyEndpoints reports whether a config is behind in its endpoints, and in nothing else.
// The latest build may be newer than it, since each Kong waits by itself.
func (g *profileGroup) lacksOnlyEndpoints(own ownConfig) (changed <-chan struct{}, onlyEndpoints bool) {
	g.mu.Lock()
	defer g.mu.Unlock()
	now, changed := g.fleet.graphs.Current()
	if !g.latestStandsLocked() || g.latest.lineage != own.lineage || now.Phase != store.Complete {
		return changed, false
	}
	built := g.latest.input.Graph
	return changed, now.DiffersOnlyInEndpoints(built) || now.Sequence == built.Sequence && g.latest.hash != own.hash
}
