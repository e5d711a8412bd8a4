package routing

import (
	"github.com/refgate/refgate/internal/kong"
	"github.com/refgate/refgate/internal/model"
)

// router is the order of one of Kong's routers.
type router interface {
	// beats reports whether the router puts the winner first for every request that both match. A tie is no win.
	beats(winner, loser *entry) bool
	// isStronger reports whether it takes more to beat a than to beat b.
	isStronger(a, b *entry) bool
	// levelsAbove returns the levels at which the winner might beat the loser, lowest first.
	levelsAbove(winner, loser *entry) []int64
}

func routerOf(flavor kong.Flavor, patterns *Memo) router {
	switch flavor {
	case kong.Expressions:
		return expressions{}
	case kong.TraditionalCompatible:
		return compatible{patterns}
	default:
		return traditional{patterns}
	}
}

// expressions goes by priority alone.
type expressions struct{}

func (expressions) beats(winner, loser *entry) bool {
	return winner.level > loser.level || winner.level == loser.level && isListedFirst(winner, loser)
}

func (expressions) isStronger(a, b *entry) bool { return a.level > b.level }

func (expressions) levelsAbove(_, loser *entry) []int64 {
	if loser.level+1 >= model.MaxPriority { // That one is for the requests that must reach no route.
		return nil
	}
	return []int64{loser.level + 1}
}

// isListedFirst reports whether two entries of equal rank are in one route of Kong's, which tries the winner's path first.
func isListedFirst(winner, loser *entry) bool {
	inOneRoute := winner.route == loser.route && winner.host == loser.host && winner.conditions == loser.conditions
	return inOneRoute && (winner.pathIndex < loser.pathIndex || winner.route.sortsPaths)
}
