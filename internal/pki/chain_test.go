package pki

import (
	"crypto/ed25519"
	"crypto/rand"
	"crypto/x509"
	"crypto/x509/pkix"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestAChainIsSentInIssuingOrder(t *testing.T) {
	issue := func(subject, issuer string) (cert, key string) {
		public, private, err := ed25519.GenerateKey(nil)
		require.NoError(t, err)
		named := func(name string) *x509.Certificate { return &x509.Certificate{Subject: pkix.Name{CommonName: name}} }
		der, err := x509.CreateCertificate(rand.Reader, named(subject), named(issuer), public, private)
		require.NoError(t, err)
		keyDER, err := x509.MarshalPKCS8PrivateKey(private)
		require.NoError(t, err)
		return encode(certificateBlock, der), encode("PRIVATE KEY", keyDER)
	}
	leaf, key := issue("leaf", "middle")
	middle, _ := issue("middle", "root")
	root, _ := issue("root", "root")
	stray, _ := issue("stray", "other")

	for _, saved := range [][]string{{leaf, middle, root, stray}, {stray, root, middle, leaf}, {middle, stray, root, leaf}} {
		pair, err := ParseKeyPair(map[string][]byte{"tls.crt": []byte(strings.Join(saved, "\n")), "tls.key": []byte(key)})
		require.NoError(t, err)
		assert.Equal(t, strings.Join([]string{leaf, middle, root, stray}, "\n"), pair.Chain)
	}
}
