package cluster

import (
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	discoveryv1 "k8s.io/api/discovery/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"

	"github.com/refgate/refgate/internal/annotations"
	"github.com/refgate/refgate/internal/object"
	"github.com/refgate/refgate/internal/pki"
)

// trim drops what Refgate never reads. A trimmed object must therefore never be written back.
func trim(obj object.Object, keptLabels ...string) {
	if slice, ok := obj.(*discoveryv1.EndpointSlice); ok {
		moveServiceName(slice)
		slice.ManagedFields = writeTimesIfUnready(slice)
	} else {
		obj.SetManagedFields(nil)
	}
	obj.SetOwnerReferences(nil)
	obj.SetFinalizers(nil)
	obj.SetGenerateName("")
	obj.SetAnnotations(annotations.Trim(obj))
	if _, selectable := obj.(*corev1.Namespace); !selectable {
		obj.SetLabels(annotations.TrimLabels(obj.GetLabels(), keptLabels...))
	}

	switch o := obj.(type) {
	case *corev1.Service:
		o.Spec = corev1.ServiceSpec{
			Type: o.Spec.Type, Ports: o.Spec.Ports, ExternalName: o.Spec.ExternalName, ClusterIPs: o.Spec.ClusterIPs,
		}
		o.Status.Conditions = nil
	case *discoveryv1.EndpointSlice:
		for i, e := range o.Endpoints {
			o.Endpoints[i] = discoveryv1.Endpoint{Addresses: e.Addresses, Conditions: e.Conditions}
		}
	case *corev1.Secret: // Only those labelled as CAs come here, and anyone can set a label.
		o.Data, o.Type = caKeys(o.Data, tooLongBytes), "" // A type is any text, of any length.
	case *corev1.ConfigMap:
		o.Data, o.BinaryData = caKeys(o.Data, tooLong), caKeys(o.BinaryData, tooLongBytes)
	}
}

// moveServiceName keeps the name of a slice's Service in selfLink, which the API server leaves
// empty. The map for that one label would take as much memory as the rest of the slice.
func moveServiceName(slice *discoveryv1.EndpointSlice) {
	if name, labelled := slice.Labels[discoveryv1.LabelServiceName]; labelled {
		slice.SetSelfLink(name)
	}
}

// writeTimesIfUnready returns nothing but the times of a slice's managed fields, and those only if no endpoint
// is ready. They are the one record of how long that has been so, which tells a rollout from an outage at start-up.
func writeTimesIfUnready(slice *discoveryv1.EndpointSlice) (times []metav1.ManagedFieldsEntry) {
	if slices.ContainsFunc(slice.Endpoints, func(e discoveryv1.Endpoint) bool { return ptr.Deref(e.Conditions.Ready, true) }) {
		return nil
	}
	for _, entry := range slice.ManagedFields {
		times = append(times, metav1.ManagedFieldsEntry{Time: entry.Time})
	}
	return times
}

// ServiceOf returns the Service that a trimmed EndpointSlice belongs to. Its name is empty if there is none.
func ServiceOf(slice object.Object) object.ID {
	return object.ID{Kind: object.Service, Namespace: slice.GetNamespace(), Name: slice.GetSelfLink()}
}

func filter[V any](m map[string]V, keep func(string) bool) (kept map[string]V) {
	for key, value := range m {
		if keep(key) {
			if kept == nil {
				kept = map[string]V{}
			}
			kept[key] = value
		}
	}
	return kept
}

// One value stands for all that are too long, which is enough for them to be reported as that.
var (
	tooLong      = strings.Repeat(" ", pki.MaxCASize+1)
	tooLongBytes = []byte(tooLong)
)

// caKeys keeps the keys of a CA.
func caKeys[V string | []byte](data map[string]V, standIn V) map[string]V {
	const maxIDSize = 256 // A UUID in UTF-16, with room for blanks.
	certificateKey := pki.CAKeyIn(data)
	data = filter(data, func(key string) bool { return key == certificateKey || key == pki.CAIDKey })
	for key, value := range data {
		if len(value) > pki.MaxCASize || key == pki.CAIDKey && len(value) > maxIDSize {
			data[key] = standIn
		}
	}
	return data
}
