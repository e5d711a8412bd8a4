package annotations

import (
	"slices"
	"strings"

	"github.com/refgate/refgate/internal/object"
)

// The Ingresses of ingress-nginx itself are in the cache too, so little is kept of its annotations.
const (
	maxNginxKeys = 32
	// maxRuleLength has room for a list of allowed addresses that has them all.
	maxRuleLength = 32
	// omitted stands for an access rule that is too long to keep.
	omitted = "..."
)

// Trim returns those of an object's annotations that are worth keeping in memory. Trimming them again changes nothing.
// Of one that is only reported as having no effect, the key is kept and the value is not.
func Trim(obj object.Object) (kept map[string]string) {
	keep := func(key, value string) {
		if kept == nil {
			kept = map[string]string{}
		}
		kept[key] = value
	}
	isIngress := object.IDOf(obj).Kind == object.Ingress
	var nginxKeys []string
	for key, value := range obj.GetAnnotations() {
		name, isNginx := strings.CutPrefix(key, nginxPrefix)
		switch {
		case IsRead(key):
			keep(key, value)
		case retired[key] != "":
			keep(key, "")
		case !isNginx || !isIngress:
		case !slices.Contains(nginxAccessRules, name):
			nginxKeys = append(nginxKeys, key)
		case len(value) > maxRuleLength:
			keep(key, omitted)
		default:
			keep(key, value)
		}
	}
	slices.Sort(nginxKeys)
	for _, key := range nginxKeys[:min(len(nginxKeys), maxNginxKeys)] {
		keep(key, "")
	}
	return kept
}

// IsRead reports whether Refgate may read the value of an annotation.
func IsRead(key string) bool {
	return key == IngressClass || strings.HasPrefix(key, Prefix) ||
		strings.HasPrefix(key, "ingress.kubernetes.io/") || strings.HasPrefix(key, "ingressclass.kubernetes.io/")
}
