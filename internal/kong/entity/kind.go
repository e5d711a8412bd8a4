// Package entity has Kong's entities as a database holds them: one by one, linked by their IDs.
//
// An [Entity] is the little that it takes to plan a write. It is made in the same
// way from what a config asks for and from what Kong answers, so the two can be compared.
package entity

import gokong "github.com/kong/go-kong/kong"

// Kind is a type of entity. An entity links only to those of earlier kinds.
type Kind uint8

// The kinds that Refgate writes.
const (
	Vault Kind = iota
	CA
	Certificate
	SNI
	Upstream
	Target
	Service
	Consumer
	ACL
	KeyAuth
	BasicAuth
	HMACAuth
	JWT
	OAuth2
	Route
	Plugin
	// Kinds is their number.
	Kinds
)

// kinds has Kong's words for each kind.
var kinds = [Kinds]struct {
	// singular is as in Kong's complaints, and schema as in GET /schemas.
	singular, schema string
	// collection is the path of all such entities, and nested that of those of one parent.
	collection, nested string
	newBody            func() any
}{
	Vault:       {"vault", "vaults", "/vaults", "", newOf[gokong.Vault]},
	CA:          {"ca_certificate", "ca_certificates", "/ca_certificates", "", newOf[gokong.CACertificate]},
	Certificate: {"certificate", "certificates", "/certificates", "", newOf[gokong.Certificate]},
	SNI:         {"sni", "snis", "/snis", "/snis", newOf[gokong.SNI]},
	Upstream:    {"upstream", "upstreams", "/upstreams", "", newOf[gokong.Upstream]},
	Target:      {"target", "targets", "", "/targets/all", newOf[gokong.Target]},
	Service:     {"service", "services", "/services", "", newOf[gokong.Service]},
	Consumer:    {"consumer", "consumers", "/consumers", "", newOf[gokong.Consumer]},
	ACL:         {"acl", "acls", "/acls", "/acls", newOf[gokong.ACLGroup]},
	KeyAuth:     {"keyauth_credential", "keyauth_credentials", "/key-auths", "/key-auth", newOf[gokong.KeyAuth]},
	BasicAuth:   {"basicauth_credential", "basicauth_credentials", "/basic-auths", "/basic-auth", newOf[gokong.BasicAuth]},
	HMACAuth:    {"hmacauth_credential", "hmacauth_credentials", "/hmac-auths", "/hmac-auth", newOf[gokong.HMACAuth]},
	JWT:         {"jwt_secret", "jwt_secrets", "/jwts", "/jwt", newOf[gokong.JWTAuth]},
	OAuth2:      {"oauth2_credential", "oauth2_credentials", "/oauth2", "/oauth2", newOf[gokong.Oauth2Credential]},
	Route:       {"route", "routes", "/routes", "", newOf[gokong.Route]},
	Plugin:      {"plugin", "plugins", "/plugins", "/plugins", newOf[gokong.Plugin]},
}

func newOf[T any]() any { return new(T) }

// Credentials are the kinds that a consumer is recognised by.
var Credentials = []Kind{KeyAuth, BasicAuth, HMACAuth, JWT, OAuth2}

func (k Kind) String() string { return kinds[k].singular }

// IsCredential reports whether a consumer is recognised by entities of the kind.
func (k Kind) IsCredential() bool { return k >= KeyAuth && k <= OAuth2 }

// IsOptional reports whether Kong has the kind only while a plugin for it is loaded.
func (k Kind) IsOptional() bool { return k == ACL || k.IsCredential() }

// Collection returns the path that lists all entities of the kind. Targets have none.
func (k Kind) Collection() string { return kinds[k].collection }

// Dependents returns the kinds that Kong deletes along with an entity of this kind.
func (k Kind) Dependents() []Kind {
	switch k {
	case Certificate:
		return []Kind{SNI}
	case Upstream:
		return []Kind{Target}
	case Service, Route:
		return []Kind{Plugin}
	case Consumer:
		return append([]Kind{Plugin, ACL}, Credentials...)
	default:
		return nil
	}
}

// Ref is the address of an entity.
type Ref struct {
	Kind Kind
	ID   string
}

// PathOf returns the path that lists the entity's dependents of one kind.
func (r Ref) PathOf(dependents Kind) string {
	return r.Kind.Collection() + "/" + r.ID + kinds[dependents].nested
}
