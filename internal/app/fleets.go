package app

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/go-logr/logr"
	"github.com/spf13/pflag"
	"sigs.k8s.io/controller-runtime/pkg/manager"

	"github.com/refgate/refgate/internal/fleet"
	"github.com/refgate/refgate/internal/graph"
	"github.com/refgate/refgate/internal/object"
	"github.com/refgate/refgate/internal/status"
	"github.com/refgate/refgate/internal/translate"
)

// gatewaySettings are the flags for the Gateway API. Which Kongs serve a Gateway is set here
// and nowhere else, so that no Gateway's author can have a config or the token sent anywhere.
type gatewaySettings struct {
	only   object.ID
	specs  []string
	fleets []gatewayFleet // Set by completeGateways.
}

// gatewayFleet is one --gateway-fleet.
type gatewayFleet struct {
	gateway object.ID
	urls    []string
	// service is for discovery, in place of urls.
	service, publish object.ID
}

func (s *settings) addGatewayFlags(f *pflag.FlagSet) {
	f.Var((*NamespacedName)(&s.gateways.only), "gateway-to-reconcile",
		"The only Gateway to serve. Unset, all those of our GatewayClasses.")
	f.BoolVar(&s.fleet.Translate.CombineServices, "combined-services-from-different-httproutes", false,
		"Let the HTTPRoutes of a namespace share a Kong service where their backends are the same.")
	// A flag of its own type would quote a malformed value, whose URL may hold a password, in its error.
	f.StringArrayVar(&s.gateways.specs, "gateway-fleet", nil,
		"Gives a Gateway Kongs of its own: "+fleetSyntax+". Repeat it, or separate several with spaces.")
}

const fleetSyntax = "NAMESPACE/GATEWAY=ADMIN[;publish=NAMESPACE/SERVICE], " +
	"where ADMIN is Admin API URLs joined by + or is service:NAMESPACE/NAME"

func parseFleet(spec string) (f gatewayFleet, err error) {
	gateway, rest, _ := strings.Cut(spec, "=")
	admin, option, hasOption := strings.Cut(rest, ";")
	publish, isPublish := strings.CutPrefix(option, "publish=")
	err = (*NamespacedName)(&f.gateway).Set(gateway)
	if service, ok := strings.CutPrefix(admin, "service:"); ok {
		err = errors.Join(err, (*NamespacedName)(&f.service).Set(service))
	} else {
		f.urls = strings.Split(admin, "+")
	}
	if hasOption {
		err = errors.Join(err, (*NamespacedName)(&f.publish).Set(publish))
	}
	if err != nil || slices.Contains(f.urls, "") || hasOption && (!isPublish || strings.Contains(publish, ";")) {
		return f, errors.New("--gateway-fleet must be " + fleetSyntax)
	}
	f.gateway.Kind = object.Gateway
	return f, nil
}

// completeGateways checks the Gateway flags, and puts the fleets into the options of the controller, translation and status.
func (s *settings) completeGateways() error {
	if on, set := s.gates["GatewayAlpha"]; set && !on {
		s.controller.Disabled = append(s.controller.Disabled, object.TLSRoute, object.TCPRoute, object.UDPRoute)
	}
	own, shared := &s.controller.Gateways, &s.fleet.Translate.Fleet
	own.ControllerName, own.Only = s.status.ControllerName, s.gateways.only
	if own.Only.Name != "" {
		own.Only.Kind = object.Gateway
	}
	shared.Front = named(s.status.Addresses.Service, s.status.UDPAddresses.Service)
	shared.Addresses = slices.Concat(s.status.Addresses.Fixed, s.status.UDPAddresses.Fixed)
	own.Front = slices.Clone(shared.Front)
	s.status.Gateways.Fleets = map[object.ID]status.Addresses{}

	// Two fleets with one Kong would overwrite each other's config for ever.
	taken := gatewayFleet{urls: s.kong.urls, service: s.kong.service}.members()
	for _, spec := range strings.Fields(strings.Join(s.gateways.specs, " ")) {
		f, err := parseFleet(spec)
		switch {
		case err != nil:
			return err
		case slices.Contains(shared.Except, f.gateway):
			return fmt.Errorf("--gateway-fleet names %s twice", f.gateway)
		case !s.controller.Considers(f.gateway):
			return fmt.Errorf("--gateway-fleet names %s, which --watch-namespace or --gateway-to-reconcile leaves out", f.gateway)
		case slices.ContainsFunc(f.members(), func(member string) bool { return slices.Contains(taken, member) }):
			return fmt.Errorf("--gateway-fleet gives %s a Kong that is in another fleet", f.gateway)
		}
		taken = append(taken, f.members()...)
		s.gateways.fleets, shared.Except = append(s.gateways.fleets, f), append(shared.Except, f.gateway)
		s.status.Gateways.Fleets[f.gateway] = status.Addresses{Service: f.publish}
		own.Front = append(own.Front, named(f.publish)...)
	}
	for _, front := range own.Front {
		if watched := s.controller.Namespaces; len(watched) > 0 && !slices.Contains(watched, front.Namespace) {
			s.controller.Namespaces = append(s.controller.Namespaces, front.Namespace)
		}
	}
	s.status.Gateways.Considers = s.controller.Considers
	return nil
}

// share returns the part of the graph that the fleet serves.
func (f gatewayFleet) share() translate.Fleet {
	return translate.Fleet{Gateway: f.gateway, Front: named(f.publish)}
}

func (f gatewayFleet) members() (members []string) {
	if f.service.Name != "" {
		return []string{f.service.String()}
	}
	for _, url := range f.urls {
		members = append(members, strings.TrimRight(url, "/"))
	}
	return members
}

// named returns the IDs that are set.
func named(ids ...object.ID) []object.ID {
	return slices.DeleteFunc(ids, func(id object.ID) bool { return id.Name == "" })
}

// addGatewayFleets adds the fleets that serve one Gateway each.
func (s *settings) addGatewayFleets(
	mgr manager.Manager, graphs *graph.Updater, mayLackClaims func() bool,
	discovery fleet.Discovery, observer fleet.Observer, log logr.Logger,
) (fleets []*fleet.Fleet, err error) {
	for _, f := range s.gateways.fleets {
		name, kongs := status.FleetName(f.gateway), s.kong
		opts, err := s.fleetOptions(mgr, name, mayLackClaims, log)
		if err != nil {
			return nil, err
		}
		opts.Translate.Fleet = f.share()
		kongs.urls, kongs.service = f.urls, f.service
		dedicated := fleet.NewFleet(name, graphs, opts, observer, log.WithValues("fleet", name))
		if err := errors.Join(kongs.addKongsTo(mgr, discovery, dedicated), mgr.Add(onEveryReplica{dedicated})); err != nil {
			return nil, fmt.Errorf("--gateway-fleet for %s: %w", f.gateway, err)
		}
		fleets = append(fleets, dedicated)
	}
	return fleets, nil
}
