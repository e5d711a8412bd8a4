package cluster

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/go-logr/logr"
	apierrors "k8s.io/apimachinery/pkg/api/errors"

	"github.com/refgate/refgate/internal/object"
)

// WatchState says how a kind's changes reach us. Its values are fit for a metric's label.
type WatchState string

const (
	// Starting means that there has been no answer yet.
	Starting WatchState = "starting"
	// Watching means that changes arrive as they happen.
	Watching WatchState = "watching"
	// Polling means that the kind may be listed but not watched, so changes arrive up to a minute late.
	Polling WatchState = "polling"
	// Failing means that changes do not arrive.
	Failing WatchState = "failing"
	// Forbidden means that an optional kind has never been listed, because we may not.
	Forbidden WatchState = "forbidden"
	// NotInstalled means that the kind's CRD is absent.
	NotInstalled WatchState = "not_installed"
)

// Health is the state of every watch. It is safe for concurrent use.
type Health struct {
	mu       sync.Mutex
	watches  map[object.Kind]map[string]*watchHealth // By kind and namespace.
	unlisted int
	listed   chan struct{}
	onAccess func(kind object.Kind, namespace string, readable bool)
	// signsOfRestore counts how often a watch has found the server's history changed.
	signsOfRestore uint64
	onRestore      []func()
}

// watchHealth is the state of one kind in one namespace. The lock of Health guards it.
type watchHealth struct {
	all       *Health
	spec      Watch
	namespace string
	log       logr.Logger

	state   WatchState
	failure error
	logged  string
	// hasSynced is true once the informer has had a list, and isListed also once it is known that it cannot have one.
	hasSynced, isListed bool
	unreadable          bool
	// behind is true from the break of a watch until it has resumed, or the informer has had a new list.
	behind bool
	// rereading is true while a follower with a new position has names left to read again.
	rereading bool
	// readsFail is true if the last read that was made beside the watch has failed.
	readsFail bool
	// listed is closed when isListed is set.
	listed chan struct{}
}

func newHealth() *Health {
	return &Health{watches: map[object.Kind]map[string]*watchHealth{}, listed: make(chan struct{})}
}

func (h *Health) add(spec Watch, namespace string, log logr.Logger) *watchHealth {
	log = log.WithValues("kind", spec.Kind)
	if namespace != "" {
		log = log.WithValues("namespace", namespace)
	}
	w := &watchHealth{all: h, spec: spec, namespace: namespace, log: log, state: Starting, failure: errors.New("no answer yet")}
	w.listed = make(chan struct{})
	if h.watches[spec.Kind] == nil {
		h.watches[spec.Kind] = map[string]*watchHealth{}
	}
	h.watches[spec.Kind][namespace] = w
	h.unlisted++
	return w
}

// OnAccess has listener told when an optional kind turns out to be forbidden, and when it is in the cache
// after all. The first call comes before Listed is closed. The listener must be set before the informers
// start, and must not call Health.
func (h *Health) OnAccess(listener func(kind object.Kind, namespace string, readable bool)) {
	h.onAccess = listener
}

// Listed returns a channel that is closed once every kind is in the cache, or is known to be absent or forbidden.
func (h *Health) Listed() <-chan struct{} {
	h.mu.Lock()
	defer h.mu.Unlock()
	if len(h.watches) == 0 {
		none := make(chan struct{})
		close(none)
		return none
	}
	return h.listed
}

// listedKinds is Listed for some kinds, with a channel for each of their scopes.
func (h *Health) listedKinds(kinds []object.Kind) (listed []<-chan struct{}) {
	for _, kind := range kinds {
		for _, w := range h.watches[kind] {
			listed = append(listed, w.listed)
		}
	}
	return listed
}

// Err names the kinds that have not been listed yet, and is nil once Listed is closed.
func (h *Health) Err() error {
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.unlisted == 0 {
		return nil
	}
	var causes []string
	for kind, watches := range h.watches {
		for _, w := range watches {
			if !w.isListed {
				causes = append(causes, fmt.Sprintf("%s (%v)", kind, w.failure))
			}
		}
	}
	slices.Sort(causes)
	return fmt.Errorf("waiting to list %s", strings.Join(slices.Compact(causes), ", "))
}

// IsUnreadable reports whether an optional kind looks empty in a namespace only because we may not list it.
func (h *Health) IsUnreadable(kind object.Kind, namespace string) bool {
	h.mu.Lock()
	defer h.mu.Unlock()
	w := inNamespace(h.watches[kind], namespace)
	return w != nil && w.unreadable
}

