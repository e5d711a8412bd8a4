package database

import (
	"maps"
	"slices"
	"strings"

	"github.com/refgate/refgate/test/standin/schema"
)

// Get returns the entity with that id or name, or nil.
func (d *Database) Get(kind *schema.Entity, idOrName string) schema.Record {
	d.mu.Lock()
	defer d.mu.Unlock()
	row := d.find(kind, idOrName)
	if row == nil {
		return nil
	}
	return d.present(kind, row)
}

func (d *Database) find(kind *schema.Entity, idOrName string) schema.Record {
	if schema.IsUUID(idOrName) {
		return d.tables[kind.Name][idOrName]
	}
	return d.tables[kind.Name][d.owners[indexEntry(kind, schema.Record{kind.EndpointKey: idOrName})]]
}

// A Query selects one page of a list.
type Query struct {
	// Parent, unless it is zero, keeps to the entities that refer to it.
	Parent Ref
	// Tags are joined by commas if all must be present, and by slashes if any will do.
	Tags string
	Size int
	// Offset is what the previous page returned.
	Offset string
}

// List returns a page in the order of ids, and the offset of the next page if there is one.
func (d *Database) List(kind *schema.Entity, query Query) (page []schema.Record, offset string) {
	d.mu.Lock()
	defer d.mu.Unlock()
	var ids []string
	if query.Parent == (Ref{}) {
		ids = slices.Sorted(maps.Keys(d.tables[kind.Name]))
	} else {
		ids = d.children(kind.Name, query.Parent)
	}
	page = []schema.Record{}
	for _, id := range ids {
		row := d.tables[kind.Name][id]
		if id <= query.Offset || !hasTags(row, query.Tags) {
			continue
		}
		if len(page) == query.Size {
			return page, text(page[len(page)-1]["id"])
		}
		page = append(page, d.present(kind, row))
	}
	return page, ""
}

// children returns the sorted ids of the rows of one type that refer to parent.
func (d *Database) children(kind string, parent Ref) []string {
	return slices.Sorted(maps.Keys(d.referrers[link{kind: kind, parent: parent}]))
}

func hasTags(row schema.Record, wanted string) bool {
	if wanted == "" {
		return true
	}
	tags, _ := schema.AsList(row["tags"])
	has := func(tag string) bool { return slices.Contains(tags, any(tag)) }
	if strings.Contains(wanted, "/") {
		return slices.ContainsFunc(strings.Split(wanted, "/"), has)
	}
	for tag := range strings.SplitSeq(wanted, ",") {
		if !has(tag) {
			return false
		}
	}
	return true
}

// present adds the fields that Kong shows but does not store.
func (d *Database) present(kind *schema.Entity, row schema.Record) schema.Record {
	switch {
	case kind.Name == "certificates":
		return with(row, "snis", d.sniNames(text(row["id"])))
	case kind.Name == "plugins" && row["name"] == "rate-limiting":
		config, _ := schema.AsRecord(row["config"])
		redis, _ := schema.AsRecord(config["redis"])
		shown := maps.Clone(config)
		for name, value := range redis {
			shown["redis_"+name] = value // The deprecated name of the same setting.
		}
		return with(row, "config", shown)
	}
	return row
}
