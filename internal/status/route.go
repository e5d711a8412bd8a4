package status

import (
	"reflect"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	gatewayv1 "sigs.k8s.io/gateway-api/apis/v1"

	"github.com/refgate/refgate/internal/fleet"
	"github.com/refgate/refgate/internal/gatewayapi"
	"github.com/refgate/refgate/internal/model"
	"github.com/refgate/refgate/internal/object"
	"github.com/refgate/refgate/internal/translate"
)

const maxParents = 32

// routeStatus keeps one entry for each parent that is ours, and leaves those of other controllers alone.
func routeStatus(v *view, obj object.Object) object.Object {
	us := gatewayv1.GatewayController(v.opts.ControllerName)
	spec, status := gatewayapi.Common(obj)
	parents := v.remainingParents(obj, status.Parents)
	for _, ref := range spec.ParentRefs {
		ref = withNamespace(obj, ref)
		i := indexOfParent(parents, us, ref)
		var have []metav1.Condition
		if i >= 0 {
			have = parents[i].Conditions
		}
		switch conditions := v.parentConditions(obj, ref, have); {
		case conditions == nil:
		case i >= 0:
			parents[i].Conditions = conditions
		case len(parents) < maxParents:
			parents = append(parents, gatewayv1.RouteParentStatus{ParentRef: ref, ControllerName: us, Conditions: conditions})
		}
	}
	if len(parents) == len(status.Parents) && (len(parents) == 0 || reflect.DeepEqual(parents, status.Parents)) {
		return nil
	}
	updated, _ := obj.DeepCopyObject().(object.Object)
	_, status = gatewayapi.Common(updated)
	status.Parents = parents
	return updated
}

func sameRef(a, b gatewayv1.ParentReference) bool { return reflect.DeepEqual(a, b) }

// withNamespace returns a route's parentRef as we write it in status. The specification lets the
// namespace be left out there, but KIC panics without it, and KIC reads our entries after a rollback.
func withNamespace(route object.Object, ref gatewayv1.ParentReference) gatewayv1.ParentReference {
	if ref.Namespace == nil {
		ref.Namespace = new(gatewayv1.Namespace(route.GetNamespace()))
	}
	return ref
}

func indexOfParent(parents []gatewayv1.RouteParentStatus, controller gatewayv1.GatewayController, ref gatewayv1.ParentReference) int {
	return slices.IndexFunc(parents, func(p gatewayv1.RouteParentStatus) bool {
		return p.ControllerName == controller && sameRef(p.ParentRef, ref)
	})
}

// remainingParents returns a copy of a route's entries in which each of ours has a namespace, and none is repeated or for a former parent.
func (v *view) remainingParents(route object.Object, written []gatewayv1.RouteParentStatus) []gatewayv1.RouteParentStatus {
	us := gatewayv1.GatewayController(v.opts.ControllerName)
	parents := []gatewayv1.RouteParentStatus{}
	for _, entry := range written {
		parent, _ := gatewayapi.ParentID(route.GetNamespace(), entry.ParentRef)
		report, ours := v.fleetOf(parent)
		if entry.ControllerName != us || !ours {
			parents = append(parents, entry)
			continue
		}
		entry.ParentRef = withNamespace(route, entry.ParentRef)
		if !isFormerParent(report, route, entry.ParentRef) && indexOfParent(parents, us, entry.ParentRef) < 0 {
			parents = append(parents, entry)
		}
	}
	return parents
}

// isFormerParent reports whether a status entry of ours should be removed, because
// the route no longer names that parent, or because the Gateway is no longer ours.
func isFormerParent(report fleet.Report, route object.Object, ref gatewayv1.ParentReference) bool {
	gateway, _ := gatewayapi.ParentID(route.GetNamespace(), ref)
	spec, _ := gatewayapi.Common(route)
	stillNamed := slices.ContainsFunc(spec.ParentRefs, func(named gatewayv1.ParentReference) bool {
		return sameRef(withNamespace(route, named), ref)
	})
	cannotTell := slices.ContainsFunc([]object.Kind{gateway.Kind, object.Gateway, object.GatewayClass}, report.Graph.IsUnreadable)
	return !stillNamed || report.Graph.Object(gateway) == nil && !cannotTell
}

// parentConditions returns what a route's entry for a parent should say, or nil if there is nothing to say.
func (v *view) parentConditions(route object.Object, ref gatewayv1.ParentReference, have []metav1.Condition) []metav1.Condition {
	id := object.IDOf(route)
	gateway, _ := gatewayapi.ParentID(id.Namespace, ref)
	report, ours := v.fleetOf(gateway)
	if !ours {
		return nil
	}
	stored, entries := versionIn(report, route), report.Result.Statuses.Routes[id]
	i := slices.IndexFunc(entries, func(p gatewayv1.RouteParentStatus) bool { return sameRef(withNamespace(route, p.ParentRef), ref) })
	if i < 0 || stored == nil || !worthWriting(report, have, stored.GetGeneration()) {
		return nil
	}
	want := confirmed(report, entries[i].Conditions)
	if c := meta.FindStatusCondition(want, gatewayapi.Programmed); c.Status == metav1.ConditionTrue {
		messages, broken := findingsWhereServed(report.Result, id)
		// The reasons are KIC's.
		c.Reason, c.Message = "ConfiguredInGateway", shorten(strings.Join(messages, ". "), 8192)
		if broken {
			c.Status, c.Reason = metav1.ConditionFalse, "TranslationError"
		}
	}
	conditions, _ := withConditions(have, want...)
	if partial := string(gatewayv1.RouteConditionPartiallyInvalid); meta.FindStatusCondition(want, partial) == nil {
		meta.RemoveStatusCondition(&conditions, partial)
	}
	return conditions
}

// findingsWhereServed returns the messages of one fleet's findings about a route. It leaves out the reasons why
// some parents reject the route, because those do not concern the parents that serve it.
func findingsWhereServed(result *translate.Result, route object.ID) (messages []string, broken bool) {
	first, _ := slices.BinarySearchFunc(result.Findings, route, func(f model.Finding, id object.ID) int { return f.Object.Compare(id) })
	for _, f := range result.Findings[first:] {
		if f.Object != route || len(messages) == maxFindings {
			break
		}
		rejects := func(p gatewayv1.RouteParentStatus) bool { return gatewayapi.IsRejection(p, f.Message) }
		if !slices.ContainsFunc(result.Statuses.Routes[route], rejects) {
			messages, broken = append(messages, f.Message), broken || f.Severity != model.Advice
		}
	}
	return messages, broken
}
