package inspect

import (
	"crypto/ed25519"
	"crypto/sha256"
	"crypto/x509"
	"crypto/x509/pkix"
	"encoding/pem"
	"fmt"
	"maps"
	"math/big"
	"slices"
	"time"

	"github.com/google/uuid"
	corev1 "k8s.io/api/core/v1"
	netv1 "k8s.io/api/networking/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	gatewayv1 "sigs.k8s.io/gateway-api/apis/v1"

	"github.com/refgate/refgate/internal/annotations"
	"github.com/refgate/refgate/internal/controller"
	"github.com/refgate/refgate/internal/gatewayapi"
	"github.com/refgate/refgate/internal/graph"
	"github.com/refgate/refgate/internal/manifests"
	"github.com/refgate/refgate/internal/model"
	"github.com/refgate/refgate/internal/object"
	kongv1 "github.com/refgate/refgate/pkg/apis/configuration/v1"
	kongv1beta1 "github.com/refgate/refgate/pkg/apis/configuration/v1beta1"
	"github.com/refgate/refgate/pkg/reftrack"
)

// standInsFor makes up a Secret or ConfigMap for each reference that is forbidden, or is missing and has a referrer that mayLack it.
// Translation then runs as usual, so a missing Secret hides no other fault.
func (s *Input) standInsFor(g *graph.Graph, lookup controller.Lookup, mayLack func(object.ID) bool) map[reftrack.Ref]object.Object {
	referrers := map[reftrack.Ref][]object.Object{}
	for _, obj := range g.OfKinds(object.Kinds()...) {
		for _, ref := range g.References(object.IDOf(obj)) {
			referrers[ref] = append(referrers[ref], obj)
		}
	}
	standIns := map[reftrack.Ref]object.Object{}
	for _, ref := range s.refsIn(g) {
		state := lookup(ref).State
		excused := slices.ContainsFunc(referrers[ref], func(obj object.Object) bool { return mayLack(object.IDOf(obj)) })
		if state == reftrack.Forbidden || state == reftrack.Absent && excused {
			standIns[ref] = newStandIn(ref, referrers[ref])
		}
	}
	return standIns
}

func withStandIns(lookup controller.Lookup, standIns map[reftrack.Ref]object.Object) controller.Lookup {
	madeUp := manifests.Lookup(slices.Collect(maps.Values(standIns)))
	return func(ref reftrack.Ref) reftrack.Result {
		if standIns[ref] != nil {
			return madeUp(ref)
		}
		return lookup(ref)
	}
}

// standIn is the content of a made-up Secret or ConfigMap.
type standIn struct {
	ref    reftrack.Ref
	labels map[string]string
	data   map[string][]byte
}

// newStandIn returns an object that each of the referrers can use. Its content follows from its name, so no two compete for a key.
func newStandIn(ref reftrack.Ref, referrers []object.Object) object.Object {
	s := standIn{ref: ref, data: map[string][]byte{}}
	var hosts []string
	needsCertificate := false
	for _, referrer := range referrers {
		switch referrer := referrer.(type) {
		case *kongv1.KongConsumer:
			s.labels = map[string]string{annotations.CredentialLabel: string(model.KeyAuth)}
			s.data["key"] = fmt.Appendf(nil, `{"assumed":"%s/%s"}`, ref.Namespace, ref.Name) // A plugin may read it too, as JSON.
		case *kongv1.KongPlugin:
			if from := referrer.ConfigFrom; from != nil {
				s.addPluginValue(from.SecretKeyRef.Name, from.SecretKeyRef.Key, "")
			}
			for _, patch := range referrer.ConfigPatches {
				s.addPluginValue(patch.ValueFrom.SecretKeyRef.Name, patch.ValueFrom.SecretKeyRef.Key, patch.Path)
			}
		case *kongv1.KongClusterPlugin:
			if from := referrer.ConfigFrom; from != nil {
				s.addPluginValue(from.SecretKeyRef.Name, from.SecretKeyRef.Key, "")
			}
			for _, patch := range referrer.ConfigPatches {
				s.addPluginValue(patch.ValueFrom.SecretKeyRef.Name, patch.ValueFrom.SecretKeyRef.Key, patch.Path)
			}
		default:
			needsCertificate = true
			hosts = append(hosts, tlsHostsOf(referrer)...)
		}
	}
	if needsCertificate {
		s.addCertificate(hosts)
	}
	uid := uuid.NewSHA1(uuid.NameSpaceURL, []byte(ref.String()))
	meta := metav1.ObjectMeta{Namespace: ref.Namespace, Name: ref.Name, UID: types.UID(uid.String()), Labels: s.labels}
	if ref.Kind == reftrack.ConfigMap {
		return &corev1.ConfigMap{ObjectMeta: meta, BinaryData: s.data}
	}
	return &corev1.Secret{ObjectMeta: meta, Data: s.data}
}

// addPluginValue adds what a plugin puts at a path of its config. The empty path is the whole config.
func (s standIn) addPluginValue(secret, key, path string) {
	switch value := string(s.data[key]); {
	case secret != s.ref.Name, value != "" && value != "null":
	case path == "":
		s.data[key] = []byte("{}")
	default:
		s.data[key] = []byte("null") // Any later patch fits below it, and it merges with any other config.
	}
}

// addCertificate adds one self-signed certificate, which serves as a key pair for the hosts and as a CA.
func (s standIn) addCertificate(hosts []string) {
	seed := sha256.Sum256([]byte(s.ref.String()))
	key := ed25519.NewKeyFromSeed(seed[:])
	template := &x509.Certificate{
		SerialNumber: big.NewInt(1),
		Subject:      pkix.Name{CommonName: "Assumed by Refgate"},
		// A name that is not ASCII cannot be encoded. Translation reports such a host by itself.
		DNSNames: slices.DeleteFunc(hosts, func(host string) bool { return !isASCII(host) }),
		NotAfter: time.Date(9999, 1, 1, 0, 0, 0, 0, time.UTC), NotBefore: time.Unix(0, 0),
		IsCA: true, BasicConstraintsValid: true,
	}
	// Neither call can fail for this template, and an Ed25519 signature takes no randomness.
	certDER, _ := x509.CreateCertificate(nil, template, template, key.Public(), key)
	keyDER, _ := x509.MarshalPKCS8PrivateKey(key)
	certPEM := pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: certDER})
	s.data[corev1.TLSCertKey], s.data[corev1.ServiceAccountRootCAKey] = certPEM, certPEM
	s.data[corev1.TLSPrivateKeyKey] = pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: keyDER})
}

func isASCII(text string) bool {
	return !slices.ContainsFunc([]byte(text), func(b byte) bool { return b >= 0x80 })
}

// tlsHostsOf returns the hosts that an object wants certificates for.
func tlsHostsOf(obj object.Object) (hosts []string) {
	var listeners []gatewayv1.Listener
	switch obj := obj.(type) {
	case *netv1.Ingress:
		for _, tls := range obj.Spec.TLS {
			hosts = append(hosts, tls.Hosts...)
		}
	case *kongv1beta1.TCPIngress:
		for _, tls := range obj.Spec.TLS {
			hosts = append(hosts, tls.Hosts...)
		}
	case *gatewayv1.Gateway:
		listeners = obj.Spec.Listeners
	case *gatewayv1.ListenerSet:
		listeners = gatewayapi.SpecsOf(obj)
	}
	for _, l := range listeners {
		if l.Hostname != nil {
			hosts = append(hosts, string(*l.Hostname))
		}
	}
	return hosts
}
