// Package dataplane keeps Kongs configured: it translates the store when it has
// changed, pushes the result, and sets aside whatever Kong refuses.
package dataplane

import (
	"context"
	"slices"
	"sync"
	"time"

	"github.com/go-logr/logr"

	"github.com/refgate/refgate/internal/kongconfig"
	"github.com/refgate/refgate/internal/store"
	"github.com/refgate/refgate/internal/translate"
)

// DefaultFleet names the fleet that serves everything but the Gateways with a fleet of their own.
const DefaultFleet = "default"

// Options configure a fleet.
type Options struct {
	Translate translate.Options
	// AllowUntested permits pushes to a Kong that is not OSS 3.4 to 3.9.
	AllowUntested bool
	// MinInterval is the least time between two pushes to one Kong.
	MinInterval time.Duration
	// Timeout limits one push.
	Timeout time.Duration
	// Leading is closed once this replica may push. Until then it does everything else.
	Leading <-chan struct{}
}

// Report is the state of a fleet's config.
type Report struct {
	Fleet    string
	Snapshot *store.Snapshot
	Result   *translate.Result
	// Applied is true if at least one Kong has this very config.
	Applied bool
	// SetAside counts the objects of which Kong has refused some part.
	SetAside int
}

// Push is one attempt to load a config.
type Push struct {
	Kong   string
	Result *translate.Result
	Size   int
	Took   time.Duration
	// ChangedAt is when the change that it carries reached the store. It is zero if it carries none.
	ChangedAt time.Time
	Err       error
}

// Observer hears what a fleet does. Its methods must be quick, and safe for concurrent use.
type Observer interface {
	Translated(result *translate.Result, took time.Duration)
	// Reused says that the last translation still stood when a Kong was checked.
	Reused()
	Pushed(Push)
	// Checked says whether a Kong has the current config. A standby, which may not know, says nothing.
	Checked(kong string, current bool)
	// Isolated tells of a search for what Kong refused a config for.
	Isolated(took time.Duration, err error)
	// Left says that a Kong is no longer in the fleet.
	Left(kong string)
	Report(Report)
}

// Fleet is a set of Kongs that get the same config. Each has a goroutine of its own, so none delays another.
type Fleet struct {
	name     string
	store    *store.Store
	opts     Options
	observer Observer
	log      logr.Logger

	membership chan struct{}
	fatal      chan error

	mu         sync.Mutex
	kongs      []*Admin
	lanes      []*lane // Oldest first, and never empty.
	everUsable bool
	reachable  map[*Admin]kongconfig.Profile // The usable Kongs that answered when last checked.
}

// NewFleet returns a fleet with no Kongs.
func NewFleet(name string, from *store.Store, opts Options, observer Observer, log logr.Logger) *Fleet {
	f := &Fleet{name: name, store: from, opts: opts, observer: observer, log: log, membership: make(chan struct{}, 1), fatal: make(chan error, 1)}
	// Until a Kong answers, findings are those for one with default settings.
	f.lanes = []*lane{{fleet: f, profile: kongconfig.Profile{Flavor: kongconfig.TraditionalCompatible}}}
	return f
}

// SetKongs replaces the fleet's members. One whose URL was there before carries on undisturbed.
func (f *Fleet) SetKongs(kongs []*Admin) {
	f.mu.Lock()
	f.kongs = kongs
	f.mu.Unlock()
	select {
	case f.membership <- struct{}{}:
	default:
	}
}

// Start pushes until ctx ends. It fails with ErrUnsupported if it meets such a Kong before any usable one.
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
		case <-f.membership:
			f.adjust(ctx, running, &pushers)
		}
	}
}

func (f *Fleet) adjust(ctx context.Context, running map[string]context.CancelFunc, pushers *sync.WaitGroup) {
	f.mu.Lock()
	kongs := f.kongs
	f.mu.Unlock()
	for url, stop := range running {
		if !slices.ContainsFunc(kongs, func(a *Admin) bool { return a.url == url }) {
			stop()
			delete(running, url)
		}
	}
	for _, admin := range kongs {
		if running[admin.url] == nil {
			p := &pusher{fleet: f, admin: admin, log: f.log.WithValues("kong", admin.url)}
			var own context.Context
			own, running[admin.url] = context.WithCancel(ctx)
			pushers.Go(func() { p.run(own) })
		}
	}
}

// reportWithoutKong keeps findings coming while no Kong can be reached.
func (f *Fleet) reportWithoutKong() {
	f.mu.Lock()
	l, members := f.lanes[0], f.lanes[0].members
	f.mu.Unlock()
	if members > 0 {
		return
	}
	if b, _, err := l.current(); b != nil && err == nil {
		l.markUnapplied(b)
	}
}

// join returns the lane for a profile, and counts the caller in it.
func (f *Fleet) join(profile kongconfig.Profile) *lane {
	f.mu.Lock()
	defer f.mu.Unlock()
	i := slices.IndexFunc(f.lanes, func(l *lane) bool { return l.profile.Equal(profile) })
	if i < 0 {
		i, f.lanes = len(f.lanes), append(f.lanes, &lane{fleet: f, profile: profile})
	}
	joined := f.lanes[i]
	joined.members++
	f.lanes = slices.DeleteFunc(f.lanes, func(l *lane) bool { return l.members == 0 })
	f.everUsable = true
	return joined
}

// leave keeps the last lane even when it is empty, so that retained versions outlive a restart of every Kong.
func (f *Fleet) leave(l *lane) {
	f.mu.Lock()
	defer f.mu.Unlock()
	if l.members--; l.members == 0 && len(f.lanes) > 1 {
		f.lanes = slices.DeleteFunc(f.lanes, func(other *lane) bool { return other == l })
	}
}

func (f *Fleet) membersOf(l *lane) int {
	f.mu.Lock()
	defer f.mu.Unlock()
	return l.members
}

// report passes on the reports of the oldest lane only, or two would take turns at the status.
func (f *Fleet) report(from *lane, r Report) (heard bool) {
	f.mu.Lock()
	heard = f.lanes[0] == from
	f.mu.Unlock()
	if heard {
		r.Fleet = f.name
		f.observer.Report(r)
	}
	return heard
}

// unsupported stops a fleet that has never had a usable Kong. Later on, one wrong Kong must not stop the updates of the others.
func (f *Fleet) unsupported(err error) {
	f.mu.Lock()
	defer f.mu.Unlock()
	if !f.everUsable {
		select {
		case f.fatal <- err:
		default:
		}
	}
}
