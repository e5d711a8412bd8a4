package app

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/spf13/pflag"
	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/refgate/refgate/internal/controller"
	"github.com/refgate/refgate/internal/fleet"
	"github.com/refgate/refgate/internal/status"
	"github.com/refgate/refgate/pkg/reftrack"
)

const defaultCacheSyncTimeout = 2 * time.Minute

// settings are the controller's flags. Those that KIC has keep its names and defaults.
type settings struct {
	kubeconfig       string
	apiServerHost    string
	apiServerQPS     int
	apiServerBurst   int
	cacheSyncTimeout time.Duration
	watchRenewal     time.Duration
	secretWatch      string
	budget           reftrack.Budget
	controller       controller.Options

	kong               kongSettings
	gateways           gatewaySettings
	fleet              fleet.Options
	unresolvedPlugin   string
	missingCertificate string
	routeOrder         string
	hostOwnership      string
	gates              featureGates

	status     status.Options
	emitEvents bool

	election            electionSettings
	termDelay           time.Duration
	servers             serverSettings
	webhook             webhookSettings
	compat              compatSettings
	logLevel, logFormat string
}

func (s *settings) addFlags(f *pflag.FlagSet) {
	f.StringVar(&s.kubeconfig, "kubeconfig", "",
		"Path to a kubeconfig. Without it: $KUBECONFIG, ~/.kube/config, then the pod's service account.")
	f.StringVar(&s.apiServerHost, "apiserver-host", "", "Address of the API server, in place of the kubeconfig's.")
	f.IntVar(&s.apiServerQPS, "apiserver-qps", 0, "Limit on requests a second to the API server. Unset, only their concurrency is limited.")
	f.IntVar(&s.apiServerBurst, "apiserver-burst", 300, "Burst allowed above --apiserver-qps.")
	f.DurationVar(&s.cacheSyncTimeout, "cache-sync-timeout", defaultCacheSyncTimeout,
		"How long a Kong with no config waits for references that cannot be read.")
	f.DurationVar(&s.watchRenewal, "watch-renewal", 5*time.Minute,
		"Longest life of a watch, and so about the longest that a silently stalled one delays a change.")
	f.StringVar(&s.controller.IngressClass, "ingress-class", "kong",
		"Class of the Ingresses, consumers, cluster plugins and vaults to serve.")
	f.StringSliceVar(&s.controller.Namespaces, "watch-namespace", nil, "Namespaces to watch. Unset, all.")
	f.Var((*labelSelector)(&s.controller.Shard), "watch-label-selector",
		"Serve only the Ingresses, routes and consumers with these labels, as in shard=a. Unset, all.")

	f.Var(OneOf(&s.secretWatch, string(reftrack.Metadata), string(reftrack.Named)), "secret-watch",
		"How referenced Secrets and ConfigMaps are followed: one metadata watch for all, or one watch per name.")
	s.budget.NamespaceBytes, s.budget.Bytes = 32<<20, 256<<20
	f.Var((*byteSize)(&s.budget.NamespaceBytes), "max-held-bytes-per-namespace",
		"Most Secret and ConfigMap data held for one namespace. 0 is no limit.")
	f.Var((*byteSize)(&s.budget.Bytes), "max-held-bytes", "Most Secret and ConfigMap data held in all. 0 is no limit.")
	f.IntVar(&s.budget.NamespaceReferences, "max-references-per-namespace", 25_000,
		"Most distinct Secrets and ConfigMaps followed in one namespace. 0 is no limit.")
	f.IntVar(&s.budget.References, "max-references", 100_000, "Most distinct Secrets and ConfigMaps followed in all. 0 is no limit.")

	s.kong.addFlags(f)
	s.addGatewayFlags(f)
	f.BoolVar(&s.fleet.AllowUntested, "allow-untested-kong", false,
		"Push to a Kong that is not OSS 3.4 to 3.9. On Kong Enterprise a push wipes the licence.")
	f.Var((*seconds)(&s.fleet.MinInterval), "proxy-sync-seconds",
		"Least time between two pushes to a Kong. Unset, a change after a quiet spell is pushed at once.")
	s.fleet.Timeout = 30 * time.Second
	f.Var((*seconds)(&s.fleet.Timeout), "proxy-timeout-seconds", "Time limit of one push.")

	f.Var(OneOf(&s.unresolvedPlugin, "close", "skip"), "unresolved-plugin",
		"What becomes of a route whose plugin cannot be had: it answers 503, or is served without it as in KIC.")
	f.Var(OneOf(&s.missingCertificate, "serve", "withhold"), "missing-certificate",
		"What becomes of a TLS host without a usable Secret: it gets the default certificate, or its routes answer 503.")
	f.Var(OneOf(&s.routeOrder, "spec", "kic"), "route-order",
		"Which of two overlapping routes takes a request: the one that the Gateway API's rules choose, or the one that does with KIC.")
	s.addOwnershipFlags(f)
	f.BoolVar(&s.fleet.Translate.DrainSupport, "enable-drain-support", false, "Keep terminating endpoints as targets of weight 0.")
	f.StringVar(&s.fleet.Translate.ClusterDomain, "cluster-domain", "",
		"DNS domain of the cluster, added to the names of Services that are used as targets.")
	s.gates = featureGates{}
	f.Var(s.gates, "feature-gates",
		"Features to turn on or off. RewriteURIs enables the konghq.com/rewrite annotation; KIC's other gates are accepted.")

	f.BoolVar(&s.status.UpdateStatus, "update-status", true, "Write the status of objects.")
	f.Var((*NamespacedName)(&s.status.Addresses.Service), "publish-service",
		"Service in front of Kong's proxy, whose addresses go into the status of Ingresses.")
	f.StringSliceVar(&s.status.Addresses.Fixed, "publish-status-address", nil,
		"IP addresses or host names for the status of Ingresses, in place of those of --publish-service.")
	f.Var((*NamespacedName)(&s.status.UDPAddresses.Service), "publish-service-udp",
		"Like --publish-service, for Kong's UDP ports if they have a Service of their own.")
	f.StringSliceVar(&s.status.UDPAddresses.Fixed, "publish-status-address-udp", nil,
		"Like --publish-status-address, for Kong's UDP ports.")
	f.StringVar(&s.status.ControllerName, "gateway-api-controller-name", "konghq.com/kic-gateway-controller",
		"The controllerName of our GatewayClasses, under which status entries are written.")
	f.BoolVar(&s.emitEvents, "emit-kubernetes-events", true, "Emit a Warning Event for each thing that is broken.")

	addDatabaseFlags(f, &s.fleet.Database)
	s.election.addFlags(f)
	f.DurationVar(&s.termDelay, "term-delay", 0, "How long to carry on after SIGTERM, so that a sidecar outlasts its Kong.")
	s.servers.addFlags(f)
	s.webhook.addFlags(f)
	f.Var(OneOf(&s.logLevel, "info", "error", "debug", "trace"), "log-level", "How much to log.")
	f.Var(OneOf(&s.logFormat, "text", "json"), "log-format", "How to write the log.")
	addKindFlags(f)
	s.compat.addFlags(f)
}

