package admission

import (
	"bytes"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	netv1 "k8s.io/api/networking/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	utiljson "k8s.io/apimachinery/pkg/util/json"

	"github.com/refgate/refgate/internal/annotations"
	"github.com/refgate/refgate/internal/gatewayapi"
	"github.com/refgate/refgate/internal/object"
	"github.com/refgate/refgate/internal/references"
	kongv1beta1 "github.com/refgate/refgate/pkg/apis/configuration/v1beta1"
)

// A review takes memory by these four measures of its object. At any one of the limits that is some tens of MiB.
const (
	maxValues     = 50_000
	maxReferences = 10_000
	// Each path is translated with its own copy of what the annotations list.
	maxRepeatedItems = 50_000
	maxRepeatedBytes = 10 << 20
	// An object is large from this fraction of a limit on.
	largeFraction = 10
)

// size is what an object will cost to review.
type size struct{ values, references, repeatedItems, repeatedBytes int }

// excess says which limit the size is past. It is empty if there is none.
func (s size) excess() string {
	switch {
	case s.values > maxValues:
		return fmt.Sprintf("it has %d values, and the limit is %d", s.values, maxValues)
	case s.references > maxReferences:
		return fmt.Sprintf("it names %d other objects, and the limit is %d", s.references, maxReferences)
	case s.repeatedItems > maxRepeatedItems:
		return fmt.Sprintf("its paths times the items in its %s annotations come to %d, and the limit is %d",
			annotations.Prefix, s.repeatedItems, maxRepeatedItems)
	case s.repeatedBytes > maxRepeatedBytes:
		return fmt.Sprintf("its paths times the bytes in its %s annotations come to %d, and the limit is %d",
			annotations.Prefix, s.repeatedBytes, maxRepeatedBytes)
	default:
		return ""
	}
}

func (s size) isLarge() bool {
	return s.values > maxValues/largeFraction || s.references > maxReferences/largeFraction ||
		s.repeatedItems > maxRepeatedItems/largeFraction || s.repeatedBytes > maxRepeatedBytes/largeFraction
}

// submission is one version of an object in a request.
type submission struct {
	// object has only what says whose it is, if the size is past a limit.
	object object.Object
	size   size
}

// decodeWithinLimits decodes an object, but not one whose many small values would take far more memory than their text.
// Of that it decodes only what says whose it is, which includes the labels that choose its shard.
func decodeWithinLimits(kind object.Kind, raw []byte, shardLabels []string) (*submission, error) {
	s := &submission{object: kind.Type().New(), size: size{values: countJSONValues(raw)}}
	if s.size.excess() == "" {
		if err := utiljson.Unmarshal(raw, s.object); err != nil {
			return nil, err
		}
		s.size.measure(s.object)
	}
	if s.size.excess() == "" {
		return s, nil
	}
	s.object = kind.Type().New()
	return s, decodeIdentity(raw, shardLabels, s.object)
}

// identity is the fields by which an object is ours or another controller's.
type identity struct {
	Metadata struct {
		Name              string          `json:"name"`
		Namespace         string          `json:"namespace"`
		DeletionTimestamp *metav1.Time    `json:"deletionTimestamp,omitempty"`
		Labels            json.RawMessage `json:"labels,omitempty"`
		Annotations       struct {
			Class string `json:"kubernetes.io/ingress.class,omitempty"`
		} `json:"annotations"`
	} `json:"metadata"`
	Spec struct {
		IngressClassName json.RawMessage `json:"ingressClassName,omitempty"`
		ParentRefs       json.RawMessage `json:"parentRefs,omitempty"`
		ControlPlaneRef  json.RawMessage `json:"controlPlaneRef,omitempty"`
	} `json:"spec"`
}

func decodeIdentity(raw []byte, shardLabels []string, into object.Object) error {
	var id identity
	if err := utiljson.Unmarshal(raw, &id); err != nil {
		return err
	}
	if countJSONValues(id.Spec.ParentRefs) > maxValues/largeFraction { // No API server would have let it get here.
		id.Spec.ParentRefs = nil
	}
	labels, err := pickLabels(id.Metadata.Labels, shardLabels)
	if err != nil {
		return err
	}
	id.Metadata.Labels = nil
	reduced, err := json.Marshal(id)
	if err != nil {
		return err
	}
	if err := utiljson.Unmarshal(reduced, into); err != nil {
		return err
	}
	into.SetLabels(labels)
	return nil
}

// pickLabels decodes some labels, one at a time. The others may be what makes the object too large.
func pickLabels(raw json.RawMessage, keys []string) (map[string]string, error) {
	if len(raw) == 0 || len(keys) == 0 {
		return nil, nil
	}
	decoder := json.NewDecoder(bytes.NewReader(raw))
	if opening, err := decoder.Token(); err != nil || opening != json.Delim('{') {
		return nil, err
	}
	picked := map[string]string{}
	for decoder.More() {
		token, err := decoder.Token()
		if err != nil {
			return nil, err
		}
		var value string
		if err := decoder.Decode(&value); err != nil {
			return nil, err
		}
		if key, _ := token.(string); slices.Contains(keys, key) {
			picked[key] = value
		}
	}
	return picked, nil
}

// countJSONValues counts the members and items at all depths. An empty object or list counts as having one.
func countJSONValues(text []byte) (n int) {
	inString := false
	for i := 0; i < len(text); i++ {
		switch c := text[i]; {
		case c == '"':
			inString = !inString
		case inString && c == '\\':
			i++
		case !inString && (c == ',' || c == '{' || c == '['):
			n++
		}
	}
	return n
}

// estimateValues returns about the most values that a Secret's data could give as JSON or YAML.
func estimateValues(data map[string][]byte) (n int) {
	for _, value := range data {
		for _, c := range value {
			if c == ',' || c == '{' || c == '[' || c == '\n' {
				n++
			}
		}
	}
	return n
}

func countReferences(obj object.Object) int {
	refs := references.Of(obj)
	return len(refs.Refs()) + len(refs.Uses) + len(refs.Plugins)
}

func (s *size) measure(obj object.Object) {
	s.references = countReferences(obj)
	paths, values := countPaths(obj), obj.GetAnnotations()
	for key, value := range values {
		if !strings.HasPrefix(key, annotations.Prefix) {
			continue
		}
		separator := ","
		if custom := values[annotations.HeadersSeparator]; custom != "" && strings.HasPrefix(key, annotations.HeadersPrefix) {
			separator = custom
		}
		s.repeatedItems += paths * (1 + strings.Count(value, separator))
		s.repeatedBytes += paths * len(value)
	}
}

// countPaths counts an Ingress's paths, and what other kinds of route have in their place.
func countPaths(obj object.Object) (n int) {
	switch obj := obj.(type) {
	case *netv1.Ingress:
		for _, rule := range obj.Spec.Rules {
			if rule.HTTP != nil {
				n += len(rule.HTTP.Paths)
			}
		}
	case *kongv1beta1.TCPIngress:
		n = len(obj.Spec.Rules)
	case *kongv1beta1.UDPIngress:
		n = len(obj.Spec.Rules)
	}
	if route, _ := gatewayapi.Common(obj); route != nil {
		for _, rule := range gatewayapi.RouteOf(obj).Rules {
			n += max(len(rule.Matches), 1)
		}
	}
	return n
}
