package inspect

import (
	"encoding/json"

	"github.com/refgate/refgate/internal/kong"
	"github.com/refgate/refgate/internal/model"
	"github.com/refgate/refgate/internal/object"
)

// Programs read these documents, so a field may be added but not renamed or removed.

type jsonID struct {
	Kind      object.Kind `json:"kind"`
	Namespace string      `json:"namespace,omitempty"`
	Name      string      `json:"name"`
}

type jsonFinding struct {
	Object   jsonID `json:"object"`
	Severity string `json:"severity"`
	Message  string `json:"message"`
}

type jsonReference struct {
	Referrer jsonID `json:"referrer"`
	Field    string `json:"field"`
	Target   jsonID `json:"target"`
	State    string `json:"state"`
	Reason   string `json:"reason,omitempty"`
}

type jsonOmission struct {
	Object jsonID `json:"object"`
	Reason string `json:"reason"`
}

// JSON returns the report for programs.
func (r Report) JSON() ([]byte, error) {
	return indented(struct {
		References []jsonReference `json:"references"`
		IfDeleted  []jsonFinding   `json:"ifDeleted,omitempty"`
		LeftOut    []jsonOmission  `json:"leftOut,omitempty"`
	}{
		References: each(r.References, func(ref Reference) jsonReference {
			return jsonReference{jsonID(ref.Referrer), ref.Field, jsonID(ref.Target), ref.State, ref.Reason}
		}),
		IfDeleted: each(r.IfDeleted, findingAsJSON),
		LeftOut:   each(r.LeftOut, omissionAsJSON),
	})
}

// JSON returns the verdict for programs.
func (v Verdict) JSON() ([]byte, error) {
	return indented(struct {
		RouterFlavor    kong.Flavor    `json:"routerFlavor"`
		KongVersion     string         `json:"kongVersion"`
		Findings        []jsonFinding  `json:"findings"`
		ClosedRoutes    int            `json:"closedRoutes"`
		UnguardedRoutes int            `json:"unguardedRoutes"`
		Assumed         []jsonID       `json:"assumed"`
		NotServed       []jsonOmission `json:"notServed"`
	}{
		RouterFlavor: v.Kong.Flavor, KongVersion: v.Kong.Version,
		Findings:     each(v.Findings, findingAsJSON),
		ClosedRoutes: v.Counts.ClosedRoutes, UnguardedRoutes: v.Counts.UnguardedRoutes,
		Assumed:   each(v.Assumed, func(id object.ID) jsonID { return jsonID(id) }),
		NotServed: each(v.NotServed, omissionAsJSON),
	})
}

func findingAsJSON(f model.Finding) jsonFinding {
	return jsonFinding{jsonID(f.Object), f.Severity.String(), f.Message}
}

func omissionAsJSON(o Omission) jsonOmission { return jsonOmission{jsonID(o.Object), o.Reason} }

// each converts a list. The result is never nil, so an empty list is not written as null.
func each[From, To any](list []From, convert func(From) To) []To {
	converted := make([]To, len(list))
	for i, item := range list {
		converted[i] = convert(item)
	}
	return converted
}

func indented(document any) ([]byte, error) {
	out, err := json.MarshalIndent(document, "", "  ")
	return append(out, '\n'), err
}
