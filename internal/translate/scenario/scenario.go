// Package scenario loads the YAML scenarios that translation is tested with. Only tests import it.
//
// A scenario is a file of manifests. Its first document holds the [Settings]. A line
// "--- # then" starts a further step, whose objects are added to those before or
// replace them, and which gets the retained versions of the step before it. The file
// is a Go template with the functions of [Keys].
package scenario

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"text/template"
	"time"

	"sigs.k8s.io/yaml"

	"github.com/refgate/refgate/internal/controller"
	"github.com/refgate/refgate/internal/kongconfig"
	"github.com/refgate/refgate/internal/manifests"
	"github.com/refgate/refgate/internal/object"
	"github.com/refgate/refgate/internal/translate"
	"github.com/refgate/refgate/pkg/reftrack"
)

// Now is the time at which every scenario is translated.
var Now = time.Date(2026, 1, 1, 0, 0, 0, 0, time.UTC)

// Settings are the first document of a scenario.
type Settings struct {
	// Flavors defaults to traditional_compatible alone.
	Flavors []kongconfig.Flavor `json:"flavors"`
	// Kong is the profile to translate for, but for its flavor.
	Kong    kongconfig.Profile `json:"kong"`
	Options translate.Options  `json:"options"`
	// SetAside lists objects, as in "KongPlugin default/auth", that Kong refuses as the last step has them.
	SetAside []string `json:"setAside"`
	// Unread lists references, as in "Ingress default/a -> Secret default/b", that are rightly declared and never read.
	Unread []string `json:"unread"`
}

// Scenario is one loaded file.
type Scenario struct {
	Name string
	Settings
	// Steps holds all objects as they stand after each step.
	Steps [][]object.Object
	Keys  *Keys
}

// LoadAll loads the scenarios in a folder.
func LoadAll(dir string) ([]*Scenario, error) {
	paths, err := filepath.Glob(filepath.Join(dir, "*.yaml"))
	if err != nil || len(paths) == 0 {
		return nil, fmt.Errorf("no scenarios in %s", dir)
	}
	all := make([]*Scenario, len(paths))
	for i, path := range paths {
		if all[i], err = load(path); err != nil {
			return nil, fmt.Errorf("%s: %w", path, err)
		}
	}
	return all, nil
}

func load(path string) (*Scenario, error) {
	source, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	s := &Scenario{Name: strings.TrimSuffix(filepath.Base(path), ".yaml"), Keys: &Keys{}}
	parsed, err := template.New(s.Name).Funcs(s.Keys.functions()).Parse(string(source))
	if err != nil {
		return nil, err
	}
	var text bytes.Buffer
	if err := parsed.Execute(&text, nil); err != nil {
		return nil, err
	}
	head, body, _ := strings.Cut(text.String(), "\n---\n")
	if err := yaml.UnmarshalStrict([]byte(head), &s.Settings); err != nil {
		return nil, err
	}
	if s.Flavors == nil {
		s.Flavors = []kongconfig.Flavor{kongconfig.TraditionalCompatible}
	}
	var objects []object.Object
	for step := range strings.SplitSeq(body, "\n--- # then\n") {
		added, err := manifests.Read(path, strings.NewReader(step), "default")
		if err != nil {
			return nil, err
		}
		objects = slices.Clone(objects)
		for _, obj := range added {
			objects = append(slices.DeleteFunc(objects, func(old object.Object) bool { return object.IDOf(old) == object.IDOf(obj) }), obj)
		}
		s.Steps = append(s.Steps, objects)
	}
	return s, nil
}

// Input returns what the last step is translated from, having taken the steps before it as accepted.
func (s *Scenario) Input(ctx context.Context, flavor kongconfig.Flavor) translate.Input {
	in := translate.Input{Now: Now, Kong: s.Kong, Options: s.Options}
	in.Kong.Flavor = flavor
	ours := controller.Options{IngressClass: "kong", Gateways: controller.GatewayOptions{Front: s.Options.Fleet.Front}}
	earlier := map[translate.Unit]bool{}
	for i, objects := range s.Steps {
		if i > 0 {
			in.SetAside = func(u translate.Unit) (string, bool) {
				earlier[u] = true
				return "", false
			}
			in.Retained = translate.Translate(in).Retained
		}
		in.Snapshot = controller.Settle(ctx, ours, objects, revised(manifests.Lookup(objects), i))
	}
	in.SetAside = func(u translate.Unit) (string, bool) {
		return "a reason of Kong's", !earlier[u] && slices.Contains(s.SetAside, u.Source.String())
	}
	return in
}

// revised makes each Secret a new version in each step.
func revised(lookup controller.Lookup, step int) controller.Lookup {
	return func(ref reftrack.Ref) reftrack.Result {
		result := lookup(ref)
		result.Revision = uint64(step + 1)
		return result
	}
}
