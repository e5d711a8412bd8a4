package graph

import (
	"slices"

	corev1 "k8s.io/api/core/v1"

	"github.com/refgate/refgate/internal/object"
	"github.com/refgate/refgate/pkg/reftrack"
)

// Version is a plugin, or a Secret with a key pair, as it was in an earlier graph.
type Version struct {
	// Object is nil for a Secret.
	Object object.Object
	// Secrets are the Secret itself, or those that the plugin had. All are present.
	Secrets reftrack.Results
	// Revision is the plugin's [Graph.Revision], or the revision of the Secret's result.
	Revision uint64
}

// Usage says which versions are in one config.
type Usage struct {
	// Sequence is that of the graph that the config was made from.
	Sequence uint64
	// Retained has the revisions of the earlier versions in it. All other objects are as that graph serves them.
	Retained map[object.ID]uint64
}

// earlierVersion is a Version, and the graphs that served it.
type earlierVersion struct {
	Version
	// stored is the store's revision of an object. The store keeps that version, so that a deletion of its Secrets is noticed.
	stored uint64
	// It was served by the graphs with from <= Sequence < until.
	from, until uint64
}

// LastGood returns the earlier versions of a plugin or a Secret, newest first. If the latest
// version is invalid, the first valid one of these is retained in its place.
//
// The graph cannot tell which are valid. It keeps those that a config has in it, whether that is the
// last that a Kong accepted or only the last that was built. A standby, which pushes nothing and
// may never see its own config in Kong, therefore does not fall back further than the leader does.
func (g *Graph) LastGood(id object.ID) []Version {
	var versions []Version
	for _, earlier := range g.lastGood[id] {
		versions = append(versions, earlier.Version)
	}
	return versions
}

// keepLastGood adds the versions that g has replaced to those of the previous graph, and drops those that cannot serve again.
func keepLastGood(g, previous *Graph, usages []Usage) map[object.ID][]earlierVersion {
	kept := map[object.ID][]earlierVersion{}
	for id, versions := range previous.lastGood {
		kept[id] = slices.Clone(versions)
	}
	for id, replaced := range replacedVersions(g, previous) {
		replaced.until = g.Sequence
		if older := kept[id]; len(older) > 0 {
			replaced.from = older[0].until
		}
		kept[id] = slices.Insert(kept[id], 0, replaced)
	}
	for id, versions := range kept {
		kept[id] = slices.DeleteFunc(versions, func(earlier earlierVersion) bool {
			return earlier.isRevoked(id, g) || !slices.ContainsFunc(usages, func(usage Usage) bool { return earlier.isIn(id, usage) })
		})
		if len(kept[id]) == 0 {
			delete(kept, id)
		}
	}
	return kept
}

// replacedVersions returns the plugins, key pairs and objects that may be held back which
// the previous graph served, and g has in another version.
func replacedVersions(g, previous *Graph) map[object.ID]earlierVersion {
	replaced := map[object.ID]earlierVersion{}
	if g.Sequence == previous.Sequence {
		return replaced
	}
	changedSecrets := g.snapshot.ChangedSecrets(previous.snapshot)
	for _, secret := range changedSecrets {
		if mayHoldKeyPair(secret) {
			version := Version{Secrets: reftrack.Results{secret}, Revision: secret.Revision}
			replaced[object.IDOfRef(secret.Ref)] = earlierVersion{Version: version}
		}
	}
	for _, id := range pluginsThatMayHaveChanged(g, len(changedSecrets) > 0) {
		old := previous.version(id)
		if old == nil || previous.isUndecided(old) || previous.Revision(id) == g.Revision(id) {
			continue
		}
		version := Version{Object: old.Object, Revision: previous.Revision(id)}
		for _, ref := range old.Secrets {
			version.Secrets = append(version.Secrets, previous.snapshot.Secret(ref))
		}
		if version.Secrets.Complete() {
			replaced[id] = earlierVersion{Version: version, stored: old.Revision}
		}
	}
	for id := range g.nodes {
		if old := previous.version(id); mayBeHeldBack(id.Kind) && old != nil && old.Revision != revisionOf(g.version(id)) {
			replaced[id] = earlierVersion{Version: Version{Object: old.Object, Revision: old.Revision}, stored: old.Revision}
		}
	}
	return replaced
}

func pluginsThatMayHaveChanged(g *Graph, secretsChanged bool) (plugins []object.ID) {
	for id := range g.nodes {
		if id.Kind == object.KongPlugin || id.Kind == object.KongClusterPlugin {
			plugins = append(plugins, id)
		}
	}
	if !secretsChanged {
		return plugins
	}
	for _, kind := range []object.Kind{object.KongPlugin, object.KongClusterPlugin} {
		for id, version := range g.snapshot.OfKind(kind) {
			if len(version.Secrets) > 0 {
				plugins = append(plugins, id)
			}
		}
	}
	return plugins
}

// mayHoldKeyPair is false for credentials and the like, of which no earlier value is ever kept.
func mayHoldKeyPair(secret reftrack.Result) bool {
	if secret.State != reftrack.Present || secret.Ref.Kind != reftrack.Secret {
		return false
	}
	return secret.Object.Data[corev1.TLSCertKey] != nil || secret.Object.Data[corev1.TLSPrivateKeyKey] != nil
}

// isRevoked reports whether the plugin, or any Secret that the version has a value from, has been deleted since.
// Another UID means that it was deleted and made again.
func (e earlierVersion) isRevoked(id object.ID, g *Graph) bool {
	if e.Object != nil {
		if current := g.Object(id); current == nil || current.GetUID() != e.Object.GetUID() {
			return true
		}
	}
	return slices.ContainsFunc(e.Secrets, func(then reftrack.Result) bool {
		now := g.snapshot.Secret(then.Ref)
		return now.State != reftrack.Present || now.Object.UID != then.Object.UID
	})
}

func (e earlierVersion) isIn(id object.ID, usage Usage) bool {
	if revision, retained := usage.Retained[id]; retained {
		return revision == e.Revision
	}
	return e.from <= usage.Sequence && usage.Sequence < e.until
}
