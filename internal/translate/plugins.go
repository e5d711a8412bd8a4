package translate

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/refgate/refgate/internal/object"
	"github.com/refgate/refgate/internal/pluginconfig"
	"github.com/refgate/refgate/internal/references"
	kongv1 "github.com/refgate/refgate/pkg/apis/configuration/v1"
	"github.com/refgate/refgate/pkg/reftrack"
)

const (
	requestTermination  = "request-termination"
	requestTransformer  = "request-transformer"
	responseTransformer = "response-transformer"
)

// What matters about Kong's bundled plugins. Any other is taken for a guard.
var (
	// observers only log, measure or trace, so routes are safe without them.
	observers = []string{
		"correlation-id", "datadog", "file-log", "http-log", "loggly", "opentelemetry",
		"prometheus", "statsd", "syslog", "tcp-log", "udp-log", "zipkin",
	}
	// responders answer by themselves, so they would serve a closed route.
	responders = []string{"ai-proxy", "aws-lambda", "azure-functions", "proxy-cache", "redirect"}
	// consumerless plugins run before there is a consumer, and Kong refuses to bind them to one.
	consumerless = []string{
		"acl", "acme", "ai-request-transformer", "basic-auth", "bot-detection", "cors", "hmac-auth", "jwt",
		"key-auth", "ldap-auth", "oauth2", "post-function", "pre-function", "session", "standard-webhooks",
	}
)

// plugin is a KongPlugin, a KongClusterPlugin or a generated plugin, ready to be bound.
type plugin struct {
	id           object.ID // Zero if generated.
	uid          types.UID
	unit         Unit
	name         string // Its type, in Kong.
	config       pluginconfig.Config
	instanceName string
	protocols    []string
	disabled     bool
	merged       bool // It has the config of another as well.
	tags         []*string
	// err says why the plugin cannot be used.
	err error
}

// isGuard reports whether a route must not be served without the plugin.
func (p *plugin) isGuard() bool { return !p.disabled && !slices.Contains(observers, p.name) }

// configSource is a key of a Secret that holds a whole config, or a value for a path in it.
type configSource struct {
	field, key, path string
	secret           reftrack.Ref
	whole            bool
}

func pluginSpec(obj object.Object) (settings *kongv1.PluginSettings, sources []configSource) {
	patchField := func(i int) string { return fmt.Sprintf("configPatches[%d]", i) }
	switch p := obj.(type) {
	case *kongv1.KongPlugin:
		settings = &p.PluginSettings
		if from := p.ConfigFrom; from != nil {
			key := from.SecretKeyRef
			sources = append(sources, configSource{field: "configFrom", secret: references.Secret(p.Namespace, key.Name), key: key.Key, whole: true})
		}
		for i, patch := range p.ConfigPatches {
			key := patch.ValueFrom.SecretKeyRef
			sources = append(sources, configSource{field: patchField(i), secret: references.Secret(p.Namespace, key.Name), key: key.Key, path: patch.Path})
		}
	case *kongv1.KongClusterPlugin:
		settings = &p.PluginSettings
		if from := p.ConfigFrom; from != nil {
			key := from.SecretKeyRef
			sources = append(sources, configSource{field: "configFrom", secret: references.Secret(key.Namespace, key.Name), key: key.Key, whole: true})
		}
		for i, patch := range p.ConfigPatches {
			key := patch.ValueFrom.SecretKeyRef
			sources = append(sources, configSource{field: patchField(i), secret: references.Secret(key.Namespace, key.Name), key: key.Key, path: patch.Path})
		}
	}
	return settings, sources
}

// plugin returns the version to use of a KongPlugin or KongClusterPlugin, and tells it what is wrong with it.
func (t *translator) plugin(obj object.Object) *plugin {
	id := object.IDOf(obj)
	if p, ok := t.plugins[id]; ok {
		return p
	}
	p := t.readPlugin(obj)
	if p.err != nil {
		if last := t.Retained.plugins[id]; last.mayStandInFor(p) && t.refusal(last.unit) == nil {
			t.report(obj, "%w; %s", p.err, retainedNote)
			t.result.Counts.RetainedVersions++
			p = last
		} else {
			t.report(obj, "%w; %s", p.err, t.effectOfLosing(p, "the routes that use it are"))
		}
	}
	if t.plugins[id] = p; p.err == nil {
		t.result.Retained.plugins[id] = p
	}
	return p
}

