package cli

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"github.com/spf13/cobra"
	"sigs.k8s.io/yaml"

	"github.com/refgate/refgate/internal/app"
	"github.com/refgate/refgate/internal/inspect"
	"github.com/refgate/refgate/internal/kong/declarative"
	"github.com/refgate/refgate/internal/object"
)

type translateCommand struct {
	inputFlags
	output      string
	showSecrets bool
}

func newTranslateCommand() *cobra.Command {
	var c translateCommand
	c.addTo(&cobra.Command{
		Use:   "translate",
		Short: "Print the Kong config and the findings for manifests or a cluster",
		Long: "Print the Kong config that the controller would push, and on standard error what it would close,\n" +
			"skip or not serve. Nothing is written to the cluster, and Kong is not asked.\n\n" +
			"The exit status is 1 if there is a finding, and 2 if the input cannot be read.",
		Example: `  # Check a directory of manifests, as in CI
  refgate translate -f deploy/ -o findings

  # The same, where the Secrets and the shared Gateway are somebody else's
  refgate translate -f deploy/ --assume-secrets --assume-gateway infra/shared -o findings-json

  # What would applying these files break in the cluster?
  refgate translate -f deploy/ --overlay -o findings

  # See what a chart comes to under the expressions router
  helm template shop ./chart | refgate translate -f - -n shop --router-flavor expressions

  # Before a migration: what would change for the worse in this cluster?
  refgate translate -A -o findings --router-flavor traditional`,
	}, slices.Concat(selectionFlags, translationFlags)...)
	c.addKongFlags()
	c.cmd.Flags().VarP(app.OneOf(&c.output, "yaml", "json", "findings", "findings-json"), "output", "o",
		"What to print: the config in either form, or the findings alone as a table or as JSON.")
	c.cmd.Flags().BoolVar(&c.showSecrets, "show-secrets", false,
		"Print keys, credentials and plugin settings from Secrets, in place of "+declarative.Placeholder+".")
	return c.bind(c.run)
}

func (c *translateCommand) run(ctx context.Context) error {
	if c.showSecrets && c.assumeSecrets {
		return errors.New("--show-secrets and --assume-secrets exclude each other: the config would have keys that anyone can guess")
	}
	result, err := c.inspect(ctx, true)
	if err != nil {
		return err
	}
	verdict, err := result.Verdict(ctx, c.allNamespaces)
	if err != nil {
		return err
	}
	if err := c.printResult(result.Config, verdict); err != nil {
		return err
	}
	c.noteProfile()
	c.noteSize(result.Size.Bytes)
	c.noteAssumed(verdict.Assumed)
	c.noteOmissions(verdict)
	if len(verdict.Findings) == 0 {
		return nil
	}
	summary := count(len(verdict.Findings), "finding") + ", " + count(verdict.Counts.ClosedRoutes, "route") + " closed"
	if n := verdict.Counts.UnguardedRoutes; n > 0 {
		summary += fmt.Sprintf(", %d served without a plugin", n)
	}
	if c.overlay {
		summary += " in the cluster"
	}
	return findingsError(summary)
}

func (c *translateCommand) printResult(config declarative.Config, verdict inspect.Verdict) error {
	switch c.output {
	case "findings":
		return c.print(inspect.FindingsTable(verdict.Findings))
	case "findings-json":
		out, err := verdict.JSON()
		if err != nil {
			return err
		}
		return c.print(out)
	}
	out, err := c.encode(config)
	if err != nil {
		return err
	}
	if err := c.print(out); err != nil {
		return err
	}
	c.cmd.PrintErr(string(inspect.FindingsTable(verdict.Findings)))
	return nil
}

func (c *translateCommand) encode(config declarative.Config) ([]byte, error) {
	if !c.showSecrets {
		config = config.Redacted()
	}
	body, err := config.Encode()
	if err != nil {
		return nil, err
	}
	if c.output == "yaml" {
		return yaml.JSONToYAML(body)
	}
	var out bytes.Buffer
	err = json.Indent(&out, append(body, '\n'), "", "  ")
	return out.Bytes(), err
}

// noteOmissions says what was left out, so that nobody takes the lack of findings about it for a clean result.
func (c *translateCommand) noteOmissions(verdict inspect.Verdict) {
	if scope := c.scope(); scope != "" && len(c.files) == 0 {
		c.notef("This is the namespace %s alone; -A takes in the whole cluster.", scope)
	}
	if verdict.Unrelated > 0 {
		c.notef("The cluster has %s that the files do not cause; -A shows all.", count(verdict.Unrelated, "more finding"))
	}
	var notServed []object.ID
	for _, omission := range verdict.NotServed {
		notServed = append(notServed, omission.Object)
	}
	if len(notServed) > 0 {
		wanted := fmt.Sprintf("the class %q", c.options.Controller.IngressClass)
		if selector := c.options.Controller.Shard; selector.IsSet() {
			wanted += fmt.Sprintf(", labels that match %q", selector)
		}
		c.notef("Not served, for want of %s, a Gateway of ours or a watched namespace: %s.", wanted, firstFew(notServed))
	}
	c.noteRemedy(verdict.NotServed)
}
