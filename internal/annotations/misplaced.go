package annotations

import (
	"fmt"
	"slices"
	"strings"

	"github.com/refgate/refgate/internal/object"
)

// maxMisplaced bounds the work for one object, which may have thousands of keys.
const maxMisplaced = 20

// retired has the names from before KIC 1.0, and what has replaced each.
var retired = map[string]string{
	"plugins.konghq.com":                   PluginList,
	"configuration.konghq.com":             Override,
	"configuration.konghq.com/protocol":    Protocol,
	"configuration.konghq.com/protocols":   Protocols,
	"configuration.konghq.com/client-cert": ClientCert,
}

var secretLabels = []string{CredentialLabel, CALabel, Prefix + "validate"}

// Misplaced describes each of an object's Kong annotations and labels that has no effect, because it is unknown or on the wrong kind.
func Misplaced(obj object.Object) (messages []string) {
	kind := object.IDOf(obj).Kind
	for _, key := range firstKeys(obj.GetAnnotations(), func(key, value string) bool { return isMisplaced(key, value, kind) }) {
		messages = append(messages, describeMisplaced(key, kind))
	}
	// Other tools have labels with Kong's prefix, so an unknown one is no mistake.
	for _, key := range firstKeys(obj.GetLabels(), func(key, _ string) bool { return placeOf(key) != nil }) {
		messages = append(messages, fmt.Sprintf("label %s has no effect: it is an annotation of %s", key, placeOf(key).name))
	}
	if kind == object.KongPlugin && IsGlobal(obj) {
		messages = append(messages, "label global has no effect on a KongPlugin: only a KongClusterPlugin can apply to every route")
	}
	return messages
}

// firstKeys returns the first of the keys that are wanted, sorted.
func firstKeys(values map[string]string, wanted func(key, value string) bool) (keys []string) {
	for key, value := range values {
		if wanted(key, value) {
			keys = append(keys, key)
		}
	}
	slices.Sort(keys)
	return keys[:min(len(keys), maxMisplaced)]
}

func isMisplaced(key, value string, kind object.Kind) bool {
	if known := placeOf(key); known != nil {
		return !slices.Contains(known.kinds, kind) && strings.TrimSpace(value) != ""
	}
	return strings.HasPrefix(key, Prefix) || retired[key] != ""
}

func describeMisplaced(key string, kind object.Kind) string {
	switch known := placeOf(key); {
	case known != nil:
		return fmt.Sprintf("annotation %s has no effect on this %s: it belongs on %s", key, kind, known.name)
	case retired[key] != "":
		return fmt.Sprintf("annotation %s has no effect: it has been replaced by %s", key, withPlace(retired[key], kind))
	case slices.Contains(secretLabels, key):
		return fmt.Sprintf("annotation %s has no effect: it is a label of Secrets", key)
	default:
		return fmt.Sprintf("annotation %s is unknown and has no effect: the nearest known one is %s",
			key, withPlace(nearestKey(key, kind), kind))
	}
}

// withPlace returns a known key, and where it belongs if that is not on the kind.
func withPlace(key string, kind object.Kind) string {
	if known := placeOf(key); !slices.Contains(known.kinds, kind) {
		return key + ", which belongs on " + known.name
	}
	return key
}
