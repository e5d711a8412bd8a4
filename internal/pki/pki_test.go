package pki_test

import (
	"crypto"
	"crypto/ecdsa"
	"crypto/ed25519"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/rsa"
	"crypto/tls"
	"crypto/x509"
	"encoding/base64"
	"encoding/pem"
	"math/big"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/unicode"

	"github.com/refgate/refgate/internal/pki"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func block(blockType string, der []byte) string {
	return string(pem.EncodeToMemory(&pem.Block{Type: blockType, Bytes: der}))
}

func certFor(key crypto.Signer) string {
	template := &x509.Certificate{SerialNumber: big.NewInt(1)}
	return block("CERTIFICATE", must(x509.CreateCertificate(rand.Reader, template, template, key.Public(), key)))
}

func pkcs8(key crypto.Signer) string {
	return block("PRIVATE KEY", must(x509.MarshalPKCS8PrivateKey(key)))
}

func data(cert, key string) map[string][]byte {
	return map[string][]byte{"tls.crt": []byte(cert), "tls.key": []byte(key)}
}

var (
	ecKey     = must(ecdsa.GenerateKey(elliptic.P256(), rand.Reader))
	edKey     = ed25519.NewKeyFromSeed(make([]byte, ed25519.SeedSize))
	cert, key = certFor(ecKey), pkcs8(ecKey)
	issuer    = certFor(edKey)
)

func TestKeyPairsAsPeopleSaveThem(t *testing.T) {
	rsaKey := must(rsa.GenerateKey(rand.Reader, 2048))
	pairs := map[string][2]string{
		"RSA PKCS#1":     {certFor(rsaKey), block("RSA PRIVATE KEY", x509.MarshalPKCS1PrivateKey(rsaKey))},
		"RSA PKCS#8":     {certFor(rsaKey), pkcs8(rsaKey)},
		"ECDSA SEC 1":    {cert, block("EC PRIVATE KEY", must(x509.MarshalECPrivateKey(ecKey)))},
		"ECDSA PKCS#8":   {cert, key},
		"Ed25519 PKCS#8": {issuer, pkcs8(edKey)},
	}
	replacing := func(old, with string) func(string) string {
		return func(s string) string { return strings.ReplaceAll(s, old, with) }
	}
	savings := map[string]func(string) string{
		"clean":            func(s string) string { return s },
		"CRLF":             replacing("\n", "\r\n"),
		"CR":               replacing("\n", "\r"),
		"blank lines":      replacing("\n", "\n\n"),
		"indented":         replacing("\n", " \n\t  "),
		"no final newline": strings.TrimSpace,
		"BOM":              func(s string) string { return "\ufeff" + s },
		"UTF-16": func(s string) string {
			return must(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(s))
		},
		"text around":  func(s string) string { return "Bag Attributes\n  friendlyName: a\nsubject=CN=a " + s + "the end" },
		"other blocks": func(s string) string { return block("EC PARAMETERS", []byte{6, 1, 1}) + s },
	}
	for pairName, pair := range pairs {
		for savingName, save := range savings {
			t.Run(pairName+"/"+savingName, func(t *testing.T) {
				got, err := pki.ParseKeyPair(data(save(pair[0]), save(pair[1])))
				require.NoError(t, err)
				assert.Equal(t, pair, [2]string{got.Chain + "\n", got.Key + "\n"})
			})
		}
	}
}

func TestChainsAndCombinedValues(t *testing.T) {
	for name, in := range map[string]map[string][]byte{
		"leaf first":          data(cert+issuer, key),
		"leaf last":           data(issuer+cert, key),
		"no newline between":  data(strings.TrimSpace(cert)+issuer, key),
		"both in both":        data(key+cert+issuer, cert+issuer+key),
		"both in tls.crt":     {"tls.crt": []byte(cert + issuer + key)},
		"both in tls.key":     data("", cert+issuer+key),
		"swapped":             data(key, cert+issuer),
		"key under EC header": data(cert+issuer, strings.ReplaceAll(key, "PRIVATE KEY", "EC PRIVATE KEY")),
	} {
		t.Run(name, func(t *testing.T) {
			got, err := pki.ParseKeyPair(in)
			require.NoError(t, err)
			assert.Equal(t, [2]string{cert + issuer, key}, [2]string{got.Chain + "\n", got.Key + "\n"})
		})
	}
}

func TestEachFaultNamesItsCause(t *testing.T) {
	der, _ := pem.Decode([]byte(cert))
	legacy := string(pem.EncodeToMemory(&pem.Block{Type: "RSA PRIVATE KEY", Headers: map[string]string{"Proc-Type": "4,ENCRYPTED"}, Bytes: []byte("x")}))
	for _, c := range []struct {
		in   map[string][]byte
		want string
	}{
		{map[string][]byte{"tls.crt": []byte(cert), "key": []byte(key)}, "the key tls.key is missing"},
		{map[string][]byte{"tls.key": []byte(key)}, "the key tls.crt is missing"},
		{data(cert, " \n"), "tls.key is empty"},
		{data(cert, cert), "tls.key holds no private key"},
		{data(issuer, key), "does not match the certificate"},
		{data(cert, block("ENCRYPTED PRIVATE KEY", []byte("x"))), "is encrypted"},
		{data(cert, legacy), "is encrypted"},
		{data(cert, block("OPENSSH PRIVATE KEY", []byte("x"))), "is not an RSA, ECDSA or Ed25519 key"},
		{data(string(der.Bytes), key), "tls.crt is DER"},
		{data(issuer, string(must(x509.MarshalPKCS8PrivateKey(edKey)))), "tls.key is DER"},
		{data(base64.StdEncoding.EncodeToString([]byte(cert)), key), "tls.crt is base64-encoded twice"},
		{data(base64.StdEncoding.EncodeToString(der.Bytes), key), "lacks the BEGIN and END lines"},
		{data(strings.ReplaceAll(cert, "\n", `\n`), key), `\n in place of line breaks`},
		{data(cert+issuer[:100], key), "cut short"},
		{data(block("CERTIFICATE", []byte("x")), key), "certificate 1 in tls.crt cannot be parsed"},
		{data("hello", key), "tls.crt holds no PEM block"},
	} {
		_, err := pki.ParseKeyPair(c.in)
		assert.ErrorContains(t, err, c.want)
	}
}

// No message of ours has so long a word, and any useful piece of a key does.
var base64Run = regexp.MustCompile(`[A-Za-z0-9+/]{16}`)

func FuzzPEM(f *testing.F) {
	f.Add(cert, key)
	f.Add("\ufeff"+issuer+cert+key, "")
	f.Add(cert[:90], "\xff\xfe-\x00")
	f.Fuzz(func(t *testing.T, cert, key string) {
		pair, pairErr := pki.ParseKeyPair(data(cert, key))
		if pairErr == nil {
			_, err := tls.X509KeyPair([]byte(pair.Chain), []byte(pair.Key))
			require.NoError(t, err)
			again, err := pki.ParseKeyPair(data(pair.Chain, pair.Key))
			require.NoError(t, err)
			require.Equal(t, pair, again)
		}
		_, caErr := pki.ParseCAs(map[string][]byte{"cert": []byte(cert)})
		_, publicErr := pki.ParsePublicKey([]byte(key))
		for _, err := range []error{pairErr, caErr, publicErr} {
			if err != nil {
				require.NotRegexp(t, base64Run, err.Error())
			}
		}
	})
}
