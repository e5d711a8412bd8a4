package status

import (
	"reflect"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	gatewayv1 "sigs.k8s.io/gateway-api/apis/v1"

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
	parents := slices.DeleteFunc(append([]gatewayv1.RouteParentStatus{}, status.Parents...), func(p gatewayv1.RouteParentStatus) bool {
		return p.ControllerName == us && v.isFormerParent(obj, p.ParentRef)
	})
	for _, ref := range spec.ParentRefs {
		i := slices.IndexFunc(parents, func(p gatewayv1.RouteParentStatus) bool {
			return p.ControllerName == us && sameRef(p.ParentRef, ref)
		})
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

// isFormerParent reports whether a status entry of ours should be removed, because
// the route no longer names that parent, or because the Gateway is no longer ours.
func (v *view) isFormerParent(route object.Object, ref gatewayv1.ParentReference) bool {
	gateway, _ := gatewayapi.ParentID(route.GetNamespace(), ref)
	report, ours := v.fleetOf(gateway)
	spec, _ := gatewayapi.Common(route)
	if !ours {
		return false
	}
	stillNamed := slices.ContainsFunc(spec.ParentRefs, func(other gatewayv1.ParentReference) bool { return sameRef(ref, other) })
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
	i := slices.IndexFunc(entries, func(p gatewayv1.RouteParentStatus) bool { return sameRef(p.ParentRef, ref) })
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
