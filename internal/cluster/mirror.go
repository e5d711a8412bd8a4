package cluster

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/go-logr/logr"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/util/wait"

	"github.com/refgate/refgate/internal/object"
)

// crdPollInterval is how often an absent CRD is looked for. Watching CRDs instead
// would need a permission, and would stream every schema in the cluster.
const crdPollInterval = 5 * time.Second

// Watch asks for one kind to be mirrored.
type Watch struct {
	Kind object.Kind
	// Namespaces limits a namespaced kind. Empty means all.
	Namespaces []string
	// LabelSelector is applied by the server.
	LabelSelector string
	// Optional kinds count as empty for as long as they are forbidden.
	Optional bool
	// Requires, if set, is a custom kind without whose CRD this one is not watched.
	Requires object.Kind
}

// Mirror keeps a Cache in step with the API server.
type Mirror struct {
	client *Client
	cache  *Cache
	feeds  []*feed
	log    logr.Logger

	mu       sync.Mutex
	unlisted map[*feed]error // The feeds that have yet to deliver a list, and their last failure.
	synced   chan struct{}
}

// NewMirror returns a mirror of the given kinds. A watch that has been open for
// between renewal/2 and renewal is resumed, in case it has silently stalled.
func NewMirror(client *Client, cache *Cache, watches []Watch, renewal time.Duration, log logr.Logger) *Mirror {
	m := &Mirror{client: client, cache: cache, log: log, unlisted: map[*feed]error{}, synced: make(chan struct{})}
	for _, w := range watches {
		namespaces := w.Namespaces
		if len(namespaces) == 0 || w.Kind.Type().ClusterScoped {
			namespaces = []string{""}
		}
		for _, namespace := range namespaces {
			f := &feed{Watch: w, namespace: namespace, renewal: renewal, mirror: m}
			m.feeds = append(m.feeds, f)
			m.unlisted[f] = errors.New("no answer yet")
		}
	}
	if len(m.feeds) == 0 {
		close(m.synced)
	}
	return m
}

// Start mirrors until ctx ends.
func (m *Mirror) Start(ctx context.Context) error {
	var feeds sync.WaitGroup
	for _, f := range m.feeds {
		feeds.Go(func() { m.run(ctx, f) })
	}
	feeds.Wait()
	return nil
}

// Synced is closed once every kind has been listed, or is known to be absent.
func (m *Mirror) Synced() <-chan struct{} { return m.synced }

// Err names the kinds that have not been listed yet, and is nil once Synced is closed.
func (m *Mirror) Err() error {
	m.mu.Lock()
	defer m.mu.Unlock()
	if len(m.unlisted) == 0 {
		return nil
	}
	var causes []string
	for f := range maps.Keys(m.unlisted) {
		causes = append(causes, fmt.Sprintf("%s (%v)", f.Kind, m.unlisted[f]))
	}
	slices.Sort(causes)
	return fmt.Errorf("waiting to list %s", strings.Join(slices.Compact(causes), ", "))
}

func (m *Mirror) run(ctx context.Context, f *feed) {
	log := m.log.WithValues("kind", f.Kind)
	if f.namespace != "" {
		log = log.WithValues("namespace", f.namespace)
	}
	fresh := wait.Backoff{Duration: 100 * time.Millisecond, Factor: 2, Jitter: 0.25, Steps: 10, Cap: 15 * time.Second}
	backoff, reported := fresh, ""
	report := func(message string, err error) { // Once for each run of like failures.
		switch {
		case message == reported:
		case err == nil:
			log.V(1).Info(message)
		default:
			log.Error(err, message)
		}
		reported = message
	}
	for {
		began := time.Now()
		err := f.follow(ctx)
		if ctx.Err() != nil {
			return
		}
		// A server that is back and wants a new list has changes waiting, which must
		// not sit out the pause that grew while it was away.
		recovered := reported != "" && err == nil && f.version == ""
		if recovered || time.Since(began) > 10*time.Second {
			backoff, reported = fresh, ""
		}
		pause := backoff.Step()
		switch {
		case err == nil: // The watch could not be resumed.
		case errors.Is(err, ErrNotInstalled):
			report("The CRD is not installed; it will be picked up when it is", nil)
			m.cache.replace(f.Kind, f.namespace, nil)
			m.cache.setForbidden(f.Kind, f.namespace, false)
			m.settle(f, nil)
			pause = crdPollInterval
		case errors.Is(err, errServerStarting):
			report("Waiting for the API server to be ready", nil)
			m.settle(f, err)
		case apierrors.IsNotFound(err):
			m.client.rediscover(f.Kind)
		case apierrors.IsForbidden(err) && f.Optional:
			report("Not allowed to list and watch this kind; carrying on without it", err)
			m.cache.setForbidden(f.Kind, f.namespace, f.version == "")
			m.settle(f, nil)
		case apierrors.IsForbidden(err):
			report("Not allowed to list and watch this kind: grant both verbs, or turn the kind off with its --enable-controller flag", err)
			m.settle(f, err)
		default:
			report("Cannot list and watch this kind; retrying", err)
			m.settle(f, err)
		}
		select {
		case <-time.After(pause):
		case <-ctx.Done():
			return
		}
	}
}

// settle records the outcome of a feed's attempt at its first list.
func (m *Mirror) settle(f *feed, err error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if _, waiting := m.unlisted[f]; !waiting {
		return
	}
	if err != nil {
		m.unlisted[f] = err
	} else if delete(m.unlisted, f); len(m.unlisted) == 0 {
		close(m.synced)
	}
}
