package app

import (
	"errors"
	"fmt"
	"slices"

	"github.com/go-logr/logr"
	"github.com/spf13/pflag"
	"k8s.io/apimachinery/pkg/util/validation"
	typedcoordinationv1 "k8s.io/client-go/kubernetes/typed/coordination/v1"
	"k8s.io/client-go/rest"
	"sigs.k8s.io/controller-runtime/pkg/manager"

	"github.com/refgate/refgate/internal/fleet"
	"github.com/refgate/refgate/internal/gatewayapi"
	"github.com/refgate/refgate/internal/hostlease"
	"github.com/refgate/refgate/internal/object"
	"github.com/refgate/refgate/internal/status"
)

func (s *settings) addOwnershipFlags(f *pflag.FlagSet) {
	f.Var(OneOf(&s.hostOwnership, "off", "namespace"), "host-ownership",
		"Whether a host and its certificate belong to the namespace that claimed them first.")
	f.StringSliceVar(&s.fleet.Translate.PlatformNamespaces, "platform-namespace", nil,
		"Namespaces that --host-ownership refuses nothing, and that may have rules for any host.")
}

func (s *settings) completeOwnership() error {
	opts := &s.fleet.Translate
	opts.HostOwnership = s.hostOwnership == "namespace"
	if len(opts.PlatformNamespaces) > 0 && !opts.HostOwnership {
		return errors.New("--platform-namespace has no effect without --host-ownership=namespace")
	}
	for _, namespace := range opts.PlatformNamespaces {
		if len(validation.IsDNS1123Label(namespace)) > 0 {
			return fmt.Errorf("--platform-namespace: %q is not the name of a namespace", namespace)
		}
	}
	return nil
}

func (s *settings) install() status.Install {
	return status.Install{
		Namespace: s.election.namespace, IngressClass: s.controller.IngressClass, ElectionID: s.election.id, Shard: s.controller.Shard,
	}
}

// claimsHosts reports whether objects of a kind have a say in which hosts a namespace claims.
func claimsHosts(kind object.Kind) bool {
	others := []object.Kind{
		object.Ingress, object.IngressClass, object.TCPIngress, object.Gateway, object.GatewayClass, object.ListenerSet, object.Namespace,
	}
	return slices.Contains(gatewayapi.RouteKinds, kind) || slices.Contains(others, kind)
}

// fleetOptions returns the options of one fleet. If hosts have owners, it adds the keeper of that fleet's record to the manager.
func (s *settings) fleetOptions(mgr manager.Manager, name string, mayLackClaims func() bool, log logr.Logger) (fleet.Options, error) {
	opts := s.fleet
	if !opts.Translate.HostOwnership {
		return opts, nil
	}
	if s.election.namespace == "" {
		return opts, errors.New("--host-ownership needs a namespace for its Lease: set --election-namespace or POD_NAMESPACE")
	}
	config := rest.CopyConfig(s.election.fence(mgr.GetConfig()))
	config.RateLimiter, config.QPS = nil, -1 // The keeper paces itself, and must not queue behind reads of Secrets.
	client, err := typedcoordinationv1.NewForConfig(config)
	if err != nil {
		return opts, fmt.Errorf("creating the client for Leases: %w", err)
	}
	keeper := hostlease.NewKeeper(client.Leases(s.election.namespace), s.install().HostsLease(name), mgr.Elected(), mayLackClaims, log)
	opts.Hosts = keeper
	return opts, mgr.Add(onEveryReplica{keeper})
}
