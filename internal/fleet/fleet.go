// Package fleet finds Kongs and keeps each one configured: it decides when to push,
// how long to rest in between, and what to set aside when Kong refuses a config.
package fleet

import (
	"context"
	"fmt"
	"slices"
	"sync"
	"time"

	"github.com/go-logr/logr"

	"github.com/refgate/refgate/internal/graph"
	"github.com/refgate/refgate/internal/kong/admin"
	"github.com/refgate/refgate/internal/translate"
)

// DefaultFleet names the fleet that serves everything but the Gateways with a fleet of their own.
const DefaultFleet = "default"

// Options configure a fleet.
type Options struct {
	Translate translate.Options
	// Hosts is nil unless hosts have owners.
	Hosts HostRecord
	// AllowUntested permits pushes to a Kong that is not OSS 3.4 to 3.9.
	AllowUntested bool
	// MinInterval is the least time between two pushes to one Kong.
	MinInterval time.Duration
	// Timeout limits one push.
	Timeout time.Duration
	// Leading is closed once this replica may push. Until then it does everything else.
	Leading <-chan struct{}
	// Lease says whether it still may. It is nil without an election.
	Lease Lease
	// Stopping is closed once this process has been told to stop. If it is a sidecar, so has its Kong.
	Stopping <-chan struct{}
	Database DatabaseOptions
}

// Kong is one member of a fleet.
type Kong struct {
	Admin *admin.Client
	// Terminating is true if its Pod is being deleted. It gets every config for as long as it serves.
	Terminating bool
}

// Fleet is a set of Kongs that get the same config. Each has a goroutine of its own, so none delays another.
type Fleet struct {
	name     string
	graphs   *graph.Updater
	opts     Options
	observer Observer
	log      logr.Logger
	members  *members
	database *database

	kongsChanged chan struct{}
	fatal        chan error

	mu    sync.Mutex
	kongs []Kong
	// leftAlone has the Kongs whose config is more complete than ours, and the reasons.
	leftAlone map[*admin.Client]error
}

// NewFleet returns a fleet with no Kongs.
func NewFleet(name string, graphs *graph.Updater, opts Options, observer Observer, log logr.Logger) *Fleet {
	if opts.Hosts == nil {
		opts.Hosts = noOwners{}
	}
	f := &Fleet{
		name: name, graphs: graphs, opts: opts, observer: observer, log: log,
		kongsChanged: make(chan struct{}, 1), fatal: make(chan error, 1), leftAlone: map[*admin.Client]error{},
	}
	f.members, f.database = newMembers(f), newDatabase(f)
	return f
}

// SetKongs replaces the fleet's Kongs. One whose URL was there before carries on undisturbed.
func (f *Fleet) SetKongs(kongs []Kong) {
	f.mu.Lock()
	f.kongs = kongs
	f.mu.Unlock()
	select {
	case f.kongsChanged <- struct{}{}:
	default:
	}
}

// Start pushes until ctx ends. It fails with admin.ErrUnsupported if it meets such a Kong before any usable one.
func (f *Fleet) Start(ctx context.Context) error {
	ctx, cancel := context.WithCancel(ctx)
	var pushers sync.WaitGroup
	defer pushers.Wait()
	defer cancel()

	running := map[string]context.CancelFunc{}
	idle := time.NewTicker(pollInterval)
	defer idle.Stop()
	for {
		select {
		case <-ctx.Done():
			return nil
		case err := <-f.fatal:
			return err
		case <-idle.C:
			f.reportWithoutKong()
		case <-f.kongsChanged:
			f.adjustPushers(ctx, running, &pushers)
		}
	}
}

func (f *Fleet) adjustPushers(ctx context.Context, running map[string]context.CancelFunc, pushers *sync.WaitGroup) {
	f.mu.Lock()
	kongs := f.kongs
	f.mu.Unlock()
	for url, stop := range running {
		if !slices.ContainsFunc(kongs, func(kong Kong) bool { return kong.Admin.URL() == url }) {
			stop()
			delete(running, url)
		}
	}
	for _, kong := range kongs {
		if running[kong.Admin.URL()] == nil {
			own, stop := context.WithCancel(ctx)
			running[kong.Admin.URL()] = stop
			pushers.Go(func() { newPusher(f, kong.Admin).run(own) })
		}
	}
}

// isShuttingDown reports whether a Kong may stop answering at any moment, with nothing wrong.
func (f *Fleet) isShuttingDown(client *admin.Client) bool {
	f.mu.Lock()
	defer f.mu.Unlock()
	isTerminating := slices.ContainsFunc(f.kongs, func(kong Kong) bool { return kong.Admin.URL() == client.URL() && kong.Terminating })
	return isTerminating || isClosed(f.opts.Stopping)
}

// reportWithoutKong keeps findings coming while no Kong can be reached.
func (f *Fleet) reportWithoutKong() {
	group := f.members.oldestGroup()
	if len(f.members.kongsOf(group)) > 0 {
		return
	}
	if now, _ := group.current(); now.build != nil {
		group.markUnapplied(now.build)
	}
}

// unsupported stops a fleet that has never had a usable Kong. Later on, one wrong Kong must not stop the updates of the others.
func (f *Fleet) unsupported(err error) {
	if !f.members.hasEverHadAKong() {
		f.fail(err)
	}
}

func (f *Fleet) fail(err error) {
	select {
	case f.fatal <- err:
	default:
	}
}

// checkSupport returns an error unless the fleet may have a Kong as it is.
func (f *Fleet) checkSupport(client *admin.Client, description *admin.Description) error {
	err := description.CheckSupport(f.opts.AllowUntested)
	if unusable := f.opts.Database.Unusable; err == nil && description.HasDatabase() && unusable != nil {
		err = fmt.Errorf("%w: it has a database: %w", admin.ErrUnsupported, unusable)
	}
	switch {
	case err != nil && f.isShuttingDown(client): // The one that replaces it may well be supported.
	case err != nil:
		f.unsupported(fmt.Errorf("%s: %w", client.URL(), err))
	case description.HasDatabase() && f.opts.Database.NeedsElection:
		err = ErrNeedsElection
		f.fail(err)
	}
	return err
}

// Err says why a Kong is left alone although the initial state is loaded, or returns nil.
func (f *Fleet) Err() error {
	f.mu.Lock()
	defer f.mu.Unlock()
	for _, reason := range f.leftAlone {
		return reason
	}
	return f.opts.Hosts.Err()
}

func (f *Fleet) setLeftAlone(client *admin.Client, reason error) {
	f.mu.Lock()
	defer f.mu.Unlock()
	if reason == nil {
		delete(f.leftAlone, client)
	} else {
		f.leftAlone[client] = reason
	}
}
