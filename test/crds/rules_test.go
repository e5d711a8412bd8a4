package crds_test

import (
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/envtest"
	"sigs.k8s.io/yaml"

	"github.com/refgate/refgate/test/sandbox"
)

// A rule is one entry of testdata/KIND.yaml. Its objects have no type or metadata.
type rule struct {
	Name string `json:"name"`
	// Stored, if set, is created first; Allowed and Refused are then updates of it.
	Stored map[string]any `json:"stored"`
	// Programmed gives Stored that condition.
	Programmed bool           `json:"programmed"`
	Allowed    map[string]any `json:"allowed"`
	Refused    map[string]any `json:"refused"`
	Message    string         `json:"message"`
}

func TestRules(t *testing.T) {
	cluster, err := sandbox.StartCluster(t.Context(), sandbox.ClusterOptions{CRDs: []string{sandbox.KongCRDs()}})
	require.NoError(t, err)
	t.Cleanup(func() { require.NoError(t, cluster.Stop()) })

	t.Run("ours", func(t *testing.T) {
		forEachRule(t, cluster.Client, ourCRDs(t), func(t *testing.T, r rule, refusal error) {
			require.ErrorContains(t, refusal, r.Message)
		})
	})

	// Under another group's name, KIC's CRDs fit on the same server.
	t.Run("KIC gives the same verdicts", func(t *testing.T) {
		theirs := kicCRDs(t)
		var renamed []*apiextensionsv1.CustomResourceDefinition
		for _, ours := range ourCRDs(t) {
			crd := theirs[ours.Name]
			crd.Spec.Group = "kic.example.com"
			crd.Name = crd.Spec.Names.Plural + "." + crd.Spec.Group
			renamed = append(renamed, crd)
		}
		_, err := envtest.InstallCRDs(cluster.Config, envtest.CRDInstallOptions{CRDs: renamed, MaxTime: time.Minute})
		require.NoError(t, err)

		forEachRule(t, cluster.Client, renamed, func(t *testing.T, _ rule, refusal error) {
			require.True(t, apierrors.IsInvalid(refusal), "got %v", refusal)
		})
	})
}

// forEachRule requires that each rule's allowed object is accepted, and hands
// the answer to its refused object to check.
func forEachRule(t *testing.T, c client.Client, crds []*apiextensionsv1.CustomResourceDefinition, check func(*testing.T, rule, error)) {
	t.Helper()
	for _, crd := range crds {
		text, err := os.ReadFile(filepath.Join("testdata", crd.Spec.Names.Kind+".yaml"))
		require.NoError(t, err)
		var rules []rule
		require.NoError(t, yaml.UnmarshalStrict(text, &rules))

		for _, r := range rules {
			t.Run(crd.Spec.Names.Kind+"/"+r.Name, func(t *testing.T) {
				try := r.prepare(t, c, crd)
				require.NoError(t, try(r.Allowed))
				check(t, r, try(r.Refused))
			})
		}
	}
}

// prepare stores what the rule needs, and returns a dry run of the write that it is about.
func (r rule) prepare(t *testing.T, c client.Client, crd *apiextensionsv1.CustomResourceDefinition) func(map[string]any) error {
	t.Helper()
	c = client.WithFieldValidation(c, "Strict")
	if r.Stored == nil {
		return func(fields map[string]any) error {
			return c.Create(t.Context(), object(crd, fields), client.DryRunAll)
		}
	}

	stored := object(crd, r.Stored)
	require.NoError(t, c.Create(t.Context(), stored))
	if r.Programmed {
		stored.Object["status"] = map[string]any{"conditions": []any{map[string]any{
			"type": "Programmed", "status": "True", "reason": "Programmed",
			"message": "", "lastTransitionTime": timestamp,
		}}}
		require.NoError(t, c.Status().Update(t.Context(), stored))
	}
	return func(fields map[string]any) error {
		edited := object(crd, fields)
		edited.Object["metadata"] = stored.Object["metadata"]
		return c.Update(t.Context(), edited, client.DryRunAll)
	}
}

func object(crd *apiextensionsv1.CustomResourceDefinition, fields map[string]any) *unstructured.Unstructured {
	obj := &unstructured.Unstructured{Object: runtime.DeepCopyJSON(fields)}
	obj.SetAPIVersion(crd.Spec.Group + "/" + crd.Spec.Versions[0].Name)
	obj.SetKind(crd.Spec.Names.Kind)
	obj.SetGenerateName("case-")
	if crd.Spec.Scope == apiextensionsv1.NamespaceScoped {
		obj.SetNamespace("default")
	}
	return obj
}
