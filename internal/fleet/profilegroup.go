package fleet

import (
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/refgate/refgate/internal/graph"
	"github.com/refgate/refgate/internal/kong"
	"github.com/refgate/refgate/internal/kong/admin"
	"github.com/refgate/refgate/internal/kong/declarative"
	"github.com/refgate/refgate/internal/model"
	"github.com/refgate/refgate/internal/object"
	"github.com/refgate/refgate/internal/store"
	"github.com/refgate/refgate/internal/translate"
)

// profileGroup is the Kongs of a fleet that have one profile, and so get the same bytes.
// A fleet has more than one only while Kong is being upgraded or reconfigured.
//
// It keeps what those Kongs have accepted and refused, which is an input of its next build.
type profileGroup struct {
	fleet   *Fleet
	profile kong.Profile
	reader  *graph.Reader

	mu   sync.Mutex
	memo translate.Memo
	// encoder is nil for Kongs with a database, which are sent no document.
	encoder *declarative.Encoder
	room    room
	latest  *build
	// refused are the entity groups to set aside, with the causes. refusedChanged is true if latest predates a change to them.
	refused        map[model.EntityGroup]string
	refusedChanged bool
	turns          turns
	// accepted has the entity groups of the newest build that a Kong took, and acceptedNumber its number.
	accepted       groupSet
	acceptedNumber int
	// reportedNumber is that of the newest build that was reported, and reportPassedOn says whether the fleet passed it on.
	reportedNumber int
	reportPassedOn bool
	// panicked are the objects that hit a bug in the last translation.
	panicked []object.ID
	// obstacles are the findings that come of what Kong's database holds, and that no translation knows of.
	obstacles []model.Finding
	// unresponsive are the Kongs whose last push got no verdict.
	unresponsive map[*admin.Client]bool
}

// newProfileGroup returns a group that starts with the last good versions of a predecessor, which may be nil.
func newProfileGroup(fleet *Fleet, profile kong.Profile, predecessor *profileGroup) *profileGroup {
	g := &profileGroup{
		fleet: fleet, profile: profile, turns: newTurns(!fleet.opts.Translate.SkipUnresolvedPlugins),
		unresponsive: map[*admin.Client]bool{},
	}
	if !profile.Database {
		g.encoder = &declarative.Encoder{}
	}
	var inherited *graph.Reader
	if predecessor != nil {
		inherited = predecessor.reader
		g.room.built.Store(predecessor.room.built.Load())
	}
	g.reader = fleet.graphs.NewReader(inherited)
	return g
}

// target is what a Kong should have now.
type target struct {
	// build is nil while the store is loading.
	build *build
	// graph gives the same config as the build's own, but may be newer.
	graph *graph.Graph
	// changed is closed by the next change.
	changed <-chan struct{}
}

// current returns the target. Translating only when asked is what makes a burst of changes cost one translation.
func (g *profileGroup) current() (target, error) {
	g.mu.Lock()
	defer g.mu.Unlock()
	var now target
	now.graph, now.changed = g.fleet.graphs.Current()
	switch {
	case now.graph.Phase == store.Loading, g.fleet.opts.Hosts.Err() != nil:
		return now, nil
	case g.latestStandsLocked() && g.latest.input.Graph.Sequence == now.graph.Sequence:
		g.fleet.observer.Reused()
	default:
		if err := g.rebuildLocked(now.graph); err != nil {
			return now, err
		}
	}
	now.build = g.latest
	return now, nil
}

// latestStandsLocked reports whether the graph of the latest build would give that build again.
func (g *profileGroup) latestStandsLocked() bool {
	b := g.latest
	return b != nil && !hasCome(b.result.ValidUntil) && !hasCome(b.nextTurn) &&
		!g.refusedChanged && b.hostsRevision == g.fleet.opts.Hosts.Revision()
}

func (g *profileGroup) rebuildLocked(from *graph.Graph) error {
	if b := g.retargetLocked(from); b != nil {
		g.adoptLocked(b)
		return nil
	}
	now := time.Now()
	g.turns.forget(now)
	in := translate.Input{Graph: from, Now: now, Kong: g.profile, Options: g.fleet.opts.Translate, Refused: g.refused}
	var hostsRevision uint64
	in.Holds, hostsRevision = g.fleet.opts.Hosts.Record()
	b, err := g.translateLocked(in)
	if err != nil {
		return err
	}
	b.hostsRevision = hostsRevision
	g.adoptLocked(b)
	return nil
}

