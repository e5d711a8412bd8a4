package entity

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"encoding/pem"
	"hash/maphash"
	"net/netip"
	"slices"
	"strings"

	gokong "github.com/kong/go-kong/kong"
	"k8s.io/utils/ptr"

	"github.com/refgate/refgate/internal/model"
	"github.com/refgate/refgate/internal/object"
)

// Entity is what a plan has to know of an entity. It holds no value from a Secret.
type Entity struct {
	Ref
	// Name tells the entity from the others of its kind that have the same parents.
	Name string
	// Unique is a second value that no other entity of the kind may have, or empty.
	Unique string
	Links  Links
	// Source is the object that the entity was made from, if its tags say so.
	Source object.ID
	// Role is for a plugin.
	Role Role
	// Match is for a route.
	Match *Match
	// Connection is for a service. It is a digest of the protocol and the TLS that Kong uses towards the targets.
	Connection Digest
}

// Links are the IDs of the entities that one refers to.
type Links struct {
	Service, Route, Consumer, Upstream, Certificate string
	// CAs are sorted, and joined by commas.
	CAs string
	// Host is the name of a service's upstream, which is no foreign key to Kong.
	Host string
}

// Role is what a plugin means for the safety of its routes.
type Role uint8

const (
	// Bystander is a plugin that is disabled or only observes.
	Bystander Role = iota
	// Guard is one that a route must not be served without.
	Guard
	// Responder is a guard that answers by itself, so that even a route without a service is open.
	Responder
)

// Identity is how an entity of a config is found in a database, whatever ID it has there.
type Identity struct {
	Kind          Kind
	Name, Parents string
}

// Identity returns the entity's identity. A route's service and an SNI's certificate are no part of it, since those can be changed.
func (e *Entity) Identity() Identity {
	id := Identity{Kind: e.Kind, Name: e.Name}
	switch l := &e.Links; {
	case e.Kind == Plugin:
		id.Parents = l.Route + "/" + l.Service + "/" + l.Consumer
	case e.Kind == Target:
		id.Parents = l.Upstream
	case e.Kind == Consumer && e.Name == "": // In a place of its own, so that no username can pass for it.
		id.Parents = e.Unique
	case e.Kind.IsOptional():
		id.Parents = l.Consumer
	}
	return id
}

// Parents returns the entities that Kong must have before it takes this one.
func (e *Entity) Parents() (parents []Ref) {
	l := &e.Links
	for _, ref := range [...]Ref{
		{Service, l.Service}, {Route, l.Route}, {Consumer, l.Consumer}, {Upstream, l.Upstream}, {Certificate, l.Certificate},
	} {
		if ref.ID != "" {
			parents = append(parents, ref)
		}
	}
	for id := range strings.FieldsFuncSeq(l.CAs, func(r rune) bool { return r == ',' }) {
		parents = append(parents, Ref{CA, id})
	}
	return parents
}

// ConnectsLike reports whether two services reach their targets with the same protocol and TLS.
func (e *Entity) ConnectsLike(other *Entity) bool {
	return e.Connection == other.Connection && e.Links.Certificate == other.Links.Certificate && e.Links.CAs == other.Links.CAs
}

// Collection returns the path where the entity is created.
func (e *Entity) Collection() string {
	if e.Kind == Target {
		return Upstream.Collection() + "/" + e.Links.Upstream + "/targets"
	}
	return e.Kind.Collection()
}

// Path returns the path of the entity itself.
func (e *Entity) Path() string { return e.Collection() + "/" + e.ID }

// String names the entity for people. The name of a credential or a CA is a digest, and is left out.
func (e *Entity) String() string {
	if e.Kind.IsOptional() || e.Kind == CA || e.Kind == Certificate || e.Name == "" {
		return e.Kind.String()
	}
	return e.Kind.String() + " " + e.Name
}

