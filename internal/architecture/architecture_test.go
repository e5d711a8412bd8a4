package architecture

import (
	"go/ast"
	"go/token"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/stretchr/testify/require"
)

const (
	// kongLibraries is where go-kong is, and every other module of Kong's.
	kongLibraries = "github.com/kong"
	goKong        = kongLibraries + "/go-kong/kong"

	// maxMethods is about as many as a reader can keep in mind. Each method can reach
	// all of its type's fields, so a type with more has become the package's global state.
	maxMethods = 25
	maxColumns = 140
	tabWidth   = 4
)

var rules = map[string]func(*tree){
	"MainIsAlone":                     mainIsAlone,
	"ReftrackKnowsNothingOfKong":      reftrackKnowsNothingOfKong,
	"ControllerWaitsForNoOtherObject": controllerWaitsForNoOtherObject,
	"GraphDoesNoIO":                   graphDoesNoIO,
	"SourcesAreIndependent":           sourcesAreIndependent,
	"ModelIsIndependent":              modelIsIndependent,
	"KongReadsNoKubernetesObject":     kongReadsNoKubernetesObject,
	"FleetDoesNotTranslate":           fleetDoesNotTranslate,
	"NoStageImportsALaterOne":         noStageImportsALaterOne,
	"NoTypeTakesOverItsPackage":       noTypeTakesOverItsPackage,
	"FirstClauseChangesNoState":       firstClauseChangesNoState,
	"LinesAreShort":                   linesAreShort,
}

func TestProduct(t *testing.T) {
	product, err := readTree(os.DirFS("../.."))
	require.NoError(t, err)
	for _, name := range slices.Sorted(maps.Keys(rules)) {
		t.Run(name, func(t *testing.T) {
			for _, violation := range violationsOf(rules[name], product) {
				t.Error(violation)
			}
		})
	}
}

func violationsOf(rule func(*tree), source *tree) []string {
	fresh := &tree{files: source.files}
	rule(fresh)
	return fresh.violations
}

func mainIsAlone(t *tree) {
	for _, f := range t.under("cmd/refgate") {
		for _, decl := range f.Decls {
			if general, ok := decl.(*ast.GenDecl); ok && general.Tok == token.IMPORT {
				continue
			}
			if function, ok := decl.(*ast.FuncDecl); !ok || function.Name.Name != "main" {
				t.reportf("%s declares something other than main: put it in internal/app or internal/cli", f.at(decl))
			}
		}
	}
}

func reftrackKnowsNothingOfKong(t *tree) {
	t.forbidDependencies(t.under("pkg/reftrack"), kongLibraries, "internal", "pkg/apis")
}

// A reconciler records what it knows and returns. Whether an object has to wait for another is for the graph to decide.
func controllerWaitsForNoOtherObject(t *tree) {
	files := t.under("internal/controller")
	// The subcommands run the reconcilers and the graph in one call.
	t.forbidImports(except(files, "internal/controller/offline.go"), "internal/graph")

	// These two files wait for start-up and for shutdown, not for an object.
	files = except(files, "internal/controller/barrier.go", "internal/controller/run.go")
	t.forbidImports(files, "k8s.io/apimachinery/pkg/util/wait")
	t.forbidNames(files, "time", "Sleep", "After", "NewTimer", "Tick", "NewTicker")
	for _, f := range files {
		for node := range ast.Preorder(f.File) {
			if _, ok := node.(*ast.SelectStmt); ok {
				t.reportf("%s has a select", f.at(node))
			}
			if unary, ok := node.(*ast.UnaryExpr); ok && unary.Op == token.ARROW {
				t.reportf("%s receives from a channel", f.at(node))
			}
		}
	}
}

func graphDoesNoIO(t *tree) {
	files := t.under("internal/graph")
	t.forbidImports(files, "net", "os", "io", "k8s.io/client-go", "sigs.k8s.io/controller-runtime", "internal/cluster")
	// A build gets the time as an argument, so that the same input gives the same graph.
	t.forbidNames(except(files, "internal/graph/updater.go"), "time", "Now", "Since", "Until")
}

// What two sources share belongs in internal/source or internal/source/backend.
func sourcesAreIndependent(t *tree) {
	sources := []string{"internal/source/ingress", "internal/source/gateway", "internal/source/kongcrd"}
	for i, source := range sources {
		t.forbidDependencies(t.under(source), slices.Concat(sources[:i], sources[i+1:])...)
	}
	t.forbidDependencies(t.under("internal/source"), kongLibraries)
}

func modelIsIndependent(t *tree) {
	t.forbidDependencies(t.under("internal/model"), kongLibraries, "internal/source")
}

func kongReadsNoKubernetesObject(t *tree) {
	t.forbidImports(t.under("internal/kong"),
		"k8s.io/api", "sigs.k8s.io/gateway-api", "pkg/apis", "internal/graph", "internal/store", "internal/cluster")
}

// A fleet gets its config from the pipeline in internal/translate. It may use go-kong's client, and read a config.
func fleetDoesNotTranslate(t *tree) {
	files := t.under("internal/fleet")
	t.forbidImports(files, "internal/source", "internal/kong/render")
	for _, f := range files {
		for node := range ast.Preorder(f.File) {
			built := typeBuiltBy(node)
			if built == nil {
				continue
			}
			for part := range ast.Preorder(built) {
				pkg, name := f.qualified(part)
				if within(pkg, goKong, "internal/kong/declarative") && slices.Contains(entityTypes, name) {
					t.reportf("%s builds a Kong %s", f.at(node), name)
				}
			}
		}
	}
}

