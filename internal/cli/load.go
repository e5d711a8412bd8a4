package cli

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/refgate/refgate/internal/app"
	"github.com/refgate/refgate/internal/cluster"
	"github.com/refgate/refgate/internal/inspect"
	"github.com/refgate/refgate/internal/manifests"
	"github.com/refgate/refgate/internal/translate"
)

// inspect loads the input and translates it.
func (s *inputFlags) inspect(ctx context.Context, scopeOnly bool) (*inspect.Inspection, error) {
	input, err := s.load(ctx, scopeOnly)
	if err != nil {
		return nil, err
	}
	s.options.Translate.MaxMemory = app.ConfigMemory()
	return input.Inspect(ctx, translate.Input{Now: time.Now(), Kong: s.profile(), Options: s.options.Translate})
}

// load reads the files, the cluster or both, and adds what is assumed. scopeOnly is for a cluster without files: see loadCluster.
func (s *inputFlags) load(ctx context.Context, scopeOnly bool) (input *inspect.Input, err error) {
	switch {
	case s.overlay:
		input, err = s.loadOverlay(ctx)
	case len(s.files) > 0:
		input, err = s.loadFiles()
	default:
		input, err = s.loadCluster(ctx, scopeOnly)
	}
	if err != nil {
		return nil, err
	}
	input.AssumeSecrets = s.assumeSecrets
	if len(s.gateways) > 0 {
		input.AssumeGateways(s.gateways)
	}
	return input, nil
}

func (s *inputFlags) loadFiles() (*inspect.Input, error) {
	files, err := manifests.ReadPaths(s.files, s.cmd.InOrStdin(), cmp.Or(s.namespace, metav1.NamespaceDefault))
	return inspect.OfManifests(s.options.Controller, files), err
}

// loadCluster also reads the namespaces outside the scope, unless scopeOnly is set or it is not
// allowed to, because an object in one namespace can reference a Secret in another.
func (s *inputFlags) loadCluster(ctx context.Context, scopeOnly bool) (*inspect.Input, error) {
	client, err := s.client()
	if err != nil {
		return nil, err
	}
	opts, scope := s.options.Controller, s.scope()
	scopeOnly = scopeOnly && scope != ""
	if scopeOnly {
		opts.Namespaces = []string{scope}
	}
	input, skipped, err := inspect.OfCluster(ctx, client, opts)
	if apierrors.IsForbidden(err) && scope != "" && !scopeOnly {
		s.notef("Not allowed to read other namespaces than %s, so references from them are missing.", scope)
		return s.loadCluster(ctx, true)
	}
	if err != nil {
		return nil, err
	}
	if len(skipped) > 0 {
		s.notef("Not allowed to list, and taken as empty (of Secrets and ConfigMaps, only the labelled CAs): %v.", skipped)
	}
	input.Partial = input.Partial || scopeOnly
	return input, nil
}

func (s *inputFlags) loadOverlay(ctx context.Context) (*inspect.Input, error) {
	client, err := s.client()
	if err != nil {
		return nil, err
	}
	// An object that names no namespace goes where kubectl would put it.
	ofContext, _, err := s.clientConfig().Namespace()
	if err != nil {
		return nil, err
	}
	files, err := manifests.ReadPaths(s.files, s.cmd.InOrStdin(), cmp.Or(s.namespace, ofContext))
	if err != nil {
		return nil, err
	}
	input, gaps, err := inspect.OfOverlay(ctx, client, s.options.Controller, files)
	if len(gaps.Nearby) > 0 {
		s.notef("Not allowed to list %s in all namespaces, so they were read only in %v. Conflicts with others are not found.",
			count(len(gaps.Nearby), "kind"), gaps.Namespaces)
	}
	for _, namespace := range slices.Sorted(maps.Keys(gaps.Forbidden)) {
		s.notef("Not allowed to list in %s, and taken as empty (of Secrets and ConfigMaps, only the labelled CAs): %v.",
			cmp.Or(namespace, "the cluster's scope"), gaps.Forbidden[namespace])
	}
	return input, err
}

func (s *inputFlags) client() (*cluster.Client, error) {
	config, err := s.restConfig()
	if err != nil {
		return nil, err
	}
	return cluster.NewClient(config)
}
