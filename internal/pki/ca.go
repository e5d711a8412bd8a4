package pki

import (
	"crypto/x509"
	"errors"
	"fmt"
	"time"
)

// MaxCASize is the most bytes that a CA's value may have, enough for a bundle of a dozen.
const MaxCASize = 32 << 10

// The keys of a Secret or ConfigMap that holds a CA.
const (
	CAIDKey       = "id"
	caKey         = "cert"
	caFallbackKey = "ca.crt"
)

// CAKeyIn returns the key that the certificates are read from.
func CAKeyIn[V any](data map[string]V) string {
	if _, ok := data[caKey]; ok {
		return caKey
	}
	return caFallbackKey
}

// CA is one certificate that may sign others.
type CA struct {
	PEM      string
	NotAfter time.Time
}

// ParseCAs reads the certificates under cert, or else ca.crt. There is at least one.
func ParseCAs(data map[string][]byte) ([]CA, error) {
	key := CAKeyIn(data)
	value, ok := data[key]
	if !ok {
		return nil, errors.New("the key " + caKey + " or " + caFallbackKey + " is missing")
	}
	if len(value) > MaxCASize {
		return nil, fmt.Errorf("%s is larger than %d bytes", key, MaxCASize)
	}
	found, err := blocks(value)
	if err != nil {
		return nil, fmt.Errorf("%s %w", key, err)
	}
	var cas []CA
	for _, block := range found {
		if block.Type != certificateBlock {
			continue
		}
		cert, err := x509.ParseCertificate(block.Bytes)
		if err != nil {
			return nil, fmt.Errorf("certificate %d in %s cannot be parsed", len(cas)+1, key)
		}
		if !cert.IsCA {
			return nil, fmt.Errorf("certificate %d in %s is not a CA: it lacks the basic constraint CA:TRUE", len(cas)+1, key)
		}
		cas = append(cas, CA{PEM: encode(certificateBlock, block.Bytes), NotAfter: cert.NotAfter})
	}
	if len(cas) == 0 {
		return nil, fmt.Errorf("%s holds no certificate", key)
	}
	return cas, nil
}
