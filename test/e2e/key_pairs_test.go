package e2e

import (
	"crypto/ecdsa"
	"crypto/ed25519"
	"crypto/rand"
	"crypto/rsa"
	"crypto/x509"
	"encoding/base64"
	"encoding/json"
	"encoding/pem"
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/refgate/refgate/test/sandbox"
)

func TestKeyPairsWorkAsPeopleSaveThem(t *testing.T) {
	e := newEnv(t)
	rsaKey, err := rsa.GenerateKey(rand.Reader, 2048)
	require.NoError(t, err)
	_, edKey, err := ed25519.GenerateKey(rand.Reader)
	require.NoError(t, err)
	e.start()

	type save func(pair *sandbox.KeyPair) (cert, key string)
	both := func(change func(string) string) save {
		return func(pair *sandbox.KeyPair) (string, string) { return change(pair.CertPEM), change(pair.KeyPEM) }
	}
	clean := both(strings.Clone)
	sec1 := func(pair *sandbox.KeyPair) (string, string) {
		der, err := x509.MarshalECPrivateKey(pair.Key.(*ecdsa.PrivateKey))
		require.NoError(t, err)
		// `openssl ecparam -genkey` writes the curve first.
		curve := sandbox.PEM("EC PARAMETERS", []byte{6, 8, 0x2a, 0x86, 0x48, 0xce, 0x3d, 3, 1, 7})
		return pair.CertPEM, curve + sandbox.PEM("EC PRIVATE KEY", der)
	}
	for _, tc := range []struct {
		name  string
		pair  *sandbox.KeyPair
		save  save
		chain int // Certificates after the first.
	}{
		{name: "crlf", save: both(func(s string) string { return strings.ReplaceAll(s, "\n", "\r\n") })},
		{name: "bom", save: both(func(s string) string { return "\ufeff" + s })},
		{name: "blank-lines", save: both(func(s string) string { return "\n\n" + strings.ReplaceAll(s, "\n", "\n\n") })},
		{name: "no-final-newline", save: both(strings.TrimSpace)},
		{name: "text-before", save: both(func(s string) string { return "Bag Attributes\n    localKeyID: 01\n" + s })},
		{name: "chain", chain: 1, save: func(p *sandbox.KeyPair) (string, string) { return p.CertPEM + e.ca.CertPEM, p.KeyPEM }},
		{name: "one-value", save: func(p *sandbox.KeyPair) (string, string) { return p.KeyPEM + p.CertPEM, p.CertPEM + p.KeyPEM }},
		{name: "ecdsa-pkcs8", save: clean},
		{name: "ecdsa-sec1", save: sec1},
		{name: "ed25519", pair: e.ca.IssueFor(edKey, host("ed25519")), save: clean},
		{name: "rsa-pkcs8", pair: e.ca.IssueFor(rsaKey, host("rsa-pkcs8")), save: clean},
		{name: "rsa-pkcs1", pair: e.ca.IssueFor(rsaKey, host("rsa-pkcs1")), save: func(p *sandbox.KeyPair) (string, string) {
			return p.CertPEM, sandbox.PEM("RSA PRIVATE KEY", x509.MarshalPKCS1PrivateKey(rsaKey))
		}},
	} {
		e.run(tc.name, func(e *env) {
			pair := tc.pair
			if pair == nil {
				pair = e.ca.Issue(host(tc.name))
			}
			cert, key := tc.save(pair)
			e.apply(secret(tc.name, fields{"tls.crt": cert, "tls.key": key}), ingress{name: tc.name, tlsSecret: tc.name}.yaml())
			e.eventually(e.presents(tc.name, pair))
			chain, err := e.handshake(tc.name)
			require.NoError(e.t, err)
			require.Len(e.t, chain, 1+tc.chain)
			e.now(e.notWarned("Ingress/" + tc.name))
		})
	}

	var config struct{ Certificates []struct{ Cert, Key string } }
	require.NoError(t, json.Unmarshal(e.kong.Config(), &config))
	require.NotEmpty(t, config.Certificates)
	for _, sent := range config.Certificates {
		require.Equal(t, strings.TrimSpace(sent.Cert), normalised(sent.Cert, "CERTIFICATE"))
		require.Equal(t, strings.TrimSpace(sent.Key), normalised(sent.Key, "PRIVATE KEY"))
	}
}

