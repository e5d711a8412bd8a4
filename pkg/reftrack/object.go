package reftrack

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
)

// Object is the part of a referenced object that a tracker keeps. For a kind
// that was added with [Tracker.AddKind], [Object.Into] gives the rest.
type Object struct {
	Ref     Ref
	UID     types.UID
	Created time.Time
	// Labels and Annotations hold only the keys that [Options] asks for.
	Labels, Annotations map[string]string
	// Data is a Secret's data, or a ConfigMap's data and binaryData together.
	Data Data
	// Type is a Secret's type. It is empty for other kinds.
	Type corev1.SecretType

	binaryKeys []string
	content    content
	deleted    bool
}

// Data maps keys to values. It prints and serialises without the values, so
// that logging an [Object] gives nothing away.
type Data map[string][]byte

// Format implements fmt.Formatter.
func (d Data) Format(f fmt.State, _ rune) { _, _ = fmt.Fprint(f, slices.Sorted(maps.Keys(d))) }

// MarshalJSON implements json.Marshaler.
func (d Data) MarshalJSON() ([]byte, error) { return json.Marshal(slices.Sorted(maps.Keys(d))) }

// FromSecret returns s as an Object, which shares its maps.
func FromSecret(s *corev1.Secret) *Object {
	o := newObject(Secret, s)
	o.Data, o.Type = s.Data, s.Type
	return o
}

// FromConfigMap returns c as an Object, which shares its labels and annotations.
func FromConfigMap(c *corev1.ConfigMap) *Object {
	o := newObject(ConfigMap, c)
	o.Data = make(Data, len(c.Data)+len(c.BinaryData))
	for key, value := range c.Data {
		o.Data[key] = []byte(value)
	}
	maps.Copy(o.Data, c.BinaryData)
	o.binaryKeys = slices.Sorted(maps.Keys(c.BinaryData))
	return o
}

func newObject(kind Kind, meta metav1.Object) *Object {
	return &Object{
		Ref:         Ref{Kind: kind, Namespace: meta.GetNamespace(), Name: meta.GetName()},
		UID:         meta.GetUID(),
		Created:     meta.GetCreationTimestamp().Time,
		Labels:      meta.GetLabels(),
		Annotations: meta.GetAnnotations(),
		deleted:     meta.GetDeletionTimestamp() != nil,
	}
}

func (o *Object) equal(other *Object) bool {
	if o == nil || other == nil {
		return o == other
	}
	return o.UID == other.UID &&
		o.Type == other.Type &&
		o.content.text() == other.content.text() &&
		maps.Equal(o.Labels, other.Labels) &&
		maps.Equal(o.Annotations, other.Annotations) &&
		maps.EqualFunc(o.Data, other.Data, bytes.Equal) &&
		slices.Equal(o.binaryKeys, other.binaryKeys)
}

// size is what the object costs against a Budget.
func (o *Object) size() int64 {
	if o == nil {
		return 0
	}
	return int64(len(o.Type)+len(o.content.text())) + sizeOf(o.Data) + sizeOf(o.Labels) + sizeOf(o.Annotations)
}

func sizeOf[V string | []byte](m map[string]V) (n int64) {
	for key, value := range m {
		n += int64(len(key) + len(value))
	}
	// Thousands of short keys take far more memory than their text.
	const freeKeys, keyOverhead = 16, 64
	return n + int64(max(len(m)-freeKeys, 0)*keyOverhead)
}

// only returns the entries of m that have the given keys, or nil if there are none.
func only(m map[string]string, keys []string) (kept map[string]string) {
	for _, key := range keys {
		if value, ok := m[key]; ok {
			if kept == nil {
				kept = map[string]string{}
			}
			kept[key] = value
		}
	}
	return kept
}
