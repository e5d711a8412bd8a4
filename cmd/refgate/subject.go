package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/validation"
	utilversion "k8s.io/apimachinery/pkg/util/version"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/clientcmd"

	"github.com/refgate/refgate/internal/cluster"
	"github.com/refgate/refgate/internal/kongconfig"
	"github.com/refgate/refgate/internal/manifests"
	"github.com/refgate/refgate/internal/survey"
	"github.com/refgate/refgate/internal/translate"
	"github.com/refgate/refgate/internal/version"
)

// The controller's flags that the subcommands take too, by the start of their names.
var (
	selectionFlags   = []string{"ingress-class", "watch-namespace", "gateway-api-controller-name", "gateway-to-reconcile", "publish-service", "feature-gates", "enable-controller-"}
	translationFlags = []string{"unresolved-plugin", "missing-certificate", "enable-drain-support", "cluster-domain", "combined-services-"}
)

// subjectFlags say what a subcommand looks at: files or a cluster, and as which controller.
type subjectFlags struct {
	files                          []string
	kubeconfig, context, namespace string
	allNamespaces                  bool
	flavor, kongVersion            string

	settings        settings
	controllerFlags *pflag.FlagSet
	shared          *pflag.FlagSet
	cmd             *cobra.Command
}

func (s *subjectFlags) addTo(cmd *cobra.Command, shared ...string) {
	s.cmd, s.controllerFlags, s.shared = cmd, pflag.NewFlagSet("", pflag.ContinueOnError), pflag.NewFlagSet("", pflag.ContinueOnError)
	s.settings.addFlags(s.controllerFlags)
	s.controllerFlags.VisitAll(func(flag *pflag.Flag) {
		if slices.ContainsFunc(shared, func(start string) bool { return strings.HasPrefix(flag.Name, start) }) {
			flag.Hidden = flag.Hidden || strings.HasPrefix(flag.Name, "enable-controller-") // They would drown the rest.
			s.shared.AddFlag(flag)
		}
	})
	f := cmd.Flags()
	f.AddFlagSet(s.shared)
	f.StringSliceVarP(&s.files, "filename", "f", nil, "Files or directories of manifests to read in place of a cluster, or - for standard input.")
	f.StringVar(&s.kubeconfig, "kubeconfig", "", "Path to a kubeconfig. Without it: $KUBECONFIG, ~/.kube/config, then the pod's service account.")
	f.StringVar(&s.context, "context", "", "Context of the kubeconfig to use.")
	f.StringVarP(&s.namespace, "namespace", "n", "", "Namespace to look at, in place of the context's. With -f, that of objects that name none.")
	f.BoolVarP(&s.allNamespaces, "all-namespaces", "A", false, "Look at all namespaces.")
}

// addKongFlags adds what the controller would learn from Kong.
func (s *subjectFlags) addKongFlags() {
	f := s.cmd.Flags()
	f.Var(oneOf(&s.flavor, string(kongconfig.TraditionalCompatible), string(kongconfig.Expressions), string(kongconfig.Traditional)),
		"router-flavor", "Kong's router_flavor.")
	f.StringVar(&s.kongVersion, "kong-version", "3.9.0", "Kong's version.")
}

func (s *subjectFlags) complete() error {
	if s.namespace != "" && len(validation.IsDNS1123Label(s.namespace)) > 0 {
		return fmt.Errorf("--namespace: %q is not the name of a namespace", s.namespace)
	}
	if _, err := utilversion.ParseGeneric(s.kongVersion); err != nil && s.flavor != "" {
		return fmt.Errorf("--kong-version: %q is not a version such as 3.9", s.kongVersion)
	}
	// In the controller's pod, its environment makes a subcommand see what it sees.
	if err := applyEnvironment(s.shared, os.LookupEnv); err != nil {
		return err
	}
	return s.settings.complete(s.controllerFlags)
}

func (s *subjectFlags) clientConfig() clientcmd.ClientConfig {
	rules := clientcmd.NewDefaultClientConfigLoadingRules()
	rules.ExplicitPath = s.kubeconfig
	return clientcmd.NewNonInteractiveDeferredLoadingClientConfig(rules, &clientcmd.ConfigOverrides{CurrentContext: s.context})
}

func (s *subjectFlags) restConfig() (*rest.Config, error) {
	config, err := s.clientConfig().ClientConfig()
	if clientcmd.IsEmptyConfig(err) {
		return nil, errors.New("no cluster to connect to: set --kubeconfig, or name manifests with -f")
	}
	if err != nil {
		return nil, fmt.Errorf("loading the kubeconfig: %w", err)
	}
	config.UserAgent, config.QPS, config.WarningHandler = "refgate/"+version.Release(), -1, rest.NoWarnings{}
	return config, nil
}

// scope returns the namespace that the user asks about, or "" for all that the controller watches.
func (s *subjectFlags) scope() string {
	switch {
	case s.allNamespaces:
		return ""
	case s.namespace != "" || len(s.files) > 0 || len(s.settings.controller.Namespaces) > 0:
		return s.namespace
	default:
		namespace, _, _ := s.clientConfig().Namespace() // Connecting reports a bad kubeconfig.
		return namespace
	}
}

// load reads the files, or else the cluster. Unless narrow, it reads beyond the scope
// where it may, since an object in one namespace can reference a Secret in another.
func (s *subjectFlags) load(ctx context.Context, narrow bool) (*survey.Subject, error) {
	opts := s.settings.controller
	if len(s.files) > 0 {
		objects, err := manifests.ReadPaths(s.files, s.cmd.InOrStdin(), cmp.Or(s.namespace, metav1.NamespaceDefault))
		return survey.OfManifests(opts, objects), err
	}
	config, err := s.restConfig()
	if err != nil {
		return nil, err
	}
	client, err := cluster.NewClient(config)
	if err != nil {
		return nil, err
	}
	scope := s.scope()
	if narrow = narrow && scope != ""; narrow {
		opts.Namespaces = []string{scope}
	}
	subject, skipped, err := survey.OfCluster(ctx, client, opts)
	if apierrors.IsForbidden(err) && scope != "" && !narrow {
		s.notef("Not allowed to read other namespaces than %s, so references from them are missing.", scope)
		return s.load(ctx, true)
	}
	if len(skipped) > 0 {
		s.notef("Not allowed to list, and taken as empty (of Secrets and ConfigMaps, only the labelled CAs): %v.", skipped)
	}
	return subject, err
}

func (s *subjectFlags) take(ctx context.Context, narrow bool) (*survey.Survey, error) {
	subject, err := s.load(ctx, narrow)
	if err != nil {
		return nil, err
	}
	return subject.Take(ctx, translate.Input{
		Now:     time.Now(),
		Kong:    kongconfig.Profile{Flavor: kongconfig.Flavor(s.flavor), Version: s.kongVersion},
		Options: s.settings.dataplane.Translate,
	})
}

// notef writes a line for people, apart from the output.
func (s *subjectFlags) notef(format string, args ...any) { s.cmd.PrintErrf(format+"\n", args...) }
