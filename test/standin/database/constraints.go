package database

import (
	"slices"

	"github.com/refgate/refgate/test/standin/schema"
)

// uniqueKeys returns the fields, and the combination of fields, that no other row of the type may have too.
func uniqueKeys(kind *schema.Entity, row schema.Record) []schema.Record {
	var keys []schema.Record
	if len(kind.CacheKey) > 1 {
		combination := schema.Record{}
		for _, name := range kind.CacheKey {
			combination[name] = row[name]
		}
		keys = append(keys, combination)
	}
	for _, f := range kind.Fields() {
		if f.Unique && row[f.Name] != nil {
			keys = append(keys, schema.Record{f.Name: row[f.Name]})
		}
	}
	return keys
}

func indexEntry(kind *schema.Entity, key schema.Record) string { return kind.Name + luaText(key) }

// checkConstraints looks at unique keys before foreign keys, as PostgreSQL does.
func (d *Database) checkConstraints(kind *schema.Entity, row schema.Record) *Refusal {
	for _, key := range uniqueKeys(kind, row) {
		owner, taken := d.owners[indexEntry(kind, key)]
		if taken && owner != row["id"] {
			return uniqueViolation(key)
		}
	}
	for _, f := range kind.Fields() {
		if f.Reference != "" && row[f.Name] != nil && d.tables[f.Reference][foreignID(row[f.Name])] == nil {
			return missingParent(f, row[f.Name])
		}
	}
	return nil
}

// checkProtocols refuses a plugin that could never run on its route or service.
func (d *Database) checkProtocols(plugin schema.Record) *Refusal {
	protocols, _ := schema.AsList(plugin["protocols"])
	runsOn := func(routeID string) bool {
		ofRoute, _ := schema.AsList(d.tables["routes"][routeID]["protocols"])
		return slices.ContainsFunc(protocols, func(protocol any) bool { return slices.Contains(ofRoute, protocol) })
	}
	if routeID := foreignID(plugin["route"]); routeID != "" {
		if d.tables["routes"][routeID] != nil && !runsOn(routeID) {
			return invalidField("protocols", "must match the associated route's protocols")
		}
		return nil
	}
	routeIDs := d.children("routes", Ref{Kind: "services", ID: foreignID(plugin["service"])})
	if len(routeIDs) > 0 && !slices.ContainsFunc(routeIDs, runsOn) {
		return invalidField("protocols", "must match the protocols of at least one route pointing to this Plugin's service")
	}
	return nil
}
