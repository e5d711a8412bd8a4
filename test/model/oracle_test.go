package model

import (
	"slices"
	"strings"
	"time"

	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"

	"github.com/refgate/refgate/internal/cluster"
	"github.com/refgate/refgate/internal/controller"
	"github.com/refgate/refgate/internal/kongconfig"
	"github.com/refgate/refgate/internal/object"
	"github.com/refgate/refgate/internal/translate"
	"github.com/refgate/refgate/pkg/reftrack"
	"github.com/refgate/refgate/test/standin"
)

var (
	options   = controller.Options{IngressClass: "kong"}
	listeners = []standin.Listener{{Kind: standin.HTTP, Port: 8000}, {Kind: standin.HTTPS, Port: 8443}, {Kind: standin.TLS, Port: 9443}}
)

// profile describes the gateways, whose router flavor follows from the seed.
func profile() kongconfig.Profile {
	p := kongconfig.Profile{Flavor: []kongconfig.Flavor{kongconfig.TraditionalCompatible, kongconfig.Expressions}[*seed/2%2], Version: "3.9.3"}
	for _, l := range listeners {
		p.Listeners = append(p.Listeners, kongconfig.Listener{Port: l.Port, TLS: l.Kind != standin.HTTP, Stream: l.Kind == standin.TLS})
	}
	return p
}

// An expectation is what a controller with no past would make of the cluster.
type expectation struct {
	config     kongconfig.Config
	body       []byte
	references map[reftrack.Ref]reftrack.State
}

// expect reads the whole cluster and translates it.
func (r *run) expect() *expectation {
	want, held := &expectation{references: map[reftrack.Ref]reftrack.State{}}, r.listHeld()
	snapshot := controller.Settle(r.t.Context(), options, r.listWatched(), func(ref reftrack.Ref) reftrack.Result {
		result := reftrack.Result{Ref: ref, State: reftrack.Absent, Object: held[ref], Revision: 1}
		if result.Object != nil {
			result.State = reftrack.Present
		}
		want.references[ref] = result.State
		return result
	})

	// The plugins that a gateway would refuse are known by their mark, with no need to ask one.
	refused := map[object.ID]bool{}
	in := translate.Input{Snapshot: snapshot, Now: time.Now(), Kong: profile(), SetAside: func(u translate.Unit) (string, bool) {
		return "", refused[u.Source]
	}}
	for {
		want.config = translate.Translate(in).Config
		i := slices.IndexFunc(want.config.Plugins, func(p *kongconfig.Plugin) bool { return strings.Contains(inline(p.Config), spoiled) })
		if i < 0 {
			break
		}
		source, _ := translate.SourceOf(values(want.config.Plugins[i].Tags))
		require.False(r.t, refused[source], "%s is in the config although it is set aside", source)
		refused[source] = true
	}
	var err error
	want.body, err = want.config.Encode()
	require.NoError(r.t, err)
	return want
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
		"refgate_references state=absent":  0,
		"refgate_held_objects kind=Secret": 0, "refgate_held_objects kind=ConfigMap": 0,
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
