// Package credentials reads a consumer's credential out of a Secret. Its messages
// name keys and never quote a value.
package credentials

import (
	"fmt"
	"strings"

	"github.com/kong/go-kong/kong"

	"github.com/refgate/refgate/internal/annotations"
	"github.com/refgate/refgate/internal/kongconfig"
	"github.com/refgate/refgate/pkg/reftrack"
)

// Type is a value of the credential label.
type Type string

// The types of credential that Kong OSS has.
const (
	KeyAuth   Type = "key-auth"
	BasicAuth Type = "basic-auth"
	HMACAuth  Type = "hmac-auth"
	JWT       Type = "jwt"
	OAuth2    Type = "oauth2"
	ACL       Type = "acl"
)

const typeList = "key-auth, basic-auth, hmac-auth, jwt, oauth2 or acl"

// Credential is one valid credential.
type Credential struct {
	Type Type
	// ID is the one that the Secret asks for, if any.
	ID string
	// IdentityKey names the data key that tells credentials of this type apart, and
	// Identity is its value. Only an ACL's may be shared among consumers.
	IdentityKey, Identity string
	// Warnings are about values that were corrected, or look like mistakes.
	Warnings []string
	// AddTo gives the credential to a consumer.
	AddTo func(consumer *kongconfig.Consumer, id *string, tags []*string)
}

// String keeps the identity, which may be an API key, out of anything that prints a credential.
func (c *Credential) String() string { return string(c.Type) + " credential" }

// TypeOf returns the type that a Secret is labelled with, or "" if it has no valid one.
func TypeOf(secret *reftrack.Object) Type {
	if t := Type(secret.Labels[annotations.CredentialLabel]); parsers[t] != nil {
		return t
	}
	return ""
}

// Parse reads the credential in a Secret.
func Parse(secret *reftrack.Object) (*Credential, error) {
	c := &Credential{Type: TypeOf(secret)}
	if c.Type == "" {
		return nil, whyNoType(secret)
	}
	r := &reader{data: secret.Data, credential: c}
	parsers[c.Type](r)
	if id := r.word("id"); id != nil {
		var ok bool
		if c.ID, ok = kongconfig.ParseID(*id); !ok {
			r.fail("the key id must be a UUID")
		}
	}
	if r.err != nil {
		return nil, r.err
	}
	return c, nil
}

func whyNoType(secret *reftrack.Object) error {
	_, legacy := secret.Data["kongCredType"]
	switch label := secret.Labels[annotations.CredentialLabel]; {
	case label == "mtls-auth":
		return fmt.Errorf("the credential type mtls-auth needs Kong Enterprise: set the label %s to %s", annotations.CredentialLabel, typeList)
	case label != "":
		return fmt.Errorf("unknown credential type: set the label %s to %s", annotations.CredentialLabel, typeList)
	case legacy:
		return fmt.Errorf("the key kongCredType is no longer read: move its value to the label %s", annotations.CredentialLabel)
	default:
		return fmt.Errorf("the label %s is missing: set it to %s", annotations.CredentialLabel, typeList)
	}
}

var parsers = map[Type]func(*reader){
	KeyAuth: func(r *reader) {
		key, ttl := r.identity("key"), r.seconds("ttl")
		r.credential.AddTo = func(c *kongconfig.Consumer, id *string, tags []*string) {
			c.KeyAuths = append(c.KeyAuths, &kong.KeyAuth{ID: id, Key: key, TTL: ttl, Tags: tags})
		}
	},
	BasicAuth: func(r *reader) {
		username, password := r.identity("username"), r.required("password", r.secret)
		r.credential.AddTo = func(c *kongconfig.Consumer, id *string, tags []*string) {
			c.BasicAuths = append(c.BasicAuths, &kong.BasicAuth{ID: id, Username: username, Password: password, Tags: tags})
		}
	},
	HMACAuth: func(r *reader) {
		username, secret := r.identity("username"), r.required("secret", r.secret)
		r.credential.AddTo = func(c *kongconfig.Consumer, id *string, tags []*string) {
			c.HMACAuths = append(c.HMACAuths, &kong.HMACAuth{ID: id, Username: username, Secret: secret, Tags: tags})
		}
	},
	JWT: func(r *reader) {
		jwt := kong.JWTAuth{Key: r.identity("key"), Algorithm: r.oneOf("algorithm",
			"HS256", "HS384", "HS512", "RS256", "RS384", "RS512", "ES256", "ES384", "ES512", "PS256", "PS384", "PS512", "EdDSA")}
		if jwt.Algorithm == nil {
			jwt.Algorithm = new("HS256")
		}
		if strings.HasPrefix(*jwt.Algorithm, "HS") {
			jwt.Secret = r.required("secret", r.secret)
		} else {
			jwt.Secret, jwt.RSAPublicKey = r.raw("secret"), r.required("rsa_public_key", r.publicKey)
		}
		r.credential.AddTo = func(c *kongconfig.Consumer, id *string, tags []*string) {
			own := jwt
			own.ID, own.Tags = id, tags
			c.JWTs = append(c.JWTs, &own)
		}
	},
	OAuth2: func(r *reader) {
		app := kong.Oauth2Credential{
			Name:         r.required("name", r.word),
			ClientID:     r.identity("client_id"),
			ClientSecret: r.secret("client_secret"),
			ClientType:   r.oneOf("client_type", "confidential", "public"),
			HashSecret:   r.boolean("hash_secret"),
			RedirectURIs: r.list("redirect_uris"),
		}
		r.credential.AddTo = func(c *kongconfig.Consumer, id *string, tags []*string) {
			own := app
			own.ID, own.Tags = id, tags
			c.OAuth2s = append(c.OAuth2s, &own)
		}
	},
	ACL: func(r *reader) {
		group := r.identity("group")
		r.credential.AddTo = func(c *kongconfig.Consumer, id *string, tags []*string) {
			c.ACLs = append(c.ACLs, &kong.ACLGroup{ID: id, Group: group, Tags: tags})
		}
	},
}
