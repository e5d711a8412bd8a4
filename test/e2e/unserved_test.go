package e2e

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	rbacv1 "k8s.io/api/rbac/v1"

	"github.com/refgate/refgate/test/sandbox"
)

func TestObjectsOfUnservedKindsAreReported(t *testing.T) {
	e := newEnv(t)
	const incubator, ourClass = "incubator.ingress-controller.konghq.com", "annotations: {kubernetes.io/ingress.class: $NS}"
	kinds := []struct{ group, version, kind, plural, scope, metadata, rest string }{
		{"configuration.konghq.com", "v1beta1", "KongConsumerGroup", "kongconsumergroups", "Namespaced", ourClass, ""},
		{"configuration.konghq.com", "v1alpha1", "KongCustomEntity", "kongcustomentities", "Namespaced", "", "spec: {controllerName: $NS}"},
		{"configuration.konghq.com", "v1alpha1", "KongLicense", "konglicenses", "Cluster", "", "rawLicenseString: text"},
		{incubator, "v1alpha1", "KongServiceFacade", "kongservicefacades", "Namespaced", ourClass, ""},
	}
	var crds, objects []string
	var reported []check
	for _, k := range kinds {
		crds = append(crds, fmt.Sprintf(`
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: %[1]s.%[2]s}
spec:
  group: %[2]s
  names: {plural: %[1]s, kind: %[3]s}
  scope: %[4]s
  versions: [{name: %[5]s, served: true, storage: true, schema: {openAPIV3Schema: {type: object, x-kubernetes-preserve-unknown-fields: true}}}]
`, k.plural, k.group, k.kind, k.scope, k.version))
		objects = append(objects, fmt.Sprintf("apiVersion: %s/%s\nkind: %s\nmetadata: {name: $NS-ours, %s}\n%s", k.group, k.version, k.kind, k.metadata, k.rest))
		reported = append(reported, e.warned(k.kind+"/$NS-ours", "does not serve the kind "+k.kind))
	}
	// Every controller of a cluster would report the licence, so this test has one of its own.
	cluster, err := sandbox.StartCluster(t.Context(), sandbox.ClusterOptions{CRDs: []string{e.file(docs(crds...))}})
	require.NoError(t, err)
	t.Cleanup(func() { require.NoError(t, cluster.Stop()) })
	e.cluster = cluster
	account, err := cluster.ControllerAccount(t.Context(), e.ns, "refgate")
	require.NoError(t, err)
	require.NoError(t, cluster.Grant(t.Context(), account, "",
		rbacv1.PolicyRule{APIGroups: []string{incubator}, Resources: []string{"kongservicefacades"}, Verbs: []string{"list", "watch"}}))
	e.apply(append(objects, strings.NewReplacer("-ours", "-theirs", "class: $NS", "class: other").Replace(objects[0]))...)

	e.launchWith(sandbox.ControllerOptions{Account: account, Args: []string{
		"--kong-admin-url=" + e.kong.AdminURL(), "--ingress-class=" + e.ns, "--feature-gates=KongServiceFacade=true",
	}})
	e.eventually(reported...)
	e.now(e.metric("ingress_controller_translation_broken_resource_count", float64(len(kinds))))
}

func TestDisabledKindIsNotWatched(t *testing.T) {
	e := newEnv(t)
	e.apply(consumer("alice"))
	requests := e.countRequests("/kongconsumers")
	e.start("--enable-controller-kongconsumer=false")
	e.now(e.configHas("alice", false))
	require.Zero(t, requests())
}
