package main

import (
	"context"
	"math/rand/v2"

	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/refgate/refgate/test/sandbox"
)

// A state is what a complete config holds.
type state struct {
	marks marks
	// certificates has each group's, and newest is the group whose was written last.
	certificates []*sandbox.KeyPair
	newest       int
	// keys has each consumer's, and keysIssued makes the next one differ from all before.
	keys       []string
	keysIssued int
	// appPorts has the port of each app's endpoint, and endpointChanges makes the next one differ from all before.
	appPorts        []int32
	endpointChanges int
}

// addIngresses brings the site up to a population.
func (s *site) addIngresses(ctx context.Context, p population) error {
	for group := len(s.certificates); group < p.groups; group++ {
		s.certificates = append(s.certificates, nil)
		s.issueCertificate(group)
		s.marks[targetMark(backendPort(group))] = true
		for i := range p.perGroup {
			s.marks[ingressPath(group*p.perGroup+i)] = true
		}
	}
	return s.createAll(ctx,
		set{"TLS Secrets", p.groups, func(group int) client.Object { return tlsSecret(group, s.certificates[group]) }},
		set{"Services", p.groups, backendService},
		set{"EndpointSlices", p.groups, backendSlice},
		set{"Ingresses", p.groups * p.perGroup, func(i int) client.Object { return ingress(i, p.perGroup) }},
	)
}

func (s *site) addConsumers(ctx context.Context, n int) error {
	for i := len(s.keys); i < n; i++ {
		s.keys = append(s.keys, "")
		s.issueKey(i)
	}
	return s.createAll(ctx,
		set{"credential Secrets", n, func(i int) client.Object { return credential(i, s.keys[i]) }},
		set{"KongConsumers", n, consumer},
	)
}

func (s *site) addUnrelatedServices(ctx context.Context, n int) error {
	return s.createAll(ctx, set{"unrelated Services", n, unrelatedService}, set{"unrelated EndpointSlices", n, unrelatedSlice})
}

// newCertificate returns a TLS Secret to write, and expects its certificate from now on.
func (s *site) newCertificate() client.Object {
	group := rand.N(len(s.certificates))
	delete(s.marks, certificateMark(s.certificates[group]))
	s.issueCertificate(group)
	return tlsSecret(group, s.certificates[group])
}

// newCredential returns a credential Secret to write, and expects its key from now on.
func (s *site) newCredential() client.Object {
	i := rand.N(len(s.keys))
	delete(s.marks, s.keys[i])
	s.issueKey(i)
	return credential(i, s.keys[i])
}

func (s *site) issueCertificate(group int) {
	s.certificates[group], s.newest = s.ca.Issue("*."+domain(group)), group
	s.marks[certificateMark(s.certificates[group])] = true
}

func (s *site) issueKey(i int) {
	s.keysIssued++
	s.keys[i] = word('k', s.keysIssued)
	s.marks[s.keys[i]] = true
}

type set struct {
	name  string
	n     int
	build func(i int) client.Object
}

func (s *site) createAll(ctx context.Context, sets ...set) error {
	for _, set := range sets {
		if err := s.create(ctx, set.name, set.n, set.build); err != nil {
			return err
		}
	}
	return nil
}
