// Package declarative is Kong's declarative configuration document. go-kong has the
// entities but neither the document nor the nesting, which the types here add.
package declarative

import (
	gokong "github.com/kong/go-kong/kong"

	"github.com/refgate/refgate/internal/object"
)

// Config is everything that a Kong is to serve.
type Config struct {
	Services []*Service `json:"services,omitempty"`
	// Routes are those without a service.
	Routes         []*gokong.Route         `json:"routes,omitempty"`
	Upstreams      []*Upstream             `json:"upstreams,omitempty"`
	Certificates   []*gokong.Certificate   `json:"certificates,omitempty"`
	SNIs           []*SNI                  `json:"snis,omitempty"`
	CACertificates []*gokong.CACertificate `json:"ca_certificates,omitempty"`
	Consumers      []*Consumer             `json:"consumers,omitempty"`
	Plugins        []*Plugin               `json:"plugins,omitempty"`
	Vaults         []*gokong.Vault         `json:"vaults,omitempty"`

	// Err says why the config could not be built. Encoding then fails, since an empty config would wipe a Kong.
	Err error `json:"-"`
}

// Service is a service and its routes.
type Service struct {
	gokong.Service
	// ClientCertificate is a certificate's ID.
	ClientCertificate *string         `json:"client_certificate,omitempty"`
	Routes            []*gokong.Route `json:"routes,omitempty"`
}

// Upstream is an upstream and its targets.
type Upstream struct {
	gokong.Upstream
	Targets []gokong.Target `json:"targets,omitempty"`
	// Backend is equal for upstreams whose targets are the endpoints of the same ports of the same Services. Zero means not known.
	Backend uint64 `json:"-"`
}

// SNI is a server name and the certificate that is served for it.
//
// It is not nested in its certificate. Once a config has a value that Kong hashes, such as
// a basic-auth password, Kong validates it a second way, which refuses every nested SNI.
type SNI struct {
	Name string `json:"name"`
	// Certificate is a certificate's ID.
	Certificate string `json:"certificate"`
	// Owner is the object that has asked for it. An SNI has no tags to say so.
	Owner object.ID `json:"-"`
}

// Consumer is a consumer and its credentials.
type Consumer struct {
	gokong.Consumer
	KeyAuths   []*gokong.KeyAuth          `json:"keyauth_credentials,omitempty"`
	BasicAuths []*gokong.BasicAuth        `json:"basicauth_credentials,omitempty"`
	HMACAuths  []*gokong.HMACAuth         `json:"hmacauth_credentials,omitempty"`
	JWTs       []*gokong.JWTAuth          `json:"jwt_secrets,omitempty"`
	OAuth2s    []*gokong.Oauth2Credential `json:"oauth2_credentials,omitempty"`
	ACLs       []*gokong.ACLGroup         `json:"acls,omitempty"`
}

// Plugin is one instance of a plugin. It names what it is bound to, and is global if that is nothing.
type Plugin struct {
	gokong.Plugin
	Route    string `json:"route,omitempty"`
	Service  string `json:"service,omitempty"`
	Consumer string `json:"consumer,omitempty"`
	// ConsumerID is the ID of that consumer. Unlike a name it cannot be taken for another's.
	ConsumerID string `json:"-"`
	// Guard is true if a route must not be served without it.
	Guard bool `json:"-"`
	// FromSecret is true if part of the config came from a Secret.
	FromSecret bool `json:"-"`
	// Merged is true if the config joins those of several objects, while the tags name only one.
	Merged bool `json:"-"`
}
