package e2e

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	coordinationv1 "k8s.io/api/coordination/v1"
	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// cleared checks how many Normal Events about an object, written Kind/name, say that a Warning is cleared and match the patterns.
func (e *env) cleared(object string, want int, patterns ...string) check {
	return equal(fmt.Sprintf("the number of Warnings cleared on %s with %q", object, patterns), want, func() (count int, err error) {
		events, err := e.events()
		for _, event := range events {
			isClearing := event.Type == corev1.EventTypeNormal && event.Reason == "KongConfigurationWarningCleared"
			if about := event.InvolvedObject; isClearing && about.Kind+"/"+about.Name == object && e.matches(event.Message, patterns) {
				count++
			}
		}
		return count, err
	})
}

// recordsWarnings checks how many open Warnings the controller has left in its Lease for the next process.
func (e *env) recordsWarnings(want int) check {
	return equal("the number of recorded Warnings", want, func() (count int, err error) {
		var leases coordinationv1.LeaseList
		err = e.cluster.Client.List(e.t.Context(), &leases, client.InNamespace("refgate"))
		for _, lease := range leases.Items {
			if strings.Contains(lease.Name, e.ns) {
				count += strings.Count(lease.Annotations["refgate/open-warnings"], "\n")
			}
		}
		return count, err
	})
}

// eventVersions returns the resourceVersion of each Event about the env's objects.
func (e *env) eventVersions() map[string]string {
	events, err := e.events()
	require.NoError(e.t, err)
	versions := map[string]string{}
	for _, event := range events {
		versions[event.Name] = event.ResourceVersion
	}
	return versions
}

func TestRepairsGetANormalEventAlsoFromTheNextLeader(t *testing.T) {
	leader := newEnv(t)
	standby := leader.replica()
	for _, name := range []string{"early", "late", "deleted", "lasting"} {
		leader.apply(ingress{name: name, plugins: name}.yaml())
	}
	election := []string{"--force-leader-election=enabled", "--election-id=" + leader.ns}
	leader.start(election...)
	leader.eventually(leader.warned("Ingress/early"), leader.warned("Ingress/late"),
		leader.warned("Ingress/deleted"), leader.warned("Ingress/lasting"),
		leader.metric("refgate_findings", 4, "namespace="+leader.ns, "severity=broken"),
		leader.metric("refgate_namespace_problems", 4, "namespace="+leader.ns, "problem=closed_routes"))

	// The standby cannot take the Lease until the test lets it.
	standby.refuse(http.StatusConflict, func(r *http.Request) bool {
		return r.Method == http.MethodPut && strings.Contains(r.URL.Path, "/leases/")
	})
	standby.start(election...)
	leader.apply(plugin("early", "cors"))
	leader.eventually(leader.cleared("Ingress/early", 1, "^No longer applies to ingress class $NS: KongPlugin $NS/early does not exist"),
		leader.recordsWarnings(3))
	require.NoError(t, leader.controller.Stop())
	before := leader.eventVersions()

	e := standby
	e.apply(plugin("late", "cors"))
	e.delete(ingress{name: "deleted"}.yaml())
	e.eventually(e.metric("refgate_findings", 1))
	e.heal()
	e.eventually(e.cleared("Ingress/late", 1, "KongPlugin $NS/late does not exist"), e.recordsWarnings(1))
	after := e.eventVersions()
	require.Subset(t, after, before, "no earlier Event is written again")
	require.Len(t, after, len(before)+1)

	e.apply(plugin("lasting", "cors"))
	e.eventually(e.cleared("Ingress/lasting", 1), e.recordsWarnings(0))
	scrape, err := e.controller.Metrics(t.Context())
	require.NoError(t, err)
	require.NotContains(t, scrape.Text, `namespace="`+e.ns)
}
