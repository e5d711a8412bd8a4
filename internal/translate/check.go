package translate

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/kong/go-kong/kong"
	netv1 "k8s.io/api/networking/v1"
	gatewayv1 "sigs.k8s.io/gateway-api/apis/v1"

	"github.com/refgate/refgate/internal/expression"
	"github.com/refgate/refgate/internal/gatewayapi"
	"github.com/refgate/refgate/internal/kongconfig"
	"github.com/refgate/refgate/internal/object"
	"github.com/refgate/refgate/internal/store"
	kongv1 "github.com/refgate/refgate/pkg/apis/configuration/v1"
)

// Checked is what translation makes of one object, whatever other objects do or do not exist yet.
type Checked struct {
	// Foreign is true for a route that is for other fleets. Nothing else is then set.
	Foreign bool
	// Faults are what its author has to change.
	Faults []string
	// Missing says which of its Secrets cannot be had. That is no fault: they may be yet to come.
	Missing []string
	// Routes and Plugins are its entities, bound to nothing, for Kong to judge.
	Routes  []*kong.Route
	Plugins []*kongconfig.Plugin
}

// Check runs translation's checks on one object of the snapshot. Any other consumer
// there counts as older than it. Of in, only Snapshot, Now, Kong and Options are used.
func Check(in Input, obj object.Object) Checked {
	t := newTranslator(Input{Snapshot: in.Snapshot, Now: in.Now, Kong: in.Kong, Options: in.Options, Memo: &Memo{}})
	var checked Checked
	id := object.IDOf(obj)
	for _, ref := range t.Snapshot.References(id) {
		if _, err := t.read(obj, ref); err != nil && !slices.Contains(checked.Missing, err.Error()) {
			checked.Missing = append(checked.Missing, err.Error())
		}
	}
	switch obj := obj.(type) {
	case *kongv1.KongPlugin, *kongv1.KongClusterPlugin:
		t.checkPlugin(obj)
	case *kongv1.KongConsumer:
		t.checkConsumer(obj)
	case *netv1.Ingress:
		if t.Options.Fleet.isDedicated() {
			return Checked{Foreign: true}
		}
		t.checkIngress(obj)
	case *gatewayv1.HTTPRoute:
		if !gatewayapi.HasParent(obj, func(id object.ID) bool { return t.Snapshot.Object(id) != nil && t.Options.Fleet.serves(id) }) {
			return Checked{Foreign: true}
		}
		t.checkHTTPRoute(obj)
	}
	t.sortFindings()
	for _, f := range t.result.Findings {
		aboutMissing := slices.ContainsFunc(checked.Missing, func(missing string) bool { return strings.HasPrefix(f.Message, missing) })
		if f.Object == id && f.Severity == Broken && !aboutMissing {
			checked.Faults = append(checked.Faults, f.Message)
		}
	}
	checked.Routes, checked.Plugins = t.result.Config.Routes, t.result.Config.Plugins
	return checked
}

func (t *translator) checkPlugin(obj object.Object) {
	switch p := t.readPlugin(obj); {
	case p.err == nil:
		t.addInstance(binding{}, p)
	case !isUnavailable(p.err):
		t.report(obj, "%w", p.err)
	}
}

func (t *translator) checkConsumer(subject *kongv1.KongConsumer) {
	others := slices.DeleteFunc(store.All[*kongv1.KongConsumer](t.Snapshot), func(c *kongv1.KongConsumer) bool {
		return object.IDOf(c) == object.IDOf(subject)
	})
	names := consumerNames{usernames: map[string]object.Object{}, customIDs: map[string]object.Object{}}
	var claims []credentialClaim
	for _, owner := range append(others, subject) {
		offered, _ := t.readCredentials(owner)
		c, err := t.newConsumer(owner, names)
		if err != nil {
			t.report(owner, "%w", err)
			continue
		}
		for _, claim := range offered {
			claim.consumer, claim.since = c, time.Time{} // The order of the list decides.
			claims = append(claims, claim)
		}
	}
	t.settleCredentials(claims)
}

func (t *translator) checkIngress(ing *netv1.Ingress) {
	plan := planIngress(ing, t.Kong.Flavor, t.Options, t.classParameters().EnableLegacyRegexDetection)
	for _, problem := range plan.problems {
		t.record(ing, Broken, problem)
	}
	for _, planned := range plan.routes {
		t.result.Config.Routes = append(t.result.Config.Routes, planned.entity)
	}
	if plan.fallback != nil {
		t.result.Config.Routes = append(t.result.Config.Routes, plan.fallback.entity)
	}
}

// checkHTTPRoute gives Kong each match without its hosts and ports, which come from the listeners.
func (t *translator) checkHTTPRoute(obj *gatewayv1.HTTPRoute) {
	plan := planRoute(obj, t.Kong.Flavor)
	for _, f := range plan.findings {
		t.record(obj, f.Severity, f.Message)
	}
	for i := range plan.rules {
		rule := &plan.rules[i]
		for _, err := range append(rule.dropped, rule.unsupported) {
			if err != nil {
				t.report(obj, "%s: %w", rule, err)
			}
		}
		for _, m := range rule.matches {
			entity := newHTTPRoute(fmt.Sprintf("%s.%d.%d", plan.prefix, rule.index, m.index), rule.tags, &plan.settings, t.Kong.Flavor)
			if t.Kong.Flavor == kongconfig.Expressions {
				entity.Expression = new(string(expression.And(m.expression()...)))
			} else {
				traditional := m.traditional(&plan.settings)
				traditional.applyTo(entity, t.Kong.Flavor)
			}
			t.result.Config.Routes = append(t.result.Config.Routes, entity)
		}
	}
}
