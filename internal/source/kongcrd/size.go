package kongcrd

import (
	"errors"
	"iter"

	"github.com/refgate/refgate/internal/kong/pluginconfig"
	"github.com/refgate/refgate/internal/model"
	"github.com/refgate/refgate/internal/object"
	"github.com/refgate/refgate/internal/references"
	"github.com/refgate/refgate/internal/source"
)

// This file counts the memory that plugin configs take once they are parsed. A Secret is held once, but it is
// parsed for each plugin and each patch that names it. The renderer counts the bytes that Kong is sent.

// largeConfig is the least that is counted. A smaller config takes about as much as the object that it comes from.
const largeConfig = 16 << 10

var errConfigTooLarge = errors.New("its config is too large, with each value from a Secret counted as often as it is named")

// count charges for the plugins of all the references before any of them is parsed, so that none is parsed unless all fit.
func (p *Plugins) count(refs iter.Seq[*model.PluginRef]) {
	for ref := range refs {
		id := references.PluginID(ref.Name)
		if ref.Plugin != nil || p.counted[id] || !p.in.IsGranted(ref.By.ID, id) {
			continue
		}
		p.counted[id] = true
		obj := p.in.Graph.Object(id)
		if obj == nil || p.in.Graph.Undecided(id) != "" {
			continue
		}
		v := p.latestVersion(obj)
		var unheard model.Report // Reading the plugin gives the same error or panic, and reports it.
		_ = unheard.Try(v.owner, func() { _ = p.charge(v) })
	}
}

// charge counts one version of a plugin, once, and returns an error if it must not be parsed.
func (p *Plugins) charge(v pluginVersion) error {
	// A cluster plugin is the operator's, and setting a global one aside would close every route.
	if v.owner.ID.Kind == object.KongClusterPlugin {
		return nil
	}
	memory := v.memory(p.opts.Memo)
	if memory < largeConfig {
		return nil
	}
	group := (&model.Plugin{Owner: v.owner, FromSecret: len(v.secrets) > 0}).Group(model.PluginEntities)
	if err := p.in.Groups.Oversized[group]; err != nil {
		return err
	}
	if !p.charged[group] {
		p.charged[group] = true
		p.in.Meter.ChargeGroup(v.owner, group, model.Memory(2*memory)) // After an edit the previous config is in memory too.
	}
	if p.in.Meter.IsFull() {
		return errConfigTooLarge
	}
	return nil
}

// memory returns what the config takes once it is parsed. That is nothing if a Secret is missing, since it is then not parsed.
func (v pluginVersion) memory(m *Memo) (bytes int) {
	memoryOf := func(data []byte) int {
		if len(data) == 0 {
			return 0
		}
		return *m.parsedSizes.Get(&data[0], func() int { return pluginconfig.Memory(data) })
	}
	for i, from := range configSources(v.object) {
		if source.Unavailable(v.secrets[i]) != nil {
			return 0
		}
		bytes += memoryOf(v.secrets[i].Object.Data[from.key]) + pluginconfig.PathMemory(from.path)
	}
	return bytes + memoryOf(settingsOf(v.object).Config.Raw)
}
