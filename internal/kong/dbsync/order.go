package dbsync

import (
	"cmp"
	"slices"
	"time"

	"github.com/refgate/refgate/internal/kong/entity"
)

// routeChange is a change to the traffic that a route takes, or to where that goes.
// want is nil if the route is to go, and have if it takes none yet.
type routeChange struct {
	want      *wanted
	have      *record
	namespace string
	// hosts cover its traffic before and after. With none, that may be any.
	hosts []string
	since time.Time
	// guards counts those that it is to have, or else has had.
	guards  int
	isReady bool
}

// rank is where a route stands among others. If its paths lie on both sides of another's, the one with guards counts as the stronger.
func (c *routeChange) rank() entity.Rank {
	var match *entity.Match
	if c.want != nil {
		match = c.want.Match
	} else {
		match = c.have.Match
	}
	if c.guards > 0 {
		return match.Strongest
	}
	return match.Weakest
}

// inSafeOrder divides changes into waves, of which each can be written at once.
//
// A worker may rebuild its router between any two writes. So of routes that overlap, the new ones come before the old ones go.
// Those that Kong tries first come first and go last, so each request is always taken by its old route or by its new one.
func inSafeOrder(changes []*routeChange) (waves [][]*routeChange) {
	slices.SortStableFunc(changes, func(a, b *routeChange) int {
		switch {
		case a.want != nil && b.want != nil:
			return cmp.Or(b.rank().Compare(a.rank()), b.guards-a.guards)
		case a.want != nil:
			return -1
		case b.want != nil:
			return 1
		default:
			return cmp.Or(a.rank().Compare(b.rank()), a.guards-b.guards)
		}
	})
	// These count the waves up to the last that has a route for a host, and for any host.
	afterHost, afterAnyHost := map[string]int{}, 0
	for _, c := range changes {
		wave := afterAnyHost
		for _, host := range c.hosts {
			wave = max(wave, afterHost[host])
		}
		if len(c.hosts) == 0 {
			wave, afterAnyHost = len(waves), len(waves)+1
		}
		for _, host := range c.hosts {
			afterHost[host] = wave + 1
		}
		if wave == len(waves) {
			waves = append(waves, nil)
		}
		waves[wave] = append(waves[wave], c)
	}
	return waves
}
