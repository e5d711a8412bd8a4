// Package manifests reads Kubernetes manifests, as people keep them, into the
// objects that an API server would hand to the controller.
package manifests

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"reflect"
	"slices"
	"strings"

	"github.com/google/uuid"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/validation"
	strictjson "sigs.k8s.io/json"

	"github.com/refgate/refgate/internal/object"
	"github.com/refgate/refgate/internal/object/unserved"
)

// MaxSize is the most bytes that one file may have.
const MaxSize = 64 << 20

var errTooLarge = fmt.Errorf("larger than the limit of %d MiB: split it", MaxSize>>20)

// Read returns the objects in r that are of a kind in object.Kinds, in order, with
// the defaults that an API server would apply. An object without a UID gets one
// that follows from its ID. Errors start with name and a line, and quote no value.
func Read(name string, r io.Reader, defaultNamespace string) ([]object.Object, error) {
	objects, _, err := read(name, r, defaultNamespace, &aliasBudget{})
	return objects, err
}

// read is like Read, but also counts the documents that are not empty, whatever their kind.
func read(name string, r io.Reader, defaultNamespace string, aliases *aliasBudget) (objects []object.Object, count int, err error) {
	raw, err := io.ReadAll(io.LimitReader(r, MaxSize+1))
	if err == nil && len(raw) > MaxSize {
		err = errTooLarge
	}
	if err != nil {
		return nil, 0, fmt.Errorf("%s: %w", name, err)
	}
	for doc := range documents(toUTF8(raw)) {
		value, bad := doc.parse(aliases)
		if bad == nil {
			objects, bad = collect(objects, value, nil, defaultNamespace)
		}
		if bad != nil {
			return nil, 0, fmt.Errorf("%s:%d: %s", name, doc.lineOf(bad), bad.message)
		}
		if value != nil {
			count++
		}
	}
	return objects, count, nil
}

// collect appends the object that value is, or those that it lists.
func collect(objects []object.Object, value any, at path, namespace string) ([]object.Object, *documentError) {
	fields, isMap := value.(map[string]any)
	items, isList := value.([]any)
	apiVersion, _ := fields["apiVersion"].(string)
	kind, _ := fields["kind"].(string)
	switch {
	case value == nil:
		return objects, nil
	case isList:
	case !isMap || apiVersion == "" || kind == "":
		return nil, errorAt(at, "not a Kubernetes object: it needs an apiVersion and a kind")
	case strings.HasSuffix(kind, "List"):
		items, _ = fields["items"].([]any)
		at = at.and("items")
	default:
		obj, bad := decode(apiVersion, object.Kind(kind), fields, namespace)
		if bad != nil {
			bad.path = slices.Concat(at, bad.path)
		} else if obj != nil {
			objects = append(objects, obj)
		}
		return objects, bad
	}
	for i, item := range items {
		// The items of a typed list, as the API server sends it, do not repeat their kind.
		if itemFields, ok := item.(map[string]any); ok && itemFields["kind"] == nil {
			itemFields["apiVersion"], itemFields["kind"] = apiVersion, strings.TrimSuffix(kind, "List")
		}
		var bad *documentError
		objects, bad = collect(objects, item, at.and(fmt.Sprint(i)), namespace)
		if bad != nil {
			return nil, bad
		}
	}
	return objects, nil
}

// decode returns nil for a kind that Refgate does not read.
func decode(apiVersion string, kind object.Kind, fields map[string]any, namespace string) (object.Object, *documentError) {
	if ours, bad := recognise(apiVersion, kind); !ours {
		return nil, bad
	}
	id, bad := identify(kind, fields, namespace)
	if bad != nil {
		return nil, bad
	}
	obj := kind.Type().New()
	applyDefaults(kind, fields)
	if bad := unmarshal(fields, obj); bad != nil {
		bad.message = id.String() + ": " + bad.message
		return nil, bad
	}
	obj.SetNamespace(id.Namespace)
	if obj.GetUID() == "" {
		obj.SetUID(types.UID(uuid.NewSHA1(uuid.NameSpaceURL, []byte(id.String())).String()))
	}
	applyDerivedDefaults(obj)
	return obj, nil
}

