package model

import (
	"net/http"
	"strconv"

	"github.com/refgate/refgate/internal/kong"
	"github.com/refgate/refgate/internal/kong/pluginconfig"
)

// GeneratedPlugin is a plugin that a route's own spec calls for. Transformers of one type are merged.
type GeneratedPlugin struct {
	Type   string
	Config pluginconfig.Config
	// Yields leaves the plugin out if the route names one of the same type.
	Yields bool
	// Cosmetic means that the route does its job without the plugin.
	Cosmetic bool
}

func (g GeneratedPlugin) on(route *Route, configBytes int) *Plugin {
	return &Plugin{Type: g.Type, Config: g.Config, ConfigBytes: configBytes, Tags: route.Tags}
}

// ReplacePath returns the plugin that gives the backend the path in a request-transformer template.
func ReplacePath(template string) GeneratedPlugin {
	return GeneratedPlugin{Type: RequestTransformer, Config: pluginconfig.Config{"replace": pluginconfig.Config{"uri": template}}}
}

// Terminate returns a plugin that answers every request itself, after all the others have run.
func Terminate(status int, message string) GeneratedPlugin {
	return GeneratedPlugin{Type: RequestTermination, Config: pluginconfig.Config{"status_code": status, "message": message}}
}

// GRPCCode is a gRPC status code.
type GRPCCode int

// The codes of the answers that Refgate makes up.
const (
	GRPCUnimplemented GRPCCode = 12
	GRPCUnavailable   GRPCCode = 14
)

// FixedAnswer returns the plugins that answer a request with an HTTP status, and a gRPC call with a code. The first is [Terminate].
func FixedAnswer(profile kong.Profile, status int, code GRPCCode, message string) []GeneratedPlugin {
	plugins := []GeneratedPlugin{Terminate(status, message)}
	// Every gRPC client takes 503 for Unavailable, so that status needs no code.
	if status != http.StatusServiceUnavailable && profile.HasPlugin(ResponseTransformer) {
		plugins = append(plugins, answerGRPC(code))
	}
	return plugins
}

// answerGRPC returns a plugin that goes beside [Terminate], and gives a gRPC call that code.
//
// Kong answers such a call with a grpc-status that it derives from the HTTP status, but
// with no Content-Type, and without that a client looks at the HTTP status alone. The
// answer to any other request has a Content-Type and no grpc-status, so it stays as it is.
func answerGRPC(code GRPCCode) GeneratedPlugin {
	return GeneratedPlugin{Type: ResponseTransformer, Config: pluginconfig.Config{
		"add":     pluginconfig.Config{"headers": []any{"Content-Type:application/grpc"}},
		"replace": pluginconfig.Config{"headers": []any{"grpc-status:" + strconv.Itoa(int(code))}},
	}}
}
