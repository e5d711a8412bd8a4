package fleet

import (
	"time"

	"github.com/refgate/refgate/internal/graph"
	"github.com/refgate/refgate/internal/translate"
)

// Report is the state of a fleet's config.
type Report struct {
	Fleet  string
	Graph  *graph.Graph
	Result *translate.Result
	// Applied is true if at least one Kong has this very config.
	Applied bool
	// SetAside counts the objects of which Kong has refused some part.
	SetAside int
}

// Push is one attempt to give Kong a config.
type Push struct {
	Kong   string
	Result *translate.Result
	// ToDatabase is true for the writes of one pass, which have no Size.
	ToDatabase bool
	Size       int
	Took       time.Duration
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