// Describe returns the facts of an entity, which is a pointer to one of go-kong's types.
func Describe(body any) Entity {
	switch b := body.(type) {
	case *gokong.Vault:
		return newEntity(Vault, b.ID, text(b.Prefix), b.Tags)
	case *gokong.CACertificate: // Kong takes each CA once, under whatever ID.
		block, _ := pem.Decode([]byte(text(b.Cert)))
		return newEntity(CA, b.ID, secretName(string(ptr.Deref(block, pem.Block{}).Bytes)), b.Tags)
	case *gokong.Certificate:
		return newEntity(Certificate, b.ID, text(b.ID), b.Tags)
	case *gokong.SNI:
		return newEntity(SNI, b.ID, text(b.Name), b.Tags)
	case *gokong.Upstream:
		return newEntity(Upstream, b.ID, text(b.Name), b.Tags)
	case *gokong.Target:
		return newEntity(Target, b.ID, shortAddress(text(b.Target)), b.Tags)
	case *gokong.Service:
		e := newEntity(Service, b.ID, text(b.Name), b.Tags)
		e.Links.Host, e.Connection = text(b.Host), DigestOf([]any{b.Protocol, b.TLSVerify, b.TLSVerifyDepth})
		return e
	case *gokong.Consumer:
		e := newEntity(Consumer, b.ID, text(b.Username), b.Tags)
		e.Unique = text(b.CustomID)
		return e
	case *gokong.Route:
		e := newEntity(Route, b.ID, text(b.Name), b.Tags)
		e.Match = matchOf(b)
		return e
	case *gokong.Plugin:
		e := newEntity(Plugin, b.ID, text(b.Name), b.Tags)
		e.Unique, e.Role = text(b.InstanceName), roleOf(b)
		return e
	default:
		return describeCredential(body)
	}
}

func describeCredential(body any) (e Entity) {
	switch b := body.(type) {
	case *gokong.ACLGroup:
		return newEntity(ACL, b.ID, secretName(text(b.Group)), b.Tags)
	case *gokong.KeyAuth:
		e = newEntity(KeyAuth, b.ID, secretName(text(b.Key)), b.Tags)
	case *gokong.BasicAuth:
		e = newEntity(BasicAuth, b.ID, secretName(text(b.Username)), b.Tags)
	case *gokong.HMACAuth:
		e = newEntity(HMACAuth, b.ID, secretName(text(b.Username)), b.Tags)
	case *gokong.JWTAuth:
		e = newEntity(JWT, b.ID, secretName(text(b.Key)), b.Tags)
	case *gokong.Oauth2Credential:
		e = newEntity(OAuth2, b.ID, secretName(text(b.ClientID)), b.Tags)
	}
	e.Unique = e.Name // No two consumers can have it.
	return e
}

func newEntity(kind Kind, id *string, name string, tags []*string) Entity {
	e := Entity{Ref: Ref{kind, text(id)}, Name: name}
	e.Source, _ = model.Tags(texts(tags)).Source()
	return e
}

func roleOf(p *gokong.Plugin) Role {
	switch name := text(p.Name); {
	case !ptr.Deref(p.Enabled, true) || model.OnlyObserves(name):
		return Bystander
	case model.AnswersByItself(name):
		return Responder
	default:
		return Guard
	}
}

// JoinIDs returns the value of [Links.CAs].
func JoinIDs(ids []string) string {
	return strings.Join(slices.Compact(slices.Sorted(slices.Values(ids))), ",")
}

// shortAddress undoes Kong's spelling of an IPv6 address, which has all the zeros.
func shortAddress(target string) string {
	if address, err := netip.ParseAddrPort(target); err == nil {
		return address.String()
	}
	return target
}

func secretName(value string) string {
	sum := sha256.Sum256([]byte(value))
	return hex.EncodeToString(sum[:16])
}

// Digest stands for a value when two are compared. It means nothing to another process, and is never zero.
type Digest uint64

var digestSeed = maphash.MakeSeed()

// DigestOf returns the digest of a value's JSON.
func DigestOf(value any) Digest {
	var hash maphash.Hash
	hash.SetSeed(digestSeed)
	_ = json.NewEncoder(&hash).Encode(value) // What cannot be encoded cannot be sent either, and fails then.
	return Digest(hash.Sum64() | 1)
}

// ContentOf returns the digest of an entity's body. A plugin has the same wherever it is bound, and whatever its instance is called.
func ContentOf(body any) Digest {
	if plugin, ok := body.(*gokong.Plugin); ok {
		anonymous := *plugin
		anonymous.ID, anonymous.InstanceName = nil, nil
		body = &anonymous
	}
	return DigestOf(body)
}

func text(value *string) string { return ptr.Deref(value, "") }

func texts(values []*string) []string {
	all := make([]string, len(values))
	for i, value := range values {
		all[i] = text(value)
	}
	return all
}
