package graph

import (
	"errors"
	"fmt"
	"slices"

	"github.com/refgate/refgate/internal/object"
	"github.com/refgate/refgate/internal/references"
	"github.com/refgate/refgate/internal/store"
	"github.com/refgate/refgate/pkg/reftrack"
)

// IsUngranted reports whether a reference is forbidden only because the controller's role does not name it yet.
func IsUngranted(secret reftrack.Result) bool {
	return secret.State == reftrack.Forbidden && !errors.Is(secret.Err, reftrack.ErrNotWatched)
}

// awaitedGrant returns what an edit waits for, if all that it does is to trade a certificate or CA that we hold for one
// that is not granted yet. A person has to grant that, so the wait has no end, and no other change may be caught up in it.
//
// Plugins are not among these: they have last good versions. Nor are consumers: taking a credential off one revokes it.
func (r *readiness) awaitedGrant(n *node) (lack need, waits bool) {
	if n.served == nil || n.served == n.latest {
		return need{}, false
	}
	added := r.secretsOnlyIn(n.latest, n.served)
	i := slices.IndexFunc(added, IsUngranted)
	if i < 0 || !r.dropsHeldSecret(n) || !onlyNamesOtherCertificates(n.served, n.latest) || r.lacksWhatTheLatestHas(n) {
		return need{}, false
	}
	secret := added[i]
	reason := fmt.Sprintf("access to %s is forbidden: %v", secret.Ref, secret.Err)
	return need{reason: reason, failed: true, target: object.IDOfRef(secret.Ref)}, true
}

// lacksWhatTheLatestHas reports whether the served version goes without a certificate while the latest has a new one to offer.
// An object can have several, and one's wait must not cost another its certificate.
func (r *readiness) lacksWhatTheLatestHas(n *node) bool {
	lostOne := slices.ContainsFunc(r.secretsOnlyIn(n.served, n.latest), func(secret reftrack.Result) bool { return !isPresent(secret) })
	isDeniedOne := slices.ContainsFunc(n.served.Denied, func(id object.ID) bool { return !slices.Contains(n.latest.Denied, id) })
	gainsOne := slices.ContainsFunc(r.secretsOnlyIn(n.latest, n.served), isPresent)
	return (lostOne || isDeniedOne) && gainsOne
}

func onlyNamesOtherCertificates(served, latest *store.Version) bool {
	if served.Class != latest.Class || served.Doubt != latest.Doubt || !slices.Equal(served.Uses, latest.Uses) {
		return false
	}
	if served.Object == nil || latest.Object == nil {
		return served.Object == latest.Object && slices.EqualFunc(served.Members, latest.Members, references.SameButForCertificates)
	}
	return references.SameButForCertificates(served.Object, latest.Object)
}
