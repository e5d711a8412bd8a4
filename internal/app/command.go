// Package app has the controller's flags, and wires its stages together. To see how they connect, read run.go.
package app

import (
	"errors"
	"os"

	"github.com/spf13/cobra"
	"sigs.k8s.io/controller-runtime/pkg/manager/signals"

	"github.com/refgate/refgate/internal/fleet"
)

// NewCommand returns the command that runs the controller until the process gets a signal to stop.
func NewCommand() *cobra.Command {
	var s settings
	cmd := &cobra.Command{
		Use:   "refgate",
		Short: "A Kubernetes ingress controller for Kong Gateway that holds only the Secrets that are referenced",
		Long: "Refgate configures Kong from Kubernetes objects. With no subcommand it runs the controller.\n\n" +
			"Each flag can also be set in the environment: --ingress-class is CONTROLLER_INGRESS_CLASS.",
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			if err := applyEnvironment(cmd.Flags(), os.LookupEnv); err != nil {
				return err
			}
			if err := s.complete(cmd.Flags()); err != nil {
				return err
			}
			log := newLogger(cmd.ErrOrStderr(), s.logLevel, s.logFormat)
			s.compat.logIgnored(cmd.Flags(), s.gates, os.Environ(), log)
			tuneMemory(s.servers.profiling)
			s.fleet.Translate.MaxMemory = ConfigMemory()
			// Only the controller catches signals, because only it has work to finish.
			// A subcommand that is waiting for its input must end at once.
			signalled := signals.SetupSignalHandler()
			s.fleet.Stopping = signalled.Done()
			ctx, cancel := withShutdownDelay(signalled, s.termDelay, log)
			defer cancel()
			err := runController(ctx, &s, log)
			if errors.Is(err, fleet.ErrNeedsElection) && ctx.Err() == nil {
				return restartWithElection(log)
			}
			return err
		},
	}
	s.addFlags(cmd.Flags())
	return cmd
}
