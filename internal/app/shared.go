package app

import (
	"os"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"github.com/refgate/refgate/internal/controller"
	"github.com/refgate/refgate/internal/translate"
)

// Options decide which objects the controller serves, and how it translates them.
type Options struct {
	Controller controller.Options
	Translate  translate.Options
	// DedicatedFleets are those of --gateway-fleet. Translate is for the default fleet.
	DedicatedFleets []translate.Fleet
}

// SharedFlags are the controller's flags that a subcommand takes too, so that it sees objects as the controller would.
type SharedFlags struct {
	settings settings
	all      *pflag.FlagSet
	shared   *pflag.FlagSet
}

// ShareFlags adds to f each of the controller's flags whose name starts with one of the prefixes.
func ShareFlags(f *pflag.FlagSet, prefixes ...string) *SharedFlags {
	s := &SharedFlags{all: pflag.NewFlagSet("", pflag.ContinueOnError), shared: pflag.NewFlagSet("", pflag.ContinueOnError)}
	s.settings.addFlags(s.all)
	s.all.VisitAll(func(flag *pflag.Flag) {
		if !slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(flag.Name, prefix) }) {
			return
		}
		// There is one of these for each kind, and they would crowd the rest out of a subcommand's help.
		if strings.HasPrefix(flag.Name, kindFlagPrefix) {
			flag.Hidden = true
		}
		s.shared.AddFlag(flag)
	})
	f.AddFlagSet(s.shared)
	return s
}

// Options checks the parsed flags, and returns the options that they give. It also reads the flags'
// CONTROLLER_ variables, so a subcommand that runs in the controller's pod has the controller's settings.
func (s *SharedFlags) Options() (Options, error) {
	if err := applyEnvironment(s.shared, os.LookupEnv); err != nil {
		return Options{}, err
	}
	if err := s.settings.complete(s.all); err != nil {
		return Options{}, err
	}
	options := Options{Controller: s.settings.controller, Translate: s.settings.fleet.Translate}
	for _, f := range s.settings.gateways.fleets {
		options.DedicatedFleets = append(options.DedicatedFleets, f.share())
	}
	return options, nil
}
