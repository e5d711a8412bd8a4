package main

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

// verdict is the error of a subcommand that has done its work, and found something wrong.
type verdict string

func (v verdict) Error() string { return string(v) }

// trouble is the error of a subcommand that could not do its work.
type trouble struct{ error }

// exitStatus lets a script tell a finding from a failure to look, as diff does.
func exitStatus(err error) int {
	if errors.As(err, &trouble{}) {
		return 2
	}
	return 1
}

// bind makes run the body of a subcommand whose flags have all been added.
func (s *subjectFlags) bind(run func(context.Context) error) *cobra.Command {
	cmd := s.cmd
	cmd.Args = func(_ *cobra.Command, args []string) error {
		if len(args) > 0 {
			return trouble{fmt.Errorf("unexpected argument %q; name each file or directory with -f", args[0])}
		}
		return nil
	}
	cmd.SetFlagErrorFunc(func(_ *cobra.Command, err error) error { return trouble{cmd.Root().FlagErrorFunc()(cmd, err)} })
	cmd.RunE = func(*cobra.Command, []string) error {
		err := s.complete()
		if err == nil {
			err = run(cmd.Context())
		}
		if _, found := errors.AsType[verdict](err); err != nil && !found {
			return trouble{err}
		}
		return err
	}
	s.addCompletions()
	return cmd
}

func (s *subjectFlags) addCompletions() {
	s.cmd.ValidArgsFunction = cobra.NoFileCompletions
	s.cmd.Flags().VisitAll(func(flag *pflag.Flag) {
		complete := cobra.NoFileCompletions
		switch words, isChoice := flag.Value.(*choice); {
		case isChoice:
			complete = cobra.FixedCompletions(words.allowed, cobra.ShellCompDirectiveNoFileComp)
		case flag.Name == "filename":
			complete = cobra.FixedCompletions([]string{"yaml", "yml", "json"}, cobra.ShellCompDirectiveFilterFileExt)
		case flag.Name == "context":
			complete = s.completeContexts
		case flag.Name == "kubeconfig":
			return
		}
		cobra.CheckErr(s.cmd.RegisterFlagCompletionFunc(flag.Name, complete))
	})
}

func (s *subjectFlags) completeContexts(*cobra.Command, []string, string) ([]string, cobra.ShellCompDirective) {
	config, _ := s.clientConfig().RawConfig() // Without one there is nothing to offer.
	return slices.Sorted(maps.Keys(config.Contexts)), cobra.ShellCompDirectiveNoFileComp
}

func (s *subjectFlags) print(out []byte) error {
	_, err := s.cmd.OutOrStdout().Write(out)
	return err
}

// count returns "1 route" or "2 routes".
func count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprint(n, " ", noun)
}
