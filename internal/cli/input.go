package cli

import (
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"
	"k8s.io/apimachinery/pkg/util/validation"
	utilversion "k8s.io/apimachinery/pkg/util/version"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/clientcmd"

	"github.com/refgate/refgate/internal/app"
	"github.com/refgate/refgate/internal/kong"
	"github.com/refgate/refgate/internal/object"
	"github.com/refgate/refgate/internal/version"
)

// The controller's flags that the subcommands take too, by the start of their names.
var (
	selectionFlags = []string{
		"ingress-class", "watch-namespace", "watch-label-selector", "gateway-api-controller-name", "gateway-to-reconcile",
		"publish-service", "feature-gates", "enable-controller-",
	}
	translationFlags = []string{
		"unresolved-plugin", "missing-certificate", "route-order", "enable-drain-support", "cluster-domain", "combined-services-",
		"host-ownership", "platform-namespace",
	}
)

// inputFlags say which files or cluster a subcommand reads, and which settings of the controller it assumes.
type inputFlags struct {
	files                          []string
	kubeconfig, context, namespace string
	allNamespaces, overlay         bool
	assumeGateways                 []string
	assumeSecrets                  bool
	flavor, kongVersion            string
	maxConfigBytes                 int64

	shared *app.SharedFlags
	cmd    *cobra.Command

	// These are set by complete.
	options  app.Options
	gateways []object.ID
}

func (s *inputFlags) addTo(cmd *cobra.Command, shared ...string) {
	s.cmd = cmd
	f := cmd.Flags()
	s.shared = app.ShareFlags(f, shared...)
	f.StringSliceVarP(&s.files, "filename", "f", nil,
		"Files or directories of manifests to read in place of a cluster, or - for standard input.")
	f.StringVar(&s.kubeconfig, "kubeconfig", "",
		"Path to a kubeconfig. Without it: $KUBECONFIG, ~/.kube/config, then the pod's service account.")
	f.StringVar(&s.context, "context", "", "Context of the kubeconfig to use.")
	f.StringVarP(&s.namespace, "namespace", "n", "",
		"Namespace to look at, in place of the context's. With -f, that of objects that name none.")
	f.BoolVarP(&s.allNamespaces, "all-namespaces", "A", false, "Look at all namespaces.")
	f.BoolVar(&s.overlay, "overlay", false, "Read the cluster too, and take it as it would be once the files of -f are applied.")
	f.StringSliceVar(&s.assumeGateways, "assume-gateway", nil,
		"Take the Gateway `namespace/name` to exist, to be ours, and to admit the routes that name it. May be repeated.")
}

const (
	maxConfigSizeFlag = "kong-max-config-size"
	// shippedConfigLimit is what config/kong sets, and defaultConfigLimit what Kong has by itself.
	shippedConfigLimit, defaultConfigLimit = 64 << 20, 10 << 20
)

// addKongFlags adds the flags of a subcommand that translates: for what the controller would learn from Kong, and from Secrets.
func (s *inputFlags) addKongFlags() {
	f := s.cmd.Flags()
	f.Var(app.OneOf(&s.flavor, string(kong.TraditionalCompatible), string(kong.Expressions), string(kong.Traditional)),
		"router-flavor", "Kong's router_flavor.")
	f.StringVar(&s.kongVersion, "kong-version", "3.9.0", "Kong's version.")
	s.maxConfigBytes = shippedConfigLimit
	f.Var(app.ByteSize(&s.maxConfigBytes), maxConfigSizeFlag, "The largest config that Kong takes. 0 is no limit.")
	f.BoolVar(&s.assumeSecrets, "assume-secrets", false,
		"Take a Secret or ConfigMap to be usable if the files reference it and it is missing, or if you may not read it.")
}

// profile returns the Kong to translate for.
func (s *inputFlags) profile() kong.Profile {
	return kong.Profile{Flavor: kong.Flavor(s.flavor), Version: s.kongVersion, MaxConfigBytes: s.maxConfigBytes}
}

func (s *inputFlags) complete() error {
	if s.namespace != "" && len(validation.IsDNS1123Label(s.namespace)) > 0 {
		return fmt.Errorf("--namespace: %q is not the name of a namespace", s.namespace)
	}
	if _, err := utilversion.ParseGeneric(s.kongVersion); err != nil && s.flavor != "" {
		return fmt.Errorf("--kong-version: %q is not a version such as 3.9", s.kongVersion)
	}
	if s.overlay && len(s.files) == 0 {
		return errors.New("--overlay needs files to lay over the cluster: name them with -f")
	}
	var err error
	s.options, err = s.shared.Options()
	if err != nil {
		return err
	}
	for _, text := range s.assumeGateways {
		namespace, name, _ := strings.Cut(strings.TrimSpace(text), "/")
		id := object.ID{Kind: object.Gateway, Namespace: namespace, Name: name}
		if len(validation.IsDNS1123Label(namespace))+len(validation.IsDNS1123Subdomain(name)) > 0 {
			return fmt.Errorf("--assume-gateway: %q must be namespace/name", text)
		}
		if !s.options.Controller.Considers(id) {
			return fmt.Errorf("--assume-gateway: a controller with these flags would not serve %s: "+
				"see --watch-namespace, --gateway-to-reconcile and --feature-gates", id)
		}
		s.gateways = append(s.gateways, id)
	}
	return nil
}

// filesOnly reports whether no cluster is read.
func (s *inputFlags) filesOnly() bool { return len(s.files) > 0 && !s.overlay }

func (s *inputFlags) clientConfig() clientcmd.ClientConfig {
	rules := clientcmd.NewDefaultClientConfigLoadingRules()
	rules.ExplicitPath = s.kubeconfig
	return clientcmd.NewNonInteractiveDeferredLoadingClientConfig(rules, &clientcmd.ConfigOverrides{CurrentContext: s.context})
}

func (s *inputFlags) restConfig() (*rest.Config, error) {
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
func (s *inputFlags) scope() string {
	switch {
	case s.allNamespaces:
		return ""
	case s.namespace != "" || len(s.files) > 0 || len(s.options.Controller.Namespaces) > 0:
		return s.namespace
	default:
		namespace, _, _ := s.clientConfig().Namespace() // A bad kubeconfig is reported later, when we connect.
		return namespace
	}
}