// normalised returns text's PEM blocks of one sort, and nothing else.
func normalised(text, typeSuffix string) string {
	var blocks strings.Builder
	for block, rest := pem.Decode([]byte(text)); block != nil; block, rest = pem.Decode(rest) {
		if strings.HasSuffix(block.Type, typeSuffix) {
			blocks.WriteString(sandbox.PEM(block.Type, block.Bytes))
		}
	}
	return strings.TrimSpace(blocks.String())
}

func TestBrokenKeyPairIsExplainedAndHarmsNoOtherIngress(t *testing.T) {
	e := newEnv(t)
	pair, bystander := e.ca.Issue("broken"), e.ca.Issue(host("bystander"))
	key, _ := pem.Decode([]byte(pair.KeyPEM))
	legacyEncrypted := pem.EncodeToMemory(&pem.Block{Type: "EC PRIVATE KEY", Bytes: key.Bytes[1:], Headers: fields{
		"Proc-Type": "4,ENCRYPTED", "DEK-Info": "AES-128-CBC,00112233445566778899AABBCCDDEEFF",
	}})
	twice := func(s string) string { return base64.StdEncoding.EncodeToString([]byte(s)) }
	e.apply(tlsSecret("bystander", bystander), ingress{name: "bystander", tlsSecret: "bystander"}.yaml())
	e.start()

	for i, tc := range []struct {
		name, cause string
		data        fields
	}{
		{"no tls.key", `tls\.key`, fields{"tls.crt": pair.CertPEM, "key": pair.KeyPEM}},
		{"no tls.crt", `tls\.crt`, fields{"cert": pair.CertPEM, "tls.key": pair.KeyPEM}},
		{"mismatch", `(?i)match|belong`, fields{"tls.crt": pair.CertPEM, "tls.key": bystander.KeyPEM}},
		{"encrypted PKCS 8", `(?i)encrypted`, fields{"tls.crt": pair.CertPEM, "tls.key": sandbox.PEM("ENCRYPTED PRIVATE KEY", key.Bytes[1:])}},
		{"encrypted SEC 1", `(?i)encrypted`, fields{"tls.crt": pair.CertPEM, "tls.key": string(legacyEncrypted)}},
		{"DER certificate", `DER`, fields{"tls.crt": string(pair.Cert.Raw), "tls.key": pair.KeyPEM}},
		{"DER key", `DER`, fields{"tls.crt": pair.CertPEM, "tls.key": string(key.Bytes)}},
		{"encoded twice", `(?i)base64`, fields{"tls.crt": twice(pair.CertPEM), "tls.key": twice(pair.KeyPEM)}},
	} {
		e.run(tc.name, func(e *env) {
			id := fmt.Sprint("case-", i) // Names appear in the message, so they must not hint at the cause.
			e.apply(secret(id, tc.data), ingress{name: id, tlsSecret: id}.yaml())
			e.eventually(e.warned("Ingress/"+id, "Secret $NS/"+id, tc.cause), e.answers(request{host: id}, 200))
			e.now(e.presentsDefault(id), e.presents("bystander", bystander), e.notWarned("Ingress/bystander"))
		})
	}
}

func TestMissingCertificateWithholdClosesItsHost(t *testing.T) {
	e := newEnv(t)
	e.apply(ingress{name: "app", tlsSecret: "cert"}.yaml(), ingress{name: "bystander"}.yaml())
	e.start("--missing-certificate=withhold")
	e.now(closed(e, "app"), e.answers(request{host: "bystander"}, 200))
	pair := e.ca.Issue(host("app"))
	e.apply(tlsSecret("cert", pair))
	e.eventually(e.answers(request{host: "app"}, 200), e.presents("app", pair))
}

func TestOldestValidClaimToAHostWins(t *testing.T) {
	e := newEnv(t)
	older, newer := e.ca.Issue("older"), e.ca.Issue("newer")
	// Creation times count in seconds, and a tie goes to the first name.
	e.apply(
		ingress{name: "a-older", host: "app", tlsSecret: "older"}.yaml(),
		tlsSecret("newer", newer), ingress{name: "b-newer", host: "app", path: "/b", tlsSecret: "newer"}.yaml(),
	)
	e.start()
	e.now(e.presents("app", newer))
	e.apply(tlsSecret("older", older))
	e.eventually(e.presents("app", older), e.warned("Ingress/b-newer", host("app")))
}