// entityTypes are the entities of a DB-less config, by their names in go-kong and in package declarative.
var entityTypes = []string{
	"Service", "Route", "Upstream", "Target", "Plugin", "Certificate", "CACertificate", "SNI", "Vault", "Consumer", "ConsumerGroup",
	"ACLGroup", "BasicAuth", "HMACAuth", "JWTAuth", "KeyAuth", "MTLSAuth", "Oauth2Credential",
}

// typeBuiltBy returns the type in T{...}, []T{{...}} or new(T), and nil for any other node.
func typeBuiltBy(node ast.Node) ast.Expr {
	switch node := node.(type) {
	case *ast.CompositeLit:
		if _, named := node.Type.(*ast.SelectorExpr); named || hasUntypedLiteral(node) {
			return node.Type
		}
	case *ast.CallExpr:
		if name, ok := node.Fun.(*ast.Ident); ok && name.Name == "new" {
			if selector, ok := node.Args[0].(*ast.SelectorExpr); ok {
				return selector
			}
		}
	}
	return nil
}

// hasUntypedLiteral reports whether a slice or map builds its own items, as []T{{...}} does, and does not just hold them.
func hasUntypedLiteral(collection *ast.CompositeLit) bool {
	return slices.ContainsFunc(collection.Elts, func(item ast.Expr) bool {
		if pair, ok := item.(*ast.KeyValueExpr); ok {
			item = pair.Value
		}
		literal, ok := item.(*ast.CompositeLit)
		return ok && literal.Type == nil
	})
}

// stages are in the order in which data flows through them, and end with the packages that wire them together.
// Package internal/kong itself is not among them: it has the words, such as a router's flavor, that all stages use.
var stages = [][]string{
	{"internal/cluster"},
	{"internal/controller"},
	{"internal/store"},
	{"internal/graph"},
	{"internal/restore"},
	{"internal/source"},
	{"internal/model"},
	{"internal/kong/declarative", "internal/kong/render"},
	{"internal/translate"},
	{"internal/fleet"},
	{"internal/hostlease", "internal/status", "internal/admission", "internal/diagnostics", "internal/inspect", "internal/explain"},
	{"internal/app"},
	{"internal/cli"},
}

// outputs has the later packages that a stage may import, because it writes its result into their types.
var outputs = map[string][]string{
	"internal/controller": {"internal/store", "internal/graph"}, // Its own rule limits the graph to one file.
	"internal/source":     {"internal/model"},
}

func noStageImportsALaterOne(t *tree) {
	for i, stage := range stages {
		for _, dir := range stage {
			later := slices.DeleteFunc(slices.Concat(stages[i+1:]...), func(pkg string) bool { return slices.Contains(outputs[dir], pkg) })
			t.forbidImports(t.under(dir), later...)
		}
	}
}

func noTypeTakesOverItsPackage(t *tree) {
	methods := map[string]int{}
	for _, f := range t.handWritten() {
		for _, decl := range f.Decls {
			if function, ok := decl.(*ast.FuncDecl); ok && function.Recv != nil {
				methods[f.dir+"."+typeName(function.Recv.List[0].Type)]++
			}
		}
	}
	for _, name := range slices.Sorted(maps.Keys(methods)) {
		if methods[name] > maxMethods {
			t.reportf("%s has %d methods, and the limit is %d: give one of its jobs to another type", name, methods[name], maxMethods)
		}
	}
}

// typeName returns the T of a receiver such as T, *T or *T[K].
func typeName(receiver ast.Expr) string {
	for node := range ast.Preorder(receiver) {
		if name, ok := node.(*ast.Ident); ok {
			return name.Name
		}
	}
	return ""
}

// The first clause of an if or a switch may declare variables. Any other statement there is easy to overlook.
func firstClauseChangesNoState(t *tree) {
	for _, f := range t.handWritten() {
		for node := range ast.Preorder(f.File) {
			var first ast.Stmt
			switch node := node.(type) {
			case *ast.IfStmt:
				first = node.Init
			case *ast.SwitchStmt:
				first = node.Init
			case *ast.TypeSwitchStmt:
				first = node.Init
			}
			if assignment, ok := first.(*ast.AssignStmt); first == nil || ok && assignment.Tok == token.DEFINE {
				continue
			}
			t.reportf("%s changes state in a first clause: give that statement its own line", f.at(first))
		}
	}
}

func linesAreShort(t *tree) {
	for _, f := range t.handWritten() {
		for i, line := range strings.Split(f.text, "\n") {
			isMarker := strings.HasPrefix(strings.TrimSpace(line), "// +kubebuilder:") // controller-gen needs each on one line.
			if columns := utf8.RuneCountInString(line) + strings.Count(line, "\t")*(tabWidth-1); columns > maxColumns && !isMarker {
				t.reportf("%s:%d has %d columns, and the limit is %d", f.path, i+1, columns, maxColumns)
			}
		}
	}
}
