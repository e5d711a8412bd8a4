package reftrack

import (
	"fmt"
	"maps"
	"reflect"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/json"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// content is an object of an added kind. It is held as JSON, which is smaller than the Go value,
// costs the budget exactly its length, and shares nothing with the copies that are handed out.
type content struct {
	objectType objectType
	// encoded is a pointer so that printing an Object does not show it. Custom resources have credentials too.
	encoded *string
}

func (c content) text() string {
	if c.encoded == nil {
		return ""
	}
	return *c.encoded
}

func (c content) decodeInto(obj client.Object) error {
	reflect.ValueOf(obj).Elem().SetZero() // Decoding would merge with what it has.
	return json.Unmarshal([]byte(c.text()), obj)
}

// objectOf returns what is held of an object of the kind. For an added kind, it may be typed or unstructured.
func (k *kindInfo) objectOf(read client.Object) (*Object, error) {
	switch k.name {
	case Secret:
		return FromSecret(read.(*corev1.Secret)), nil
	case ConfigMap:
		return FromConfigMap(read.(*corev1.ConfigMap)), nil
	}
	trimmed, err := k.trimmedCopy(read)
	if err != nil {
		return nil, fmt.Errorf("the object does not fit %s: %w", k.objectType.goType, err)
	}
	encoded, err := json.Marshal(trimmed)
	if err != nil {
		return nil, fmt.Errorf("encoding the trimmed %s: %w", k.objectType.goType, err)
	}
	held := newObject(k.name, read)
	held.Labels, held.Annotations = trimmed.GetLabels(), trimmed.GetAnnotations()
	held.content = content{objectType: k.objectType, encoded: new(string(encoded))}
	return held, nil
}

func (k *kindInfo) trimmedCopy(read client.Object) (client.Object, error) {
	whole, err := json.Marshal(read)
	if err != nil {
		return nil, err
	}
	obj := reflect.New(k.objectType.goType.Elem()).Interface().(client.Object)
	if err := json.Unmarshal(whole, obj); err != nil {
		return nil, err
	}

	// A typed object has no kind, as from any client, whether or not it was read with one.
	obj.GetObjectKind().SetGroupVersionKind(k.objectType.declared)
	obj.SetResourceVersion("")
	obj.SetGeneration(0) // It also counts the changes to fields that are trimmed.
	obj.SetManagedFields(nil)
	annotations := maps.Clone(obj.GetAnnotations())
	delete(annotations, corev1.LastAppliedConfigAnnotation)
	if len(annotations) == 0 {
		annotations = nil
	}
	obj.SetAnnotations(annotations)
	if k.trim != nil {
		k.trim(obj)
	}
	// Trim may have cleared the kind, and an unstructured object cannot be decoded without.
	obj.GetObjectKind().SetGroupVersionKind(k.objectType.declared)
	return obj, nil
}
