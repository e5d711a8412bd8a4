package database

import (
	"maps"
	"slices"

	"github.com/refgate/refgate/test/standin/schema"
)

// restricting are the types whose rows keep their parent from being deleted. Rows of any other type go with it.
var restricting = []string{"routes", "services", "upstreams"}

// Delete removes an entity and those that belong to it. It is no error if there is none.
func (d *Database) Delete(kind *schema.Entity, id string) *Refusal {
	d.mu.Lock()
	defer d.mu.Unlock()
	self := Ref{Kind: kind.Name, ID: id}
	switch kind.Name {
	case "certificates":
		// Kong deletes the SNIs first and outside a transaction, so they are lost even if the certificate has to stay.
		d.removeChildren(d.catalog.Entity("snis"), self)
	case "ca_certificates":
		if serviceID := d.serviceThatTrusts(id); serviceID != "" {
			return caInUse(id, serviceID)
		}
	}
	for _, childKind := range restricting {
		if len(d.children(childKind, self)) > 0 {
			return stillReferenced(kind.Name, childKind)
		}
	}
	for _, childKind := range d.catalog.Entities {
		d.removeChildren(childKind, self)
	}
	d.remove(kind, id)
	return nil
}

func (d *Database) removeChildren(kind *schema.Entity, parent Ref) {
	for _, id := range d.children(kind.Name, parent) {
		d.remove(kind, id)
	}
}

// serviceThatTrusts returns the id of a service that lists the CA, or "".
func (d *Database) serviceThatTrusts(caID string) string {
	for _, id := range slices.Sorted(maps.Keys(d.tables["services"])) {
		trusted, _ := schema.AsList(d.tables["services"][id]["ca_certificates"])
		if slices.Contains(trusted, any(caID)) {
			return id
		}
	}
	return ""
}
