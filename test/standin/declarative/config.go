package declarative

import (
	"github.com/refgate/refgate/test/standin/router"
	"github.com/refgate/refgate/test/standin/schema"
)

// Config is the part of a loaded config that traffic depends on. Each map is keyed by id.
type Config struct {
	Services       map[string]*Service
	Routes         map[string]*Route
	Upstreams      map[string]*Upstream
	Targets        map[string]*Target
	Certificates   map[string]*Certificate
	CACertificates map[string]*Certificate
	SNIs           map[string]*SNI
	Plugins        map[string]*Plugin
	Consumers      map[string]*Consumer
	Keys           map[string]*Credential
	Passwords      map[string]*Credential
	JWTSecrets     map[string]*Credential
	HMACSecrets    map[string]*Credential
	ACLs           map[string]*Credential
}

// Key is a foreign key. Its ID is empty when it is null.
type Key struct {
	ID string
}

// Service is where a route sends its traffic. Timeouts are in milliseconds.
type Service struct {
	ID                string
	Enabled           bool
	Protocol          string
	Host              string
	Port              int
	Path              string
	Retries           int
	ConnectTimeout    int
	ReadTimeout       int
	WriteTimeout      int
	TLSVerify         bool
	TLSVerifyDepth    int
	CACertificates    []string
	ClientCertificate Key
}

// Route is a match and what to do with it.
type Route struct {
	router.Route
	Service                 Key
	PreserveHost            bool
	RequestBuffering        bool
	HTTPSRedirectStatusCode int
}

// Upstream is a named group of targets.
type Upstream struct {
	Name                 string
	HostHeader           string
	ClientCertificate    Key
	Algorithm            string
	HashOn, HashFallback HashSource
}

// HashSource is the part of a request that decides its target.
type HashSource struct {
	Kind, Header, QueryArg string
}

// Target is one backend of an upstream.
type Target struct {
	Upstream Key
	Target   string
	Weight   int
}

// Certificate is PEM text. A CA has no key.
type Certificate struct {
	Cert string
	Key  string
}

// SNI ties a server name to a certificate.
type SNI struct {
	Name        string
	Certificate Key
}

// Plugin is one instance of a plugin.
type Plugin struct {
	Name      string
	Enabled   bool
	Protocols []string
	Route     Key
	Service   Key
	Consumer  Key
	Config    schema.Record
}

// Consumer is a client that credentials identify.
type Consumer struct {
	ID       string
	Username string
	CustomID string
}

// Credential is an API key, a username with its password, a secret for signatures, or an ACL group.
type Credential struct {
	ID       string
	Consumer Key
	Key      string
	Username string
	Password string
	Group    string
	Secret   string
	// Algorithm and PublicKey are those of a JWT secret.
	Algorithm string
	PublicKey string
	// Hashed is set when Password is a hash, as it is in a database.
	Hashed bool
}
