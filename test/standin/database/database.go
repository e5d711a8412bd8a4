// Package database holds entities as a Kong with PostgreSQL does: written one at a time,
// under the same constraints and with the same errors.
package database

import (
	"maps"
	"sync"
	"sync/atomic"

	"github.com/refgate/refgate/test/standin/declarative"
	"github.com/refgate/refgate/test/standin/schema"
)

// Database is a table for each type of entity. Its methods are safe for concurrent use.
type Database struct {
	catalog  *schema.Catalog
	revision atomic.Int64

	mu sync.Mutex
	// tables has the rows by type and id. A row is replaced, never changed, so it can be read without the lock.
	tables declarative.Entities
	// owners has the id of the row that holds each unique key.
	owners map[string]string
	// referrers has the ids of the rows behind each link.
	referrers map[link]map[string]bool
}

// A link stands for the rows of one type that have a foreign key to one parent.
type link struct {
	kind   string
	parent Ref
}

// A Ref names a row by the plural of its type and its id.
type Ref struct {
	Kind, ID string
}

// New returns an empty database.
func New(catalog *schema.Catalog) *Database {
	d := &Database{catalog: catalog, tables: declarative.Entities{}, owners: map[string]string{}, referrers: map[link]map[string]bool{}}
	for _, kind := range catalog.Entities {
		d.tables[kind.Name] = map[string]schema.Record{}
	}
	return d
}

// Revision is 0 at first, and grows with every change.
func (d *Database) Revision() int64 { return d.revision.Load() }

// Config returns what traffic depends on, and the revision that it is from.
func (d *Database) Config() (*declarative.Config, int64) {
	d.mu.Lock()
	defer d.mu.Unlock()
	config := d.tables.Config()
	for _, credential := range config.Passwords {
		credential.Hashed = true
	}
	return config, d.Revision()
}

// store adds a row, or replaces the one with its id.
func (d *Database) store(kind *schema.Entity, row schema.Record) {
	id := text(row["id"])
	d.remove(kind, id)
	d.tables[kind.Name][id] = row
	for _, key := range uniqueKeys(kind, row) {
		d.owners[indexEntry(kind, key)] = id
	}
	for _, l := range links(kind, row) {
		if d.referrers[l] == nil {
			d.referrers[l] = map[string]bool{}
		}
		d.referrers[l][id] = true
	}
	d.revision.Add(1)
}

// remove drops a row, whatever refers to it.
func (d *Database) remove(kind *schema.Entity, id string) {
	row := d.tables[kind.Name][id]
	if row == nil {
		return
	}
	delete(d.tables[kind.Name], id)
	for _, key := range uniqueKeys(kind, row) {
		delete(d.owners, indexEntry(kind, key))
	}
	for _, l := range links(kind, row) {
		delete(d.referrers[l], id)
	}
	d.revision.Add(1)
}

func links(kind *schema.Entity, row schema.Record) []link {
	var all []link
	for _, f := range kind.Fields() {
		if f.Reference != "" && row[f.Name] != nil {
			all = append(all, link{kind: kind.Name, parent: Ref{Kind: f.Reference, ID: foreignID(row[f.Name])}})
		}
	}
	return all
}

// with returns a copy of a record in which one field is set.
func with(record schema.Record, name string, value any) schema.Record {
	changed := schema.Record{}
	maps.Copy(changed, record)
	changed[name] = value
	return changed
}

func text(value any) string {
	s, _ := value.(string)
	return s
}

// foreignID returns the id in a foreign key, or "" if it is null.
func foreignID(value any) string {
	key, _ := schema.AsRecord(value)
	return text(key["id"])
}
