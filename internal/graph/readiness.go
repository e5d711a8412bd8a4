package graph

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"github.com/refgate/refgate/internal/annotations"
	"github.com/refgate/refgate/internal/object"
	"github.com/refgate/refgate/internal/store"
	"github.com/refgate/refgate/pkg/reftrack"
)

const (
	// lagDeadline ends the wait for a plugin or grant that a watch has not delivered. It is
	// short because the edit that is held back may be the one that puts an auth plugin on a route.
	lagDeadline = 3 * time.Second
	// readDeadline ends every other wait. It is long because what comes after it is an outage.
	readDeadline = time.Minute
)

// backendKinds are waited for as long as Secrets are, since a route that goes without one of them is down.
var backendKinds = []object.Kind{object.Service, object.ServiceEndpoints, object.ServicePolicies}

// State says what has become of an object's latest version.
type State int

const (
	// Ready means that it has all that it needs, and is served.
	Ready State = iota
	// Pending means that it lacks something, and that the previous version serves until the deadline.
	Pending
	// Broken means that the deadline has passed, and that it is served without what it lacks.
	Broken
	// Postponed means that the deadline has passed or there is none, and that the previous version goes on serving.
	Postponed
)

// node is an object with an unfinished edit.
type node struct {
	state  State
	latest *store.Version
	served *store.Version // Nil if no version is.
	since  time.Time
	// needs are all that the latest version lacks, and need the one of them with the latest deadline.
	needs []need
	need  need
	// unknownPolicies has the backends of a broken route whose BackendTLSPolicies are not known, and why.
	unknownPolicies map[object.ID]string
}

// need is something that a version lacks.
type need struct {
	reason   string
	patience time.Duration
	// failed is true if an attempt to get it has failed, as opposed to being under way.
	failed bool
	// target is what is lacking. It is zero for a version's Doubt.
	target object.ID
}

// readiness is the state of one pass over the unfinished edits.
type readiness struct {
	snapshot  *store.Snapshot
	previous  *Graph
	now       time.Time
	questions map[object.ID][]store.OpenQuestion // By asker.
	// globalPlugins are those with an unfinished edit.
	globalPlugins []object.ID
	nodes         map[object.ID]*node
}

func decideReadiness(snapshot *store.Snapshot, previous *Graph, now time.Time) map[object.ID]*node {
	r := readiness{
		snapshot: snapshot, previous: previous, now: now,
		questions: map[object.ID][]store.OpenQuestion{}, nodes: map[object.ID]*node{},
	}
	for question := range snapshot.Questions() {
		r.questions[question.Asker] = append(r.questions[question.Asker], question)
	}
	for id := range snapshot.Edits() {
		if isGlobalPlugin(id, snapshot.Latest(id)) {
			r.globalPlugins = append(r.globalPlugins, id)
		}
	}
	for id := range snapshot.Edits() {
		r.decide(id)
	}
	return r.nodes
}

// decide returns the node of an object, or nil if it has no unfinished edit. It
// recurses along what the object uses, which has no cycles: no kind leads back to itself.
func (r *readiness) decide(id object.ID) *node {
	if n, decided := r.nodes[id]; decided {
		return n
	}
	edit, unfinished := r.snapshot.Edit(id)
	if !unfinished {
		return nil
	}
	n := &node{latest: r.snapshot.Latest(id), since: edit.At}
	n.served = findRevision(append(slices.Clip(edit.Earlier), n.latest), edit.Served)
	if id.Kind == object.IngressClass {
		n.served = cmp.Or(unmarkedSince(edit), n.served)
	}
	r.nodes[id] = n
	before := r.previous.nodes[id]
	if n.served == n.latest && before != nil && before.state == Ready {
		return n // The edit is unfinished only because a last good version is kept.
	}

	if grant, waits := r.awaitedGrant(n); waits {
		n.state, n.need = Postponed, grant
		return n
	}
	needs := r.needsOf(id, n)
	if len(needs) == 0 {
		n.served = n.latest
		return n
	}
	n.needs, n.need = needs, slices.MaxFunc(needs, compareNeeds)
	if before != nil && before.state != Ready {
		n.continueWait(before)
	}
	switch {
	case n.served != n.latest && r.now.Before(n.deadline()):
		n.state = Pending
	case n.served != n.latest && r.wouldOnlyLoseASecret(id, n):
		n.state = Postponed
	default:
		n.state, n.served = Broken, n.latest
		n.unknownPolicies = policiesAmong(needs)
	}
	return n
}

// continueWait carries over what a further edit must not undo.
func (n *node) continueWait(before *node) {
	// The version that is served until the deadline knows no more of its policies than it did.
	n.unknownPolicies = before.unknownPolicies
	// Edits that keep coming would otherwise put the deadline off for ever.
	lacked := make(map[object.ID]bool, len(before.needs))
	for _, lack := range before.needs {
		lacked[lack.target] = true
	}
	if slices.ContainsFunc(n.needs, func(lack need) bool { return lacked[lack.target] }) {
		n.since = before.since
	}
}

