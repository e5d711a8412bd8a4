package dbsync

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"

	"github.com/refgate/refgate/internal/kong/admin"
	"github.com/refgate/refgate/internal/kong/entity"
)

// verb is what a write does.
type verb uint8

const (
	// save creates or replaces an entity, and saveParked creates a route that takes no traffic.
	save verb = iota
	saveParked
	// park and detach are for a route that is on its way out. One that is detached keeps its match, and answers 503.
	park
	detach
	// release has an entity give up the unique value that another one wants.
	release
	remove
)

// write is one change to one entity. want is nil unless it is saved, and have is nil if Kong lacks it.
type write struct {
	verb verb
	want *wanted
	have *record
}

func (w write) subject() (*entity.Entity, entity.Digest) {
	if w.want != nil {
		return &w.want.Entity, w.want.digest
	}
	return &w.have.Entity, 0
}

// sharedError means that an entity cannot be deleted, because Kong would delete someone else's with it.
type sharedError struct{ dependent entity.Kind }

func (e *sharedError) Error() string {
	return "someone else's " + e.dependent.String() + " depends on it"
}

// unstorableError means that an entity was not sent, because PostgreSQL would not take it.
type unstorableError struct{ error }

// send makes a write, and returns the entity as Kong now has it. It does not touch the state, and is safe for concurrent use.
//
// An entity is created by POST, which fails if its ID or name is taken. Before any other
// write it is read, to see that it is still ours. So nobody else's entity is ever changed.
func (s *Syncer) send(ctx context.Context, api API, w write) ([]byte, error) {
	ctx, cancel := context.WithTimeout(ctx, s.opts.Timeout)
	defer cancel()
	e, _ := w.subject()
	method, path := http.MethodPost, e.Collection()
	var current entity.Stored
	if w.have != nil {
		var err error
		current, _, err = s.readOurs(ctx, api, &w.have.Entity)
		if err != nil {
			return nil, err
		}
		method, path = http.MethodPut, w.have.Path()
	}
	if w.verb == remove {
		if err := s.checkUnshared(ctx, api, e.Ref); err != nil {
			return nil, err
		}
		return api.Write(ctx, http.MethodDelete, path, nil, s.opts.MayWrite)
	}
	fields, err := s.fieldsFor(ctx, api, w, &current)
	if err != nil {
		return nil, err
	}
	// A target cannot be replaced, and a certificate that is loses its SNIs.
	if w.verb == detach || w.verb == release || w.have != nil && (e.Kind == entity.Target || e.Kind == entity.Certificate) {
		method = http.MethodPatch
	}
	body, err := json.Marshal(fields)
	if err != nil {
		return nil, fmt.Errorf("encoding %s: %w", e, err)
	}
	return api.Write(ctx, method, path, body, s.opts.MayWrite)
}

func (s *Syncer) fieldsFor(ctx context.Context, api API, w write, current *entity.Stored) (entity.Fields, error) {
	switch w.verb {
	case park:
		current.Fields.Park()
		return current.Fields, nil
	case detach:
		return entity.Fields{"service": nil}, nil
	case release:
		return current.Release(), nil
	}
	fields, err := entity.NewFields(&w.want.Entity, w.want.body, s.opts.Tags)
	if err != nil {
		return nil, err
	}
	if err := fields.CheckStorable(w.want.Kind); err != nil {
		return nil, &unstorableError{err}
	}
	if w.verb == saveParked {
		fields.Park()
	}
	if w.have == nil {
		return fields, nil
	}
	fields["created_at"] = current.Fields["created_at"]
	if w.want.Kind == entity.Certificate {
		fields["cert_alt"], fields["key_alt"] = nil, nil
	}
	if w.want.Kind == entity.Plugin {
		schema, err := s.schemas.of(ctx, api, entity.Plugin, fields)
		if err != nil {
			return nil, err
		}
		schema.KeepGenerated(fields, current)
	}
	return fields, nil
}

// checkUnshared returns a *sharedError if deleting an entity would delete one that is not ours.
func (s *Syncer) checkUnshared(ctx context.Context, api API, parent entity.Ref) error {
	for _, kind := range parent.Kind.Dependents() {
		for query := (admin.Query{Path: parent.PathOf(kind), Size: pageSize}); ; {
			page, err := api.List(ctx, query)
			if err != nil && (!kind.IsOptional() || !errors.Is(err, admin.ErrNotFound)) {
				return err
			}
			for _, answer := range page.Entities {
				stored, err := entity.Parse(kind, answer)
				if err != nil || !stored.Fields.HasTags(s.opts.Tags) {
					return &sharedError{kind}
				}
			}
			query.Offset = page.Next
			if query.Offset == "" {
				break
			}
		}
	}
	return nil
}
