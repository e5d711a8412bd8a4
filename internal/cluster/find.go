package cluster

import (
	"context"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/fields"

	"github.com/refgate/refgate/internal/object"
)

// Find reads an object whole by a list that selects its name, for an account
// that may list it but not get it. It returns nil if there is none.
func (c *Client) Find(ctx context.Context, id object.ID) (object.Object, error) {
	byName := fields.OneTermEqualSelector(metav1.ObjectNameField, id.Name).String()
	page, err := c.page(ctx, id.Kind, id.Namespace, metav1.ListOptions{FieldSelector: byName})
	if err != nil {
		return nil, err
	}
	items, err := meta.ExtractList(page)
	if err != nil || len(items) == 0 {
		return nil, err
	}
	obj, _ := items[0].(object.Object)
	return obj, nil
}
