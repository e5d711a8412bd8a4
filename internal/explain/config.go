package explain

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/refgate/refgate/internal/kong/pluginconfig"
)

// These functions read a plugin's config. A caller must first make sure that it did not come from a Secret.

// valueAt returns nil if the field is not set.
func valueAt(config pluginconfig.Config, path ...string) (value any) {
	for _, name := range path {
		value = config[name]
		config, _ = value.(pluginconfig.Config)
	}
	return value
}

func textAt(config pluginconfig.Config, path ...string) string {
	text, _ := valueAt(config, path...).(string)
	return text
}

func textsAt(config pluginconfig.Config, path ...string) []string {
	list, _ := valueAt(config, path...).([]any)
	return texts(list)
}

// statusIn returns a config's status_code, or else the plugin's default.
func statusIn(config pluginconfig.Config, ifUnset int) int {
	if status, err := strconv.Atoi(fmt.Sprint(config["status_code"])); err == nil {
		return status
	}
	return ifUnset
}

// headerIn returns the values that one verb of a transformer has for a header. Its entries are written "name:value".
func headerIn(config pluginconfig.Config, verb, header string) (values []string) {
	for _, entry := range textsAt(config, verb, "headers") {
		if name, value, _ := strings.Cut(entry, ":"); strings.EqualFold(name, header) {
			values = append(values, strings.TrimLeft(value, ":"))
		}
	}
	return values
}
