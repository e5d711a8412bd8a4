package dbsync

import (
	"context"
	"encoding/json"
	"time"

	"k8s.io/utils/clock"

	"github.com/refgate/refgate/internal/kong/admin"
	"github.com/refgate/refgate/internal/kong/declarative"
	"github.com/refgate/refgate/internal/kong/entity"
	"github.com/refgate/refgate/internal/object"
)

// API is the part of an Admin API that a Syncer uses. An [*admin.Client] is one.
type API interface {
	List(ctx context.Context, q admin.Query) (admin.Page, error)
	Read(ctx context.Context, path string) (json.RawMessage, error)
	Write(ctx context.Context, method, path string, body []byte, mayGoOn func() error) (json.RawMessage, error)
}

// Options configure a Syncer.
type Options struct {
	// Tags mark our entities. One that lacks any of them is never changed or deleted. There must be at least one.
	Tags []string
	// Concurrency limits the requests in flight.
	Concurrency int
	// SkipCAs leaves the CA certificates to someone else.
	SkipCAs bool
	// FailOpen serves a route whose guard Kong will not take, in place of closing it.
	FailOpen bool
	// Settle is the longest that it takes a write to reach every worker of every node.
	Settle time.Duration
	// Timeout limits one write.
	Timeout time.Duration
	// MayWrite is asked before the last byte of each write is sent. An error calls that off.
	MayWrite func() error
	Clock    clock.PassiveClock
}

// Syncer keeps one database in step with a config. Any Kong on that database will do
// for a call, but it must be the only writer. It is not safe for concurrent use.
type Syncer struct {
	opts Options
	// state is nil until it has been read.
	state    *state
	schemas  schemas
	known    descriptions
	backlog  backlog
	troubles troubles
	audit    audit

	// doubts are the entities whose last write got no verdict, and outdated the lists that Kong's answers have contradicted.
	doubts   []entity.Entity
	outdated map[list]bool
	// closed has the routes that the last pass has closed, because something that they need is stuck.
	closed map[entity.Ref]bool
}

// New returns a Syncer that knows nothing of the database yet.
func New(opts Options) *Syncer {
	return &Syncer{opts: opts, outdated: map[list]bool{}, troubles: troubles{byEntity: map[entity.Identity]*trouble{}}}
}

// SetSettle replaces [Options.Settle], for the writes from now on.
func (s *Syncer) SetSettle(settle time.Duration) {
	s.opts.Settle = settle
	if s.state != nil {
		s.state.recent.settle = settle
	}
}

// Outcome is what one pass has done, and what is left.
type Outcome struct {
	// Writes counts those that Kong has taken.
	Writes int
	// Complaints are about the entities that Kong has just found invalid. The next config should do without them.
	Complaints []admin.Complaint
	// Obstacles are what will not be written until someone acts. It is tried again now and then.
	Obstacles []Obstacle
	// WaitingSince is when the oldest change was first wanted that has yet to be made. It is zero if Kong serves the config.
	WaitingSince time.Time
	// Next, unless zero, is when the next pass has something to do even if nothing changes.
	Next time.Time
	// Err is a failure that is no entity's fault.
	Err error
}

// Obstacle is something for the owner of an object to know.
type Obstacle struct {
	Source  object.ID
	Message string
}

// Sync makes one pass: the writes towards a config that are safe now. The state must have been read.
//
// A long pass ends early if shouldYield says so. The next one begins with what is most urgent.
func (s *Syncer) Sync(ctx context.Context, api API, config declarative.Config, shouldYield func() bool) Outcome {
	began := s.opts.Clock.Now()
	s.state.recent.expire(began)
	if err := s.catchUp(ctx, api); err != nil {
		return Outcome{Err: err}
	}
	goal, nextLook, err := s.goalFor(ctx, api, config)
	if err != nil {
		return Outcome{Err: err}
	}
	p := newPass(s, goal, began)
	p.wakeAt(nextLook)
	p.writer = &writer{syncer: s, api: api, shouldYield: shouldYield}
	p.run(ctx)
	return p.conclude()
}

// goalFor returns what the config wants for now, and when the first of its detours may end.
func (s *Syncer) goalFor(ctx context.Context, api API, config declarative.Config) (g *goal, nextLook time.Time, err error) {
	defer s.known.Sweep()
	g = newGoal(config, s.state, &s.known, s.opts.SkipCAs)
	if err := s.check(ctx, api, g); err != nil {
		return nil, nextLook, err
	}
	d := detours{state: s.state, goal: g, troubles: &s.troubles, closed: s.closed, now: s.opts.Clock.Now()}
	if inherited := d.uncheckedAliases(); !inherited.IsEmpty() {
		if err := s.check(ctx, api, newGoal(inherited.Apply(config), s.state, &s.known, s.opts.SkipCAs)); err != nil {
			return nil, nextLook, err
		}
	}
	if aliases := d.aliases(); !aliases.IsEmpty() {
		g = newGoal(aliases.Apply(config), s.state, &s.known, s.opts.SkipCAs)
		err = s.check(ctx, api, g)
	}
	return g, d.nextLook, err
}

// Sources returns the objects that our entities in the database were made from, for the kinds of
// [declarative.Config.EntityTags]. One may be repeated.
func (s *Syncer) Sources() (sources []object.ID) {
	for _, kind := range []entity.Kind{
		entity.Route, entity.Service, entity.Upstream, entity.Plugin, entity.Consumer, entity.Certificate, entity.Vault,
	} {
		for _, r := range s.state.records[kind] {
			if r.Source.Name != "" {
				sources = append(sources, r.Source)
			}
		}
	}
	return sources
}
