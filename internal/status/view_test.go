package status

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/refgate/refgate/internal/cluster"
	"github.com/refgate/refgate/internal/fleet"
	"github.com/refgate/refgate/internal/graph"
	"github.com/refgate/refgate/internal/model"
	"github.com/refgate/refgate/internal/object"
	"github.com/refgate/refgate/internal/store"
	"github.com/refgate/refgate/internal/translate"
	kongv1 "github.com/refgate/refgate/pkg/apis/configuration/v1"
)

func newPlugin(name string) *kongv1.KongPlugin {
	return &kongv1.KongPlugin{ObjectMeta: metav1.ObjectMeta{Namespace: "shop", Name: name, UID: types.UID("uid-" + name), Generation: 1}}
}

// findingsOn returns a finding for each message.
func findingsOn(obj object.Object, severity model.Severity, messages ...string) (findings []model.Finding) {
	for _, message := range messages {
		findings = append(findings, model.Finding{Object: object.IDOf(obj), UID: obj.GetUID(), Severity: severity, Message: message})
	}
	return findings
}

// reportOf returns the report of a fleet whose Kong has taken a config made from the objects.
func reportOf(findings []model.Finding, objects ...object.Object) fleet.Report {
	all := store.New()
	for _, obj := range objects {
		id, version := object.IDOf(obj), store.Version{Object: obj}
		if id.Kind == object.BackendTLSPolicy { // It is stored among the policies of a Service.
			id, version = id.As(object.ServicePolicies), store.Version{Members: []object.Object{obj}}
		}
		all.Put(id, store.Update{Version: version, Initial: true})
	}
	all.Advance(store.Complete)
	served, _ := graph.NewUpdater(all).Current()
	return fleet.Report{Applied: true, Graph: served, Result: &translate.Result{Findings: findings}}
}

// viewOf returns the view of an install with one fleet, in a cluster that has the objects.
func viewOf(findings []model.Finding, objects ...object.Object) *view {
	reports := map[string]fleet.Report{fleet.DefaultFleet: reportOf(findings, objects...)}
	return fixedView(Options{}, reports, objects...)
}

func fixedView(opts Options, reports map[string]fleet.Report, objects ...object.Object) *view {
	cache := cluster.NewFixedCache(objects...)
	return newView(opts, reports, cache, newServices(cache, func() {}))
}
