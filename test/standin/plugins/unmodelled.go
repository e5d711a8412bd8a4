package plugins

import (
	"fmt"
	"net/http"
	"slices"
)

// observers only log or measure, so an answer is the same without them.
var observers = []string{"file-log", "http-log", "prometheus", "zipkin"}

// partlyModelled is a plugin with options that the stand-in does not enforce.
type partlyModelled interface {
	// unmodelledOption names such an option if the config uses one, and is otherwise "".
	unmodelledOption() string
}

// unmodelled takes the place of a plugin that the stand-in cannot enforce. Letting the request
// pass would make a test of that plugin succeed for no reason.
type unmodelled struct{ what string }

func (u unmodelled) reply() *Reply {
	return Exit(http.StatusNotImplemented, "the stand-in gateway does not enforce "+u.what)
}

// newInstance returns what enforces a plugin's config, or an unmodelled, or nil for an observer.
func newInstance(name string, config map[string]any) (instance, error) {
	if slices.Contains(observers, name) {
		return nil, nil
	}
	if enforced[name] == nil {
		return unmodelled{"the plugin " + name}, nil
	}
	made := enforced[name]()
	if err := decode(config, made); err != nil {
		return nil, err
	}
	if partly, ok := made.(partlyModelled); ok && partly.unmodelledOption() != "" {
		return unmodelled{fmt.Sprintf("the option %s of the plugin %s", partly.unmodelledOption(), name)}, nil
	}
	return made, nil
}

// nameIf returns the name of an option if it is in use.
func nameIf(inUse bool, name string) string {
	if inUse {
		return name
	}
	return ""
}
