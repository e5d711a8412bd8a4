package scenarios_test

import (
	"go/ast"
	"go/constant"
	"go/parser"
	"go/token"
	"go/types"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	gatewayv1 "sigs.k8s.io/gateway-api/apis/v1"

	"github.com/refgate/refgate/internal/annotations"
	"github.com/refgate/refgate/internal/object"
)

// beyondTraffic has the features that no request can show, with the reason.
var beyondTraffic = map[string]string{
	"annotation " + annotations.Tags:              "tags show only in the Admin API",
	"annotation " + annotations.ResponseBuffering: "it changes only how fast a slow client's response is read from the backend",
	"credential oauth2":                           "a DB-less Kong can issue no token",
}

// The features are read from the product's source, so that a new one fails here until a scenario has it.
func TestEveryFeatureIsInAScenarioWithRequests(t *testing.T) {
	used := map[string]bool{}
	for _, s := range loadScenarios(t) {
		if len(requestsOf(s)) == 0 {
			continue
		}
		for _, obj := range slices.Concat(s.Steps...) {
			for _, feature := range featuresOf(obj) {
				used[feature] = true
			}
		}
	}
	features := allFeatures(t)
	for _, feature := range features {
		assert.True(t, used[feature] || beyondTraffic[feature] != "", "no scenario with requests has the %s", feature)
	}
	assert.Subset(t, features, slices.Collect(maps.Keys(beyondTraffic)), "an exception is for no feature")
}

func featuresOf(obj object.Object) []string {
	features := []string{"kind " + string(object.IDOf(obj).Kind), "credential " + obj.GetLabels()[annotations.CredentialLabel]}
	for name := range obj.GetAnnotations() {
		if strings.HasPrefix(name, annotations.HeadersPrefix) {
			name = annotations.HeadersPrefix
		}
		features = append(features, "annotation "+name)
	}
	if route, ok := obj.(*gatewayv1.HTTPRoute); ok {
		for _, rule := range route.Spec.Rules {
			for _, filter := range rule.Filters {
				features = append(features, "filter "+string(filter.Type))
			}
		}
	}
	return features
}

func allFeatures(t *testing.T) []string {
	t.Helper()
	isAnnotation := func(c *types.Const, value string) bool {
		isKey := strings.HasPrefix(value, annotations.Prefix) || strings.Contains(value, "kubernetes.io/")
		return c.Exported() && isKey && value != annotations.Prefix && !strings.HasSuffix(c.Name(), "Label")
	}
	isCredentialType := func(c *types.Const, _ string) bool { return c.Type().String() == "model.CredentialType" }
	isRouteKind := func(_ *types.Const, value string) bool {
		return strings.HasSuffix(value, "Route") || strings.HasSuffix(value, "Ingress") && value != string(object.KongIngress)
	}
	var features []string
	for group, names := range map[string][]string{
		"annotation": stringConstants(t, "annotations", isAnnotation),
		"credential": stringConstants(t, "model", isCredentialType),
		"kind":       stringConstants(t, "object", isRouteKind),
		"filter":     filterTypes(t),
	} {
		require.NotEmpty(t, names, "found no %s in the source", group)
		for _, name := range names {
			features = append(features, group+" "+name)
		}
	}
	return features
}

// parseInternal parses a package under internal/, without its tests.
func parseInternal(t *testing.T, name string) (*token.FileSet, []*ast.File) {
	t.Helper()
	paths, err := filepath.Glob(filepath.Join("../../internal", name, "*.go"))
	require.NoError(t, err)
	positions := token.NewFileSet()
	var files []*ast.File
	for _, path := range paths {
		if !strings.HasSuffix(path, "_test.go") {
			file, err := parser.ParseFile(positions, path, nil, 0)
			require.NoError(t, err)
			files = append(files, file)
		}
	}
	return positions, files
}

// stringConstants returns the values of the chosen string constants of a package.
func stringConstants(t *testing.T, name string, chosen func(*types.Const, string) bool) []string {
	t.Helper()
	positions, files := parseInternal(t, name)
	// Imports are not loaded, which gives errors. The constants are evaluated all the same.
	checker := types.Config{IgnoreFuncBodies: true, Error: func(error) {}}
	pkg, _ := checker.Check(name, positions, files, nil)
	var values []string
	for _, member := range pkg.Scope().Names() {
		c, ok := pkg.Scope().Lookup(member).(*types.Const)
		if ok && c.Val().Kind() == constant.String && chosen(c, constant.StringVal(c.Val())) {
			values = append(values, constant.StringVal(c.Val()))
		}
	}
	return values
}

// filterTypes returns those of the Gateway API's filter types that the filters package names.
func filterTypes(t *testing.T) []string {
	t.Helper()
	_, files := parseInternal(t, "source/gateway/filters")
	var names []string
	for _, file := range files {
		for node := range ast.Preorder(file) {
			selector, ok := node.(*ast.SelectorExpr)
			if !ok {
				continue
			}
			name, isFilter := strings.CutPrefix(selector.Sel.Name, "HTTPRouteFilter")
			if isFilter && name != "" && name != "Type" {
				names = append(names, name)
			}
		}
	}
	return names
}
