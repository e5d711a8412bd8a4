package database

import (
	"crypto/pbkdf2"
	"crypto/rand"
	"crypto/sha256"
	"crypto/sha512"
	"encoding/base64"
	"encoding/hex"

	"github.com/refgate/refgate/test/standin/declarative"
	"github.com/refgate/refgate/test/standin/schema"
)

// addHashes fills in the fields that Kong derives on a write. A secret that the call did not give is hashed already.
func addHashes(kind *schema.Entity, row, input schema.Record) {
	switch {
	case kind.Name == "ca_certificates":
		digest := sha256.Sum256(schema.CertificateDER(text(row["cert"])))
		row["cert_digest"] = hex.EncodeToString(digest[:])
	case kind.Name == "basicauth_credentials" && input["password"] != nil:
		row["password"] = declarative.HashPassword(text(row["password"]), foreignID(row["consumer"]))
	case kind.Name == "oauth2_credentials" && input["hash_secret"] == true:
		row["client_secret"] = hashClientSecret(text(row["client_secret"]))
	}
}

func hashClientSecret(secret string) string {
	salt := []byte(rand.Text()[:16])
	key, _ := pbkdf2.Key(sha512.New, secret, salt, 10_000, 32) // It fails only for sizes that these are not.
	encode := base64.RawStdEncoding.EncodeToString
	return "$pbkdf2-sha512$i=10000,l=32$" + encode(salt) + "$" + encode(key)
}

// checkHashInputs refuses a patch that has only a part of what a hash is made from.
func checkHashInputs(kind *schema.Entity, patch schema.Record) *Refusal {
	var names string
	switch {
	case kind.Name == "basicauth_credentials" && (patch["password"] == nil) != (patch["consumer"] == nil):
		names = "'password', 'consumer.id'"
	case kind.Name == "oauth2_credentials" && (patch["hash_secret"] == nil) != (patch["client_secret"] == nil):
		names = "'hash_secret', 'client_secret'"
	default:
		return nil
	}
	problems := &schema.Problems{}
	problems.Field(schema.EntityKey).Append("all or none of these fields must be set: " + names)
	return SchemaViolation(problems)
}
