package fleet

import (
	"github.com/refgate/refgate/internal/kong"
	"github.com/refgate/refgate/internal/kong/admin"
	"github.com/refgate/refgate/internal/translate"
)

// Validator is what it takes to judge single objects as a fleet would, without loading them.
type Validator struct {
	// Profile and Options are what the fleet translates with.
	Profile kong.Profile
	Options translate.Options
	// Kong is nil if none can be reached.
	Kong *admin.Client
}

// Validator returns a validator that uses a Kong that answered when it was last checked, and one that is staying if it can.
func (f *Fleet) Validator() Validator {
	f.members.mu.Lock()
	defer f.members.mu.Unlock()
	validator := Validator{Profile: f.members.groups[0].profile, Options: f.opts.Translate}
	for client, group := range f.members.groupOf {
		validator.Profile, validator.Kong = group.profile, client
		if !f.isShuttingDown(client) {
			break
		}
	}
	return validator
}
