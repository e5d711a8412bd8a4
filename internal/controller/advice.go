package controller

import (
	"errors"
	"fmt"

	apierrors "k8s.io/apimachinery/pkg/api/errors"

	"github.com/refgate/refgate/pkg/reftrack"
)

// withAdvice returns the results with a remedy added to each refusal, which so reaches every finding that quotes it.
func withAdvice(mode reftrack.Mode, secrets reftrack.Results) reftrack.Results {
	advised := make(reftrack.Results, len(secrets))
	for i, secret := range secrets {
		if remedy := remedyFor(mode, secret); remedy != "" {
			secret.Err = fmt.Errorf("%w; %s", secret.Err, remedy)
		}
		advised[i] = secret
	}
	return advised
}

// remedyFor says how to let the controller read a reference. It is empty if no right is lacking.
func remedyFor(mode reftrack.Mode, secret reftrack.Result) string {
	switch {
	case mode == "":
		return "" // A subcommand has its user's rights, which say nothing of the controller's.
	case errors.Is(secret.Err, reftrack.ErrNotWatched):
		return "add it to --watch-namespace"
	case !apierrors.IsForbidden(secret.Err):
		return ""
	case mode == reftrack.Named:
		return "to grant it, apply the Roles that `refgate rbac` prints"
	default:
		return fmt.Sprintf("grant list and watch on all %ss, or run with --secret-watch=named under the Roles that `refgate rbac` prints",
			secret.Ref.Kind)
	}
}
