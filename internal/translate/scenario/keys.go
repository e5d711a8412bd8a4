package scenario

import (
	"crypto/ed25519"
	"crypto/x509"
	"encoding/pem"
	"fmt"
	"strconv"
	"strings"
	"text/template"
	"time"
)

// Keys makes the key material of a scenario, so that none is committed. Each
// function takes names, and gives the same quoted PEM for the same names:
//
//	{{cert "a"}} {{key "a"}} {{publicKey "a"}} {{ca "a" "b"}} {{expiredCA "a"}}
//
// {{issued "host" "a"}} is a certificate for that host name from {{ca "a"}}. Its key is {{key "host"}}.
// {{dated "a" -90 -1}} is {{cert "a"}}, but valid from 90 days before [Now] until one day before.
type Keys struct {
	names map[string]string
}

// Name returns what to show in place of a PEM block that the scenario has used, or else the text itself.
func (k *Keys) Name(text string) string {
	if name, ok := k.names[text]; ok {
		return name
	}
	return text
}

// Expand runs a text as a template with the functions of Keys.
func (k *Keys) Expand(name, text string) (string, error) {
	parsed, err := template.New(name).Funcs(k.functions()).Parse(text)
	if err != nil {
		return "", err
	}
	var expanded strings.Builder
	err = parsed.Execute(&expanded, nil)
	return expanded.String(), err
}

func (k *Keys) functions() template.FuncMap {
	k.names = map[string]string{}
	valid, expired := Now.AddDate(30, 0, 0), Now.Add(-time.Hour)
	return template.FuncMap{
		"cert":      k.maker("cert", "CERTIFICATE", selfSigned(false, valid)),
		"ca":        k.maker("ca", "CERTIFICATE", selfSigned(true, valid)),
		"expiredCA": k.maker("expiredCA", "CERTIFICATE", selfSigned(true, expired)),
		"issued":    k.issued,
		"dated":     k.dated,
		"key": k.maker("key", "PRIVATE KEY", func(_ string, key ed25519.PrivateKey) ([]byte, error) {
			return x509.MarshalPKCS8PrivateKey(key)
		}),
		"publicKey": k.maker("publicKey", "PUBLIC KEY", func(_ string, key ed25519.PrivateKey) ([]byte, error) {
			return x509.MarshalPKIXPublicKey(key.Public())
		}),
	}
}

func (k *Keys) dated(name string, fromDay, untilDay int) (string, error) {
	function := fmt.Sprintf("cert for days %d to %d of", fromDay, untilDay)
	return k.maker(function, "CERTIFICATE", func(name string, key ed25519.PrivateKey) ([]byte, error) {
		cert := certificateFor(name, false)
		cert.NotBefore, cert.NotAfter = Now.AddDate(0, 0, fromDay), Now.AddDate(0, 0, untilDay)
		return x509.CreateCertificate(nil, cert, cert, key.Public(), key)
	})(name)
}

type encoder func(name string, key ed25519.PrivateKey) ([]byte, error)

func (k *Keys) maker(function, blockType string, encode encoder) func(...string) (string, error) {
	return func(names ...string) (string, error) {
		var all strings.Builder
		for _, name := range names {
			der, err := encode(name, keyOf(name))
			if err != nil {
				return "", err
			}
			block := string(pem.EncodeToMemory(&pem.Block{Type: blockType, Bytes: der}))
			k.names[strings.TrimSpace(block)] = "<" + function + " " + name + ">"
			all.WriteString(block)
		}
		return strconv.Quote(all.String()), nil
	}
}

func selfSigned(isCA bool, notAfter time.Time) encoder {
	return func(name string, key ed25519.PrivateKey) ([]byte, error) {
		cert := certificateFor(name, isCA)
		cert.NotAfter = notAfter
		return x509.CreateCertificate(nil, cert, cert, key.Public(), key)
	}
}
