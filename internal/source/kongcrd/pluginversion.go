package kongcrd

import (
	"errors"
	"fmt"
	"regexp"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"

	"github.com/refgate/refgate/internal/kong"
	"github.com/refgate/refgate/internal/kong/pluginconfig"
	"github.com/refgate/refgate/internal/memo"
	"github.com/refgate/refgate/internal/model"
	"github.com/refgate/refgate/internal/object"
	"github.com/refgate/refgate/internal/references"
	"github.com/refgate/refgate/internal/source"
	kongv1 "github.com/refgate/refgate/pkg/apis/configuration/v1"
	"github.com/refgate/refgate/pkg/reftrack"
)

// pluginVersion is one version of a KongPlugin or KongClusterPlugin. Reading it needs no graph.
type pluginVersion struct {
	object object.Object
	// owner has the revision of this version.
	owner model.Owner
	// secrets has a result for each of the object's [configSources], in their order.
	secrets []reftrack.Result
}

var instanceNamePattern = regexp.MustCompile(`^([\w.~-]|[^[:ascii:]])*$`)

// read returns the plugin, with an Err if it is invalid, and the findings that do not keep it from being used.
func (v pluginVersion) read(profile kong.Profile, m *Memo) (plugin *model.Plugin, notes source.Notes) {
	settings := settingsOf(v.object)
	config, err := v.config(m)
	switch {
	case err != nil:
	case !profile.HasPlugin(settings.PluginName):
		err = fmt.Errorf("the plugin %q is not enabled in Kong", settings.PluginName)
	case settings.Ordering != nil && len(settings.Ordering.Before)+len(settings.Ordering.After) > 0:
		err = errors.New("the field ordering needs Kong Enterprise")
	}
	tags, problems := source.ParseTags(v.object)
	for _, problem := range problems {
		notes.Advisef("%s", problem)
	}

	plugin = v.broken(err)
	plugin.Config, plugin.ConfigBytes, plugin.Tags, plugin.FromSecret = config.config, config.bytes, tags, len(v.secrets) > 0
	if instanceNamePattern.MatchString(settings.InstanceName) {
		plugin.InstanceName = settings.InstanceName
	} else {
		notes.Brokenf(`instance_name is ignored: Kong allows letters, digits, ".", "-", "_" and "~"`)
	}
	return plugin, notes
}

// broken returns a plugin that cannot be used. It has just what decides which routes are closed for that, and needs no Secret.
func (v pluginVersion) broken(err error) *model.Plugin {
	settings := settingsOf(v.object)
	return &model.Plugin{Owner: v.owner, Type: settings.PluginName, Protocols: settings.Protocols, Disabled: settings.Disabled, Err: err}
}

func (v pluginVersion) config(m *Memo) (sizedConfig, error) {
	if err := v.unavailableSecret(); err != nil {
		return sizedConfig{}, err
	}
	config := m.pluginConfigs.Get(pluginKey{v.object, v.owner.Revision}, func() memo.Outcome[sizedConfig] {
		config, err := v.assembleConfig()
		return memo.OutcomeOf(sizedConfig{config, pluginconfig.Size(config)}, err)
	})
	return config.Value, config.Err
}

// unavailableSecret says why one of the Secrets has no content, or returns nil. A Secret that is gone outweighs
// any other error, since it rules out the last good version. One that is only not granted yet does not.
func (v pluginVersion) unavailableSecret() error {
	var firstUngranted error
	for i, secret := range v.secrets {
		err := source.Unavailable(secret)
		if err == nil {
			continue
		}
		err = fmt.Errorf("%s: %w", configSources(v.object)[i].field(), err)
		if !source.IsUngranted(err) {
			return err
		}
		if firstUngranted == nil {
			firstUngranted = err
		}
	}
	return firstUngranted
}

func (v pluginVersion) assembleConfig() (pluginconfig.Config, error) {
	config, err := inlineConfig(settingsOf(v.object).Config)
	if err != nil {
		return nil, err
	}
	for i, from := range configSources(v.object) {
		value, ok := v.secrets[i].Object.Data[from.key]
		switch {
		case !ok:
			err = errors.New("is missing")
		case from.patch == wholeConfig:
			config, err = pluginconfig.Parse(value)
		default:
			config, err = pluginconfig.Patch(config, from.path, value)
		}
		if err != nil {
			return nil, fmt.Errorf("%s: %s: the key %s %w", from.field(), from.secret, from.key, err)
		}
	}
	return config, nil
}

func inlineConfig(inline apiextensionsv1.JSON) (pluginconfig.Config, error) {
	if len(inline.Raw) == 0 || string(inline.Raw) == "null" {
		return pluginconfig.Config{}, nil
	}
	config, err := pluginconfig.Parse(inline.Raw)
	if err != nil {
		return nil, fmt.Errorf("config %w", err)
	}
	return config, nil
}

func settingsOf(plugin object.Object) *kongv1.PluginSettings {
	if p, ok := plugin.(*kongv1.KongPlugin); ok {
		return &p.PluginSettings
	}
	return &plugin.(*kongv1.KongClusterPlugin).PluginSettings
}

// configSource is a key of a Secret that holds a whole config, or the value for a path in it.
type configSource struct {
	secret    reftrack.Ref
	key, path string
	// patch is the index in configPatches, or else wholeConfig.
	patch int
}

const wholeConfig = -1

func (s configSource) field() string {
	if s.patch == wholeConfig {
		return "configFrom"
	}
	return fmt.Sprintf("configPatches[%d]", s.patch)
}

// configSources returns configFrom and then the configPatches, which is the order in which package references declares them.
func configSources(plugin object.Object) (sources []configSource) {
	switch p := plugin.(type) {
	case *kongv1.KongPlugin:
		if from := p.ConfigFrom; from != nil {
			key := from.SecretKeyRef
			sources = append(sources, configSource{secret: references.Secret(p.Namespace, key.Name), key: key.Key, patch: wholeConfig})
		}
		for i, patch := range p.ConfigPatches {
			key := patch.ValueFrom.SecretKeyRef
			secret := references.Secret(p.Namespace, key.Name)
			sources = append(sources, configSource{secret: secret, key: key.Key, path: patch.Path, patch: i})
		}
	case *kongv1.KongClusterPlugin:
		if from := p.ConfigFrom; from != nil {
			key := from.SecretKeyRef
			sources = append(sources, configSource{secret: references.Secret(key.Namespace, key.Name), key: key.Key, patch: wholeConfig})
		}
		for i, patch := range p.ConfigPatches {
			key := patch.ValueFrom.SecretKeyRef
			secret := references.Secret(key.Namespace, key.Name)
			sources = append(sources, configSource{secret: secret, key: key.Key, path: patch.Path, patch: i})
		}
	}
	return sources
}
