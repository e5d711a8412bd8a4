package status

import (
	"maps"
	"sync"
	"time"

	"k8s.io/apimachinery/pkg/types"

	"github.com/refgate/refgate/internal/object"
)

// pluginWritePause is how long a write that has proved useless is not tried again.
const pluginWritePause = 5 * time.Minute

// pluginWrites holds back the writes of plugins' status that would achieve nothing. The zero value is ready to use.
type pluginWrites struct {
	mu sync.Mutex
	// written has the recent writes. Sidecars elect no leader and share one condition, but may disagree: one
	// retains a last good version that a younger one never saw. So a verdict is not repeated at once.
	written map[types.UID]writtenVerdict
	// forbidden says when the role was found to lack the right, by kind and namespace.
	// Without it each plugin would be tried again and again, ahead of the status of other kinds.
	forbidden map[object.ID]time.Time
	// everForbidden has the kinds for which that has happened.
	everForbidden map[object.Kind]bool
}

type writtenVerdict struct {
	verdict pluginVerdict
	at      time.Time
}

func isPlugin(kind object.Kind) bool {
	return kind == object.KongPlugin || kind == object.KongClusterPlugin
}

// scopeOf returns what a role grants a right for: an object's kind and namespace.
func scopeOf(id object.ID) object.ID { return object.ID{Kind: id.Kind, Namespace: id.Namespace} }

func (p *pluginWrites) allows(plugin object.Object, verdict pluginVerdict) bool {
	if p.isForbidden(object.IDOf(plugin)) {
		return false
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	last, recent := p.written[plugin.GetUID()]
	return !recent || last.verdict != verdict
}

func (p *pluginWrites) isForbidden(id object.ID) bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	_, forbidden := p.forbidden[scopeOf(id)]
	return forbidden
}

func (p *pluginWrites) noteWritten(plugin object.Object, verdict pluginVerdict, now time.Time) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.written == nil {
		p.written = map[types.UID]writtenVerdict{}
	}
	p.written[plugin.GetUID()] = writtenVerdict{verdict: verdict, at: now}
}

func (p *pluginWrites) forgetWritten() {
	p.mu.Lock()
	defer p.mu.Unlock()
	clear(p.written)
}

// noteForbidden reports whether this is the first time for the kind.
func (p *pluginWrites) noteForbidden(id object.ID, now time.Time) (first bool) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.forbidden == nil {
		p.forbidden, p.everForbidden = map[object.ID]time.Time{}, map[object.Kind]bool{}
	}
	first = !p.everForbidden[id.Kind]
	p.forbidden[scopeOf(id)], p.everForbidden[id.Kind] = now, true
	return first
}

// expire ends the pauses that have lasted long enough.
func (p *pluginWrites) expire(now time.Time) {
	p.mu.Lock()
	defer p.mu.Unlock()
	maps.DeleteFunc(p.written, func(_ types.UID, last writtenVerdict) bool { return now.Sub(last.at) >= pluginWritePause })
	maps.DeleteFunc(p.forbidden, func(_ object.ID, at time.Time) bool { return now.Sub(at) >= pluginWritePause })
}