func (n *node) deadline() time.Time { return n.since.Add(n.need.patience) }

func (r *readiness) needsOf(id object.ID, n *node) (needs []need) {
	version := n.latest
	for _, ref := range version.Secrets {
		if result := r.snapshot.Secret(ref); result.State == reftrack.Unknown {
			needs = append(needs, secretNeed(result))
		}
	}
	if version.Doubt != "" {
		needs = append(needs, need{reason: version.Doubt, patience: lagDeadline})
	}
	for _, question := range r.questions[id] {
		needs = append(needs, answerNeed(question))
	}
	for _, other := range r.dependenciesOf(id, version) {
		dependency := r.decide(other)
		if dependency == nil || dependency.state != Pending {
			continue
		}
		lack := need{reason: fmt.Sprintf("a change to %s is not applied yet", other), patience: readDeadline, target: other}
		if dependency.served != nil && (other.Kind == object.Gateway || other.Kind == object.ListenerSet) {
			// The change may add the listener that the route moves to. But a parent is shared, and its
			// change is more likely to be about another team's, so the route soon does without it.
			lack.patience = lagDeadline
			if !r.now.Before(n.since.Add(lagDeadline)) {
				continue
			}
		}
		needs = append(needs, lack)
	}
	return needs
}

func secretNeed(result reftrack.Result) need {
	n := need{reason: result.Ref.String() + " has not been read yet", patience: readDeadline, target: object.IDOfRef(result.Ref)}
	if result.Err != nil {
		n.reason, n.failed = fmt.Sprintf("%s cannot be read: %v", result.Ref, result.Err), true
	}
	return n
}

func answerNeed(question store.OpenQuestion) need {
	n := need{reason: question.Obstacle, patience: readDeadline, target: question.About}
	switch {
	case question.Obstacle == "":
		n.reason = question.About.String() + " has not been looked up yet"
	case !slices.Contains(backendKinds, question.About.Kind):
		n.patience = lagDeadline
	}
	return n
}

// dependenciesOf returns the objects whose pending changes have to be applied before a version is.
func (r *readiness) dependenciesOf(id object.ID, version *store.Version) []object.ID {
	if len(r.globalPlugins) > 0 && id.Kind.WaitsForGlobalPlugins() {
		return slices.Concat(version.Uses, r.globalPlugins)
	}
	return version.Uses
}

// wouldOnlyLoseASecret reports whether serving the latest version would trade a Secret that we hold for one that we
// cannot read, and protect nothing in return. That would take a working certificate out of Kong for an API server's fault.
func (r *readiness) wouldOnlyLoseASecret(id object.ID, n *node) bool {
	if n.served == nil || id.Kind == object.KongConsumer { // Taking a credential off a consumer revokes it.
		return false
	}
	lacksSecret := slices.ContainsFunc(n.needs, func(lack need) bool {
		return lack.target.Kind == object.Secret || lack.target.Kind == object.ConfigMap
	})
	addsPlugin := slices.ContainsFunc(n.latest.Uses, func(used object.ID) bool {
		return used.Kind == object.KongPlugin && !n.served.Names(used)
	})
	return lacksSecret && r.dropsHeldSecret(n) && !addsPlugin
}

// dropsHeldSecret reports whether the served version has a Secret or ConfigMap that exists, and that the latest does not name.
func (r *readiness) dropsHeldSecret(n *node) bool {
	return slices.ContainsFunc(r.secretsOnlyIn(n.served, n.latest), isPresent)
}

// secretsOnlyIn returns the state of the Secrets and ConfigMaps that are held for one version, and not for another.
func (r *readiness) secretsOnlyIn(version, other *store.Version) (secrets []reftrack.Result) {
	for _, ref := range version.Secrets {
		if !other.Holds(ref) {
			secrets = append(secrets, r.snapshot.Secret(ref))
		}
	}
	return secrets
}

func isPresent(secret reftrack.Result) bool { return secret.State == reftrack.Present }

// compareNeeds puts last the need that decides the deadline, and of several the one that says most.
func compareNeeds(a, b need) int {
	switch {
	case a.patience != b.patience:
		return cmp.Compare(a.patience, b.patience)
	case a.failed != b.failed && a.failed:
		return 1
	case a.failed != b.failed:
		return -1
	default:
		return b.target.Compare(a.target)
	}
}

func findRevision(versions []*store.Version, revision uint64) *store.Version {
	for _, version := range versions {
		if version.Revision == revision {
			return version
		}
	}
	return nil
}

func isGlobalPlugin(id object.ID, version *store.Version) bool {
	return id.Kind == object.KongClusterPlugin && annotations.IsGlobal(version.Object)
}
