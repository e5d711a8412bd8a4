package reftrack

import (
	"cmp"
	"fmt"
	"time"

	"github.com/go-logr/logr"
	ctrllog "sigs.k8s.io/controller-runtime/pkg/log"
)

// Mode is a way to learn that a referenced object has changed.
type Mode string

const (
	// Metadata watches the metadata of all objects of a kind, caches none of it,
	// and drops each event whose name nobody references. One watch serves any
	// number of references, but it needs list and watch on the whole kind.
	Metadata Mode = "metadata"
	// Named runs one server-filtered watch per referenced name. Nothing about any
	// other object crosses the wire, and a role may list resourceNames.
	Named Mode = "named"
)

// Options configure a [Tracker]. The zero value is ready to use.
type Options struct {
	// Mode defaults to Metadata.
	Mode Mode
	// Namespaces limits the tracker. A reference that points elsewhere is
	// Forbidden, with ErrNotWatched. Empty means all namespaces.
	Namespaces []string
	// Labels and Annotations are the keys to keep of each object. The rest is
	// dropped: kubectl's last-applied-configuration alone repeats all the data.
	Labels, Annotations []string
	// DeletedIsAbsent makes an object Absent as soon as it is deleted, even
	// if a finalizer keeps it in the API server.
	DeletedIsAbsent bool
	// Budget limits what is held.
	Budget Budget
	// Concurrency is the most objects that are read at once. It defaults to 8. Raise it if
	// thousands of objects are read from an API server that is far away. The memory of reads
	// in flight stays bounded, since at most 8 of them go on to receive more than 32 KiB.
	Concurrency int
	// ReadTimeout limits one read. It defaults to 15 seconds.
	ReadTimeout time.Duration
	// WatchRenewal is the longest that a watch stays open before it is resumed,
	// and so about the longest that a silently stalled one delays a change. It
	// defaults to 5 minutes.
	WatchRenewal time.Duration
	// Grace is how long a reference that has had an answer may fail to be refreshed before its
	// result gets an Err, and its referrers are woken. Each gets between Grace and five times that,
	// so that they do not all report a long outage in one moment. A refusal gets a tenth of Grace,
	// which is for an API server that is starting. By default, every failure shows at once.
	Grace time.Duration
	// OnRestore, if set, is called at each sign that etcd was restored, before anything is read
	// again. One restore may give many. It must be quick, and must not call the tracker.
	OnRestore func()
	// Logger receives one line when a watch starts to fail and one when it recovers. It also gets one
	// line for a kind that is misspelt. If it is not set, that line goes to controller-runtime's logger.
	Logger logr.Logger
}

func (o Options) withDefaults() (Options, error) {
	o.Mode = cmp.Or(o.Mode, Metadata)
	o.Concurrency = cmp.Or(o.Concurrency, 8)
	o.ReadTimeout = cmp.Or(o.ReadTimeout, 15*time.Second)
	o.WatchRenewal = cmp.Or(o.WatchRenewal, 5*time.Minute)
	if o.Mode != Metadata && o.Mode != Named {
		return o, fmt.Errorf("unknown watch mode %q: use %s or %s", o.Mode, Metadata, Named)
	}
	if o.Concurrency < 0 || o.ReadTimeout < 0 || o.WatchRenewal < 0 {
		return o, fmt.Errorf("concurrency %d, read timeout %s and watch renewal %s must not be negative",
			o.Concurrency, o.ReadTimeout, o.WatchRenewal)
	}
	return o, nil
}

// mistakeLogger returns the logger for mistakes in the use of a tracker, which must not pass in silence.
func (o Options) mistakeLogger() logr.Logger {
	if o.Logger.IsZero() {
		return ctrllog.Log.WithName("reftrack")
	}
	return o.Logger
}
