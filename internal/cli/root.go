// Package cli is the refgate command line: the subcommands, under the root command that runs the controller.
// As a plugin of kubectl, it has the subcommands alone.
package cli

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/refgate/refgate/internal/app"
)

// NewCommand returns the root command with its subcommands, for a process that was started as program.
// It leaves printing an error to its caller.
func NewCommand(program string) *cobra.Command {
	if isKubectlPlugin(program) {
		root := withSubcommands(newKubectlRoot())
		rewriteExamplesForKubectl(root)
		return root
	}
	return withSubcommands(app.NewCommand())
}

func withSubcommands(root *cobra.Command) *cobra.Command {
	root.SilenceUsage = true
	root.SilenceErrors = true
	root.SetFlagErrorFunc(func(cmd *cobra.Command, err error) error {
		return fmt.Errorf("%w; see %s --help", err, cmd.CommandPath())
	})
	root.AddCommand(newTranslateCommand(), newExplainCommand(), newRefsCommand(), newRBACCommand(), newVersionCommand())
	return root
}
