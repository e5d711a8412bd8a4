package explain

import (
	"fmt"
	"slices"
	"strings"

	netv1 "k8s.io/api/networking/v1"

	"github.com/refgate/refgate/internal/model"
	"github.com/refgate/refgate/internal/object"
	"github.com/refgate/refgate/internal/references"
)

// certificateFor returns the certificate that Kong presents for a request's server name.
func (in Input) certificateFor(r Request) *Certificate {
	if r.serverName == "" {
		return &Certificate{Reason: "a client sends no server name for an IP address"}
	}
	host, found := in.hostFor(r.serverName)
	if !found {
		return &Certificate{Reason: "no object has a usable certificate for " + r.serverName, Problems: in.unmetWishes(r, nil)}
	}

	secret, pair := in.secretOf(host), host.Certificate.Pair
	cert := &Certificate{
		Secret: new(Object(secret)), Reason: fmt.Sprintf("%s has it for %s", host.Owner, host.Name),
		Problems: in.unmetWishes(r, host.Certificate.Secrets),
	}
	if slices.Contains(in.Assumed, secret) {
		return cert
	}
	cert.Names, cert.NotAfter = pair.Names, pair.NotAfter.UTC()
	if !pair.Covers(r.serverName) {
		cert.Problems = append(cert.Problems, "it does not cover "+r.serverName)
	}
	if in.Now.After(pair.NotAfter) {
		cert.Problems = append(cert.Problems, "it has expired")
	}
	return cert
}

// hostFor tries the name, then a wildcard for its first label if two more follow, then "*".
func (in Input) hostFor(serverName string) (model.Host, bool) {
	names := []string{serverName, "*"}
	if _, parent, _ := strings.Cut(serverName, "."); strings.Contains(parent, ".") {
		names = slices.Insert(names, 1, "*."+parent)
	}
	for _, name := range names {
		if i := slices.IndexFunc(in.Model.Hosts, func(host model.Host) bool { return host.Name == name }); i >= 0 {
			return in.Model.Hosts[i], true
		}
	}
	return model.Host{}, false
}

// secretOf returns the Secret that a host's owner names. Others may hold the same pair.
func (in Input) secretOf(host model.Host) object.ID {
	holders := host.Certificate.Secrets
	if owner := in.Objects.find(host.Owner.ID); owner != nil {
		for _, ref := range references.Of(owner).Refs() {
			if slices.Contains(holders, object.IDOfRef(ref)) {
				return object.IDOfRef(ref)
			}
		}
	}
	return holders[0]
}

// unmetWishes says which Ingresses and listeners ask for a certificate for the server name, and do not get theirs.
// served are the Secrets that hold the one which Kong presents.
func (in Input) unmetWishes(r Request, served []object.ID) (wishes []string) {
	for _, obj := range in.Objects {
		if ingress, ok := obj.(*netv1.Ingress); ok {
			wishes = append(wishes, in.unmetWishesOf(ingress, r.serverName, served)...)
		}
	}
	for _, l := range in.listenersWithHost(r, r.serverName) {
		listener := fmt.Sprintf("listener %s of %s", l.Spec.Name, object.IDOf(l.Parent.Object))
		switch {
		case l.NotServed != "":
			wishes = append(wishes, listener+" is not served: "+l.NotServed)
		case served != nil:
		case l.UsesDefaultCertificate():
			wishes = append(wishes, listener+" names no certificate")
		default:
			wishes = append(wishes, fmt.Sprintf(`%s is for %s, but to Kong's certificates "*" stands for one label`, listener, l.Host))
		}
	}
	slices.Sort(wishes)
	return slices.Compact(wishes)
}

func (in Input) unmetWishesOf(ingress *netv1.Ingress, serverName string, served []object.ID) (wishes []string) {
	id := object.IDOf(ingress)
	for _, tls := range ingress.Spec.TLS {
		secret := object.ID{Kind: object.Secret, Namespace: id.Namespace, Name: tls.SecretName}
		asks := slices.ContainsFunc(tls.Hosts, func(host string) bool { return model.CertificateCovers(host, serverName) })
		hasRule := slices.ContainsFunc(ingress.Spec.Rules, func(rule netv1.IngressRule) bool { return model.Covers(rule.Host, serverName) })
		switch reason, notServed := in.NotServed[id]; {
		case tls.SecretName == "" || slices.Contains(served, secret):
		case asks && notServed:
			wishes = append(wishes, fmt.Sprintf("%s asks for %s, and is not served: %s", id, secret, reason))
		case asks:
			for _, message := range in.faultsOf(id, "") {
				if strings.Contains(message, secret.String()) || strings.HasPrefix(message, "TLS host ") {
					wishes = append(wishes, id.String()+": "+message)
				}
			}
		case hasRule && served == nil && !notServed:
			wishes = append(wishes, fmt.Sprintf("%s names %s in spec.tls, but not for this host", id, secret))
		}
	}
	return wishes
}
