package translate

import (
	netv1 "k8s.io/api/networking/v1"

	"github.com/refgate/refgate/internal/object"
	"github.com/refgate/refgate/internal/pki"
	"github.com/refgate/refgate/internal/pluginconfig"
	kongv1 "github.com/refgate/refgate/pkg/apis/configuration/v1"
	"github.com/refgate/refgate/pkg/reftrack"
)

// Memo remembers work that depends on one version of one object. Stored objects
// never change, so their addresses are the keys. What a translation does not use
// is dropped at its end. A Memo serves one translation at a time, and
// always the same Options and Kong profile.
type Memo struct {
	keyPairs      memo[*reftrack.Object, parsed[*pki.KeyPair]]
	credentials   memo[*reftrack.Object, parsed[*credential]]
	consumers     memo[*kongv1.KongConsumer, *consumerPlan]
	pluginConfigs memo[pluginKey, parsed[pluginconfig.Config]]
	ingresses     memo[ingressKey, *ingressPlan]
	gatewayRoutes memo[object.Object, *routePlan]
}

type ingressKey struct {
	ingress     *netv1.Ingress
	legacyRegex bool
}

// pluginKey has a revision, which follows the plugin's Secrets too.
type pluginKey struct {
	plugin   object.Object
	revision uint64
}

type parsed[T any] struct {
	value T
	err   error
}

func (m *Memo) sweep() {
	m.keyPairs.sweep()
	m.credentials.sweep()
	m.consumers.sweep()
	m.pluginConfigs.sweep()
	m.ingresses.sweep()
	m.gatewayRoutes.sweep()
}

type memo[K comparable, V any] struct {
	entries map[K]*memoEntry[V]
}

type memoEntry[V any] struct {
	value V
	used  bool
}

func (m *memo[K, V]) get(key K, compute func() V) V {
	entry, ok := m.entries[key]
	if !ok {
		if m.entries == nil {
			m.entries = map[K]*memoEntry[V]{}
		}
		entry = &memoEntry[V]{value: compute()}
		m.entries[key] = entry
	}
	entry.used = true
	return entry.value
}

// sweep drops the entries that have not been used since the last call.
func (m *memo[K, V]) sweep() {
	for key, entry := range m.entries {
		if !entry.used {
			delete(m.entries, key)
		}
		entry.used = false
	}
}
