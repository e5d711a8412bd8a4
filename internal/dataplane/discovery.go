package dataplane

import (
	"context"
	"net"
	"net/netip"
	"slices"
	"strconv"
	"sync"
	"time"

	"github.com/go-logr/logr"
	discoveryv1 "k8s.io/api/discovery/v1"
	"k8s.io/utils/ptr"

	"github.com/refgate/refgate/internal/cluster"
	"github.com/refgate/refgate/internal/object"
)

// Discovery finds Kong pods through the Services in front of their Admin APIs. One serves any number of fleets.
type Discovery struct {
	Client *cluster.Client
	Access Access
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
	cache, changed := cluster.NewCache(), make(chan struct{}, 1)
	cache.OnChange(func(object.ID) {
		select {
		case changed <- struct{}{}:
		default:
		}
	})
	mirror := cluster.NewMirror(d.Client, cache, []cluster.Watch{{
		Kind:          object.EndpointSlice,
		Namespaces:    []string{service.Namespace},
		LabelSelector: discoveryv1.LabelServiceName + "=" + service.Name,
	}}, d.WatchRenewal, log)
	var mirroring sync.WaitGroup
	defer mirroring.Wait()
	mirroring.Go(func() { _ = mirror.Start(ctx) }) // It retries, and logs why, until ctx ends.

	// The name is KIC's: certificates are commonly issued for *.<service>.<namespace>.svc.
	client := d.Access.httpClient("pod." + service.Name + "." + service.Namespace + ".svc")
	var known []string
	synced := mirror.Synced()
	for {
		first := false
		select {
		case <-ctx.Done():
			return nil
		case <-synced:
			first, synced = true, nil
		case <-changed:
		}
		urls := adminURLs(cache.EndpointSlices(service.Namespace, service.Name), d.PortNames)
		if len(urls) == 0 && (first || len(known) > 0) {
			log.Info("Found no Kong: check that the Service selects Kong's pods and has a port named in --kong-admin-svc-port-names", "portNames", d.PortNames)
		}
		if slices.Equal(urls, known) {
			continue
		}
		kongs := make([]*Admin, len(urls))
		for i, url := range urls {
			var err error
			if kongs[i], err = NewAdmin(url, client); err != nil {
				return err
			}
		}
		log.V(1).Info("The set of Kongs has changed", "kongs", urls)
		fleet.SetKongs(kongs)
		known = urls
	}
}

// adminURLs returns the sorted addresses of the endpoints that are not terminating.
// Unready ones count, since a Kong is unready until it has been given a config.
func adminURLs(endpointSlices []*discoveryv1.EndpointSlice, portNames []string) (urls []string) {
	for _, slice := range endpointSlices {
		i := slices.IndexFunc(slice.Ports, func(p discoveryv1.EndpointPort) bool {
			return p.Port != nil && slices.Contains(portNames, ptr.Deref(p.Name, ""))
		})
		if i < 0 {
			continue
		}
		port := strconv.Itoa(int(*slice.Ports[i].Port))
		for _, endpoint := range slice.Endpoints {
			if len(endpoint.Addresses) == 0 || ptr.Deref(endpoint.Conditions.Terminating, false) {
				continue
			}
			if ip, err := netip.ParseAddr(endpoint.Addresses[0]); err == nil {
				urls = append(urls, "https://"+net.JoinHostPort(ip.String(), port))
			}
		}
	}
	slices.Sort(urls)
	return slices.Compact(urls)
}
