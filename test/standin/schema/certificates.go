package schema

import (
	"crypto/tls"
	"crypto/x509"
	"encoding/pem"
	"errors"
	"strings"
	"time"
)

func certificates() Field {
	cert := func(name string) Field { return text(name).referenceable().must(validCertificate) }
	key := func(name string) Field { return text(name).referenceable().must(validKey) }
	alternative := []string{"cert_alt", "key_alt"}
	return entity(cert("cert").required(), key("key").required(), cert("cert_alt"), key("key_alt")).checked(
		always(func(r Record) string {
			return unless(countSet(r, alternative) != 1, "all or none of these fields must be set: "+quoted(alternative))
		}),
		keyMatches("cert", "key", "certificate does not match key"),
		keyMatches("cert_alt", "key_alt", "alternative certificate does not match key"),
	)
}

func caCertificates() Field {
	return entity(text("cert").required().must(validCertificate), text("cert_digest").unique()).checked(whenValid(usableCA, "cert"))
}

// firstBlock finds the first PEM block whose type has the suffix.
func firstBlock(text, suffix string) []byte {
	for block, rest := pem.Decode([]byte(text)); block != nil; block, rest = pem.Decode(rest) {
		if strings.HasSuffix(block.Type, suffix) {
			return block.Bytes
		}
	}
	return nil
}

// CertificateDER returns the first certificate in PEM text, or nil.
func CertificateDER(text string) []byte { return firstBlock(text, "CERTIFICATE") }

func parseCertificate(text string) (*x509.Certificate, error) {
	der := CertificateDER(text)
	if der == nil {
		return nil, errors.New("no PEM certificate")
	}
	return x509.ParseCertificate(der)
}

func validCertificate(text string) string {
	if _, err := parseCertificate(text); err != nil {
		return "invalid certificate: " + err.Error()
	}
	return ""
}

func validKey(text string) string {
	der := firstBlock(text, "PRIVATE KEY")
	if _, err := x509.ParsePKCS8PrivateKey(der); err == nil {
		return ""
	}
	if _, err := x509.ParseECPrivateKey(der); err == nil {
		return ""
	}
	_, err := x509.ParsePKCS1PrivateKey(der)
	return unless(err == nil, "invalid key: no private key in PEM form")
}

func keyMatches(certField, keyField, message string) check {
	return whenValid(func(r Record) string {
		cert, key := asText(r[certField]), asText(r[keyField])
		if cert == "" || key == "" || IsVaultReference(cert) || IsVaultReference(key) {
			return ""
		}
		_, err := tls.X509KeyPair([]byte(cert), []byte(key))
		return unless(err == nil, message)
	}, certField, keyField)
}

func usableCA(r Record) string {
	text := asText(r["cert"])
	cert, err := parseCertificate(text)
	switch {
	case err != nil:
		return err.Error()
	case strings.Count(text, "-----BEGIN CERTIFICATE-----") > 1:
		return "please submit only one certificate at a time"
	case cert.NotAfter.Before(time.Now()):
		return `certificate expired, "Not After" time is in the past`
	}
	return unless(cert.IsCA, `certificate does not appear to be a CA because it is missing the "CA" basic constraint`)
}
