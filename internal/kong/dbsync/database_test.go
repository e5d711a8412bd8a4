package dbsync_test

import (
	"context"
	"encoding/json"
	"errors"
	"maps"
	"net/http"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	clocktesting "k8s.io/utils/clock/testing"

	"github.com/refgate/refgate/internal/kong/admin"
	"github.com/refgate/refgate/internal/kong/dbsync"
	"github.com/refgate/refgate/internal/kong/declarative"
	"github.com/refgate/refgate/internal/kong/entity"
)

const (
	ourTag = "ours"
	settle = 10 * time.Second
)

// database is just enough of Kong's entity API for a plan: names, links and cascades. It has no schemas, and fills in no defaults.
type database struct {
	clock *clocktesting.FakeClock

	mu       sync.Mutex
	entities map[entity.Ref]entity.Stored
	// writes has each that succeeded, as its method and the entity.
	writes []string
	calls  int
	// before, unless nil, may fail a call. after hears of each write once it is made, and may lose its answer.
	before func(method, path, body string) error
	after  func() error
}

func kindAt(segment string) entity.Kind {
	for kind := range entity.Kinds {
		if kind.Collection() == "/"+segment {
			return kind
		}
	}
	return entity.Target
}

// refAt returns the entity that a path ends in, if it ends in an ID.
func refAt(path string) entity.Ref {
	segments := strings.Split(path, "/")
	return entity.Ref{Kind: kindAt(segments[len(segments)-2]), ID: segments[len(segments)-1]}
}

func (d *database) begin(method, path, body string) error {
	d.calls++
	if d.before == nil {
		return nil
	}
	return d.before(method, path, body)
}

func (d *database) List(_ context.Context, q admin.Query) (page admin.Page, err error) {
	d.mu.Lock()
	defer d.mu.Unlock()
	if err := d.begin(http.MethodGet, q.Path+"?"+q.Offset, ""); err != nil {
		return page, err
	}
	isListed := func(e entity.Stored) bool {
		return e.Kind.Collection() == q.Path ||
			slices.ContainsFunc(e.Parents(), func(parent entity.Ref) bool { return parent.PathOf(e.Kind) == q.Path && e.Kind != entity.Route })
	}
	var listed []entity.Stored
	for _, e := range d.entities {
		if isListed(e) && e.Fields.HasTags(q.Tags) && e.ID >= q.Offset {
			listed = append(listed, e)
		}
	}
	slices.SortFunc(listed, func(a, b entity.Stored) int { return strings.Compare(a.ID, b.ID) })
	if len(listed) > q.Size {
		listed, page.Next = listed[:q.Size], listed[q.Size].ID
	}
	for _, e := range listed {
		page.Entities = append(page.Entities, encode(e.Fields))
	}
	return page, nil
}

func encode(fields entity.Fields) json.RawMessage {
	text, err := json.Marshal(fields)
	if err != nil {
		panic(err)
	}
	return text
}

func (d *database) Read(_ context.Context, path string) (json.RawMessage, error) {
	d.mu.Lock()
	defer d.mu.Unlock()
	if err := d.begin(http.MethodGet, path, ""); err != nil {
		return nil, err
	}
	if e, found := d.entities[refAt(path)]; found {
		return encode(e.Fields), nil
	}
	return nil, admin.ErrNotFound
}

func (d *database) Write(_ context.Context, method, path string, body []byte, _ func() error) (json.RawMessage, error) {
	d.mu.Lock()
	defer d.mu.Unlock()
	if err := d.begin(method, path, string(body)); err != nil {
		return nil, err
	}
	e, err := d.change(method, path, body)
	if err != nil {
		return nil, err
	}
	d.writes = append(d.writes, method+" "+e.String())
	d.clock.Step(time.Millisecond)
	if d.after != nil {
		err = d.after()
	}
	return encode(e.Fields), err
}

