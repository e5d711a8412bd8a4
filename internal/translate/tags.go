package translate

import (
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/types"

	"github.com/refgate/refgate/internal/annotations"
	"github.com/refgate/refgate/internal/object"
	"github.com/refgate/refgate/pkg/reftrack"
)

const (
	nameTag      = "k8s-name:"
	namespaceTag = "k8s-namespace:"
	kindTag      = "k8s-kind:"
)

// tagsFor returns the tags that tie an entity to its object, then the user's own.
func tagsFor(id object.ID, uid types.UID, values map[string]string) ([]*string, []annotations.Problem) {
	extra, problems := annotations.ParseTags(values)
	kind := id.Kind.Type()
	tags := make([]string, 0, 6+len(extra))
	for _, tag := range [...][2]string{
		{nameTag, id.Name},
		{namespaceTag, id.Namespace},
		{kindTag, string(id.Kind)},
		{"k8s-uid:", string(uid)},
		{"k8s-group:", kind.Group},
		{"k8s-version:", kind.Versions[0]},
	} {
		if tag[1] != "" {
			tags = append(tags, tag[0]+tag[1])
		}
	}
	own := tags
	for _, tag := range extra {
		if !slices.Contains(own, tag) {
			tags = append(tags, tag)
		}
	}
	return pointers(tags), problems
}

func (t *translator) tags(obj object.Object) []*string {
	tags, problems := tagsFor(object.IDOf(obj), obj.GetUID(), obj.GetAnnotations())
	for _, problem := range problems {
		t.advise(obj, "%s", problem)
	}
	return tags
}

// heldTags returns the tags of a Secret or ConfigMap, and tells its referrer of bad ones.
func (t *translator) heldTags(referrer object.Object, held *reftrack.Object) []*string {
	tags, problems := tagsFor(object.IDOfRef(held.Ref), held.UID, held.Annotations)
	for _, problem := range problems {
		t.advise(referrer, "%s: %s", held.Ref, problem)
	}
	return tags
}

// SourceOf returns the object that an entity's tags name. Ours come first, so users' tags cannot pose as them.
func SourceOf(tags []string) (id object.ID, ok bool) {
	take := func(prefix string) string {
		if len(tags) == 0 || !strings.HasPrefix(tags[0], prefix) {
			return ""
		}
		value := tags[0][len(prefix):]
		tags = tags[1:]
		return value
	}
	id.Name, id.Namespace, id.Kind = take(nameTag), take(namespaceTag), object.Kind(take(kindTag))
	return id, id.Name != "" && id.Kind != ""
}

// pointers is for go-kong, whose lists are of pointers. It returns nil for an empty list.
func pointers(values []string) []*string {
	if len(values) == 0 {
		return nil
	}
	out := make([]*string, len(values))
	for i := range values {
		out[i] = &values[i]
	}
	return out
}

// optional is for go-kong's fields, where unset is nil.
func optional[T comparable](value T) *T {
	var zero T
	if value == zero {
		return nil
	}
	return &value
}
