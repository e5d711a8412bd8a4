package pki

import (
	"crypto/x509"
	"slices"
	"strings"
)

// hostsOf returns the names that a certificate is made out to, in lower case and sorted.
// If it has no DNS names, some clients still go by the common name.
func hostsOf(cert *x509.Certificate) []string {
	hosts := slices.Clone(cert.DNSNames)
	if len(hosts) == 0 {
		hosts = []string{cert.Subject.CommonName}
	}
	for i, host := range hosts {
		hosts[i] = strings.ToLower(host)
	}
	slices.Sort(hosts)
	return hosts
}

// Covers reports whether the certificate is made out to a host. A wildcard in the
// certificate stands for one label, and a wildcard host needs that very wildcard.
func (p *KeyPair) Covers(host string) bool {
	host = strings.ToLower(host)
	if _, found := slices.BinarySearch(p.hosts, host); found {
		return true
	}
	_, parent, _ := strings.Cut(host, ".")
	_, found := slices.BinarySearch(p.hosts, "*."+parent)
	return found
}

// CoversAnyBelow reports whether the certificate is made out to some name below a domain.
func (p *KeyPair) CoversAnyBelow(domain string) bool {
	return slices.ContainsFunc(p.hosts, func(host string) bool { return strings.HasSuffix(host, "."+domain) })
}
