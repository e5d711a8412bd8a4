package pki

import (
	"bytes"
	"crypto"
	"crypto/x509"
	"encoding/pem"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
)

// KeyPair is a certificate chain, leaf first, and the leaf's private key.
type KeyPair struct {
	Chain, Key          string
	NotBefore, NotAfter time.Time
	// Names are the DNS names of the leaf.
	Names []string
	// hosts are what Covers searches.
	hosts []string
}

// String keeps the key out of anything that prints a pair.
func (KeyPair) String() string { return "key pair" }

// ParseKeyPair reads tls.crt and tls.key from a Secret's data. Either may hold both parts.
func ParseKeyPair(data map[string][]byte) (*KeyPair, error) {
	chain, err := find(data, corev1.TLSCertKey, corev1.TLSPrivateKeyKey, "certificate", func(b *pem.Block) bool {
		return b.Type == certificateBlock
	})
	if err != nil {
		return nil, err
	}
	keys, err := find(data, corev1.TLSPrivateKeyKey, corev1.TLSCertKey, "private key", func(b *pem.Block) bool {
		return strings.HasSuffix(b.Type, "PRIVATE KEY")
	})
	if err != nil {
		return nil, err
	}
	key, keyPEM, err := parsePrivateKey(keys[0])
	if err != nil {
		return nil, err
	}

	// Bundles come in either order, and a server has to send the leaf first.
	for i, block := range chain {
		cert, err := x509.ParseCertificate(block.Bytes)
		if err != nil {
			return nil, fmt.Errorf("certificate %d in %s cannot be parsed", i+1, corev1.TLSCertKey)
		}
		if public, ok := key.Public().(interface{ Equal(crypto.PublicKey) bool }); !ok || !public.Equal(cert.PublicKey) {
			continue
		}
		encoded := []string{encode(certificateBlock, block.Bytes)}
		for _, other := range inIssuingOrder(cert, slices.Delete(chain, i, i+1)) {
			encoded = append(encoded, encode(certificateBlock, other.Bytes))
		}
		return &KeyPair{
			Chain: strings.Join(encoded, "\n"), Key: keyPEM,
			NotBefore: cert.NotBefore, NotAfter: cert.NotAfter, Names: cert.DNSNames, hosts: hostsOf(cert),
		}, nil
	}
	return nil, fmt.Errorf("the private key in %s does not match the certificate in %s", corev1.TLSPrivateKeyKey, corev1.TLSCertKey)
}

// inIssuingOrder puts each certificate after the one that it issued, as TLS 1.2 demands.
// Certificates that are not part of the leaf's chain are kept, at the end.
func inIssuingOrder(leaf *x509.Certificate, others []*pem.Block) []*pem.Block {
	const longestChain = 16 // Bounds the work for a bundle of hundreds.
	var ordered []*pem.Block
	for last := leaf; len(ordered) < longestChain; {
		i := slices.IndexFunc(others, func(block *pem.Block) bool {
			cert, err := x509.ParseCertificate(block.Bytes)
			issued := err == nil && bytes.Equal(cert.RawSubject, last.RawIssuer)
			if issued {
				last = cert
			}
			return issued
		})
		if i < 0 {
			break
		}
		ordered = append(ordered, others[i])
		others = slices.Delete(others, i, i+1)
	}
	return append(ordered, others...)
}

// find returns the wanted blocks from the data key own. If there are none, it looks under the key other.
func find(data map[string][]byte, own, other, what string, wanted func(*pem.Block) bool) ([]*pem.Block, error) {
	unwanted := func(b *pem.Block) bool { return !wanted(b) }
	found, err := blocks(data[own])
	found = slices.DeleteFunc(found, unwanted)
	if len(found) > 0 {
		return found, nil
	}
	elsewhere, _ := blocks(data[other])
	elsewhere = slices.DeleteFunc(elsewhere, unwanted)
	if len(elsewhere) > 0 {
		return elsewhere, nil
	}
	if _, ok := data[own]; !ok {
		return nil, fmt.Errorf("the key %s is missing", own)
	}
	if err != nil {
		return nil, fmt.Errorf("%s %w", own, err)
	}
	return nil, fmt.Errorf("%s holds no %s", own, what)
}

// parsePrivateKey recognises a key by its content, since its PEM label may be wrong. It also returns the key as PEM with the right label.
func parsePrivateKey(block *pem.Block) (crypto.Signer, string, error) {
	if strings.HasPrefix(block.Type, "ENCRYPTED") || strings.Contains(block.Headers["Proc-Type"], "ENCRYPTED") {
		return nil, "", errors.New("the private key is encrypted: remove its passphrase with openssl pkey")
	}
	if key, err := x509.ParsePKCS8PrivateKey(block.Bytes); err == nil {
		if signer, ok := key.(crypto.Signer); ok {
			return signer, encode("PRIVATE KEY", block.Bytes), nil
		}
	}
	if key, err := x509.ParsePKCS1PrivateKey(block.Bytes); err == nil {
		return key, encode("RSA PRIVATE KEY", block.Bytes), nil
	}
	if key, err := x509.ParseECPrivateKey(block.Bytes); err == nil {
		return key, encode("EC PRIVATE KEY", block.Bytes), nil
	}
	return nil, "", errors.New("the private key is not an RSA, ECDSA or Ed25519 key in PKCS#1, SEC 1 or PKCS#8")
}
