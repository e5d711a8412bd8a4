package store

import (
	"github.com/refgate/refgate/internal/object"
	"github.com/refgate/refgate/pkg/reftrack"
)

// Observer hears of each Put and Delete, so that it can keep an index without looking at all objects.
// It is called without the store's lock, and never twice at once for one object.
type Observer interface {
	Stored(id object.ID, version *Version, secrets reftrack.Results)
	Deleted(id object.ID)
}