// retargetLocked returns the latest build with the endpoints of a graph, or nil if it takes a whole translation.
func (g *profileGroup) retargetLocked(from *graph.Graph) *build {
	// What waits and what is screened depend on whether the latest build has been accepted.
	if !g.latestStandsLocked() || len(g.latest.retried) > 0 || !g.latest.nextTurn.IsZero() {
		return nil
	}
	began, in := time.Now(), g.latest.input
	in.Graph, in.Encoder = from, g.encoder
	result := translate.Retarget(in, g.latest.result)
	if result == nil {
		return nil
	}
	in.Encoder = nil
	b := &build{
		input: in, result: result, body: takeBody(result),
		groups: g.latest.groups, hostsRevision: g.latest.hostsRevision, isShared: g.latest.isShared,
	}
	b.hash = b.body.Hash()
	g.fleet.observer.Translated(result, time.Since(began))
	return b
}

// adoptLocked makes a build the latest.
func (g *profileGroup) adoptLocked(b *build) {
	g.fleet.opts.Hosts.Built(b.input.Graph.Sequence, b.hostsRevision, b.result.Holds)
	b.number = 1
	if g.latest != nil {
		b.number = g.latest.number + 1
	}
	b.lineage = b.number
	if g.latestStandsLocked() && b.input.Graph.DiffersOnlyInEndpoints(g.latest.input.Graph) {
		b.lineage = g.latest.lineage
	}
	g.latest, g.refused, g.refusedChanged = b, maps.Clone(b.input.Refused), false
	g.noteBuiltLocked(b)
}

// noteBuiltLocked makes a build the one that the next goes back to for earlier versions.
func (g *profileGroup) noteBuiltLocked(b *build) {
	g.reader.Built(b.usage())
	g.room.built.Store(b.result.Fit)
}

// amend returns a build of the same graph as one that Kong has refused, less the culprits and what waits in the postponed
// namespaces. It is for that Kong alone. It is nil if the newest build is the better one to go on with.
func (g *profileGroup) amend(refused *build, culprits map[model.EntityGroup]string, postponed map[string]time.Time) *build {
	g.mu.Lock()
	defer g.mu.Unlock()
	// Until a Kong has accepted something, all of a namespace counts as changed.
	if refused.isShared && g.acceptedNumber > 0 {
		maps.Copy(g.turns.namespaces, postponed)
	}
	if g.acceptedNumber > refused.number {
		return nil
	}
	in := refused.input
	in.Refused = maps.Clone(in.Refused)
	maps.Copy(in.Refused, culprits)
	b, err := g.translateLocked(in)
	if err != nil {
		return nil // The newest build fails alike, and has that logged.
	}
	b.number = refused.number
	if b.number == g.latest.number { // Or the culprits would be kept as last good versions.
		g.noteBuiltLocked(b)
	}
	return b
}

// translateLocked returns a build that has no number yet.
func (g *profileGroup) translateLocked(in translate.Input) (*build, error) {
	began := time.Now()
	waiting := g.turns.waitingAt(in.Now, g.accepted)
	in.Waits, in.Memo = waiting.reason, &g.memo
	result, body, err := g.room.translate(in, g.encoder)
	g.logPanicsLocked(result.Panics)
	if err != nil {
		return nil, err
	}
	stillRefused := map[model.EntityGroup]string{}
	for group, cause := range in.Refused {
		if _, applies := result.SetAside[group]; applies {
			stillRefused[group] = cause
		}
	}
	in = result.Replay(g.room.limit(in))
	in.Refused = stillRefused
	b := &build{
		input: in, result: result, body: body, hash: body.Hash(), groups: newGroupSet(result.Groups),
		nextTurn: waiting.nextTurn(result.SetAside), retried: g.retriedLocked(result.Groups),
		isShared: spansNamespaces(result.Groups),
	}
	result.Groups = nil // The groupSet stands for them.
	g.fleet.observer.Translated(result, time.Since(began))
	return b, nil
}

func (g *profileGroup) retriedLocked(groups []model.EntityGroup) map[model.EntityGroup]bool {
	retried := map[model.EntityGroup]bool{}
	for _, group := range groups {
		if g.turns.wasRefused(group) && !g.accepted.has(group) {
			retried[group] = true
		}
	}
	return retried
}

// acceptedGroups returns the entity groups of the newest build that a Kong took.
func (g *profileGroup) acceptedGroups() groupSet {
	g.mu.Lock()
	defer g.mu.Unlock()
	return g.accepted
}

