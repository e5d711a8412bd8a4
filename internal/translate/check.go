package translate

import (
	"slices"
	"strings"

	gokong "github.com/kong/go-kong/kong"
	netv1 "k8s.io/api/networking/v1"
	gatewayv1 "sigs.k8s.io/gateway-api/apis/v1"

	"github.com/refgate/refgate/internal/gatewayapi"
	"github.com/refgate/refgate/internal/kong/declarative"
	"github.com/refgate/refgate/internal/kong/render"
	"github.com/refgate/refgate/internal/model"
	"github.com/refgate/refgate/internal/object"
	"github.com/refgate/refgate/internal/source"
	"github.com/refgate/refgate/internal/source/gateway"
	"github.com/refgate/refgate/internal/source/ingress"
	"github.com/refgate/refgate/internal/source/kongcrd"
	kongv1 "github.com/refgate/refgate/pkg/apis/configuration/v1"
)

// maxCheckedPluginMemory limits what one plugin may turn into. Its patches can name one Secret any number of times.
const maxCheckedPluginMemory = 32 << 20

// Checked is what translation makes of one object, whatever other objects do or do not exist yet.
type Checked struct {
	// Foreign is true for a route that is for other fleets. Nothing else is then set.
	Foreign bool
	// Faults are the findings that its author has to act on.
	Faults []string
	// Missing says which of its Secrets are missing. That is no fault: they may be yet to come.
	Missing []string
	// Routes and Plugins are its entities, bound to nothing, for Kong to judge.
	Routes  []*gokong.Route
	Plugins []*declarative.Plugin
	// Panics are the bugs that were hit. The caller should log them. If the object itself hit one, that is among its Faults.
	Panics []model.Panic
}

// Check runs translation's checks on one object of the graph. Any other consumer
// there counts as older than it. Of in, only Graph, Kong and Options are used.
func Check(in Input, obj object.Object) (checked Checked) {
	report := &model.Report{}
	reader := &source.Reader{Graph: in.Graph, Kong: in.Kong, Groups: &model.GroupFilter{}, Report: report}
	owner := reader.Owner(obj)
	err := report.Try(owner, func() {
		if isForeign(in, obj) {
			checked.Foreign = true
			return
		}
		checked.Missing = missingSecrets(reader, owner)
		config := render.Config(modelOf(reader, in.Options, obj), in.Kong, &render.Memo{})
		checked.Routes, checked.Plugins = config.Routes, config.Plugins
	})
	if err != nil {
		report.Brokenf(owner, "%w", err)
	}
	checked.Faults, checked.Panics = faultsOf(owner, report.Findings(), checked.Missing), report.Panics()
	return checked
}

func isForeign(in Input, obj object.Object) bool {
	fleet := in.Options.Fleet
	switch obj.(type) {
	case *netv1.Ingress:
		return fleet.IsDedicated()
	case *gatewayv1.HTTPRoute:
		return !slices.ContainsFunc(gatewayapi.Parents(obj), func(parent object.ID) bool {
			if set, ok := in.Graph.Object(parent).(*gatewayv1.ListenerSet); ok {
				parent, _ = gatewayapi.GatewayOf(set)
			}
			return in.Graph.Object(parent) != nil && fleet.Serves(parent)
		})
	default:
		return false
	}
}

// missingSecrets says why each of an object's references that has no content has none.
func missingSecrets(in *source.Reader, owner model.Owner) (missing []string) {
	for _, ref := range in.Graph.References(owner.ID) {
		if err := source.Unavailable(in.Resolve(owner, ref)); err != nil {
			missing = append(missing, err.Error())
		}
	}
	return missing
}

// modelOf returns a model with nothing but the routes or the plugin of one object, and gives the object its findings.
func modelOf(in *source.Reader, opts Options, obj object.Object) *model.Model {
	rules := &model.Rules{Kong: in.Kong, Groups: in.Groups, Report: in.Report}
	m := &model.Model{}
	switch obj := obj.(type) {
	case *kongv1.KongPlugin, *kongv1.KongClusterPlugin:
		in.Meter = &model.Meter{MaxMemory: maxCheckedPluginMemory}
		if plugin := kongcrd.CheckPlugin(in, obj); plugin != nil {
			m.Plugins = []model.PluginInstance{{Plugin: plugin, Name: plugin.InstanceName}}
		}
	case *kongv1.KongConsumer:
		rules.CheckConsumers(kongcrd.ConsumersEndingWith(in, obj))
	case *netv1.Ingress:
		legacyRegex := ingress.ClassParameters(in).EnableLegacyRegexDetection
		m.Routes = ingress.Check(in, obj, ingress.Options{RewriteURIs: opts.RewriteURIs, LegacyRegex: legacyRegex})
	case *gatewayv1.HTTPRoute:
		m.Routes = gateway.CheckHTTPRoute(in, obj)
	}
	model.Prioritize(m.Routes)
	return m
}

// faultsOf returns the messages of the findings that make an object broken, less those about a missing Secret.
func faultsOf(owner model.Owner, findings []model.Finding, missing []string) (faults []string) {
	missing = slices.Sorted(slices.Values(missing))
	for _, f := range findings {
		if f.Object != owner.ID || f.Severity != model.Broken {
			continue
		}
		// A finding is a cause, then "; " and its effect.
		cause := f.Message
		if end := strings.LastIndex(cause, "; "); end >= 0 {
			cause = cause[:end]
		}
		if _, aboutMissing := slices.BinarySearch(missing, cause); !aboutMissing {
			faults = append(faults, f.Message)
		}
	}
	return faults
}
