package explain

import (
	"cmp"
	"net/http"
	"net/url"
	"slices"

	"github.com/refgate/refgate/internal/kong"
	"github.com/refgate/refgate/internal/model"
	"github.com/refgate/refgate/internal/model/routing"
	"github.com/refgate/refgate/internal/object"
)

// trip is the way of a request through the plugins of its route.
type trip struct {
	flavor  kong.Flavor
	request Request
	winner  routing.Candidate
	plugins chain
	doubts  *Doubts
}

// addEarlyPlugins is for a request that Kong answers before the plugins have their turn. Only a global one can act earlier still.
func (d *Doubts) addEarlyPlugins(plugins chain) {
	for _, l := range plugins.running() {
		if l.scope == globalScope && l.runsOwnCode() {
			d.addf(AboutAnswer, "%s runs code of its own, which may act before a route is chosen", l)
		}
	}
}

// answerOfPlugins returns the answer of the first plugin that is sure to give one, or nil.
func (t trip) answerOfPlugins() *Answer {
	running := t.plugins.running()
	for _, l := range running {
		if l.runsOwnCode() {
			t.doubts.addf(AboutAnswer, "%s runs code of its own, which may answer the request", l)
		}
	}
	for _, l := range running {
		switch answer := t.answerOf(l); {
		case answer == nil:
		case l.consumers != nil:
			t.doubts.addf(AboutAnswer, "%s answers for its consumers", l)
		default:
			return answer
		}
	}
	return nil
}

// answerOf returns nil unless the plugin is sure to answer.
func (t trip) answerOf(l link) *Answer {
	switch l.Type {
	case model.RequestTermination, "redirect", "cors":
		return t.configuredAnswer(l)
	case "aws-lambda", "azure-functions", "ai-proxy":
		t.doubts.addf(AboutAnswer, "the status is that of the service which %s calls", l)
		return &Answer{Cause: l.String() + " answers in place of a backend"}
	case "proxy-cache":
		t.doubts.addf(AboutAnswer, "%s may answer from its cache", l)
	case "acme":
		if (model.Path{Value: t.request.path}).IsChallenge() {
			t.doubts.addf(AboutAnswer, "%s may answer the challenge", l)
		}
	case model.RequestTransformer, model.ResponseTransformer, "session":
	default:
		if t.lacksCredential(l) {
			return &Answer{Status: http.StatusUnauthorized, Cause: l.String() + " finds no credential in the request"}
		}
		if l.IsGuard() && !l.runsOwnCode() {
			t.doubts.addf(AboutAnswer, "%s may refuse the request", l)
		}
	}
	return nil
}

// lacksCredential reports whether an auth plugin is sure to find nothing where it looks.
func (t trip) lacksCredential(l link) bool {
	if l.FromSecret || l.Config["anonymous"] != nil || t.request.method == http.MethodOptions {
		return false
	}
	namesOr := func(field, ifUnset string) []string {
		if l.Config[field] == nil {
			return []string{ifUnset}
		}
		return textsAt(l.Config, field)
	}
	var places []string
	switch l.Type {
	case "key-auth":
		if l.Config["key_in_body"] != true {
			places = namesOr("key_names", "apikey")
		}
	case "basic-auth", "hmac-auth", "ldap-auth":
		places = []string{"Authorization", "Proxy-Authorization"}
	case "jwt":
		places = slices.Concat(namesOr("header_names", "Authorization"), namesOr("uri_param_names", "jwt"), []string{"Cookie"})
	}
	return len(places) > 0 && !slices.ContainsFunc(places, t.request.has)
}

// configuredAnswer is for the plugins whose config says whether they answer, and how.
func (t trip) configuredAnswer(l link) *Answer {
	r := t.request
	isPreflight := r.method == http.MethodOptions && r.headers.Get("Origin") != "" && r.headers.Get("Access-Control-Request-Method") != ""
	switch {
	case l.Type == "cors" && !isPreflight:
		return nil
	case l.FromSecret && l.Type == "redirect":
		t.doubts.addf(AboutAnswer, "the status and Location of %s come from a Secret", l)
		return &Answer{Cause: l.String() + " answers"}
	case l.FromSecret:
		t.doubts.addf(AboutAnswer, "%s may answer, and its config comes from a Secret", l)
		return nil
	case l.Type == "cors":
		if l.Config["preflight_continue"] == true {
			return nil
		}
		return &Answer{Status: http.StatusOK, Cause: l.String() + " answers the CORS preflight"}
	case l.Type == "redirect":
		answer := &Answer{Status: statusIn(l.Config, http.StatusMovedPermanently), Location: textAt(l.Config, "location")}
		if to, err := url.Parse(answer.Location); err == nil && l.Config["keep_incoming_path"] == true {
			answer.Location = to.Scheme + "://" + to.Host + withQuery(escape(r.path), r.rawQuery)
		}
		answer.Cause = t.causeOf(l, answer.Status)
		return answer
	}
	if trigger := textAt(l.Config, "trigger"); trigger != "" && !r.has(trigger) {
		return nil
	}
	status := statusIn(l.Config, http.StatusServiceUnavailable)
	return &Answer{Status: status, Location: t.addedLocation(), Cause: t.causeOf(l, status)}
}

// addedLocation returns the Location that a response-transformer gives an answer, if it is known to give one.
func (t trip) addedLocation() string {
	for _, l := range t.plugins.running() {
		switch {
		case l.Type != model.ResponseTransformer || l.consumers != nil:
		case l.FromSecret:
			t.doubts.addf(AboutAnswer, "%s may set a Location, and its config comes from a Secret", l)
		default:
			return cmp.Or(headerIn(l.Config, "add", "Location")...)
		}
	}
	return ""
}

// causeOf says why a plugin answers with a status.
func (t trip) causeOf(l link, status int) string {
	route := t.winner.Route
	switch {
	case !l.isGenerated():
		return l.String() + " answers"
	case route.Closed:
		return routeIsClosed
	case route.Precedence.Class == model.Interception:
		return "the Host belongs to another listener of the Gateway than the TLS server name does"
	case route.Precedence.Class == model.LastResort:
		return "no route matches the call, so it ends with the gRPC status Unimplemented"
	case status == http.StatusNotFound:
		return "the rule only redirects plain requests to https, and no route serves this one over https"
	case status < http.StatusBadRequest && route.Owner.ID.Kind == object.HTTPRoute:
		return "the rule has a RequestRedirect filter"
	default:
		return "the rule has no backend"
	}
}