// logPanicsLocked logs the bugs that a translation has hit, unless the one before it hit them too.
func (g *profileGroup) logPanicsLocked(panics []model.Panic) {
	for _, p := range panics {
		if !slices.Contains(g.panicked, p.Object) {
			g.fleet.log.Error(model.ErrPanic, "Please report this bug", "object", p.Object.String(), "stack", p.Stack)
		}
	}
	g.panicked = g.panicked[:0]
	for _, p := range panics {
		g.panicked = append(g.panicked, p.Object)
	}
}

// markApplied records that a Kong has the build.
func (g *profileGroup) markApplied(b *build) {
	g.mu.Lock()
	defer g.mu.Unlock()
	// A Kong that fails quickly may have had a later build reported already. This one counts as accepted all the same.
	isNews := b.number > g.acceptedNumber
	if isNews {
		g.acceptLocked(b)
	}
	if b.number >= g.reportedNumber && (isNews || !g.reportPassedOn) {
		g.reportLocked(b)
	}
}

func (g *profileGroup) acceptLocked(b *build) {
	b.applied = true
	g.room.accept(b)
	g.accepted, g.acceptedNumber = b.groups, b.number
	g.reader.Accepted(b.usage())
	if b.input.Graph.Phase == store.Complete {
		g.fleet.opts.Hosts.Applied()
	}
	// What one Kong refused and another takes is not the object's fault.
	for group := range g.refused {
		if b.groups.has(group) {
			delete(g.refused, group)
			g.refusedChanged = true
		}
	}
}

// markUnapplied lets the findings of a build be reported although no Kong has taken it.
func (g *profileGroup) markUnapplied(b *build) {
	g.mu.Lock()
	defer g.mu.Unlock()
	if b.number > g.reportedNumber {
		g.reportLocked(b)
	}
}

// reportLocked passes on the reports of the oldest group only, or two would take turns at the status.
func (g *profileGroup) reportLocked(b *build) {
	g.reportedNumber = b.number
	g.reportPassedOn = g.fleet.members.oldestGroup() == g
	if !g.reportPassedOn {
		return
	}
	result := b.result
	if len(g.obstacles) > 0 {
		result = new(*result)
		result.Findings = model.SortFindings(slices.Concat(result.Findings, g.obstacles))
	}
	g.fleet.observer.Report(Report{
		Fleet: g.fleet.name, Graph: b.input.Graph, Result: result, Applied: b.applied, SetAside: b.objectsSetAside(),
	})
}

// setObstacles has the next report go out, even for a build that has been reported, if the obstacles are news.
func (g *profileGroup) setObstacles(obstacles []model.Finding) {
	g.mu.Lock()
	defer g.mu.Unlock()
	if !slices.Equal(g.obstacles, obstacles) {
		g.obstacles, g.reportPassedOn = obstacles, false
	}
}

// markAnswered records whether a Kong has said what it makes of the config that it was last sent.
func (g *profileGroup) markAnswered(client *admin.Client, answered bool) {
	g.mu.Lock()
	defer g.mu.Unlock()
	if answered {
		delete(g.unresponsive, client)
	} else {
		g.unresponsive[client] = true
	}
}

// markRefused records a refusal, and returns the entity groups that a Kong has accepted before.
func (g *profileGroup) markRefused(b *build, by *admin.Client) groupSet {
	g.mu.Lock()
	defer g.mu.Unlock()
	if b.refusedBy == nil {
		b.refusedBy = map[*admin.Client]bool{}
	}
	b.refusedBy[by] = true
	return g.accepted
}

// setAside takes culprits out of later builds, and returns those that it took.
//
// An entity group that has been accepted goes only when every Kong that answers refuses it.
// One bad Kong must neither take it from the rest, nor keep them waiting for its verdict.
func (g *profileGroup) setAside(b *build, culprits map[model.EntityGroup]string) (taken map[model.EntityGroup]string) {
	kongs := g.fleet.members.kongsOf(g)
	g.mu.Lock()
	defer g.mu.Unlock()
	allRefuse := !slices.ContainsFunc(kongs, func(client *admin.Client) bool { return !b.refusedBy[client] && !g.unresponsive[client] })
	taken = map[model.EntityGroup]string{}
	for group, cause := range culprits {
		if allRefuse || !g.accepted.has(group) {
			taken[group], g.refused[group], g.refusedChanged = cause, cause, true
			g.turns.refused(group, time.Now())
		}
	}
	return taken
}
