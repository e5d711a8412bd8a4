package declarative

import (
	"encoding/json"

	"github.com/refgate/refgate/test/standin/router"
)

// Config is the part of a loaded config that traffic depends on. It decodes from
// Entities in JSON, so each map is keyed by id.
type Config struct {
	Services       map[string]*Service     `json:"services"`
	Routes         map[string]*Route       `json:"routes"`
	Upstreams      map[string]*Upstream    `json:"upstreams"`
	Targets        map[string]*Target      `json:"targets"`
	Certificates   map[string]*Certificate `json:"certificates"`
	CACertificates map[string]*Certificate `json:"ca_certificates"`
	SNIs           map[string]*SNI         `json:"snis"`
	Plugins        map[string]*Plugin      `json:"plugins"`
	Consumers      map[string]*Consumer    `json:"consumers"`
	Keys           map[string]*Credential  `json:"keyauth_credentials"`
	Passwords      map[string]*Credential  `json:"basicauth_credentials"`
	ACLs           map[string]*Credential  `json:"acls"`
}

// Key is a foreign key. Its ID is empty when it is null.
type Key struct {
	ID string `json:"id"`
}

// Service is where a route sends its traffic. Timeouts are in milliseconds.
type Service struct {
	ID                string   `json:"id"`
	Enabled           bool     `json:"enabled"`
	Protocol          string   `json:"protocol"`
	Host              string   `json:"host"`
	Port              int      `json:"port"`
	Path              string   `json:"path"`
	Retries           int      `json:"retries"`
	ConnectTimeout    int      `json:"connect_timeout"`
	ReadTimeout       int      `json:"read_timeout"`
	TLSVerify         bool     `json:"tls_verify"`
	TLSVerifyDepth    *int     `json:"tls_verify_depth"`
	CACertificates    []string `json:"ca_certificates"`
	ClientCertificate Key      `json:"client_certificate"`
}

// Route is a match and what to do with it.
type Route struct {
	router.Route
	Name                    string `json:"name"`
	Service                 Key    `json:"service"`
	PreserveHost            bool   `json:"preserve_host"`
	HTTPSRedirectStatusCode int    `json:"https_redirect_status_code"`
}

// Upstream is a named group of targets.
type Upstream struct {
	Name              string `json:"name"`
	HostHeader        string `json:"host_header"`
	ClientCertificate Key    `json:"client_certificate"`
}

// Target is one backend of an upstream.
type Target struct {
	Upstream Key    `json:"upstream"`
	Target   string `json:"target"`
	Weight   int    `json:"weight"`
}

// Certificate is PEM text. A CA has no key.
type Certificate struct {
	Cert string `json:"cert"`
	Key  string `json:"key"`
}

// SNI ties a server name to a certificate.
type SNI struct {
	Name        string `json:"name"`
	Certificate Key    `json:"certificate"`
}

// Plugin is one instance of a plugin.
type Plugin struct {
	Name      string          `json:"name"`
	Enabled   bool            `json:"enabled"`
	Protocols []string        `json:"protocols"`
	Route     Key             `json:"route"`
	Service   Key             `json:"service"`
	Consumer  Key             `json:"consumer"`
	Config    json.RawMessage `json:"config"`
}

// Consumer is a client that credentials identify.
type Consumer struct {
	ID       string `json:"id"`
	Username string `json:"username"`
	CustomID string `json:"custom_id"`
}

// Credential is an API key, a username with its password, or an ACL group.
type Credential struct {
	ID       string `json:"id"`
	Consumer Key    `json:"consumer"`
	Key      string `json:"key"`
	Username string `json:"username"`
	Password string `json:"password"`
	Group    string `json:"group"`
}
