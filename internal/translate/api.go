package translate

import (
	"time"

	"github.com/refgate/refgate/internal/gatewayapi"
	"github.com/refgate/refgate/internal/graph"
	"github.com/refgate/refgate/internal/kong"
	"github.com/refgate/refgate/internal/kong/declarative"
	"github.com/refgate/refgate/internal/model"
	"github.com/refgate/refgate/internal/model/ownership"
	"github.com/refgate/refgate/internal/object"
	"github.com/refgate/refgate/internal/source"
	"github.com/refgate/refgate/internal/translate/budget"
	"github.com/refgate/refgate/pkg/reftrack"
)

// Options are the operator's choices.
type Options struct {
	// SkipUnresolvedPlugins serves routes without the plugins that are missing or broken, as KIC does.
	SkipUnresolvedPlugins bool
	// WithholdWithoutCertificate closes the routes of a TLS host whose certificate is missing or broken.
	WithholdWithoutCertificate bool
	// KICRouteOrder leaves overlapping routes in the order that they have with KIC, and only reports where that is wrong.
	KICRouteOrder bool
	// RewriteURIs enables the rewrite annotation.
	RewriteURIs bool
	// DrainSupport keeps terminating endpoints as targets of weight 0.
	DrainSupport bool
	// ClusterDomain, if set, completes the DNS names of Services.
	ClusterDomain string
	// CombineServices lets the HTTPRoutes of a namespace share the service for the same backends.
	CombineServices bool
	// HostOwnership gives each host to the namespace that claimed it first. The PlatformNamespaces are refused nothing.
	HostOwnership      bool
	PlatformNamespaces []string
	Fleet              Fleet
	// MaxMemory is what a translation and its config may take. Zero stands for a default that follows Kong's limit.
	MaxMemory int64
}

func (o Options) unresolvedPolicy() model.UnresolvedPolicy {
	if o.SkipUnresolvedPlugins {
		return model.SkipUnresolved
	}
	return model.CloseUnresolved
}

// Fleet says which part of the graph a config is for.
type Fleet = source.Fleet

// Input is all that a translation depends on.
type Input struct {
	Graph   *graph.Graph
	Now     time.Time
	Kong    kong.Profile
	Options Options
	// Refused has the entity groups that Kong has refused, each with the cause. They are set aside.
	Refused map[model.EntityGroup]string
	// Holds says who has held which host so far. It counts only with Options.HostOwnership.
	Holds ownership.Record
	// Waits, unless nil, says why a group is set aside before Kong has seen it, or returns nil. Its answers must not change.
	Waits func(model.EntityGroup) error
	// Probe, unless nil, has the only entity groups to include, for a config that is never loaded.
	// Leaving a plugin out then closes nothing, so that it hides no other plugin from Kong.
	Probe map[model.EntityGroup]bool
	// Earlier is the Fit of the last config, or nil. It says what has grown, should this one be too large.
	Earlier *Fit
	// Encoder, unless nil, is used to fill Result.Body.
	Encoder *declarative.Encoder
	// Memo saves work between translations and changes no result. It may be nil.
	Memo *Memo
	// RecordReads fills Result.Reads.
	RecordReads bool
	// KeepModel fills Result.Model. The controller does without, since it holds a result for long.
	KeepModel bool

	// cuts are made whether or not the config needs them.
	cuts budget.Cuts
}

// Result is a config and all that people should hear about it.
type Result struct {
	Config declarative.Config
	// Body is Config, encoded. It is empty without Input.Encoder, and if Config cannot be encoded.
	Body declarative.Document
	// Size is an estimate of what Config takes.
	Size model.Size
	// Fit says how Config was made to fit. OverBudget counts the objects that gave way, by the namespace that had to shrink.
	Fit        *Fit
	OverBudget map[string]int
	// Groups are the entity groups that can be set aside, in the order in which they were met. One may be repeated.
	Groups []model.EntityGroup
	// SetAside is the part of Input.Refused that still applies, and the groups that wait. The rest has been edited or removed.
	SetAside map[model.EntityGroup]string
	// Findings are sorted by object.
	Findings []model.Finding
	// Retained has the revision of each last good version in Config, by its object. It is for a [graph.Usage].
	Retained map[object.ID]uint64
	// ValidUntil, unless zero, is when the same input gives another result, because of the dates in a certificate or CA.
	ValidUntil time.Time
	// Holds are the hosts that namespaces have and still claim, for the next Input.Holds.
	Holds []ownership.Hold
	// Expiries says when each certificate and CA in Config expires, by its Secret or ConfigMap.
	Expiries map[reftrack.Ref]time.Time
	// PolicyUsers lists the Services that use each KongUpstreamPolicy.
	PolicyUsers map[object.ID][]object.ID
	// PluginsInConfig has the KongPlugins and KongClusterPlugins of which Config has some version.
	PluginsInConfig map[object.ID]bool
	// ClosedByNamespace and UnguardedByNamespace split those of the Counts by the namespace of the routes' owners.
	ClosedByNamespace, UnguardedByNamespace map[string]int
	// Statuses are those of the Gateway API objects that the fleet serves.
	Statuses gatewayapi.Statuses
	// Flavor is the router flavor that Config is for.
	Flavor kong.Flavor
	Counts Counts
	// Panics are the bugs that were hit. The caller should log them.
	Panics []model.Panic
	// Reads has each Secret and ConfigMap that was looked up for an object, declared or not. It is nil without Input.RecordReads.
	Reads map[source.Read]bool
	// Model is what Config was rendered from. It is nil without Input.KeepModel, and if no model could be built.
	Model *model.Model

	// upstreams are in the order of those in Config.
	upstreams []model.Upstream
}

// Counts say how much of the config is not as it was asked for.
type Counts struct {
	// ClosedRoutes answer 503 in place of their backend.
	ClosedRoutes int
	// UnguardedRoutes would be closed but for Options.SkipUnresolvedPlugins, or have an access rule for ingress-nginx.
	UnguardedRoutes int
	// ReorderedRoutes would be in the wrong order with KIC. With Options.KICRouteOrder they still are.
	ReorderedRoutes int
	// RetainedVersions are objects served from their last good version, or held back for their size.
	RetainedVersions int
}
