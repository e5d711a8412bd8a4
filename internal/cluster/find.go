package cluster

import (
	"context"
	"slices"
	"strings"

	discoveryv1 "k8s.io/api/discovery/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/fields"
	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/refgate/refgate/internal/object"
)

// Find reads an object whole by a list that selects its name, for an account
// that may list it but not get it. It returns nil if there is none.
func (c *Client) Find(ctx context.Context, id object.ID) (found object.Object, err error) {
	_, err = c.page(ctx, id.Kind, id.Namespace, byName(id.Name), func(obj object.Object) error {
		found = obj
		return nil
	})
	if err != nil {
		return nil, err
	}
	return found, nil
}

// PeekBackend returns a Service and then its EndpointSlices, trimmed, as the API server has cached them.
// It returns nothing if there is no such Service.
func (c *Client) PeekBackend(ctx context.Context, service object.ID) (objects []object.Object, err error) {
	if !canBeService(service) {
		return nil, nil
	}
	for _, kind := range []object.Kind{object.Service, object.EndpointSlice} {
		opts := byService(kind, service.Name)
		opts.ResourceVersion = cachedVersion
		_, err := c.pages(ctx, Watch{Kind: kind}, service.Namespace, opts, func(obj object.Object) error {
			objects = append(objects, obj)
			return nil
		})
		objects = slices.DeleteFunc(objects, object.IsDeleted)
		if err != nil || len(objects) == 0 {
			return nil, err
		}
	}
	return objects, nil
}

// canBeService reports whether a Service could have that name. Any other would spoil the selector that it is put in.
func canBeService(id object.ID) bool {
	return len(validation.IsDNS1123Label(id.Namespace)) == 0 && len(validation.IsDNS1123Label(id.Name)) == 0
}

func byName(name string) metav1.ListOptions {
	return metav1.ListOptions{FieldSelector: fields.OneTermEqualSelector(metav1.ObjectNameField, name).String()}
}

// byService selects one Service, or the EndpointSlices of several.
func byService(kind object.Kind, names ...string) metav1.ListOptions {
	if kind == object.Service {
		return byName(names[0])
	}
	return metav1.ListOptions{LabelSelector: discoveryv1.LabelServiceName + " in (" + strings.Join(names, ",") + ")"}
}
