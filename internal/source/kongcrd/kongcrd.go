// Package kongcrd is the source for Kong's own kinds: plugins, consumers, vaults, TCPIngresses and UDPIngresses.
package kongcrd

import (
	"github.com/refgate/refgate/internal/kong/pluginconfig"
	"github.com/refgate/refgate/internal/memo"
	"github.com/refgate/refgate/internal/object"
	"github.com/refgate/refgate/internal/source"
	"github.com/refgate/refgate/internal/source/kongcrd/credentials"
	kongv1 "github.com/refgate/refgate/pkg/apis/configuration/v1"
	"github.com/refgate/refgate/pkg/reftrack"
)

// Memo keeps what follows from one version of an object. It is for one Kong profile.
type Memo struct {
	pluginConfigs memo.Table[pluginKey, memo.Outcome[sizedConfig]]
	consumers     memo.Table[*kongv1.KongConsumer, consumerPlan]
	credentials   memo.Table[*reftrack.Object, memo.Outcome[*credentials.Credential]]
	// parsedSizes has the memory that a config or a Secret's value takes once it is parsed, by the address of its text.
	parsedSizes memo.Table[*byte, int]
}

// sizedConfig is a plugin's config and its size as JSON.
type sizedConfig struct {
	config pluginconfig.Config
	bytes  int
}

// pluginKey has a revision, because that follows the plugin's Secrets too.
type pluginKey struct {
	plugin   object.Object
	revision uint64
}

// Sweep drops what has not been used since the last call.
func (m *Memo) Sweep() {
	m.pluginConfigs.Sweep()
	m.consumers.Sweep()
	m.credentials.Sweep()
	m.parsedSizes.Sweep()
}

// unserved has the kinds that KIC would have served, and what comes of an object of each.
var unserved = map[object.Kind]string{
	object.KongConsumerGroup: "consumer groups need Kong Enterprise, so its plugins apply to nobody",
	object.KongCustomEntity:  "the entity is not in Kong",
	object.KongLicense:       "the licence is not sent to Kong",
	object.KongServiceFacade: "name the Service itself as the backend",
}

// ReportUnserved gives a finding to each object of a kind that KIC serves and Refgate does not.
func ReportUnserved(in *source.Reader) {
	for kind, consequence := range unserved {
		for _, obj := range in.Graph.OfKinds(kind) {
			in.Report.Brokenf(in.Owner(obj), "Refgate does not serve the kind %s: %s", kind, consequence)
		}
	}
}
