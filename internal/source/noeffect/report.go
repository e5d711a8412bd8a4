package noeffect

import (
	"github.com/refgate/refgate/internal/annotations"
	"github.com/refgate/refgate/internal/memo"
	"github.com/refgate/refgate/internal/model"
	"github.com/refgate/refgate/internal/object"
	"github.com/refgate/refgate/internal/source"
)

// Memo keeps the findings about each version of an object.
type Memo = memo.Table[object.Object, source.Notes]

// The kinds that Report looks at. Ingresses, Gateway API routes and consumers are not
// among them: each has a plan for each of its versions, and that calls [Note].
var (
	// kindsWithFields can have fields without effect.
	kindsWithFields = []object.Kind{object.Gateway, object.ListenerSet, object.BackendTLSPolicy, object.TCPIngress}
	// otherKinds can have only annotations and labels without effect.
	otherKinds = []object.Kind{
		object.Service, object.UDPIngress, object.KongPlugin, object.KongClusterPlugin, object.KongVault, object.KongUpstreamPolicy,
		object.KongIngress, object.IngressClass, object.IngressClassParameters, object.GatewayClass,
	}
)

// Report gives their findings to the objects that have no plan, and to those that are left out for want of a class.
// These are the same in every fleet, so only the default one reports them.
func Report(in *source.Reader, fleet source.Fleet, m *Memo) {
	if fleet.IsDedicated() {
		return
	}
	for _, kind := range kindsWithFields {
		for _, obj := range in.Graph.OfKinds(kind) {
			report(in, obj, m)
		}
	}
	for _, kind := range otherKinds {
		for _, obj := range in.Graph.OfKinds(kind) {
			if len(obj.GetAnnotations())+len(obj.GetLabels()) > 0 {
				report(in, obj, m)
			}
		}
	}
	for id, uid := range in.Graph.Unclaimed() {
		effect := "Kong does not know this consumer or its credentials"
		if id.Kind == object.KongClusterPlugin {
			effect = "this global plugin runs on no route"
		}
		in.Report.Advisef(model.Owner{ID: id, UID: uid}, "it names no class, and Kong's IngressClass is not the default, so %s: "+
			"give it the annotation %s", effect, annotations.IngressClass)
	}
}

func report(in *source.Reader, obj object.Object, m *Memo) {
	// A panic here costs only advice, so it closes nothing.
	_ = in.Report.Try(model.Owner{ID: object.IDOf(obj)}, func() {
		notes := m.Get(obj, func() (notes source.Notes) {
			Note(&notes, obj)
			return notes
		})
		if len(*notes) > 0 {
			notes.ReportTo(in.Report, in.Owner(obj))
		}
	})
}
