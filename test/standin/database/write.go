package database

import (
	"maps"
	"net/http"

	"github.com/refgate/refgate/test/standin/schema"
)

// Insert adds an entity, as POST does, and returns it with its defaults.
func (d *Database) Insert(kind *schema.Entity, input schema.Record) (schema.Record, *Refusal) {
	d.mu.Lock()
	defer d.mu.Unlock()
	row, refusal := d.prepare(kind, input, input)
	if refusal != nil {
		return nil, refusal
	}
	if id := text(row["id"]); d.tables[kind.Name][id] != nil {
		return nil, primaryKeyViolation(id)
	}
	return d.commit(kind, row, input)
}

// Replace adds an entity or overwrites all its fields, as PUT does.
func (d *Database) Replace(kind *schema.Entity, id string, input schema.Record) (schema.Record, *Refusal) {
	d.mu.Lock()
	defer d.mu.Unlock()
	input = with(input, "id", id)
	if kind.Name == "certificates" && input["snis"] == nil {
		input["snis"] = nil // Leaving them out deletes them, as a null does.
	}
	row, refusal := d.prepare(kind, input, input)
	if refusal != nil {
		return nil, refusal
	}
	return d.commit(kind, row, input)
}

// Patch changes the given fields of an entity.
func (d *Database) Patch(kind *schema.Entity, id string, input schema.Record) (schema.Record, *Refusal) {
	d.mu.Lock()
	defer d.mu.Unlock()
	old := d.tables[kind.Name][id]
	if old == nil && kind.Name == "plugins" && input["name"] == nil {
		return nil, &Refusal{Status: http.StatusNotFound, Message: "Not found"} // Kong looks for the plugin's name first.
	}
	if old == nil {
		return nil, NotFound(id)
	}
	if refusal := checkHashInputs(kind, input); refusal != nil {
		return nil, refusal
	}
	whole := merge(kind.FieldsOf(old), old, input)
	whole["id"] = id
	delete(whole, "updated_at") // Validation fills in the present time.
	if kind.Name == "plugins" && (input["route"] != nil || input["service"] != nil) {
		input = with(input, "protocols", whole["protocols"]) // A plugin that moves has its protocols checked again.
	}
	row, refusal := d.prepare(kind, whole, input)
	if refusal != nil {
		return nil, refusal
	}
	return d.commit(kind, row, input)
}

// merge lays a patch over a record. Nested records are merged too, while lists and maps are replaced.
func merge(fields schema.Fields, old, patch schema.Record) schema.Record {
	merged := maps.Clone(old)
	maps.Copy(merged, patch)
	for _, f := range fields {
		oldMembers, wasRecord := old[f.Name].(schema.Record)
		newMembers, isRecord := schema.AsRecord(patch[f.Name])
		if f.IsRecord() && wasRecord && isRecord {
			merged[f.Name] = merge(f.Fields, oldMembers, newMembers)
		}
	}
	return merged
}

// prepare validates a whole entity, of which the call gave the fields in input, and returns its row.
func (d *Database) prepare(kind *schema.Entity, whole, input schema.Record) (schema.Record, *Refusal) {
	whole = maps.Clone(whole)
	switch kind.Name {
	case "certificates":
		delete(whole, "snis")
		if refusal := d.checkSNIs(text(whole["id"]), input["snis"]); refusal != nil {
			return nil, refusal
		}
	case "targets":
		if target, isText := whole["target"].(string); isText {
			spelled, valid := spellTarget(target)
			if !valid {
				return nil, invalidField("target", "Invalid target; not a valid hostname or ip address")
			}
			whole["target"] = spelled
		}
	}
	row, problems := kind.ValidateWithKeys(whole)
	if !problems.Empty() {
		return nil, SchemaViolation(problems)
	}
	// Kong does not check the protocols that a plugin has by default.
	if kind.Name == "plugins" && input["protocols"] != nil {
		if refusal := d.checkProtocols(row); refusal != nil {
			return nil, refusal
		}
	}
	addHashes(kind, row, input)
	return row, nil
}

func (d *Database) commit(kind *schema.Entity, row, input schema.Record) (schema.Record, *Refusal) {
	if refusal := d.checkConstraints(kind, row); refusal != nil {
		return nil, refusal
	}
	d.store(kind, row)
	if names, given := input["snis"]; given && kind.Name == "certificates" {
		if refusal := d.setSNIs(text(row["id"]), names); refusal != nil {
			return nil, refusal
		}
	}
	return d.present(kind, row), nil
}
