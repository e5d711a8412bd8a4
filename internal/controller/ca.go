package controller

import (
	"context"

	"github.com/refgate/refgate/internal/object"
	"github.com/refgate/refgate/internal/references"
)

// reconcileCA stores the Secrets and ConfigMaps that are labelled as CAs. The
// server filters by the label, so taking it off looks like a deletion here. These
// objects are stored as objects, apart from any copy that is held for a referrer:
// one that has both roles keeps either when it loses the other.
func (c *Controllers) reconcileCA(ctx context.Context, id object.ID) outcome {
	obj := c.cache.Get(id)
	if obj == nil {
		return c.release(id)
	}
	return c.admit(ctx, obj, references.Set{})
}
