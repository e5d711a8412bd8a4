package crds_test

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apimachinery/pkg/runtime"

	kongv1 "github.com/refgate/refgate/pkg/apis/configuration/v1"
	kongv1alpha1 "github.com/refgate/refgate/pkg/apis/configuration/v1alpha1"
	kongv1beta1 "github.com/refgate/refgate/pkg/apis/configuration/v1beta1"
)

func TestCRDsMatchKIC(t *testing.T) {
	kic := kicCRDs(t)
	for _, ours := range ourCRDs(t) {
		t.Run(ours.Spec.Names.Kind, func(t *testing.T) {
			theirs := kic[ours.Name]
			assert.Equal(t, theirs.Labels, ours.Labels)
			assert.Equal(t, theirs.Spec.Names, ours.Spec.Names)
			assert.Equal(t, theirs.Spec.Scope, ours.Spec.Scope)

			want, got := theirs.Spec.Versions[0], ours.Spec.Versions[0]
			assert.Equal(t, want.Name, got.Name)
			assert.Equal(t, want.Subresources, got.Subresources)
			assert.Equal(t, want.AdditionalPrinterColumns, got.AdditionalPrinterColumns)
			matchSchema(t, "", want.Schema.OpenAPIV3Schema, got.Schema.OpenAPIV3Schema)
		})
	}
}

func matchSchema(t *testing.T, path string, want, got *apiextensionsv1.JSONSchemaProps) {
	t.Helper()
	require.Equal(t, want.Type, got.Type, path)
	assert.Equal(t, want.XPreserveUnknownFields, got.XPreserveUnknownFields, path)
	assert.Equal(t, want.Default, got.Default, path)
	assert.Equal(t, want.Minimum, got.Minimum, path)
	assert.Equal(t, want.Maximum, got.Maximum, path)
	assert.ElementsMatch(t, want.Enum, got.Enum, path)
	// A policy's status is the Gateway API's type, which has since come to require conditions.
	if !strings.HasPrefix(path, ".status.ancestors") {
		assert.ElementsMatch(t, want.Required, got.Required, path)
	}

	for name, field := range want.Properties {
		ours, ok := got.Properties[name]
		require.True(t, ok, "%s.%s is missing", path, name)
		matchSchema(t, path+"."+name, &field, &ours)
	}
	if want.Items != nil {
		matchSchema(t, path+"[]", want.Items.Schema, got.Items.Schema)
	}
	if want.AdditionalProperties != nil {
		matchSchema(t, path+".*", want.AdditionalProperties.Schema, got.AdditionalProperties.Schema)
	}
}

// A status update sends the decoded object back, so a field that the Go type
// lacks would be erased.
func TestTypesKeepEveryFieldOfKIC(t *testing.T) {
	kic := kicCRDs(t)
	scheme := runtime.NewScheme()
	require.NoError(t, kongv1.AddToScheme(scheme))
	require.NoError(t, kongv1beta1.AddToScheme(scheme))
	require.NoError(t, kongv1alpha1.AddToScheme(scheme))

	for _, ours := range append(ourCRDs(t), readCRDs(t, "../testdata/deprecated-crds")...) {
		t.Run(ours.Spec.Names.Kind, func(t *testing.T) {
			crd := kic[ours.Name]
			fields, ok := example(crd.Spec.Versions[0].Schema.OpenAPIV3Schema).(map[string]any)
			require.True(t, ok)
			// KongIngress declares these two, but its rules refuse them.
			delete(fields, "proxy")
			delete(fields, "route")
			full := object(crd, fields)
			want, err := full.MarshalJSON()
			require.NoError(t, err)

			typed, err := scheme.New(full.GroupVersionKind())
			require.NoError(t, err)
			require.NoError(t, json.Unmarshal(want, typed))
			got, err := json.Marshal(typed.DeepCopyObject())
			require.NoError(t, err)
			assert.JSONEq(t, string(want), string(got))
		})
	}
}

// example returns a value in which every field of the schema is set.
func example(schema *apiextensionsv1.JSONSchemaProps) any {
	switch {
	case schema.XPreserveUnknownFields != nil:
		return map[string]any{"free": []any{"form", nil}}
	case schema.AdditionalProperties != nil:
		return map[string]any{"key": example(schema.AdditionalProperties.Schema)}
	case schema.Format == "date-time":
		return timestamp
	}
	switch schema.Type {
	case "object":
		fields := map[string]any{}
		for name, field := range schema.Properties {
			fields[name] = example(&field)
		}
		return fields
	case "array":
		return []any{example(schema.Items.Schema)}
	case "integer":
		return int64(7)
	case "number":
		return 7.5
	case "boolean":
		return true
	default:
		return "text"
	}
}
