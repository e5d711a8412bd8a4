package dbsync

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"sync"

	"github.com/refgate/refgate/internal/kong/admin"
	"github.com/refgate/refgate/internal/kong/entity"
)

// check compares the entities that have been read from Kong with those that are wanted. Kong fills in
// defaults and hashes passwords, so that takes its schemas. From then on a digest of what is wanted will do.
func (s *Syncer) check(ctx context.Context, api API, g *goal) error {
	for ref, w := range g.byRef {
		r := s.state.get(ref)
		if r == nil || r.unchecked == nil {
			continue
		}
		stored, err := entity.Parse(r.Kind, r.unchecked)
		if err != nil {
			return err
		}
		asLinked := w.Entity // The links are compared by themselves, at each pass.
		asLinked.Links = stored.Links
		fields, err := entity.NewFields(&asLinked, w.body, s.opts.Tags)
		if err != nil {
			return err
		}
		schema, err := s.schemas.of(ctx, api, w.Kind, fields)
		if err != nil {
			return err
		}
		if schema.Yields(fields, &stored) {
			r.stands = w.digest
		}
		r.unchecked = nil
	}
	return nil
}

// schemas has those that have been needed, by their paths. It is safe for concurrent use.
type schemas struct {
	mu     sync.Mutex
	byPath map[string]*entity.Schema
}

func (s *schemas) of(ctx context.Context, api API, kind entity.Kind, fields entity.Fields) (*entity.Schema, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	paths := entity.SchemaPaths(kind, fields)
	if known := s.byPath[paths[len(paths)-1]]; known != nil {
		return known, nil
	}
	var whole entity.Schema
	for _, path := range paths {
		answer, err := api.Read(ctx, path)
		if errors.Is(err, admin.ErrNotFound) { // Kong will say so when it gets the entity.
			return &whole, nil
		}
		var part entity.Schema
		if err == nil {
			err = json.Unmarshal(answer, &part)
		}
		if err != nil {
			return nil, fmt.Errorf("reading the schema of a %s: %w", kind, err)
		}
		whole = whole.With(&part)
	}
	if s.byPath == nil {
		s.byPath = map[string]*entity.Schema{}
	}
	s.byPath[paths[len(paths)-1]] = &whole
	return &whole, nil
}
