package cli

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

	"github.com/refgate/refgate/internal/app"
	"github.com/refgate/refgate/internal/inspect"
	"github.com/refgate/refgate/internal/object"
	"github.com/refgate/refgate/internal/references"
	"github.com/refgate/refgate/internal/store"
	"github.com/refgate/refgate/pkg/reftrack"
)

type rbacCommand struct {
	inputFlags
	output, name string
	account      app.NamespacedName
}

func newRBACCommand() *cobra.Command {
	c := rbacCommand{account: app.NamespacedName{Namespace: "refgate", Name: "refgate"}}
	c.addTo(&cobra.Command{
		Use:   "rbac",
		Short: "Print the smallest Roles for the referenced Secrets and ConfigMaps",
		Long: "Print a Role and a RoleBinding for each namespace, which let a controller with --secret-watch=named\n" +
			"read the Secrets and ConfigMaps that are referenced, and no others. No Secret is read to make them.",
		Example: `  # See what a new reference would grant, then grant it
  refgate rbac -A | kubectl diff -f -
  refgate rbac -A | kubectl apply -f -

  # Ship the Role with an application's manifests
  refgate rbac -f deploy/ -n shop --service-account kong/kong-controller > deploy/refgate-role.yaml

  # The same, for routes on a Gateway that is not among the manifests
  refgate rbac -f deploy/ -n shop --assume-gateway infra/shared`,
	}, selectionFlags...)
	f := c.cmd.Flags()
	f.VarP(app.OneOf(&c.output, "yaml", "json"), "output", "o", "How to print the objects.")
	f.StringVar(&c.name, "name", "refgate-references",
		"Name of the Roles and RoleBindings. The default gets a digest of --watch-label-selector, if that is set.")
	f.Var(&c.account, "service-account", "ServiceAccount of the controller.")
	return c.bind(c.run)
}

func (c *rbacCommand) run(ctx context.Context) error {
	if !c.cmd.Flags().Changed("name") { // Under one name, the Roles of each shard would replace or revoke those of the others.
		c.name = c.options.Controller.Shard.Qualify(c.name)
	}
	if len(validation.IsDNS1123Label(c.name)) > 0 {
		return fmt.Errorf("--name: %q must be at most 63 lower-case letters, digits and '-'", c.name)
	}
	// Skip the labelled CAs. They reference nothing, and a Role cannot select objects by a label.
	c.options.Controller.Disabled = append(c.options.Controller.Disabled, object.Secret, object.ConfigMap)
	input, err := c.load(ctx, false)
	if err != nil {
		return err
	}
	scope := c.roleScope(ctx, input)
	all := input.Refs(ctx)
	refs := slices.DeleteFunc(slices.Clone(all), func(ref reftrack.Ref) bool { return !scope.has(ref.Namespace) })
	leftOut := slices.DeleteFunc(ungranted(ctx, input, all), func(o inspect.Omission) bool {
		return !input.InFiles(o.Object) && !scope.has(o.Object.Namespace)
	})
	c.noteAssumed(input.Assumed())
	c.noteLeftOut("Left out, so the Roles may lack what these need:", leftOut)
	c.noteFilesOnly()
	if len(refs)+len(leftOut) == 0 {
		c.notef("Nothing of the class %q references a Secret or ConfigMap, so no Role is needed.", c.options.Controller.IngressClass)
	}
	withRole, err := c.namespacesWithRole(ctx, scope)
	if apierrors.IsForbidden(err) {
		c.notef("Not allowed to list Roles, so that of a namespace with no reference left is not revoked.")
	} else if err != nil {
		return err
	}
	account := types.NamespacedName{Namespace: c.account.Namespace, Name: c.account.Name}
	out, err := c.encode(inspect.Roles(refs, withRole, c.name, account))
	if err != nil {
		return err
	}
	return c.print(out)
}

// roleScope is the namespaces to print Roles for.
type roleScope struct {
	all  bool
	only []string
}

func (s roleScope) has(namespace string) bool { return s.all || slices.Contains(s.only, namespace) }

// roleScope tells the user if the scope is less than all.
func (c *rbacCommand) roleScope(ctx context.Context, input *inspect.Input) roleScope {
	switch scope := c.scope(); {
	case c.overlay && !c.allNamespaces:
		affected := input.AffectedNamespaces(ctx)
		c.notef("These are the namespaces that the files affect, %v; -A takes in the whole cluster.", affected)
		return roleScope{only: affected}
	case scope != "" && len(c.files) == 0:
		c.notef("This is the namespace %s alone; -A takes in the whole cluster.", scope)
		return roleScope{only: []string{scope}}
	default:
		return roleScope{all: true}
	}
}

// ungranted returns the omissions that may need more than is granted.
func ungranted(ctx context.Context, input *inspect.Input, granted []reftrack.Ref) []inspect.Omission {
	isUngranted := func(target object.ID) bool {
		_, found := slices.BinarySearchFunc(granted, references.Held(target), store.CompareRefs)
		return !found
	}
	return slices.DeleteFunc(input.Omissions(ctx), func(o inspect.Omission) bool {
		needsMore := o.Undecided || o.UsesUnknown || slices.ContainsFunc(o.Targets, isUngranted)
		return !needsMore || !input.MayMatter(o)
	})
}

// namespacesWithRole returns the namespaces where a Role from an earlier run still grants something, so that it can be revoked.
// kubectl's --prune cannot do that, because it looks only in the namespaces that the new output mentions.
func (c *rbacCommand) namespacesWithRole(ctx context.Context, scope roleScope) ([]string, error) {
	if c.filesOnly() || !scope.all && len(scope.only) == 0 {
		return nil, nil
	}
	config, err := c.restConfig()
	if err != nil {
		return nil, err
	}
	namespaces := scope.only
	if scope.all {
		namespaces = c.options.Controller.Namespaces
	}
	return inspect.Granting(ctx, config, namespaces, c.name)
}

func (c *rbacCommand) encode(objects []object.Object) (out []byte, err error) {
	if c.output == "json" {
		list := map[string]any{"apiVersion": "v1", "kind": "List", "items": append([]object.Object{}, objects...)}
		out, err = json.MarshalIndent(list, "", "  ")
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