// alsoServed are further versions that an API server accepts. They have the same schema, so the controller does not watch them.
var alsoServed = map[object.Kind]string{object.GatewayClass: "v1beta1", object.Gateway: "v1beta1", object.HTTPRoute: "v1beta1"}

// recognise reports whether Refgate reads a kind, and tells it from others of the same name, such as Knative's Service.
// A misspelt kind or a retired apiVersion of ours is an error, because skipping it would hide that the object is not served.
func recognise(apiVersion string, kind object.Kind) (bool, *documentError) {
	gv, _ := schema.ParseGroupVersion(apiVersion)
	for _, known := range object.Kinds() {
		t := known.Type()
		// Only Kubernetes' own groups, present and retired, have no dot.
		if !strings.EqualFold(string(known), string(kind)) || gv.Group != t.Group && strings.Contains(gv.Group, ".") {
			continue
		}
		served := slices.Contains(t.Versions, gv.Version) || gv.Version != "" && gv.Version == alsoServed[kind]
		if known == kind && gv.Group == t.Group && served {
			return true, nil
		}
		return false, errorAt(path{"apiVersion"},
			"there is no %s in %s: use kind %s with apiVersion %s", kind, apiVersion, known, t.APIVersion())
	}
	return false, nil
}

func identify(kind object.Kind, fields map[string]any, defaultNamespace string) (object.ID, *documentError) {
	metadata, _ := fields["metadata"].(map[string]any)
	id := object.ID{Kind: kind}
	id.Name, _ = metadata["name"].(string)
	if len(validation.IsDNS1123Subdomain(id.Name)) > 0 {
		return id, errorAt(path{"metadata", "name"}, "%s: metadata.name must be a string of lower-case letters, digits, '-' and '.'", kind)
	}
	if kind.Type().ClusterScoped {
		return id, nil
	}
	id.Namespace, _ = metadata["namespace"].(string)
	if id.Namespace == "" {
		id.Namespace = defaultNamespace
	} else if len(validation.IsDNS1123Label(id.Namespace)) > 0 {
		return id, errorAt(path{"metadata", "namespace"},
			"%s %s: metadata.namespace must be a string of lower-case letters, digits and '-'", kind, id.Name)
	}
	return id, nil
}

// unmarshal refuses unknown fields, as kubectl does: a misspelt field may be one that restricts access.
func unmarshal(fields map[string]any, into object.Object) *documentError {
	if bad := checkBase64(fields); bad != nil {
		return bad
	}
	encoded, err := json.Marshal(fields)
	if err != nil {
		return errorAt(nil, "%v", err)
	}
	unknown, err := strictjson.UnmarshalStrict(encoded, into, strictjson.DisallowUnknownFields)
	if mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return wrongType(mismatch)
	}
	if err != nil {
		return errorAt(nil, "%v", err)
	}
	if reflect.TypeOf(into).Elem().PkgPath() == reflect.TypeFor[unserved.KongLicense]().PkgPath() {
		return nil // These types have only the fields that it takes to report an object.
	}
	for _, err := range unknown {
		// An unknown field in a status comes from another controller or a newer server. It is not the author's mistake.
		if field, ok := errors.AsType[strictjson.FieldError](err); ok && !strings.HasPrefix(field.FieldPath(), "status") {
			return errorAt(parsePath(field.FieldPath()), "unknown field %s", field.FieldPath())
		}
	}
	return nil
}

func decodeJSON(text []byte) (value any, err error) {
	decoder := json.NewDecoder(bytes.NewReader(text))
	decoder.UseNumber()
	err = decoder.Decode(&value)
	return value, err
}
