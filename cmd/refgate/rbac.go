package main

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"

	"github.com/spf13/cobra"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/validation"
	"sigs.k8s.io/yaml"

	"github.com/refgate/refgate/internal/object"
	"github.com/refgate/refgate/internal/survey"
	"github.com/refgate/refgate/pkg/reftrack"
)

type rbacCommand struct {
	subjectFlags
	output, name string
	account      serviceName
}

func newRBACCommand() *cobra.Command {
	c := rbacCommand{account: serviceName{Namespace: "refgate", Name: "refgate"}}
	c.addTo(&cobra.Command{
		Use:   "rbac",
		Short: "Print the smallest Roles for the referenced Secrets and ConfigMaps",
		Long: "Print a Role and a RoleBinding for each namespace, which let a controller with --secret-watch=named\n" +
			"read the Secrets and ConfigMaps that are referenced, and no others. No Secret is read to make them.",
		Example: `  # See what a new reference would grant, then grant it
  refgate rbac -A | kubectl diff -f -
  refgate rbac -A | kubectl apply -f -

  # Ship the Role with an application's manifests
  refgate rbac -f deploy/ -n shop --service-account kong/kong-controller > deploy/refgate-role.yaml`,
	}, selectionFlags...)
	f := c.cmd.Flags()
	f.VarP(oneOf(&c.output, "yaml", "json"), "output", "o", "How to print the objects.")
	f.StringVar(&c.name, "name", "refgate-references", "Name of the Roles and RoleBindings.")
	f.Var(&c.account, "service-account", "ServiceAccount of the controller.")
	return c.bind(c.run)
}

func (c *rbacCommand) run(ctx context.Context) error {
	if len(validation.IsDNS1123Label(c.name)) > 0 {
		return fmt.Errorf("--name: %q must be at most 63 lower-case letters, digits and '-'", c.name)
	}
	// Labelled CAs reference nothing, and no Role can name them by their label.
	c.settings.controller.Disabled = append(c.settings.controller.Disabled, object.Secret, object.ConfigMap)
	subject, err := c.load(ctx, false)
	if err != nil {
		return err
	}
	refs := subject.Refs(ctx)
	if scope := c.scope(); scope != "" && len(c.files) == 0 {
		refs = slices.DeleteFunc(refs, func(ref reftrack.Ref) bool { return ref.Namespace != scope })
		c.notef("This is the namespace %s alone; -A takes in the whole cluster.", scope)
	}
	if len(refs) == 0 {
		c.notef("Nothing of the class %q references a Secret or ConfigMap, so no Role is needed.", c.settings.controller.IngressClass)
	}
	granting, err := c.granting(ctx)
	if apierrors.IsForbidden(err) {
		c.notef("Not allowed to list Roles, so that of a namespace with no reference left is not revoked.")
	} else if err != nil {
		return err
	}
	out, err := c.encode(survey.Roles(refs, granting, c.name, types.NamespacedName{Namespace: c.account.Namespace, Name: c.account.Name}))
	if err != nil {
		return err
	}
	return c.print(out)
}

// granting returns the namespaces where an earlier output is in force. kubectl's --prune
// cannot take that back: it looks only in the namespaces that the new output mentions.
func (c *rbacCommand) granting(ctx context.Context) ([]string, error) {
	if len(c.files) > 0 {
		return nil, nil
	}
	config, err := c.restConfig()
	if err != nil {
		return nil, err
	}
	namespaces := c.settings.controller.Namespaces
	if scope := c.scope(); scope != "" {
		namespaces = []string{scope}
	}
	return survey.Granting(ctx, config, namespaces, c.name)
}

func (c *rbacCommand) encode(objects []object.Object) (out []byte, err error) {
	if c.output == "json" {
		out, err = json.MarshalIndent(map[string]any{"apiVersion": "v1", "kind": "List", "items": append([]object.Object{}, objects...)}, "", "  ")
		return append(out, '\n'), err
	}
	for _, obj := range objects {
		document, err := yaml.Marshal(obj)
		if err != nil {
			return nil, err
		}
		out = fmt.Appendf(out, "---\n%s", document)
	}
	return out, nil
}
