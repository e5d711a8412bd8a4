package gateway

import (
	"cmp"
	"crypto/tls"
	"net"
	"slices"
	"time"

	"github.com/refgate/refgate/test/sandbox"
	"github.com/refgate/refgate/test/standin"
)

// Flavors are the values of Kong's router_flavor.
var Flavors = []string{"traditional", "traditional_compatible", "expressions"}

const (
	// KongDefaultFrequency is Kong's own default for db_update_frequency and worker_state_update_frequency.
	KongDefaultFrequency = 5 * time.Second
	testFrequency        = 200 * time.Millisecond
)

// Options configure a gateway. The zero value is a default Kong that can reach no backend.
type Options struct {
	// Flavor is the router_flavor. The default is traditional_compatible.
	Flavor string
	// Listeners default to HTTP on port 8000 and HTTPS on port 8443.
	Listeners []Listener
	// Network has the backends.
	Network *sandbox.Network
	// Hosts gives the IP address for each DNS name that the gateway can resolve.
	Hosts map[string]string
	// Loopback is the IP address of the Admin API, and of the stand-in's listeners. The default is 127.0.0.1.
	// A gateway that is stopped for long needs one of its own, or another process may take its ports.
	Loopback string
	// AdminTLS makes the Admin API serve HTTPS.
	AdminTLS *tls.Config
	// LargeConfigs raises Kong's limit of 10 MB on a config.
	LargeConfigs bool
	// LMDBSize is Kong's lmdb_map_size. The stand-in has no such database.
	LMDBSize string
	// Database gives Kong a PostgreSQL of its own, and puts the stand-in into its database mode.
	Database bool
	// Hybrid makes the gateway a pair: a control plane on the database has the Admin API, and a data plane takes the traffic.
	// It implies Database, and takes Kong itself.
	Hybrid bool
	// DBUpdateFrequency is how often a Kong with a database looks for what other nodes wrote, and WorkerStateUpdateFrequency
	// how often its worker rebuilds the router and the plugin table. Both default to 200 ms, not to [KongDefaultFrequency].
	DBUpdateFrequency, WorkerStateUpdateFrequency time.Duration
	// Pretend, if set, calls for the stand-in even where Kong is at hand.
	Pretend *Pretence
}

// A Pretence is what the stand-in reports in order to pass for another Kong. Empty
// fields are as on a DB-less Kong OSS 3.9.3.
type Pretence struct {
	Version, Edition string
}

// A Listener is a port for traffic.
type Listener struct {
	Kind ListenerKind
	// Port is what the gateway reports and what routes see. [Gateway.Addr] says where to connect.
	Port int
}

// A ListenerKind is what a listener speaks.
type ListenerKind = standin.ListenerKind

// HTTP and HTTPS are proxy listeners; the others are stream listeners.
const (
	HTTP  = standin.HTTP
	HTTPS = standin.HTTPS
	TCP   = standin.TCP
	TLS   = standin.TLS
	UDP   = standin.UDP
)

func (o Options) withDefaults() Options {
	o.Flavor = cmp.Or(o.Flavor, "traditional_compatible")
	o.Network = cmp.Or(o.Network, &sandbox.Network{})
	o.Loopback = cmp.Or(o.Loopback, "127.0.0.1")
	o.Database = o.Database || o.Hybrid
	o.DBUpdateFrequency = cmp.Or(o.DBUpdateFrequency, testFrequency)
	o.WorkerStateUpdateFrequency = cmp.Or(o.WorkerStateUpdateFrequency, testFrequency)
	o.Listeners = slices.Clone(o.Listeners)
	if len(o.Listeners) == 0 {
		o.Listeners = []Listener{{Kind: HTTP, Port: 8000}, {Kind: HTTPS, Port: 8443}}
	}
	return o
}

// freeAddr returns an unused port on the gateway's loopback address.
func (o Options) freeAddr() (string, error) {
	addr, err := sandbox.FreeAddr()
	if err != nil {
		return "", err
	}
	_, port, err := net.SplitHostPort(addr)
	return net.JoinHostPort(o.Loopback, port), err
}
