package fleet

import "github.com/refgate/refgate/internal/model/ownership"

// HostRecord says which namespaces hold which hosts. Like what Kong has refused, it is an input of each build that earlier ones shape.
type HostRecord interface {
	// Err says why the record is not known yet. Until it is, nothing is built.
	Err() error
	// Record returns the record and its revision. A build of another Revision is out of date.
	Record() (ownership.Record, uint64)
	Revision() uint64
	// Built takes the holds of a build, which was made from the graph with that sequence and the record with that revision.
	Built(sequence, revision uint64, holds []ownership.Hold)
	// Applied says that a Kong has a new build of the complete state.
	Applied()
}

// noOwners is the record of a fleet whose hosts have no owners.
type noOwners struct{}

func (noOwners) Err() error                             { return nil }
func (noOwners) Record() (ownership.Record, uint64)     { return ownership.Record{}, 0 }
func (noOwners) Revision() uint64                       { return 0 }
func (noOwners) Built(uint64, uint64, []ownership.Hold) {}
func (noOwners) Applied()                               {}
