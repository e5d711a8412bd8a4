package fleet

import (
	"context"
	"maps"
	"net"
	"net/http"
	"net/netip"
	"slices"
	"strconv"
	"sync"
	"time"

	"github.com/go-logr/logr"
	discoveryv1 "k8s.io/api/discovery/v1"
	"k8s.io/utils/ptr"

	"github.com/refgate/refgate/internal/cluster"
	"github.com/refgate/refgate/internal/kong/admin"
	"github.com/refgate/refgate/internal/object"
)

// Discovery finds Kong pods through the Services in front of their Admin APIs. One serves any number of fleets.
type Discovery struct {
	Client *cluster.Client
	Access admin.Access
	// PortNames are the names that the Admin API's port may have.
	PortNames []string
	// WatchRenewal is the longest life of a watch.
	WatchRenewal time.Duration
	Log          logr.Logger
}

// Follow keeps a fleet's Kongs in step with the endpoints of a Service, until ctx
// ends. It has a watch of its own, so the Service may be in a namespace that is not served.
func (d Discovery) Follow(ctx context.Context, service object.ID, fleet *Fleet) error {
	log := d.Log.WithValues("adminService", service.Namespace+"/"+service.Name)
	informers, err := cluster.NewInformers(d.Client, []cluster.Watch{{
		Kind:          object.EndpointSlice,
		Namespaces:    []string{service.Namespace},
		LabelSelector: discoveryv1.LabelServiceName + "=" + service.Name,
	}}, d.WatchRenewal, log)
	if err != nil {
		return err
	}
	changed := make(chan struct{}, 1)
	informers.OnChange(object.EndpointSlice, func(object.ID) {
		select {
		case changed <- struct{}{}:
		default:
		}
	})
	var watching sync.WaitGroup
	defer watching.Wait()
	watching.Go(func() { _ = informers.Start(ctx) }) // They retry, and log why, until ctx ends.

	// The name is KIC's: certificates are commonly issued for *.<service>.<namespace>.svc.
	client := d.Access.HTTPClient("pod." + service.Name + "." + service.Namespace + ".svc")
	var known adminEndpoints
	synced := informers.Health.Listed()
	for {
		first := false
		select {
		case <-ctx.Done():
			return nil
		case <-synced:
			first, synced = true, nil
		case <-changed:
		}
		found := findAdminEndpoints(informers.Cache.EndpointSlices(service), d.PortNames)
		if len(found) == 0 && (first || len(known) > 0) {
			log.Info("Found no Kong: check that the Service selects Kong's pods and has a port named in --kong-admin-svc-port-names",
				"portNames", d.PortNames)
		}
		if maps.Equal(found, known) {
			continue
		}
		kongs, err := found.kongs(client)
		if err != nil {
			return err
		}
		log.V(1).Info("The set of Kongs has changed", "kongs", slices.Sorted(maps.Keys(found)))
		fleet.SetKongs(kongs)
		known = found
	}
}

// adminEndpoints says of each Admin API's URL whether its Pod is terminating.
type adminEndpoints map[string]bool

// findAdminEndpoints returns the endpoints that need a config. Unready ones do, since a Kong is unready until it has been
// given one. So do terminating ones that still serve: load balancers and open connections bring them requests for a while.
func findAdminEndpoints(endpointSlices []object.Object, portNames []string) adminEndpoints {
	found := adminEndpoints{}
	for _, obj := range endpointSlices {
		slice, _ := obj.(*discoveryv1.EndpointSlice)
		i := slices.IndexFunc(slice.Ports, func(p discoveryv1.EndpointPort) bool {
			return p.Port != nil && slices.Contains(portNames, ptr.Deref(p.Name, ""))
		})
		if i < 0 {
			continue
		}
		port := strconv.Itoa(int(*slice.Ports[i].Port))
		for _, endpoint := range slice.Endpoints {
			terminating, serving := ptr.Deref(endpoint.Conditions.Terminating, false), ptr.Deref(endpoint.Conditions.Serving, true)
			if len(endpoint.Addresses) == 0 || terminating && !serving {
				continue
			}
			ip, err := netip.ParseAddr(endpoint.Addresses[0])
			if err != nil {
				continue
			}
			// A new Pod may have the address of one that is still listed as terminating.
			url := "https://" + net.JoinHostPort(ip.String(), port)
			if wasTerminating, isListed := found[url]; !isListed || wasTerminating {
				found[url] = terminating
			}
		}
	}
	return found
}

func (e adminEndpoints) kongs(httpClient *http.Client) ([]Kong, error) {
	var kongs []Kong
	for url, terminating := range e {
		client, err := admin.NewClient(url, httpClient)
		if err != nil {
			return nil, err
		}
		kongs = append(kongs, Kong{Admin: client, Terminating: terminating})
	}
	return kongs, nil
}
