package annotations

import (
	"slices"
	"strings"

	netv1 "k8s.io/api/networking/v1"

	"github.com/refgate/refgate/internal/object"
)

// Little is kept of ingress-nginx's annotations, since they are only reported.
const (
	maxNginxKeys = 32
	// maxRuleLength has room for a list of allowed addresses that has them all.
	maxRuleLength = 32
	// omitted stands for a value that only has to be known to be there.
	omitted = "..."
)

// Services and labelled CAs have no budget, so their values have limits.
const (
	maxListLength  = 4 << 10
	maxValueLength = 512
	// tooLong stands for a value past its limit. It is valid for no annotation and is no object's name, so guards and TLS fail closed.
	tooLong = "(too long)"
)

var lists = []string{PluginList, Tags, CASecrets, CAConfigMaps, Path}

// Trim returns those of an object's annotations that are worth keeping in memory. Trimming them again changes nothing.
// Of one that is only reported as having no effect, the key is kept and the value is not.
func Trim(obj object.Object) map[string]string {
	kind, values := object.IDOf(obj).Kind, obj.GetAnnotations()
	var kept keptValues
	switch kind {
	case object.EndpointSlice, object.Namespace, object.ReferenceGrant:
		return nil
	case object.Secret, object.ConfigMap:
		if tags, ok := values[Tags]; ok {
			kept.set(Tags, within(tags, maxListLength))
		}
		return kept
	case object.Ingress:
		kept.addNginx(values)
	}
	for _, key := range firstKeys(values, func(key, value string) bool { return isMisplaced(key, value, kind) }) {
		kept.set(key, omitted)
	}
	for key, value := range values {
		switch {
		case key == IngressClass, key == netv1.AnnotationIsDefaultIngressClass:
			kept.set(key, within(value, maxValueLength))
		case !isParsedOn(key, kind):
		case kind != object.Service:
			kept.set(key, value)
		case slices.Contains(lists, key):
			kept.set(key, within(value, maxListLength))
		default:
			kept.set(key, within(value, maxValueLength))
		}
	}
	return kept
}

// TrimLabels returns those of an object's labels that are read, or reported as having no effect, or named in alsoKept.
func TrimLabels(labels map[string]string, alsoKept ...string) map[string]string {
	var kept keptValues
	for _, key := range firstKeys(labels, func(key, _ string) bool { return placeOf(key) != nil && strings.HasPrefix(key, Prefix) }) {
		kept.set(key, "")
	}
	for _, key := range append([]string{GlobalLabel, CALabel}, alsoKept...) {
		if value, ok := labels[key]; ok {
			kept.set(key, value)
		}
	}
	return kept
}

// isParsedOn reports whether the value of an annotation is read on a kind. All routes for requests share one parser.
func isParsedOn(key string, kind object.Kind) bool {
	if slices.Contains(requestRoutes, kind) {
		kind = object.Ingress
	}
	known := placeOf(key)
	return known != nil && slices.Contains(known.kinds, kind)
}

func within(value string, limit int) string {
	if len(value) > limit {
		return tooLong
	}
	return value
}

// keptValues is nil until it has something, as it is for most objects.
type keptValues map[string]string

func (k *keptValues) set(key, value string) {
	if *k == nil {
		*k = keptValues{}
	}
	(*k)[key] = value
}

func (k *keptValues) addNginx(values map[string]string) {
	var others []string
	for key, value := range values {
		switch name, isNginx := nginxName(key); {
		case !isNginx:
		case !slices.Contains(nginxAccessRules, name):
			others = append(others, key)
		case len(value) > maxRuleLength:
			k.set(key, omitted)
		default:
			k.set(key, value)
		}
	}
	slices.Sort(others)
	for _, key := range others[:min(len(others), maxNginxKeys)] {
		k.set(key, "")
	}
}