// complete checks the flags against each other, and derives the options that follow from them.
func (s *settings) complete(f *pflag.FlagSet) error {
	s.fleet.Translate.SkipUnresolvedPlugins = s.unresolvedPlugin == "skip"
	s.fleet.Translate.WithholdWithoutCertificate = s.missingCertificate == "withhold"
	s.fleet.Translate.KICRouteOrder = s.routeOrder == "kic"
	s.fleet.Translate.RewriteURIs = s.gates["RewriteURIs"]
	s.fleet.Database.Unusable = checkDatabaseFlags(&s.fleet.Database)
	s.controller.ServiceFacades = s.gates["KongServiceFacade"]
	s.controller.Disabled = append(s.controller.Disabled, disabledKinds(f)...)
	s.cacheSyncTimeout = cmp.Or(s.cacheSyncTimeout, defaultCacheSyncTimeout) // As in KIC.

	namespaces := s.controller.Namespaces
	for _, namespace := range namespaces {
		if len(validation.IsDNS1123Label(namespace)) > 0 {
			return fmt.Errorf("--watch-namespace: %q is not the name of a namespace", namespace)
		}
	}
	if publish := s.status.Addresses.Service; len(namespaces) > 0 && publish.Name != "" {
		namespaces = append(namespaces, publish.Namespace)
	}
	if publish := s.status.UDPAddresses.Service; len(namespaces) > 0 && publish.Name != "" {
		namespaces = append(namespaces, publish.Namespace)
	}
	slices.Sort(namespaces)
	s.controller.Namespaces = slices.Compact(namespaces)

	for _, address := range slices.Concat(s.status.Addresses.Fixed, s.status.UDPAddresses.Fixed) {
		if len(validation.IsValidIP(nil, address)) > 0 && len(validation.IsDNS1123Subdomain(address)) > 0 {
			return fmt.Errorf("--publish-status-address: %q is neither an IP address nor a host name", address)
		}
	}
	switch {
	case s.controller.IngressClass == "":
		return errors.New("--ingress-class must not be empty")
	case s.fleet.Timeout <= 0 || s.cacheSyncTimeout <= 0:
		return errors.New("--proxy-timeout-seconds and --cache-sync-timeout must be more than 0")
	case s.budget.References < 0 || s.budget.NamespaceReferences < 0:
		return errors.New("--max-references and --max-references-per-namespace must not be negative; 0 is no limit")
	case s.watchRenewal < 2*time.Second:
		return errors.New("--watch-renewal must be at least 2s")
	}
	return cmp.Or(
		s.compat.check(s.gates), s.kong.complete(f), s.completeGateways(), s.completeOwnership(),
		s.election.complete(s.kong.service.Name != "", s.controller.Shard),
	)
}
