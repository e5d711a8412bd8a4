package kongcrd

import (
	"errors"
	"fmt"
	"iter"
	"slices"
	"unicode/utf8"

	"github.com/refgate/refgate/internal/annotations"
	"github.com/refgate/refgate/internal/graph"
	"github.com/refgate/refgate/internal/model"
	"github.com/refgate/refgate/internal/object"
	"github.com/refgate/refgate/internal/references"
	"github.com/refgate/refgate/internal/source"
	kongv1 "github.com/refgate/refgate/pkg/apis/configuration/v1"
	"github.com/refgate/refgate/pkg/reftrack"
)

// PluginOptions are what reading plugins depends on.
type PluginOptions struct {
	Unresolved model.UnresolvedPolicy
	Memo       *Memo
}

// Plugins reads KongPlugins and KongClusterPlugins. It reads each once, and only when something asks for it.
type Plugins struct {
	in     *source.Reader
	opts   PluginOptions
	byName map[model.PluginName]*model.Plugin
	byID   map[object.ID]*model.Plugin
	loaded []*model.Plugin
	// counted has the KongPlugins that have been looked at for their size, and charged the versions that the meter knows of.
	counted map[object.ID]bool
	charged map[model.EntityGroup]bool
}

// NewPlugins returns a reader that has read nothing yet.
func NewPlugins(in *source.Reader, opts PluginOptions) *Plugins {
	return &Plugins{
		in: in, opts: opts, byName: map[model.PluginName]*model.Plugin{}, byID: map[object.ID]*model.Plugin{},
		counted: map[object.ID]bool{}, charged: map[model.EntityGroup]bool{},
	}
}

// Globals returns the plugins that ask to apply to every route, oldest first.
func (p *Plugins) Globals() (globals []*model.Plugin) {
	for _, obj := range graph.All[*kongv1.KongClusterPlugin](p.in.Graph) {
		if annotations.IsGlobal(obj) {
			globals = append(globals, p.load(obj))
		}
	}
	return globals
}

// ResolveAll resolves each reference.
func (p *Plugins) ResolveAll(refs iter.Seq[*model.PluginRef]) {
	p.count(refs)
	for ref := range refs {
		p.Resolve(ref)
	}
}

// Resolve gives a reference its plugin, unless it has one: the KongPlugin of that name, or else the KongClusterPlugin.
func (p *Plugins) Resolve(ref *model.PluginRef) {
	id := references.PluginID(ref.Name)
	switch {
	case ref.Plugin != nil:
	case !p.in.IsGranted(ref.By.ID, id):
		ref.Denied = true
		ref.Plugin = &model.Plugin{Err: fmt.Errorf("%s is in another namespace, and no ReferenceGrant there allows its use", id)}
	case p.byName[ref.Name] != nil:
		ref.Plugin = p.byName[ref.Name]
	default:
		ref.Plugin = p.find(ref.Name)
		p.byName[ref.Name] = ref.Plugin
	}
}

func (p *Plugins) find(name model.PluginName) *model.Plugin {
	for _, id := range references.PluginCandidates(name) {
		if obj := p.in.Graph.Object(id); obj != nil {
			return p.load(obj)
		}
	}
	const message = "%s does not exist, nor does a KongClusterPlugin of that name with our ingress class"
	return &model.Plugin{Err: fmt.Errorf(message, references.PluginID(name))}
}

// load returns the version of a plugin to use, and gives the object a finding if that is not its latest.
func (p *Plugins) load(obj object.Object) *model.Plugin {
	id := object.IDOf(obj)
	if plugin, ok := p.byID[id]; ok {
		return plugin
	}
	plugin := p.latest(obj)
	plugin.Err = abridge(plugin.Err)
	// With a full meter the translation is tried again, and its earlier versions must not give way together with this one.
	if broken := plugin; broken.Err != nil && !p.in.Meter.IsFull() {
		effect := p.opts.Unresolved.Effect(broken, "the routes that use it are")
		if last := p.lastGood(broken); last != nil {
			plugin, effect = last, source.RetainedNote
		}
		p.in.Report.Brokenf(broken.Owner, "%w; %s", broken.Err, effect)
	}
	p.byID[id] = plugin
	p.loaded = append(p.loaded, plugin)
	return plugin
}

// maxCause is the most characters of why a plugin is broken. That may quote its author, and each route and consumer repeats it.
const maxCause = 1000

// abridge returns an error with a message of limited length, or nil for nil.
func abridge(err error) error {
	if err == nil || utf8.RuneCountInString(err.Error()) <= maxCause {
		return err
	}
	return abridgedError{message: fmt.Sprintf("%.*s...", maxCause, err.Error()), cause: err}
}