// mayStandInFor reports whether p, which may be nil, can be retained in place of a broken
// later version. One that was switched off is no substitute for a guard that is wanted now.
func (p *plugin) mayStandInFor(broken *plugin) bool {
	return p != nil && p.uid == broken.uid && !isUnavailable(broken.err) && (p.isGuard() || !broken.isGuard())
}

// effectOfLosing says what becomes of a subject, such as "its routes are", that cannot have the plugin.
func (t *translator) effectOfLosing(p *plugin, subject string) string {
	switch {
	case !p.isGuard():
		return subject + " served without it"
	case t.Options.SkipUnresolvedPlugins:
		return subject + " served without it, and would be closed but for --unresolved-plugin=skip"
	default:
		return subject + " closed"
	}
}

var instanceNamePattern = regexp.MustCompile(`^([\w.~-]|[^[:ascii:]])*$`)

func (t *translator) readPlugin(obj object.Object) *plugin {
	settings, sources := pluginSpec(obj)
	p := &plugin{
		id: object.IDOf(obj), uid: obj.GetUID(), unit: t.unitOf(PluginPart, object.IDOf(obj), ""), tags: t.tags(obj),
		name: settings.PluginName, instanceName: settings.InstanceName, protocols: settings.Protocols, disabled: settings.Disabled,
	}
	p.unit.Secret = len(sources) > 0
	p.config, p.err = t.pluginConfig(obj, settings.Config, sources)
	switch {
	case p.err != nil:
	case !t.Kong.HasPlugin(p.name):
		p.err = fmt.Errorf("the plugin %q is not enabled in Kong", p.name)
	case settings.Ordering != nil && len(settings.Ordering.Before)+len(settings.Ordering.After) > 0:
		p.err = errors.New("the field ordering needs Kong Enterprise")
	default:
		p.err = t.refusal(p.unit)
	}
	if !instanceNamePattern.MatchString(p.instanceName) {
		t.report(obj, `instance_name is ignored: Kong allows letters, digits, ".", "-", "_" and "~"`)
		p.instanceName = ""
	}
	return p
}

func (t *translator) pluginConfig(obj object.Object, inline apiextensionsv1.JSON, sources []configSource) (pluginconfig.Config, error) {
	// A Secret that is gone outweighs any other fault, since it rules out the retained version.
	secrets := make([]*reftrack.Object, len(sources))
	var unavailable error
	for i, source := range sources {
		held, err := t.read(obj, source.secret)
		if secrets[i] = held.Object; err != nil {
			unavailable = cmp.Or(unavailable, fmt.Errorf("%s: %w", source.field, err))
		}
	}
	if unavailable != nil {
		return nil, unavailable
	}
	p := t.Memo.pluginConfigs.get(pluginKey{obj, t.Snapshot.Revision(object.IDOf(obj))}, func() (p parsed[pluginconfig.Config]) {
		p.value, p.err = assembleConfig(inline, sources, secrets)
		return p
	})
	return p.value, p.err
}

func assembleConfig(inline apiextensionsv1.JSON, sources []configSource, secrets []*reftrack.Object) (pluginconfig.Config, error) {
	config, err := inlineConfig(inline)
	if err != nil {
		return nil, err
	}
	for i, source := range sources {
		value, ok := secrets[i].Data[source.key]
		switch {
		case !ok:
			err = errors.New("is missing")
		case source.whole:
			config, err = pluginconfig.Parse(value)
		default:
			config, err = pluginconfig.Patch(config, source.path, value)
		}
		if err != nil {
			return nil, fmt.Errorf("%s: %s: the key %s %w", source.field, source.secret, source.key, err)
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
