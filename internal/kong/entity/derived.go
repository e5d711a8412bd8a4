package entity

import (
	"crypto/pbkdf2"
	"crypto/sha1" //nolint:gosec // It is Kong's choice of hash.
	"crypto/sha512"
	"encoding/base64"
	"encoding/hex"
	"slices"
	"strings"

	gokong "github.com/kong/go-kong/kong"

	"github.com/refgate/refgate/internal/model"
)

// takeOverDerived deals with the fields that Kong does not store as it gets them. If they
// stand for what is wanted it copies them into the wanted fields, and otherwise reports false.
func takeOverDerived(wanted Fields, stored *Stored) bool {
	agrees, derived := true, ""
	switch stored.Kind {
	case CA:
		derived = "cert_digest"
	case Certificate: // They are entities of their own.
		derived = "snis"
	case Route: // For gRPC the default is another than the schema says.
		if wanted["strip_path"] == nil && slices.ContainsFunc(wanted.list("protocols"), isGRPC) {
			derived = "strip_path"
		}
	case Target:
		agrees, derived = shortAddress(wanted.text("target")) == stored.Name, "target"
	case KeyAuth: // What is left of a key's life is all that Kong tells.
		life, isLimited := wanted["ttl"].(float64)
		left, runsOut := stored.Fields["ttl"].(float64)
		agrees, derived = (isLimited && life > 0) == runsOut && left <= life, "ttl"
	case BasicAuth:
		sum := sha1.Sum([]byte(wanted.text("password") + stored.Links.Consumer)) //nolint:gosec // See the import.
		agrees, derived = hex.EncodeToString(sum[:]) == stored.Fields.text("password"), "password"
	case OAuth2:
		if wanted["hash_secret"] == true && wanted["client_secret"] != nil {
			agrees, derived = isHashOf(wanted.text("client_secret"), stored.Fields.text("client_secret")), "client_secret"
		}
	}
	if derived != "" {
		delete(wanted, derived)
		if value := stored.Fields[derived]; value != nil {
			wanted[derived] = value
		}
	}
	return agrees
}

func isGRPC(protocol string) bool {
	return protocol == model.ProtocolGRPC || protocol == model.ProtocolGRPCS
}

// HasTTL reports whether an entity's body is that of a key which runs out.
func HasTTL(body any) bool {
	key, isKey := body.(*gokong.KeyAuth)
	return isKey && key.TTL != nil
}

// isHashOf checks the hash of a client secret, in the one form that Kong makes with the libraries that it comes with.
func isHashOf(secret, hash string) bool {
	const prefix, iterations, length = "$pbkdf2-sha512$i=10000,l=32$", 10_000, 32
	encodedSalt, encodedKey, _ := strings.Cut(strings.TrimPrefix(hash, prefix), "$")
	salt, err := base64.RawStdEncoding.DecodeString(encodedSalt)
	if err != nil {
		return false
	}
	key, err := pbkdf2.Key(sha512.New, secret, salt, iterations, length)
	return err == nil && base64.RawStdEncoding.EncodeToString(key) == encodedKey
}
