// Refgate is a Kubernetes ingress controller for Kong Gateway that holds only the Secrets that are referenced.
package main

import (
	"fmt"
	"os"

	"github.com/spf13/cobra"
	"sigs.k8s.io/controller-runtime/pkg/manager/signals"
)

func main() {
	if err := newRootCommand().Execute(); err != nil {
		fmt.Fprintln(os.Stderr, "refgate:", err)
		os.Exit(exitStatus(err))
	}
}

func newRootCommand() *cobra.Command {
	var s settings
	root := &cobra.Command{
		Use:   "refgate",
		Short: "A Kubernetes ingress controller for Kong Gateway that holds only the Secrets that are referenced",
		Long: "Refgate configures DB-less Kong from Kubernetes objects. With no subcommand it runs the controller.\n\n" +
			"Each flag can also be set in the environment: --ingress-class is CONTROLLER_INGRESS_CLASS.",
		Args:          cobra.NoArgs,
		SilenceUsage:  true,
		SilenceErrors: true,
		RunE: func(cmd *cobra.Command, _ []string) error {
			if err := applyEnvironment(cmd.Flags(), os.LookupEnv); err != nil {
				return err
			}
			if err := s.complete(cmd.Flags()); err != nil {
				return err
			}
			log := newLogger(cmd.ErrOrStderr(), s.logLevel, s.logFormat)
			s.compat.logInert(cmd.Flags(), s.gates, os.Environ(), log)
			tuneCollector()
			// Only the controller has anything to finish. A subcommand that waits for its input must just end.
			ctx, cancel := delayEnd(signals.SetupSignalHandler(), s.termDelay, log)
			defer cancel()
			return runController(ctx, &s, log)
		},
	}
	root.SetFlagErrorFunc(func(cmd *cobra.Command, err error) error {
		return fmt.Errorf("%w; see %s --help", err, cmd.CommandPath())
	})
	s.addFlags(root.Flags())
	root.AddCommand(newTranslateCommand(), newRefsCommand(), newRBACCommand(), newVersionCommand())
	return root
}