type abridgedError struct {
	message string
	cause   error
}

func (e abridgedError) Error() string { return e.message }

func (e abridgedError) Unwrap() error { return e.cause }

// latest reads the version of a plugin that is in the graph.
func (p *Plugins) latest(obj object.Object) *model.Plugin {
	if reason := p.in.Graph.Undecided(object.IDOf(obj)); reason != "" {
		return pluginVersion{object: obj, owner: p.in.Owner(obj)}.broken(errors.New(reason))
	}
	v := p.latestVersion(obj)
	plugin, notes := p.read(v)
	notes.ReportTo(p.in.Report, v.owner)
	return plugin
}

// latestVersion is the only place where a plugin's Secrets are read.
func (p *Plugins) latestVersion(obj object.Object) pluginVersion {
	v := pluginVersion{object: obj, owner: p.in.Owner(obj)}
	for _, from := range configSources(obj) {
		v.secrets = append(v.secrets, p.in.Resolve(v.owner, from.secret))
	}
	return v
}

// read returns one version of a plugin, with an Err if it is invalid, too large, or Kong has refused it.
func (p *Plugins) read(v pluginVersion) (plugin *model.Plugin, notes source.Notes) {
	err := p.in.Report.Try(v.owner, func() {
		if err := p.charge(v); err != nil {
			plugin = v.broken(err)
			return
		}
		plugin, notes = v.read(p.in.Kong, p.opts.Memo)
	})
	if err != nil {
		return v.broken(err), nil
	}
	if plugin.Err == nil {
		plugin.Err = p.in.Groups.Admit(plugin.Group(model.PluginEntities))
	}
	return plugin, notes
}

// lastGood returns the version to serve in place of a broken one, or nil.
func (p *Plugins) lastGood(broken *model.Plugin) *model.Plugin {
	for _, earlier := range p.in.Graph.LastGood(broken.Owner.ID) {
		v := pluginVersion{object: earlier.Object, owner: broken.Owner}
		v.owner.Revision = earlier.Revision
		for _, from := range configSources(earlier.Object) {
			i := slices.IndexFunc(earlier.Secrets, func(secret reftrack.Result) bool { return secret.Ref == from.secret })
			v.secrets = append(v.secrets, earlier.Secrets[i])
		}
		if !mayStandIn(v.broken(nil), broken) {
			continue
		}
		awaitsGrant := source.IsUngranted(broken.Err) && broken.IsGuard()
		if awaitsGrant && !onlyNamesOtherSecrets(v, p.latestVersion(p.in.Graph.Object(broken.Owner.ID))) {
			continue
		}
		if plugin, _ := p.read(v); plugin.Err == nil {
			p.in.Retain(broken.Owner.ID, earlier)
			return plugin
		}
	}
	return nil
}

// mayStandIn reports whether an earlier version of a plugin can be served in place of a broken later one.
func mayStandIn(earlier, broken *model.Plugin) bool {
	isUngranted := source.IsUngranted(broken.Err)
	switch {
	case source.IsUnavailable(broken.Err) && !isUngranted:
		return false // Deleting a plugin's Secret revokes it.
	case isUngranted && broken.Disabled:
		return false // It needs no Secret to be switched off.
	case errors.Is(broken.Err, model.ErrPanic):
		return false // Nothing is known of the later version, not even whether it revokes the earlier.
	case (isUngranted || errors.Is(broken.Err, model.ErrOverBudget)) && broken.IsGuard() &&
		(earlier.Type != broken.Type || !slices.Equal(earlier.Protocols, broken.Protocols)):
		return false // The later version may well be valid, and asks for another guard.
	default:
		return earlier.IsGuard() || !broken.IsGuard() // One that was switched off is no substitute for a guard that is wanted now.
	}
}

// Loaded returns the plugins that have been read so far, usable or not.
func (p *Plugins) Loaded() []*model.Plugin { return p.loaded }

// CheckPlugin reports what is wrong with one plugin by itself, and returns it if it is usable.
// A missing Secret is no finding here, since it may be yet to come.
func CheckPlugin(in *source.Reader, obj object.Object) *model.Plugin {
	plugin := NewPlugins(in, PluginOptions{Memo: &Memo{}}).latest(obj)
	if plugin.Err == nil {
		return plugin
	}
	if !source.IsUnavailable(plugin.Err) {
		in.Report.Brokenf(plugin.Owner, "%w", plugin.Err)
	}
	return nil
}
