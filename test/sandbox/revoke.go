package sandbox

import (
	"context"
	"fmt"
	"slices"

	authorizationv1 "k8s.io/api/authorization/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// Revoke takes a resource of the core group out of the cluster-wide rights that
// [Cluster.Grant] gave an account, and restore puts it back. Both wait until the
// API server honours the change. Watches that are open stay open.
func (c *Cluster) Revoke(ctx context.Context, account *Account, resource string) (restore func(context.Context) error, err error) {
	rename := func(ctx context.Context, from, to string) error {
		if err := c.renameResource(ctx, account, from, to); err != nil {
			return err
		}
		return poll(ctx, "the rights of "+account.User(), func(ctx context.Context) error {
			review := &authorizationv1.SubjectAccessReview{Spec: authorizationv1.SubjectAccessReviewSpec{
				User: account.User(), ResourceAttributes: &authorizationv1.ResourceAttributes{Verb: "list", Resource: resource},
			}}
			if err := c.Client.Create(ctx, review); err != nil || review.Status.Allowed == (to == resource) {
				return err
			}
			return fmt.Errorf("the right to list %s has not changed", resource)
		})
	}
	revoked := "revoked-" + resource
	return func(ctx context.Context) error { return rename(ctx, revoked, resource) }, rename(ctx, resource, revoked)
}

func (c *Cluster) renameResource(ctx context.Context, account *Account, from, to string) error {
	var bindings rbacv1.ClusterRoleBindingList
	if err := c.Client.List(ctx, &bindings); err != nil {
		return err
	}
	subject := rbacv1.Subject{Kind: rbacv1.ServiceAccountKind, Namespace: account.Namespace, Name: account.Name}
	for _, binding := range bindings.Items {
		if !slices.Contains(binding.Subjects, subject) {
			continue
		}
		var role rbacv1.ClusterRole
		if err := c.Client.Get(ctx, client.ObjectKey{Name: binding.RoleRef.Name}, &role); err != nil {
			return err
		}
		for _, rule := range role.Rules {
			if i := slices.Index(rule.Resources, from); i >= 0 {
				rule.Resources[i] = to
			}
		}
		if err := c.Client.Update(ctx, &role); err != nil {
			return err
		}
	}
	return nil
}
