package noeffect

import (
	"strings"

	netv1 "k8s.io/api/networking/v1"
	"k8s.io/utils/ptr"
	gatewayv1 "sigs.k8s.io/gateway-api/apis/v1"

	"github.com/refgate/refgate/internal/source"
)

// looksLikePattern reports whether a path was probably meant as a regex, glob or template.
// Real paths have dots, plus signs, parentheses and dollar signs, as in /a.js, /c++, /Items(1) and /$metadata.
func looksLikePattern(path string) bool {
	return strings.ContainsAny(path, `*?[]{}|^\`) || strings.HasSuffix(path, "$") ||
		strings.Contains(path, ".+") || strings.Contains(path, ")+")
}

// NoteIngressPaths adds a finding for each path that looks like a pattern and is matched as plain text.
// regexPrefix marks a regex, and isText reports whether a path is served, and not as one.
func NoteIngressPaths(notes *source.Notes, ing *netv1.Ingress, regexPrefix string, isText func(netv1.HTTPIngressPath) bool) {
	for i, rule := range ing.Spec.Rules {
		if rule.HTTP == nil {
			continue
		}
		for j, entry := range rule.HTTP.Paths {
			marked := strings.HasPrefix(entry.Path, regexPrefix+"/")
			if !marked && !looksLikePattern(entry.Path) || !isText(entry) {
				continue
			}
			switch pathType := ptr.Deref(entry.PathType, ""); pathType {
			case netv1.PathTypeExact, netv1.PathTypePrefix:
				notes.Advisef("spec.rules[%d].http.paths[%d]: the %s path %.64q is matched as plain text, not as a pattern: "+
					"a regular expression needs the pathType ImplementationSpecific, and %.64q in front",
					i, j, pathType, entry.Path, regexPrefix)
			default:
				notes.Advisef("spec.rules[%d].http.paths[%d]: the path %.64q is matched as plain text, not as a pattern: "+
					"a regular expression needs %.64q in front", i, j, entry.Path, regexPrefix)
			}
		}
	}
}

func noteHTTPPaths(notes *source.Notes, route *gatewayv1.HTTPRoute) {
	for i, rule := range route.Spec.Rules {
		for j, match := range rule.Matches {
			path := ptr.Deref(match.Path, gatewayv1.HTTPPathMatch{})
			pathType, value := ptr.Deref(path.Type, gatewayv1.PathMatchPathPrefix), ptr.Deref(path.Value, "/")
			if pathType != gatewayv1.PathMatchRegularExpression && (looksLikePattern(value) || strings.HasPrefix(value, "/~/")) {
				notes.Advisef("spec.rules[%d].matches[%d]: the %s path %.64q is matched as plain text, not as a pattern: "+
					"a regular expression needs the type RegularExpression", i, j, pathType, value)
			}
		}
	}
}