// States counts the watches of each kind by their state. A kind has one for each watched namespace.
func (h *Health) States() map[object.Kind]map[WatchState]int {
	h.mu.Lock()
	defer h.mu.Unlock()
	states := map[object.Kind]map[WatchState]int{}
	for kind, watches := range h.watches {
		states[kind] = map[WatchState]int{}
		for _, w := range watches {
			if w.state == Watching && w.readsFail {
				states[kind][Failing]++
			} else {
				states[kind][w.state]++
			}
		}
	}
	return states
}

func (w *watchHealth) synced() {
	w.all.mu.Lock()
	defer w.all.mu.Unlock()
	w.hasSynced = true
	w.settleLocked(true)
}

func (w *watchHealth) watching() {
	w.all.mu.Lock()
	defer w.all.mu.Unlock()
	w.state, w.logged, w.behind = Watching, "", false
}

func (w *watchHealth) listFailed(err error) {
	w.all.mu.Lock()
	defer w.all.mu.Unlock()
	if errors.Is(err, ErrNotInstalled) || apierrors.IsForbidden(err) { // There is nothing to catch up with.
		w.behind, w.rereading = false, false
	}
	switch {
	case errors.Is(err, ErrNotInstalled):
		w.state = NotInstalled
		w.logOnceLocked(nil, "The CRD is not installed; it will be picked up when it is")
		w.settleLocked(true)
	case apierrors.IsForbidden(err) && w.spec.Optional && !w.hasSynced:
		w.state = Forbidden
		w.logLeftOutLocked(err)
		w.settleLocked(false)
	case apierrors.IsForbidden(err):
		w.state, w.failure = Failing, err
		w.logOnceLocked(err, "Not allowed to list and watch this kind: "+
			"grant both verbs, or turn the kind off with its --enable-controller flag")
	default:
		w.failLocked(err)
	}
}

// logLeftOutLocked says that an optional kind may not be listed.
func (w *watchHealth) logLeftOutLocked(err error) {
	switch {
	case !w.spec.Quiet:
		w.logOnceLocked(err, "Not allowed to list and watch this kind; carrying on without it")
	case w.spec.Forgone == "":
		w.logOnceLocked(nil, "The role leaves this kind out; it will be picked up when it is added")
	default:
		message := "The role allows no list of this kind; carrying on without " + w.spec.Forgone
		if message != w.logged {
			w.log.Info(message)
		}
		w.logged = message
	}
}

func (w *watchHealth) watchFailed(err error) {
	w.all.mu.Lock()
	defer w.all.mu.Unlock()
	if !apierrors.IsForbidden(err) {
		w.failLocked(err)
		return
	}
	w.state, w.behind = Polling, false
	w.logOnceLocked(err, "Not allowed to watch this kind, so its changes arrive up to a minute late: grant both verbs, list and watch")
}

// readEnded records the outcome of a read that was made beside the watch.
func (w *watchHealth) readEnded(err error) {
	w.all.mu.Lock()
	defer w.all.mu.Unlock()
	w.readsFail = err != nil
	if err != nil {
		w.logOnceLocked(err, "Cannot read objects of this kind; those that are held stay, and the read is retried")
	}
}

func (w *watchHealth) failLocked(err error) {
	w.state, w.failure = Failing, err
	switch {
	case errors.Is(err, errServerStarting):
		w.logOnceLocked(nil, "Waiting for the API server to be ready")
	case !apierrors.IsNotFound(err): // That comes of a CRD that is being changed, and the next attempt says how.
		w.logOnceLocked(err, "Cannot list and watch this kind; retrying")
	}
}

// settleLocked records that there is nothing more to wait for at start-up.
func (w *watchHealth) settleLocked(readable bool) {
	if w.unreadable == readable {
		w.unreadable = !readable
		if w.all.onAccess != nil {
			w.all.onAccess(w.spec.Kind, w.namespace, readable)
		}
	}
	if w.isListed {
		return
	}
	w.isListed = true
	close(w.listed)
	w.all.unlisted--
	if w.all.unlisted == 0 {
		close(w.all.listed)
	}
}

// logOnceLocked logs a message once for each run of like failures.
func (w *watchHealth) logOnceLocked(err error, message string) {
	switch {
	case message == w.logged:
	case err == nil:
		w.log.V(1).Info(message)
	default:
		w.log.Error(err, message)
	}
	w.logged = message
}
