// Package restore keeps a config from mixing objects from before and after a restore of etcd.
//
// Kinds are listed again one by one. A global plugin or a BackendTLSPolicy that
// the backup lacks would otherwise leave Kong before the routes that it protects.
package restore

import (
	"context"
	"fmt"
	"sync"
	"time"

	"github.com/go-logr/logr"

	"github.com/refgate/refgate/internal/graph"
	"github.com/refgate/refgate/internal/object"
)

const (
	// longestPause keeps one kind that cannot be listed from stopping all updates.
	longestPause = time.Minute
	// restAfterLongestPause is how long signs are ignored after that. The next pause would wait for the same kind.
	restAfterLongestPause = 5 * time.Minute
	pausePollInterval     = 50 * time.Millisecond
)

// Reconcilers are what fills the store that the graphs are built from.
type Reconcilers interface {
	// KindsBehind returns the kinds that have yet to catch up.
	KindsBehind() []object.Kind
	// ReconcileEverything brings the store up to date with those that have. That is done once progress returns nil.
	ReconcileEverything() (progress func() error, stop func())
}

// Pause keeps the graph as it is from the first sign that etcd was restored until the store has caught up.
type Pause struct {
	graphs      *graph.Updater
	reconcilers Reconcilers
	log         logr.Logger
	begun       chan struct{}

	mu     sync.Mutex
	paused bool
	// signs counts those of a restore. Each may bring a list that no reconcile has seen.
	signs       int
	restedUntil time.Time
}

// NewPause returns a pause that has not begun.
func NewPause(graphs *graph.Updater, reconcilers Reconcilers, log logr.Logger) *Pause {
	return &Pause{graphs: graphs, reconcilers: reconcilers, log: log, begun: make(chan struct{}, 1)}
}

// SawSign begins the pause. It must be called before anything from the restored cluster gets into the cache.
func (p *Pause) SawSign() {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.signs++
	if p.paused || time.Now().Before(p.restedUntil) {
		return
	}
	p.paused = true
	p.graphs.Pause()
	p.begun <- struct{}{} // There is room, since no pause ends before Start has taken its value.
}

// IsOn reports whether the pause has begun and not ended.
func (p *Pause) IsOn() bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.paused
}

// Start ends each pause, until ctx ends.
func (p *Pause) Start(ctx context.Context) error {
	for {
		select {
		case <-p.begun:
		case <-ctx.Done():
			return nil
		}
		p.log.Info("etcd seems to have been restored; Kong keeps its config until every kind has been read again")
		limited, cancel := context.WithTimeout(ctx, longestPause)
		err := p.catchUp(limited)
		cancel()
		switch {
		case ctx.Err() != nil:
			return nil
		case err == nil:
			p.log.Info("Every kind has been read again, so changes reach Kong again")
		default:
			p.log.Error(err, "Refgate has not caught up with the restore of etcd; changes reach Kong again all the same",
				"after", longestPause.String())
			p.giveUp()
		}
	}
}

// catchUp ends the pause once the store has caught up. If ctx ends first, it says what is lacking.
func (p *Pause) catchUp(ctx context.Context) error {
	for {
		if err := poll(ctx, p.listsErr); err != nil {
			return err
		}
		signs := p.signsSoFar()
		if p.listsErr() != nil { // A sign has come since the last look, and its list is not in the cache yet.
			continue
		}
		progress, stop := p.reconcilers.ReconcileEverything()
		err := poll(ctx, progress)
		stop()
		if err != nil || p.endUnlessSignsSince(signs) {
			return err
		}
	}
}

func (p *Pause) listsErr() error {
	if kinds := p.reconcilers.KindsBehind(); len(kinds) > 0 {
		return fmt.Errorf("yet to be listed again are the kinds %v", kinds)
	}
	return nil
}

func (p *Pause) signsSoFar() int {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.signs
}

func (p *Pause) endUnlessSignsSince(signs int) (ended bool) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.signs != signs {
		return false
	}
	p.paused = false
	p.graphs.Resume()
	return true
}

func (p *Pause) giveUp() {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.paused, p.restedUntil = false, time.Now().Add(restAfterLongestPause)
	p.graphs.Resume()
}

// poll waits until progress returns nil. It returns an error once ctx has ended, whatever the progress.
func poll(ctx context.Context, progress func() error) error {
	for {
		err := progress()
		if err == nil {
			return ctx.Err()
		}
		select {
		case <-time.After(pausePollInterval):
		case <-ctx.Done():
			return err
		}
	}
}
