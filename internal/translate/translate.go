// Package translate turns a snapshot of the store into Kong config and findings.
// It does no I/O, and gives the same bytes for the same input.
package translate

import (
	"time"

	"github.com/refgate/refgate/internal/annotations"
	"github.com/refgate/refgate/internal/gatewayapi"
	"github.com/refgate/refgate/internal/kongconfig"
	"github.com/refgate/refgate/internal/object"
	"github.com/refgate/refgate/internal/store"
	"github.com/refgate/refgate/pkg/reftrack"
)

// Options are the operator's choices.
type Options struct {
	// SkipUnresolvedPlugins serves routes without the plugins that cannot be had, as KIC does.
	SkipUnresolvedPlugins bool
	// WithholdWithoutCertificate closes the routes of a TLS host whose certificate cannot be had.
	WithholdWithoutCertificate bool
	// RewriteURIs enables the rewrite annotation.
	RewriteURIs bool
	// DrainSupport keeps terminating endpoints as targets of weight 0.
	DrainSupport bool
	// ClusterDomain, if set, completes the DNS names of Services.
	ClusterDomain string
	// CombineServices lets the HTTPRoutes of a namespace share the service for the same backends.
	CombineServices bool
	Fleet           Fleet
}

// Input is all that a translation depends on.
type Input struct {
	Snapshot *store.Snapshot
	Now      time.Time
	Kong     kongconfig.Profile
	Options  Options
	// Retained comes from the last Result that Kong accepted. It may be zero.
	Retained Retained
	// SetAside is asked about each unit before it goes into the config. It may be nil.
	SetAside func(Unit) (cause string, aside bool)
	// Probe makes a config to find a culprit with, never to be loaded: setting a
	// plugin aside then closes nothing, so that it hides no other plugin from Kong.
	Probe bool
	// Memo saves work between translations and changes no result. It may be nil.
	Memo *Memo
	// OnRead is told of each reference that is read. It may be nil.
	OnRead func(referrer object.ID, ref reftrack.Ref, declared bool)
}

// Result is a config and all that people should hear about it.
type Result struct {
	Config kongconfig.Config
	// Findings are sorted by object.
	Findings []Finding
	// Retained is for the next Input, once Kong has accepted Config.
	Retained Retained
	// ValidUntil, unless zero, is when the same input gives another result, because a CA expires.
	ValidUntil time.Time
	// Expiries says when each certificate and CA in Config expires, by its Secret or ConfigMap.
	Expiries map[reftrack.Ref]time.Time
	// PolicyUsers lists the Services that use each KongUpstreamPolicy.
	PolicyUsers map[object.ID][]object.ID
	// Statuses are those of the Gateway API objects that the fleet serves.
	Statuses gatewayapi.Statuses
	// Flavor is the router flavor that Config is for.
	Flavor kongconfig.Flavor
	Counts Counts
}

// Counts say how much of the config is not as it was asked for.
type Counts struct {
	// ClosedRoutes answer 503 in place of their backend.
	ClosedRoutes int
	// UnguardedRoutes would be closed but for Options.SkipUnresolvedPlugins.
	UnguardedRoutes int
	// RetainedVersions are key pairs and plugins served from their last good version.
	RetainedVersions int
}

// translator is the state of one translation.
type translator struct {
	Input
	result Result
	// portless is true if Kong cannot match HTTP requests by port.
	portless bool

	routes       []*route
	routeNames   map[string]bool
	streams      []streamRoute
	gateways     gateways
	services     map[string]*service
	serviceOrder []*service
	certificates certificates
	cas          map[string]*authority // By ID.
	plugins      map[object.ID]*plugin
	groups       map[annotations.PluginName]*group
	onTraffic    map[annotations.PluginName]bool // In any fleet.
	globals      []*plugin
	globalFault  fault
	streamFault  fault // The part of globalFault that concerns stream routes.
	consumers    []*consumer
	transforming map[string][]*consumer // See transformingConsumers.
	instances    map[string]bool        // The instance names that are taken.
}

// Translate builds the config for one Kong profile.
func Translate(in Input) *Result {
	if in.Memo == nil {
		in.Memo = &Memo{}
	}
	defer in.Memo.sweep()
	t := newTranslator(in)
	t.onTraffic = t.pluginsOnTraffic()
	t.portless = !in.Kong.KnowsHTTPPort()
	t.addVaults()
	t.addLabelledCAs() // They claim their IDs before any Service can.
	if !t.Options.Fleet.isDedicated() {
		t.addIngresses()
		t.addStreamIngresses()
	}
	t.addGateways()
	t.addStreamRoutes() // After every kind has claimed its ports.

	t.resolvePlugins() // Whether a consumer may be served depends on the deny lists in use.
	if t.needsConsumers() {
		t.addConsumers()
	}
	t.assemble() // Whether a plugin binds to a route or to a pair depends on the consumers.

	t.reportUnserved()
	t.reportDelayed()
	t.sortFindings()
	return &t.result
}

func newTranslator(in Input) *translator {
	return &translator{
		Input: in,
		result: Result{
			Retained:    Retained{keyPairs: map[reftrack.Ref]*keyPair{}, plugins: map[object.ID]*plugin{}},
			Expiries:    map[reftrack.Ref]time.Time{},
			PolicyUsers: map[object.ID][]object.ID{},
			Flavor:      in.Kong.Flavor,
		},
		routeNames:   map[string]bool{},
		services:     map[string]*service{},
		certificates: newCertificates(),
		cas:          map[string]*authority{},
		plugins:      map[object.ID]*plugin{},
		groups:       map[annotations.PluginName]*group{},
		instances:    map[string]bool{},
	}
}
