// Package filters turns the filters of a Gateway API rule into configs for Kong's bundled plugins.
package filters

import (
	"errors"
	"fmt"
	"regexp"
	"strings"

	gatewayv1 "sigs.k8s.io/gateway-api/apis/v1"

	"github.com/refgate/refgate/internal/gatewayapi"
	"github.com/refgate/refgate/internal/pluginconfig"
)

const (
	requestTransformer  = "request-transformer"
	responseTransformer = "response-transformer"
)

// Plugin is a plugin for a route. Transformers of one name are meant to be merged.
type Plugin struct {
	Name   string
	Config pluginconfig.Config
}

// Set is the filters of one rule.
type Set struct {
	// Plugins are those that do not depend on the match or the listener.
	Plugins []Plugin
	// Extensions are the names of KongPlugins.
	Extensions []string
	// Host, if set, replaces the Host that the backend sees.
	Host     string
	CORS     *CORS
	Redirect *Redirect

	prefix *string // What replaces the matched prefix.
}

// ErrExtensionKind is an ExtensionRef to something other than a KongPlugin.
var ErrExtensionKind = errors.New("only a KongPlugin of the group configuration.konghq.com can be an extension")

// Parse returns the set, and an error if a filter cannot be honoured. The set then has only the Extensions.
func Parse(filters []gatewayv1.HTTPRouteFilter) (*Set, error) {
	s := &Set{}
	var first error
	for _, f := range filters {
		if err := s.add(f); err != nil && first == nil {
			first = fmt.Errorf("the filter %s: %w", f.Type, err)
		}
	}
	if first != nil {
		return &Set{Extensions: s.Extensions}, first
	}
	if s.Host != "" {
		s.Plugins = append(s.Plugins, editHeaders(requestTransformer, "replace", "host:"+pluginconfig.Literal(s.Host)))
	}
	return s, nil
}

func (s *Set) add(f gatewayv1.HTTPRouteFilter) error {
	switch {
	case f.Type == gatewayv1.HTTPRouteFilterRequestHeaderModifier && f.RequestHeaderModifier != nil:
		return s.modifyHeaders(requestTransformer, f.RequestHeaderModifier)
	case f.Type == gatewayv1.HTTPRouteFilterResponseHeaderModifier && f.ResponseHeaderModifier != nil:
		return s.modifyHeaders(responseTransformer, f.ResponseHeaderModifier)
	case f.Type == gatewayv1.HTTPRouteFilterURLRewrite && f.URLRewrite != nil:
		return s.rewrite(f.URLRewrite)
	case f.Type == gatewayv1.HTTPRouteFilterRequestRedirect && f.RequestRedirect != nil:
		s.Redirect = (*Redirect)(f.RequestRedirect)
	case f.Type == gatewayv1.HTTPRouteFilterCORS && f.CORS != nil:
		s.CORS = (*CORS)(f.CORS)
	case f.Type == gatewayv1.HTTPRouteFilterExtensionRef:
		name, ok := gatewayapi.PluginOf(f)
		if !ok {
			return ErrExtensionKind
		}
		s.Extensions = append(s.Extensions, name)
	default:
		return errors.New("no bundled plugin can do this")
	}
	return nil
}

func (s *Set) rewrite(f *gatewayv1.HTTPURLRewriteFilter) error {
	if f.Hostname != nil {
		s.Host = string(*f.Hostname)
	}
	switch path := f.Path; {
	case path == nil:
	case path.Type == gatewayv1.FullPathHTTPPathModifier && path.ReplaceFullPath != nil:
		s.Plugins = append(s.Plugins, replacePath(pluginconfig.Literal(rooted(*path.ReplaceFullPath))))
	case path.Type == gatewayv1.PrefixMatchHTTPPathModifier && path.ReplacePrefixMatch != nil:
		s.prefix = path.ReplacePrefixMatch
	default:
		return fmt.Errorf("the path type %s is not supported", path.Type)
	}
	return nil
}

// RewritesPrefix reports whether each match of the rule needs RewritePrefix.
func (s *Set) RewritesPrefix() bool { return s.prefix != nil }

// RewritePrefix returns a regex that matches the paths with a prefix and captures
// their rest, and the plugin that puts the replacement in front of that.
func (s *Set) RewritePrefix(prefix string) (regex string, plugin Plugin) {
	const anything = `[\s\S]*` // A dot would let a path with a line break slip past the route.
	from := regexp.QuoteMeta(strings.TrimRight(prefix, "/"))
	to := pluginconfig.Literal(strings.TrimRight(rooted(*s.prefix), "/"))
	switch {
	case from == "":
		regex, to = "/("+anything+")", to+"/"
	case to == "":
		regex, to = from+"(?:/|$)("+anything+")", "/"
	default:
		regex = from + "((?:/" + anything + ")?)$"
	}
	return regex, replacePath(to + "$(uri_captures[1])")
}

func replacePath(template string) Plugin {
	return Plugin{requestTransformer, pluginconfig.Config{"replace": pluginconfig.Config{"uri": template}}}
}

// rooted returns a path with exactly one slash in front.
func rooted(path string) string { return "/" + strings.TrimLeft(path, "/") }
