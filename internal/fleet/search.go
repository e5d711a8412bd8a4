package fleet

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"time"

	"github.com/refgate/refgate/internal/kong/admin"
	"github.com/refgate/refgate/internal/kong/bisect"
	"github.com/refgate/refgate/internal/kong/declarative"
	"github.com/refgate/refgate/internal/model"
	"github.com/refgate/refgate/internal/translate"
)

// searchPatience is how long a search may keep other namespaces waiting before it makes way for them.
const searchPatience = 2 * time.Second

// search is the way from a build that Kong has refused to one that it takes.
//
// After the first refusal it catches up with the newest graph, which spares a burst of changes a load and a rest. Then it
// stays with that graph. If it always took the newest, a stream of bad edits would spoil every build, and nothing would arrive.
type search struct {
	began time.Time
	// catchUp is true if the newest build is the one to try now. Otherwise that is next, which is nil while Kong is busy with it.
	catchUp bool
	next    *target
	// rounds counts by namespace the refusals that had a culprit there.
	rounds map[string]int
}

// note counts one refusal, and returns the namespaces that have to make way for the others, with their next turn.
// They wait for as long as the search has taken, so that it gets at most half of Kong's time.
func (s *search) note(culprits map[model.EntityGroup]string, now time.Time) map[string]time.Time {
	guilty := map[string]bool{}
	for group := range culprits {
		guilty[group.Source.Namespace] = true
	}
	took, postponed := now.Sub(s.began), map[string]time.Time{}
	for namespace := range guilty {
		s.rounds[namespace]++
		if namespace != "" && s.rounds[namespace] > 1 && took > searchPatience {
			postponed[namespace] = now.Add(took)
		}
	}
	return postponed
}

// nextTarget returns the next build of the search. If that has none it is over, and the newest build is next.
func (p *pusher) nextTarget() (target, error) {
	switch s := p.search; {
	case s != nil && s.catchUp:
		s.catchUp = false
	case s != nil && s.next != nil:
		next := *s.next
		s.next = nil
		return next, nil
	default:
		p.search = nil
	}
	return p.group.current()
}

// isolate sets aside what Kong refused the build for. It returns an error if it could set nothing aside.
func (p *pusher) isolate(ctx context.Context, now target, refusal *admin.Refusal, sentAt time.Time) error {
	began, b := time.Now(), now.build
	refused := p.suspect(b, p.group.markRefused(b, p.client))
	refused.Refusal = refusal
	if p.mayProbe && !p.loadedProbe {
		refused.Load = p.load
	}
	culprits, err := bisect.Culprits(ctx, refused)
	p.fleet.observer.Isolated(time.Since(began), err)
	p.loadedProbe = p.loadedProbe || errors.Is(err, bisect.ErrProbeLoaded)
	if err != nil {
		return fmt.Errorf("%w: %w", refusal, err)
	}
	if !p.goOnWithout(now, culprits, sentAt) {
		return fmt.Errorf("%w, for objects that other replicas accept", refusal)
	}
	return nil
}

// screen asks Kong about a build that has new versions of what it has lately refused, and reports whether it set any aside.
// This way a stream of bad edits costs no load, and that includes routes, which cannot wait for a turn.
func (p *pusher) screen(ctx context.Context, now target, began time.Time) bool {
	b := now.build
	if len(b.retried) == 0 {
		return false
	}
	culprits := bisect.Screen(ctx, p.suspect(b, p.group.acceptedGroups()))
	maps.DeleteFunc(culprits, func(group model.EntityGroup, _ string) bool { return !b.retried[group] }) // The load judges the others.
	return len(culprits) > 0 && p.goOnWithout(now, culprits, began)
}

// suspect returns what a search needs to know of a build, but for Kong's refusal and a way to probe.
func (p *pusher) suspect(b *build, accepted groupSet) bisect.Refused {
	in := b.input
	in.Memo = &translate.Memo{} // The group's is in use, and probes would empty it.
	return bisect.Refused{
		Config:      &b.result.Config,
		Groups:      translate.Translate(in).Groups,
		WasAccepted: accepted.has,
		Served:      &p.own.serves,
		Subset: func(groups map[model.EntityGroup]bool) declarative.Config {
			in.Probe = groups
			return translate.Translate(in).Config
		},
		Validate: p.client.Validate,
	}
}

// goOnWithout sets culprits aside, and prepares the next build of the search. It reports whether it could set any aside.
func (p *pusher) goOnWithout(now target, culprits map[model.EntityGroup]string, began time.Time) bool {
	taken := p.group.setAside(now.build, culprits)
	if len(taken) == 0 {
		return false
	}
	for group := range taken {
		p.log.V(1).Info("Setting aside what Kong refused", "source", group.Source.String(), "name", group.Name)
	}
	if p.search == nil {
		p.search = &search{began: began, catchUp: true, rounds: map[string]int{}}
	}
	postponed := p.search.note(taken, time.Now())
	if p.search.catchUp {
		return true
	}
	now.build = p.group.amend(now.build, taken, postponed)
	if now.build != nil {
		p.search.next = &now
	}
	return true
}
