package database

import (
	"fmt"
	"slices"

	"github.com/refgate/refgate/test/standin/schema"
)

// sniNames is a certificate's field snis, which is a view of the table of SNIs.
func (d *Database) sniNames(certificateID string) []string {
	names := []string{}
	for _, id := range d.children("snis", Ref{Kind: "certificates", ID: certificateID}) {
		names = append(names, text(d.tables["snis"][id]["name"]))
	}
	slices.Sort(names)
	return names
}

// checkSNIs refuses a list of names of which another certificate has one.
func (d *Database) checkSNIs(certificateID string, list any) *Refusal {
	names, _ := schema.AsList(list)
	for _, name := range names {
		owner := foreignID(d.find(d.catalog.Entity("snis"), text(name))["certificate"])
		if owner != "" && owner != certificateID {
			return invalidField("snis", fmt.Sprintf("%s already associated with existing certificate '%s'", name, owner))
		}
	}
	return nil
}

// setSNIs leaves a certificate with exactly the listed names. An SNI that stays keeps its id and tags.
func (d *Database) setSNIs(certificateID string, list any) *Refusal {
	snis := d.catalog.Entity("snis")
	names, _ := schema.AsList(list)
	for _, name := range names {
		if d.find(snis, text(name)) != nil {
			continue
		}
		row, problems := snis.ValidateWithKeys(schema.Record{"name": name, "certificate": schema.Record{"id": certificateID}})
		if !problems.Empty() {
			return SchemaViolation(problems)
		}
		d.store(snis, row)
	}
	for _, id := range d.children("snis", Ref{Kind: "certificates", ID: certificateID}) {
		if !slices.Contains(names, d.tables["snis"][id]["name"]) {
			d.remove(snis, id)
		}
	}
	return nil
}
