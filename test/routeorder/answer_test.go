package routeorder

import (
	"fmt"
	"net/http"
	"slices"
)

const keyAuth = "key-auth"

// An answer is what became of a request.
type answer struct {
	// kongRoute is the name of the Kong route that took it. The oracle does not predict that.
	kongRoute string
	status    int
	// owner is the object whose route took it, as in "Ingress blue/web".
	owner string
	// backend is the Service that got it, and path is what that Service was asked for.
	backend, path string
	// authenticated means that key-auth ran.
	authenticated bool
}

var noRoute = answer{status: http.StatusNotFound}

// answerTo returns the answer that a request gets if this claim takes it.
func (c claim) answerTo(q request) answer {
	if c.route.kind == grpcRoute && !q.isGRPC { // Kong refuses this before any plugin can say whose route it was.
		return answer{status: http.StatusUnsupportedMediaType}
	}
	return answer{
		status: http.StatusOK, owner: c.route.String(),
		backend: c.route.namespace + "/" + c.rule.service, path: q.withQuery(c.backendPath(q.path)),
		authenticated: slices.Contains(c.route.guards, keyAuth),
	}
}

func (a answer) equals(predicted answer) bool {
	a.kongRoute = ""
	return a == predicted
}

func (a answer) String() string {
	text := fmt.Sprint(a.status)
	if a.owner != "" {
		text += " from " + a.owner
	}
	if a.backend != "" {
		text += fmt.Sprintf(", Service %s gets %s", a.backend, a.path)
	}
	if a.authenticated {
		text += ", after key-auth"
	}
	if a.kongRoute != "" {
		text += " (Kong route " + a.kongRoute + ")"
	}
	return text
}
