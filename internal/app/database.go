package app

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"syscall"

	"github.com/go-logr/logr"
	"github.com/spf13/pflag"

	"github.com/refgate/refgate/internal/fleet"
)

// maxFilterTags is the most that Kong filters a list by.
const maxFilterTags = 5

func addDatabaseFlags(f *pflag.FlagSet, opts *fleet.DatabaseOptions) {
	f.StringSliceVar(&opts.Tags, "kong-admin-filter-tag", []string{"managed-by-ingress-controller"},
		"Tags that mark our entities in Kong's database. One that lacks any of them is left alone.")
	f.IntVar(&opts.Concurrency, "kong-admin-concurrency", 10, "Most requests in flight to a Kong with a database.")
	f.BoolVar(&opts.SkipCAs, "skip-ca-certificates", false, "Neither write nor delete CA certificates in Kong's database.")
	f.BoolVar(&opts.ReverseSync, "enable-reverse-sync", false,
		"Look for others' edits in Kong's database all the time, in place of a few requests a second.")
	f.DurationVar(&opts.Settle, "kong-settle-time", 0,
		"The longest that a write to Kong's database takes to reach every node. Unset, it follows from Kong's settings.")
}

// checkDatabaseFlags returns what is wrong with them. That matters only to a Kong with a database, and must not stop a DB-less install.
func checkDatabaseFlags(opts *fleet.DatabaseOptions) error {
	isMalformed := func(tag string) bool { return tag == "" || strings.ContainsAny(tag, ",/") }
	switch {
	case len(opts.Tags) == 0:
		return errors.New("--kong-admin-filter-tag must name a tag, or every entity in Kong's database would count as ours")
	case len(opts.Tags) > maxFilterTags || slices.ContainsFunc(opts.Tags, isMalformed):
		return fmt.Errorf("--kong-admin-filter-tag must name at most %d tags, none empty and none with a comma or a slash", maxFilterTags)
	case opts.Concurrency < 1:
		return errors.New("--kong-admin-concurrency must be at least 1")
	case opts.Settle < 0:
		return errors.New("--kong-settle-time must not be negative")
	}
	return nil
}

// restartWithElection replaces the process by one that elects a leader. It returns only if that fails.
//
// Whether Kong has a database is known only once it answers, which a sidecar's does after we have begun. By then
// this replica writes status as if it were the only one. Starting again is the one way to be sure that nothing still does.
func restartWithElection(log logr.Logger) error {
	const flag = "--force-leader-election=enabled"
	log.Info("Kong has a database, so starting again with leader election; " + flag + " saves this step")
	program, err := os.Executable()
	if err == nil {
		err = syscall.Exec(program, append(os.Args, flag), os.Environ()) //nolint:gosec // It is this very program.
	}
	return fmt.Errorf("%w: set %s: %w", fleet.ErrNeedsElection, flag, err)
}
