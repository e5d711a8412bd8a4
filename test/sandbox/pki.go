package sandbox

import (
	"crypto"
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"crypto/x509/pkix"
	"encoding/pem"
	"fmt"
	"net"
	"time"
)

// A KeyPair is a certificate and its key. The functions that make one panic on
// failure, which only a mistake in their arguments can cause.
type KeyPair struct {
	Cert *x509.Certificate
	Key  crypto.Signer
	// CertPEM and KeyPEM suit a Secret's tls.crt and tls.key. The key is PKCS#8.
	CertPEM, KeyPEM string
}

// A CA issues certificates.
type CA struct{ KeyPair }

// NewCA returns a self-signed CA that is valid for a year.
func NewCA(name string) *CA { return NewCAUntil(name, time.Now().AddDate(1, 0, 0)) }

// NewCAUntil returns a self-signed CA that expires at notAfter.
func NewCAUntil(name string, notAfter time.Time) *CA { return selfSigned(name, notAfter, newKey()) }

// Renew returns a new certificate for the same CA: each verifies what the other issued.
func (ca *CA) Renew() *CA { return selfSigned(ca.Cert.Subject.CommonName, ca.Cert.NotAfter, ca.Key) }

func selfSigned(name string, notAfter time.Time, key crypto.Signer) *CA {
	template := &x509.Certificate{
		Subject:               pkix.Name{CommonName: name},
		NotAfter:              notAfter,
		IsCA:                  true,
		BasicConstraintsValid: true,
		KeyUsage:              x509.KeyUsageCertSign,
	}
	return &CA{*sign(template, key, &KeyPair{Cert: template, Key: key})}
}

// Issue returns a server and client certificate for DNS names or IP addresses,
// with a new P-256 key. The first name is also its common name.
func (ca *CA) Issue(names ...string) *KeyPair { return ca.IssueFor(newKey(), names...) }

// IssueFor is like Issue, with a key of the caller's.
func (ca *CA) IssueFor(key crypto.Signer, names ...string) *KeyPair {
	template := &x509.Certificate{
		Subject:     pkix.Name{CommonName: names[0]},
		NotAfter:    ca.Cert.NotAfter,
		KeyUsage:    x509.KeyUsageDigitalSignature,
		ExtKeyUsage: []x509.ExtKeyUsage{x509.ExtKeyUsageServerAuth, x509.ExtKeyUsageClientAuth},
	}
	for _, name := range names {
		if ip := net.ParseIP(name); ip != nil {
			template.IPAddresses = append(template.IPAddresses, ip)
		} else {
			template.DNSNames = append(template.DNSNames, name)
		}
	}
	return sign(template, key, &ca.KeyPair)
}

// IssueUntil is like Issue, for a certificate that expires at notAfter.
func (ca *CA) IssueUntil(notAfter time.Time, names ...string) *KeyPair {
	issued := ca.Issue(names...)
	issued.Cert.NotAfter = notAfter
	return sign(issued.Cert, issued.Key, &ca.KeyPair)
}

// Pool returns a pool that trusts only this CA.
func (ca *CA) Pool() *x509.CertPool {
	pool := x509.NewCertPool()
	pool.AddCert(ca.Cert)
	return pool
}

// TLS returns the pair as crypto/tls takes it.
func (p *KeyPair) TLS() tls.Certificate {
	return tls.Certificate{Certificate: [][]byte{p.Cert.Raw}, PrivateKey: p.Key, Leaf: p.Cert}
}

// Secret returns the manifest of a TLS Secret that holds the pair.
func (p *KeyPair) Secret(name string) string {
	return fmt.Sprintf(`
apiVersion: v1
kind: Secret
metadata: {name: %s}
type: kubernetes.io/tls
stringData: {tls.crt: %q, tls.key: %q}
`, name, p.CertPEM, p.KeyPEM)
}

func sign(template *x509.Certificate, key crypto.Signer, issuer *KeyPair) *KeyPair {
	template.NotBefore = time.Now().AddDate(0, 0, -1)
	der := must(x509.CreateCertificate(rand.Reader, template, issuer.Cert, key.Public(), issuer.Key))
	return &KeyPair{
		Cert:    must(x509.ParseCertificate(der)),
		Key:     key,
		CertPEM: PEM("CERTIFICATE", der),
		KeyPEM:  PEM("PRIVATE KEY", must(x509.MarshalPKCS8PrivateKey(key))),
	}
}

// PEM encodes one block.
func PEM(blockType string, der []byte) string {
	return string(pem.EncodeToMemory(&pem.Block{Type: blockType, Bytes: der}))
}

func newKey() crypto.Signer { return must(ecdsa.GenerateKey(elliptic.P256(), rand.Reader)) }

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}
