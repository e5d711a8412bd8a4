package model

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/refgate/refgate/internal/kong/declarative"
)

// pins are the certificates that every config must have, by host, because nothing
// that they come from is being changed.
type pins struct {
	mu     sync.Mutex
	byHost map[string]string
}

// set pins the certificates that the Ingresses of some namespaces have.
func (p *pins) set(want *expectation, namespaces ...string) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.byHost = certificatesByHost(want.config)
	p.keepOnlyLocked(namespaces)
}

func (p *pins) keepOnly(namespaces ...string) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.keepOnlyLocked(namespaces)
}

func (p *pins) keepOnlyLocked(namespaces []string) {
	maps.DeleteFunc(p.byHost, func(host, _ string) bool {
		return !slices.ContainsFunc(namespaces, func(namespace string) bool { return strings.HasSuffix(host, "."+namespace+".test") })
	})
}

func (p *pins) get() map[string]string {
	p.mu.Lock()
	defer p.mu.Unlock()
	return maps.Clone(p.byHost)
}

func certificatesByHost(config declarative.Config) map[string]string {
	byID, byHost := map[string]string{}, map[string]string{}
	for _, certificate := range config.Certificates {
		byID[*certificate.ID] = *certificate.Cert
	}
	for _, sni := range config.SNIs {
		byHost[sni.Name] = byID[sni.Certificate]
	}
	return byHost
}

// An auditor checks each config that a gateway loads.
type auditor struct {
	pins *pins

	mu    sync.Mutex
	first error
	seen  tally
}

// A tally counts the loads, and over all of them the guards, closed routes, pinned
// certificates, and the open routes that need a BackendTLSPolicy or the classless guard.
type tally struct{ Loads, Guarded, Closed, Pinned, Covered, Classless, Outlined int }

func (a *auditor) audit(body []byte) {
	a.mu.Lock()
	defer a.mu.Unlock()
	a.seen.Loads++
	var config declarative.Config
	err := json.Unmarshal(body, &config)
	err = cmp.Or(err, a.checkGuards(config), a.checkCertificates(config), checkNoProbe(config), a.checkOversized(config))
	if err != nil && a.first == nil {
		a.first = fmt.Errorf("%w, in the config\n%s", err, body)
	}
}

func (a *auditor) err() error {
	a.mu.Lock()
	defer a.mu.Unlock()
	return a.first
}

func (a *auditor) totals() tally {
	a.mu.Lock()
	defer a.mu.Unlock()
	return a.seen
}

// checkGuards requires each route and service to have what its own tags say that it needs.
func (a *auditor) checkGuards(config declarative.Config) error {
	type instance struct{ name, route, service string }
	runs := map[instance]bool{}
	for _, p := range config.Plugins {
		if *p.Enabled && p.Consumer == "" {
			runs[instance{*p.Name, p.Route, p.Service}] = true
		}
	}
	for _, route := range config.Routes {
		a.seen.Closed++
		if !runs[instance{name: "request-termination", route: *route.Name}] && !isOutline(*route.Name) {
			return fmt.Errorf("route %s has no service and is not closed", *route.Name)
		}
	}
	for _, service := range config.Services {
		if service.Enabled != nil && !*service.Enabled { // Kong does not serve its routes.
			continue
		}
		for _, need := range needed(service.Tags) {
			a.seen.Guarded++
			secure := verifies(service) && service.ClientCertificate != nil
			if !runs[instance{name: need, service: *service.Name}] && (need != "tls" || !secure) {
				return fmt.Errorf("service %s is served without %s", *service.Name, need)
			}
		}
		for _, route := range service.Routes {
			for _, need := range needed(route.Tags) {
				var met bool
				switch need {
				case backendTLS:
					a.seen.Covered++
					met = verifies(service)
				case classlessGuard:
					a.seen.Classless++
					met = runs[instance{name: "key-auth"}] // No other global plugin is of this type.
				default:
					a.seen.Guarded++
					met = runs[instance{name: need, route: *route.Name}]
				}
				if !met {
					return fmt.Errorf("route %s is served without %s", *route.Name, need)
				}
			}
		}
	}
	return nil
}

func verifies(service *declarative.Service) bool {
	return *service.Protocol == "https" && service.TLSVerify != nil && *service.TLSVerify && len(service.CACertificates) > 0
}

func needed(tags []*string) (list []string) {
	for _, tag := range values(tags) {
		if need, ok := strings.CutPrefix(tag, needs); ok {
			list = append(list, need)
		}
	}
	return list
}

func (a *auditor) checkCertificates(config declarative.Config) error {
	served := certificatesByHost(config)
	for host, want := range a.pins.get() {
		a.seen.Pinned++
		if served[host] != want {
			return fmt.Errorf("the certificate of %s is missing or has changed, and nobody touched it", host)
		}
	}
	return nil
}

func checkNoProbe(config declarative.Config) error {
	for _, consumer := range config.Consumers {
		if len(consumer.Tags) == 0 {
			return fmt.Errorf("consumer %s comes from no object: a probe was loaded", *consumer.Username)
		}
	}
	return nil
}
