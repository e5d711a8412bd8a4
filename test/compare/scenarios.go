package main

import (
	"context"
	"fmt"
	"path/filepath"
	"strconv"
	"strings"
	"text/template"

	"github.com/refgate/refgate/test/sandbox"
)

// A suite is a directory of scenarios, and the flags that both controllers get for
// it. The suites have different classes, and so do not see each other's objects.
type suite struct {
	name  string
	flags []string
}

var suites = []suite{
	{"default", []string{"--feature-gates=GatewayAlpha=true,RewriteURIs=true", "--enable-drain-support"}},
	{"tuned", []string{
		"--ingress-class=tuned", "--gateway-api-controller-name=example.com/tuned",
		"--cluster-domain=cluster.example", "--combined-services-from-different-httproutes",
	}},
}

// A scenario is the manifests of one file. Its name is their namespace.
type scenario struct{ name, manifests string }

// readScenarios expands the files of every suite. They are templates, which may use
// the definitions in shorthand.tmpl, and cert, key, publicKey and ca for PEM text by any name.
func readScenarios() ([]scenario, error) {
	root, pairs := sandbox.NewCA("scenarios"), map[string]*sandbox.KeyPair{}
	pem := func(name string, issue func() *sandbox.KeyPair) *sandbox.KeyPair {
		if pairs[name] == nil {
			pairs[name] = issue()
		}
		return pairs[name]
	}
	leaf := func(name string) *sandbox.KeyPair {
		return pem(name, func() *sandbox.KeyPair { return root.Issue(name) })
	}
	dir := sandbox.Path("test", "compare", "scenarios")
	files, err := filepath.Glob(filepath.Join(dir, "*", "*.yaml"))
	if err != nil {
		return nil, err
	}
	templates := template.New("")
	_, err = templates.Funcs(template.FuncMap{
		"cert": func(name string) string { return strconv.Quote(leaf(name).CertPEM) },
		"key":  func(name string) string { return strconv.Quote(leaf(name).KeyPEM) },
		"publicKey": func(name string) string {
			return strconv.Quote(sandbox.PEM("PUBLIC KEY", leaf(name).Cert.RawSubjectPublicKeyInfo))
		},
		"ca": func(name string) string {
			return strconv.Quote(pem(name, func() *sandbox.KeyPair { return &sandbox.NewCA(name).KeyPair }).CertPEM)
		},
		// use expands a definition for an object's name, annotations and backend. The last two are optional.
		"use": func(definition string, args ...string) (string, error) {
			var out strings.Builder
			args = append(args, "", "")
			err := templates.ExecuteTemplate(&out, definition, struct{ Name, Annotations, Backend string }{args[0], args[1], args[2]})
			return out.String(), err
		},
	}).ParseFiles(append(files, filepath.Join(dir, "shorthand.tmpl"))...)
	if err != nil {
		return nil, err
	}
	scenarios := make([]scenario, len(files))
	for i, file := range files {
		var out strings.Builder
		if err := templates.ExecuteTemplate(&out, filepath.Base(file), nil); err != nil {
			return nil, err
		}
		scenarios[i] = scenario{strings.TrimSuffix(filepath.Base(file), ".yaml"), out.String()}
	}
	return scenarios, nil
}

func applyScenarios(ctx context.Context, cluster *sandbox.Cluster, scenarios []scenario) error {
	for _, s := range scenarios {
		if err := cluster.CreateNamespace(ctx, s.name); err != nil {
			return err
		}
		if err := cluster.Apply(ctx, s.name, s.manifests); err != nil {
			return fmt.Errorf("scenario %s: %w", s.name, err)
		}
	}
	return nil
}
