package translate

import (
	"cmp"
	"fmt"
	"net/http"
	"strconv"

	"github.com/kong/go-kong/kong"

	"github.com/refgate/refgate/internal/annotations"
	"github.com/refgate/refgate/internal/expression"
	"github.com/refgate/refgate/internal/kongconfig"
	"github.com/refgate/refgate/internal/object"
	"github.com/refgate/refgate/internal/pluginconfig"
)

// route is a Kong route on its way into the config.
type route struct {
	attachments
	owner object.Object
	// entity may be shared with other translations, and must not be changed.
	entity  *kong.Route
	service *service
	// generated are the plugins that the route's own spec calls for.
	generated []generatedPlugin
	// closedStatus is what the route answers when it is closed. It defaults to 503.
	closedStatus int
}

type generatedPlugin struct {
	name   string
	config pluginconfig.Config
	// yields leaves the plugin out if the route names one of the same type.
	yields bool
}

// addRoute takes a route into the config, unless Kong has refused its very match.
func (t *translator) addRoute(r *route) {
	// Dots separate the parts of a name and also occur within them, so two names can meet.
	for base, n := *r.entity.Name, 2; t.routeNames[*r.entity.Name]; n++ {
		renamed := *r.entity
		renamed.Name = new(base + "~" + strconv.Itoa(n))
		renamed.ID = kongconfig.RouteIDs.For(*renamed.Name)
		r.entity = &renamed
	}
	t.routeNames[*r.entity.Name] = true
	if e := r.entity.Expression; e != nil && t.portless && !r.isStream() {
		changed := *r.entity
		changed.Expression = new(string(expression.Expr(*e).WithoutPorts()))
		r.entity = &changed
	}
	if err := t.refusal(t.unitOf(RoutePart, object.IDOf(r.owner), *r.entity.Name)); err != nil {
		t.report(r.owner, "route %s is left out: %w", *r.entity.Name, err)
		return
	}
	t.routes = append(t.routes, r)
}

// newHTTPRoute returns a route with KIC's defaults and the annotations that are not about matching.
func newHTTPRoute(name string, tags []*string, settings *annotations.Route, flavor kongconfig.Flavor) *kong.Route {
	r := &kong.Route{
		ID:                      kongconfig.RouteIDs.For(name),
		Name:                    &name,
		Tags:                    tags,
		Protocols:               pointers(settings.Protocols),
		StripPath:               cmp.Or(settings.StripPath, no),
		PreserveHost:            cmp.Or(settings.PreserveHost, yes),
		RequestBuffering:        cmp.Or(settings.RequestBuffering, yes),
		ResponseBuffering:       cmp.Or(settings.ResponseBuffering, yes),
		HTTPSRedirectStatusCode: new(cmp.Or(settings.RedirectCode, http.StatusUpgradeRequired)),
	}
	if settings.IsGRPC() {
		r.StripPath = nil
	}
	if flavor != kongconfig.Expressions {
		r.RegexPriority = cmp.Or(settings.RegexPriority, new(0))
		r.PathHandling = new(cmp.Or(settings.PathHandling, "v0"))
	}
	return r
}

var yes, no = new(true), new(false)

// closeRoute puts the route in the config with nothing but its match, so that its
// traffic does not fall to a broader route. It gets no service and none of its
// plugins: request-termination runs last, after any plugin that answers by itself.
func (t *translator) closeRoute(r *route) {
	status := cmp.Or(r.closedStatus, http.StatusServiceUnavailable)
	t.result.Counts.ClosedRoutes++
	t.result.Config.Routes = append(t.result.Config.Routes, r.entity)
	if r.isStream() { // Kong hangs up when such a route has no service.
		return
	}
	if !t.Kong.HasPlugin(requestTermination) { // It answers 503 by itself, and would refuse the plugin.
		return
	}
	t.addInstance(binding{route: *r.entity.Name}, &plugin{
		name:   requestTermination,
		config: pluginconfig.Config{"status_code": status, "message": fmt.Sprintf("%s: this route is closed until its configuration is repaired", http.StatusText(status))},
		tags:   r.entity.Tags,
	})
}
