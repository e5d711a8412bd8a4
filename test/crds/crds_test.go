// Package crds_test checks the CRDs in config/crd against a real API server,
// and against KIC's where a copy of those lies beside the checkout.
package crds_test

import (
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"testing"

	"github.com/stretchr/testify/require"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"sigs.k8s.io/controller-runtime/pkg/envtest"
)

const timestamp = "2026-01-02T03:04:05Z"

func ourCRDs(t *testing.T) []*apiextensionsv1.CustomResourceDefinition {
	t.Helper()
	return readCRDs(t, "../../config/crd/bases")
}

func readCRDs(t *testing.T, dir string) []*apiextensionsv1.CustomResourceDefinition {
	t.Helper()
	options := envtest.CRDInstallOptions{Paths: []string{dir}, ErrorIfPathMissing: true}
	require.NoError(t, envtest.ReadCRDFiles(&options))
	require.NotEmpty(t, options.CRDs)
	return options.CRDs
}

// kicCRDs returns KIC's CRDs by name, or skips the test if there is no copy.
func kicCRDs(t *testing.T) map[string]*apiextensionsv1.CustomResourceDefinition {
	t.Helper()
	text, err := os.ReadFile("../../../shared/kic-crds.json")
	if errors.Is(err, fs.ErrNotExist) {
		t.Skip("no copy of KIC's CRDs beside the checkout")
	}
	require.NoError(t, err)

	var list apiextensionsv1.CustomResourceDefinitionList
	require.NoError(t, json.Unmarshal(text, &list))
	byName := map[string]*apiextensionsv1.CustomResourceDefinition{}
	for _, crd := range list.Items {
		byName[crd.Name] = &crd
	}
	return byName
}
