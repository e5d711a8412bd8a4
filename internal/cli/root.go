// Package cli is the refgate command line: the subcommands, under the root command that runs the controller.
package cli

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/refgate/refgate/internal/app"
)

// NewCommand returns the root command with its subcommands. It leaves printing an error to its caller.
func NewCommand() *cobra.Command {
	root := app.NewCommand()
	root.SilenceUsage = true
	root.SilenceErrors = true
	root.SetFlagErrorFunc(func(cmd *cobra.Command, err error) error {
		return fmt.Errorf("%w; see %s --help", err, cmd.CommandPath())
	})
	root.AddCommand(newTranslateCommand(), newExplainCommand(), newRefsCommand(), newRBACCommand(), newVersionCommand())
	return root
}
