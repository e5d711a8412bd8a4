package noeffect

import (
	"slices"
	"strings"

	netv1 "k8s.io/api/networking/v1"

	"github.com/refgate/refgate/internal/annotations"
	"github.com/refgate/refgate/internal/source"
)

// HasAccessRule reports whether an Ingress has an annotation with which ingress-nginx would keep some clients out.
func HasAccessRule(ing *netv1.Ingress) bool {
	return slices.ContainsFunc(annotations.ParseNginx(ing.Annotations), func(a annotations.Nginx) bool { return a.Restricts })
}

// noteNginx gives each access rule a finding. The other annotations share one if they have the same
// equivalent, since only ten findings of an object become Events.
func noteNginx(notes *source.Notes, ing *netv1.Ingress) {
	var equivalents []string
	keysOf := map[string][]string{}
	for _, a := range annotations.ParseNginx(ing.Annotations) {
		switch {
		case a.AllowsAll && isChallengeSolver(ing):
		case a.Restricts: // Findings are sorted by their text, which puts this one before the others.
			notes.Advisef("access rule %s is for ingress-nginx and keeps nobody out, "+
				"so the routes count as unguarded while it is there: %s", a.Key, remedy(a.Instead))
		default:
			if keysOf[a.Instead] == nil {
				equivalents = append(equivalents, a.Instead)
			}
			keysOf[a.Instead] = append(keysOf[a.Instead], a.Key)
		}
	}
	for _, instead := range equivalents {
		format := "annotation %s is for ingress-nginx and has no effect: %s"
		if len(keysOf[instead]) > 1 {
			format = "annotations %s are for ingress-nginx and have no effect: %s"
		}
		notes.Advisef(format, strings.Join(keysOf[instead], ", "), remedy(instead))
	}
}

func remedy(instead string) string {
	if instead == "" {
		return "no annotation or bundled plugin of Kong's does the same"
	}
	return "use " + instead
}

// isChallengeSolver reports whether an Ingress serves nothing but ACME challenges.
// cert-manager gives such an Ingress a list of allowed addresses that has them all, whatever its class.
func isChallengeSolver(ing *netv1.Ingress) bool {
	isOther := func(p netv1.HTTPIngressPath) bool { return !strings.HasPrefix(p.Path, "/.well-known/acme-challenge/") }
	return ing.Spec.DefaultBackend == nil && !slices.ContainsFunc(ing.Spec.Rules, func(rule netv1.IngressRule) bool {
		return rule.HTTP != nil && slices.ContainsFunc(rule.HTTP.Paths, isOther)
	})
}
