package dbsync

import (
	"context"
	"errors"
	"fmt"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/refgate/refgate/internal/kong/admin"
	"github.com/refgate/refgate/internal/kong/entity"
)

// pageSize is the largest that Kong allows.
const pageSize = 1000

// list is all our entities of one kind, or our targets of one upstream. Kong has no list of all targets.
type list struct {
	kind     entity.Kind
	upstream string
}

func listOf(e *entity.Entity) list { return list{e.Kind, e.Links.Upstream} }

func (l list) path() string {
	if l.kind == entity.Target {
		return upstreamRef(l.upstream).PathOf(entity.Target)
	}
	return l.kind.Collection()
}

// collections returns the lists of all kinds but targets, parents first.
func (s *Syncer) collections() (lists []list) {
	for kind := range entity.Kinds {
		if kind != entity.Target && (kind != entity.CA || !s.opts.SkipCAs) {
			lists = append(lists, list{kind: kind})
		}
	}
	return lists
}

func (s *state) targetLists() (lists []list) {
	for id := range s.records[entity.Upstream] {
		lists = append(lists, list{entity.Target, id})
	}
	return lists
}

// IsRead reports whether the Syncer knows what the database has.
func (s *Syncer) IsRead() bool { return s.state != nil }

// Read finds out what the database has of ours. It writes nothing, and keeps nothing of a read that fails halfway.
func (s *Syncer) Read(ctx context.Context, api API) error {
	s.state = newState(s.opts.Settle)
	err := s.readLists(ctx, api, s.collections())
	if err == nil {
		err = s.readLists(ctx, api, s.state.targetLists())
	}
	if err != nil {
		s.state = nil
		return err
	}
	s.state.recent.restart(s.opts.Clock.Now())
	return nil
}

// catchUp reads again what the state may have wrong.
func (s *Syncer) catchUp(ctx context.Context, api API) error {
	for len(s.doubts) > 0 {
		e := &s.doubts[0]
		stored, answer, err := s.readOurs(ctx, api, e)
		switch {
		case errors.Is(err, errNotOurs):
			s.state.remove(e.Ref, s.opts.Clock.Now())
		case err != nil:
			return err
		default:
			s.observe(&stored, answer)
		}
		s.doubts = s.doubts[1:]
	}
	for l := range s.outdated {
		if err := s.readLists(ctx, api, []list{l}); err != nil {
			return err
		}
		delete(s.outdated, l)
	}
	return nil
}

// errNotOurs means that Kong lacks an entity, or that it has lost our tags.
var errNotOurs = errors.New("an entity has been deleted or taken over by someone else")

// readOurs returns an entity as Kong has it now. It is safe for concurrent use.
func (s *Syncer) readOurs(ctx context.Context, api API, e *entity.Entity) (stored entity.Stored, answer []byte, err error) {
	answer, err = api.Read(ctx, e.Path())
	if err == nil {
		stored, err = entity.Parse(e.Kind, answer)
	}
	if errors.Is(err, admin.ErrNotFound) || err == nil && !stored.Fields.HasTags(s.opts.Tags) {
		err = errNotOurs
	}
	return stored, answer, err
}

// readLists reads some lists to their ends, several at a time.
func (s *Syncer) readLists(ctx context.Context, api API, lists []list) error {
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(s.opts.Concurrency)
	var stateMu sync.Mutex
	s.state.turn++
	for _, l := range lists {
		group.Go(func() error {
			for c := (cursor{list: l, began: s.state.turn}); !c.isDone; {
				page, err := s.readPage(ctx, api, &c, pageSize)
				if err != nil {
					return err
				}
				stateMu.Lock()
				_, err = s.takePage(&c, page)
				stateMu.Unlock()
				if err != nil {
					return err
				}
			}
			return nil
		})
	}
	return group.Wait()
}

// cursor is a place in a list.
type cursor struct {
	list
	// began is the state's turn when the first page was asked for.
	began  uint64
	offset string
	isDone bool
}

func (s *Syncer) readPage(ctx context.Context, api API, c *cursor, size int) (admin.Page, error) {
	query := admin.Query{Path: c.path(), Tags: s.opts.Tags, Size: size, Offset: c.offset}
	if c.kind == entity.Target { // That list takes no tags.
		query.Tags = nil
	}
	page, err := api.List(ctx, query)
	if err != nil && c.kind == entity.Target { // For an upstream that is gone, Kong answers 500.
		if _, missing := api.Read(ctx, entity.Upstream.Collection()+"/"+c.upstream); errors.Is(missing, admin.ErrNotFound) {
			return admin.Page{}, nil
		}
	}
	if errors.Is(err, admin.ErrNotFound) && c.offset == "" && c.kind.IsOptional() {
		return admin.Page{}, nil
	}
	if err != nil {
		return page, fmt.Errorf("listing Kong's entities: %w", err)
	}
	return page, nil
}

// drift counts the entities in a page that are not as the state had them.
type drift struct{ changed, missing int }

// takePage brings the state up to date with a page, and moves the cursor on. Only the end of a list shows what is missing from it.
func (s *Syncer) takePage(c *cursor, page admin.Page) (found drift, err error) {
	for _, answer := range page.Entities {
		stored, err := entity.Parse(c.kind, answer)
		if err != nil {
			return found, err
		}
		if stored.Fields.HasTags(s.opts.Tags) && s.observe(&stored, answer) {
			found.changed++
		}
	}
	c.offset, c.isDone = page.Next, page.Next == ""
	if !c.isDone {
		return found, nil
	}
	dropUnlisted := func(r *record) {
		if r.turn < c.began {
			s.state.remove(r.Ref, s.opts.Clock.Now())
			found.missing++
		}
	}
	if c.kind == entity.Target {
		for _, r := range s.state.childrenOf(upstreamRef(c.upstream), entity.Target) {
			dropUnlisted(r)
		}
		return found, nil
	}
	for _, r := range s.state.records[c.kind] {
		dropUnlisted(r)
	}
	return found, nil
}

// observe records an entity that Kong has sent, and reports whether that is news.
func (s *Syncer) observe(stored *entity.Stored, answer []byte) bool {
	seen := stored.Digest()
	if known := s.state.get(stored.Ref); known != nil && known.seen == seen {
		known.turn = s.state.turn
		return false
	}
	s.state.put(&record{Entity: stored.Entity, seen: seen, unchecked: answer}, s.opts.Clock.Now())
	return true
}
