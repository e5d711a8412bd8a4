// Package kongconfig is Kong's declarative configuration document. go-kong has the
// entities but neither the document nor the nesting, which the types here add.
package kongconfig

import "github.com/kong/go-kong/kong"

// Config is everything that a Kong is to serve.
type Config struct {
	Services []*Service `json:"services,omitempty"`
	// Routes are those without a service.
	Routes         []*kong.Route         `json:"routes,omitempty"`
	Upstreams      []*Upstream           `json:"upstreams,omitempty"`
	Certificates   []*Certificate        `json:"certificates,omitempty"`
	CACertificates []*kong.CACertificate `json:"ca_certificates,omitempty"`
	Consumers      []*Consumer           `json:"consumers,omitempty"`
	Plugins        []*Plugin             `json:"plugins,omitempty"`
	Vaults         []*kong.Vault         `json:"vaults,omitempty"`
}

// Service is a service and its routes.
type Service struct {
	kong.Service
	// ClientCertificate is a certificate's ID.
	ClientCertificate *string       `json:"client_certificate,omitempty"`
	Routes            []*kong.Route `json:"routes,omitempty"`
}

// Upstream is an upstream and its targets.
type Upstream struct {
	kong.Upstream
	Targets []kong.Target `json:"targets,omitempty"`
}

// Certificate is a key pair and the names that it is served for.
type Certificate struct {
	kong.Certificate
	SNIs []kong.SNI `json:"snis,omitempty"`
}

// Consumer is a consumer and its credentials.
type Consumer struct {
	kong.Consumer
	KeyAuths   []*kong.KeyAuth          `json:"keyauth_credentials,omitempty"`
	BasicAuths []*kong.BasicAuth        `json:"basicauth_credentials,omitempty"`
	HMACAuths  []*kong.HMACAuth         `json:"hmacauth_credentials,omitempty"`
	JWTs       []*kong.JWTAuth          `json:"jwt_secrets,omitempty"`
	OAuth2s    []*kong.Oauth2Credential `json:"oauth2_credentials,omitempty"`
	ACLs       []*kong.ACLGroup         `json:"acls,omitempty"`
}

// Plugin is one instance of a plugin. It names what it is bound to, and is global if that is nothing.
type Plugin struct {
	kong.Plugin
	Route    string `json:"route,omitempty"`
	Service  string `json:"service,omitempty"`
	Consumer string `json:"consumer,omitempty"`
	// FromSecret is true if part of the config came from a Secret.
	FromSecret bool `json:"-"`
	// Merged is true if the config joins those of several objects, while the tags name only one.
	Merged bool `json:"-"`
}
