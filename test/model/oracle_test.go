package model

import (
	"slices"
	"strings"
	"time"

	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
	gatewayv1 "sigs.k8s.io/gateway-api/apis/v1"

	"github.com/refgate/refgate/internal/cluster"
	"github.com/refgate/refgate/internal/controller"
	"github.com/refgate/refgate/internal/gatewayapi"
	"github.com/refgate/refgate/internal/graph"
	"github.com/refgate/refgate/internal/kong"
	"github.com/refgate/refgate/internal/kong/declarative"
	"github.com/refgate/refgate/internal/model"
	"github.com/refgate/refgate/internal/object"
	"github.com/refgate/refgate/internal/translate"
	"github.com/refgate/refgate/pkg/reftrack"
	"github.com/refgate/refgate/test/gateway"
)

var (
	options   = controller.Options{IngressClass: "kong"}
	listeners = []gateway.Listener{{Kind: gateway.HTTP, Port: 8000}, {Kind: gateway.HTTPS, Port: 8443}, {Kind: gateway.TLS, Port: 9443}}
)

// profile describes the gateways, whose router flavor follows from the seed.
func profile() kong.Profile {
	p := kong.Profile{Flavor: []kong.Flavor{kong.TraditionalCompatible, kong.Expressions}[*seed/2%2], Version: "3.9.3"}
	p.MaxConfigBytes = 10 << 20
	for _, l := range listeners {
		p.Listeners = append(p.Listeners, kong.Listener{Port: l.Port, TLS: l.Kind != gateway.HTTP, Stream: l.Kind == gateway.TLS})
	}
	return p
}

// An expectation is what a controller with no past would make of the cluster.
type expectation struct {
	config     declarative.Config
	body       []byte
	references map[reftrack.Ref]reftrack.State
	referrers  map[object.ID]bool
	// services are those in use that exist, and endpoints those in use that have an EndpointSlice.
	services, endpoints map[object.ID]bool
}

// expect reads the whole cluster and translates it.
func (r *run) expect() *expectation {
	want, held := &expectation{references: map[reftrack.Ref]reftrack.State{}}, r.listHeld()
	watched := r.listWatched()
	snapshot := controller.Settle(r.t.Context(), options, watched, func(ref reftrack.Ref) reftrack.Result {
		result := reftrack.Result{Ref: ref, State: reftrack.Absent, Object: held[ref], Revision: 1}
		if result.Object != nil {
			result.State = reftrack.Present
		}
		want.references[ref] = result.State
		return result
	})
	want.referrers = referrersIn(snapshot, watched)
	want.services, want.endpoints = backendsIn(snapshot, watched)

	// The plugins that a gateway would refuse are known by their mark, with no need to ask one.
	in := translate.Input{Graph: snapshot, Now: time.Now(), Kong: profile(), Refused: map[model.EntityGroup]string{}}
	refuseSpoiledPolicies(in)
	refused := map[object.ID]bool{}
	for {
		result := translate.Translate(in)
		want.config = result.Config
		i := slices.IndexFunc(want.config.Plugins, func(p *declarative.Plugin) bool { return strings.Contains(inline(p.Config), spoiled) })
		if i < 0 {
			break
		}
		source, _ := model.Tags(values(want.config.Plugins[i].Tags)).Source()
		require.False(r.t, refused[source], "%s is in the config although it is set aside", source)
		refused[source] = true
		for _, group := range result.Groups {
			if group.Source == source {
				in.Refused[group] = "it is spoiled"
			}
		}
	}
	var err error
	want.body, err = want.config.Encode()
	require.NoError(r.t, err)
	return want
}

// referrersIn returns the objects that hold a Secret or ConfigMap. The policies of one Service count as one.
func referrersIn(g *graph.Graph, objects []object.Object) map[object.ID]bool {
	referrers := map[object.ID]bool{}
	note := func(id object.ID) {
		if len(g.References(id)) > 0 {
			referrers[id] = true
		}
	}
	for _, obj := range objects {
		policy, isPolicy := obj.(*gatewayv1.BackendTLSPolicy)
		if !isPolicy {
			note(object.IDOf(obj))
			continue
		}
		for _, service := range gatewayapi.Targets(policy) {
			note(service.As(object.ServicePolicies))
		}
	}
	return referrers
}

func backendsIn(g *graph.Graph, objects []object.Object) (services, endpoints map[object.ID]bool) {
	services, endpoints = map[object.ID]bool{}, map[object.ID]bool{}
	for _, obj := range objects {
		switch id := object.IDOf(obj); id.Kind {
		case object.Service:
			if g.Object(id) != nil {
				services[id] = true
			}
		case object.EndpointSlice:
			if service := cluster.ServiceOf(obj); len(g.EndpointSlices(service.Namespace, service.Name)) > 0 {
				endpoints[service] = true
			}
		}
	}
	return services, endpoints
}

func (r *run) listWatched() (objects []object.Object) {
	client, err := cluster.NewClient(r.cluster.Config)
	require.NoError(r.t, err)
	for _, watch := range controller.Watches(options) {
		list, err := client.List(r.t.Context(), watch, "")
		if err != nil {
			require.ErrorIs(r.t, err, cluster.ErrNotInstalled)
		}
		objects = append(objects, list...)
	}
	return objects
}

func (r *run) listHeld() map[reftrack.Ref]*reftrack.Object {
	var secrets corev1.SecretList
	var configMaps corev1.ConfigMapList
	require.NoError(r.t, r.cluster.Client.List(r.t.Context(), &secrets))
	require.NoError(r.t, r.cluster.Client.List(r.t.Context(), &configMaps))
	held := map[reftrack.Ref]*reftrack.Object{}
	for _, secret := range secrets.Items {
		obj := reftrack.FromSecret(&secret)
		held[obj.Ref] = obj
	}
	for _, configMap := range configMaps.Items {
		obj := reftrack.FromConfigMap(&configMap)
		held[obj.Ref] = obj
	}
	return held
}

// gauges returns the values of the metrics that count what is held and watched, by name and label.
func (e *expectation) gauges(mode string) map[string]int {
	gauges := map[string]int{
		"refgate_references":               len(e.references),
		"refgate_referrers":                len(e.referrers),
		"refgate_references state=absent":  0,
		"refgate_held_objects kind=Secret": 0, "refgate_held_objects kind=ConfigMap": 0,

		"refgate_backend_references kind=Service state=present":       len(e.services),
		"refgate_backend_references kind=EndpointSlice state=present": len(e.endpoints),
		"refgate_backend_references state=unknown":                    0,
	}
	watches := map[reftrack.Ref]bool{}
	for ref, state := range e.references {
		if state == reftrack.Present {
			gauges["refgate_held_objects kind="+string(ref.Kind)]++
		} else {
			gauges["refgate_references state=absent"]++
		}
		if mode != string(reftrack.Named) {
			ref = reftrack.Ref{Kind: ref.Kind}
		}
		watches[ref] = true
	}
	gauges["refgate_watches"] = len(watches)
	return gauges
}

func values(pointers []*string) (list []string) {
	for _, p := range pointers {
		list = append(list, *p)
	}
	return list
}