func (d *database) change(method, path string, body []byte) (entity.Stored, error) {
	if method == http.MethodDelete {
		e := d.entities[refAt(path)]
		return e, d.remove(e.Ref)
	}
	kind := refAt(path + "/").Kind
	if method != http.MethodPost {
		kind = refAt(path).Kind
	}
	if method == http.MethodPatch {
		fields := maps.Clone(d.entities[refAt(path)].Fields)
		if err := json.Unmarshal(body, &fields); err != nil {
			return entity.Stored{}, err
		}
		body = encode(fields)
	}
	e, err := entity.Parse(kind, body)
	if err != nil {
		return e, err
	}
	for ref, other := range d.entities {
		clashes := other.Identity() == e.Identity() || ref.Kind == kind && e.Unique != "" && other.Unique == e.Unique
		if ref != e.Ref && clashes || ref == e.Ref && method == http.MethodPost {
			return e, &admin.Objection{Reason: admin.Taken}
		}
	}
	if slices.ContainsFunc(e.Parents(), func(parent entity.Ref) bool { return d.entities[parent].ID == "" }) {
		return e, &admin.Objection{Reason: admin.Linked}
	}
	d.entities[e.Ref] = e
	return e, nil
}

func (d *database) remove(ref entity.Ref) error {
	var children []entity.Ref
	for _, e := range d.entities {
		if !slices.Contains(e.Parents(), ref) {
			continue
		}
		if !slices.Contains(ref.Kind.Dependents(), e.Kind) {
			return &admin.Objection{Reason: admin.Linked}
		}
		children = append(children, e.Ref)
	}
	for _, gone := range append(children, ref) {
		delete(d.entities, gone)
	}
	return nil
}

// names returns the entities of some kinds, sorted.
func (d *database) names(kinds ...entity.Kind) (names []string) {
	for _, e := range d.entities {
		if len(kinds) == 0 || slices.Contains(kinds, e.Kind) {
			names = append(names, e.String())
		}
	}
	slices.Sort(names)
	return names
}

// named returns an entity, which is zero if there is none.
func (d *database) named(name string) entity.Stored {
	for _, e := range d.entities {
		if e.String() == name {
			return e
		}
	}
	return entity.Stored{}
}

var errCrash = errors.New("the process has ended")

// leader is one controller process after another, on one database.
type leader struct {
	t *testing.T
	*database
	syncer *dbsync.Syncer
	opts   dbsync.Options
	config declarative.Config
	last   dbsync.Outcome
}

func newLeader(t *testing.T) *leader {
	clock := clocktesting.NewFakeClock(time.Date(2026, 1, 1, 0, 0, 0, 0, time.UTC))
	l := &leader{t: t, database: &database{clock: clock, entities: map[entity.Ref]entity.Stored{}}}
	l.opts = dbsync.Options{Tags: []string{ourTag}, Concurrency: 1, Settle: settle, Timeout: time.Minute, Clock: clock}
	l.restart()
	return l
}

func (l *leader) restart() {
	l.syncer = dbsync.New(l.opts)
	require.NoError(l.t, l.syncer.Read(l.t.Context(), l.database))
}

// apply gives the leader a config, and returns the writes that it makes without waiting.
func (l *leader) apply(config declarative.Config) []string {
	l.config = config
	return l.runFor(0)
}

// runFor makes the passes that fall into a span of time, and returns their writes.
func (l *leader) runFor(span time.Duration) []string {
	l.writes = nil
	end := l.clock.Now().Add(span)
	for passes := 0; ; passes++ {
		require.Less(l.t, passes, 500, "it does not come to rest")
		l.last = l.syncer.Sync(l.t.Context(), l.database, l.config, func() bool { return false })
		switch next := l.last.Next; {
		case errors.Is(l.last.Err, errCrash):
			l.restart()
		case next.IsZero() || next.After(end) && next.After(l.clock.Now()):
			l.clock.Step(max(end.Sub(l.clock.Now()), 0))
			return l.writes
		default:
			l.clock.Step(max(next.Sub(l.clock.Now()), 0))
		}
	}
}

// converge applies a config, and waits until all is done and has settled.
func (l *leader) converge(config declarative.Config) []string {
	l.config = config
	return l.runFor(20 * settle)
}

// addForeign creates an entity as someone else would.
func (l *leader) addForeign(collection, body string) {
	_, err := l.Write(l.t.Context(), http.MethodPost, collection, []byte(body), nil)
	require.NoError(l.t, err)
}
