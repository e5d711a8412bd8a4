package standin

import "github.com/refgate/refgate/test/standin/proxy"

// followDatabase puts the tables into effect if they have changed. Traffic calls it, so that
// a write is in effect at once and yet a run of writes costs only one rebuild.
func (g *Gateway) followDatabase() {
	g.rebuilding.Lock()
	defer g.rebuilding.Unlock()
	if g.current.Load().revision == g.database.Revision() {
		return
	}
	config, revision := g.database.Config()
	next, err := proxy.New(config, g.settings)
	if err != nil {
		next = g.current.Load().proxy // Kong too keeps its router when it cannot build a new one.
	}
	g.current.Store(&loaded{hash: emptyHash, revision: revision, proxy: next})
}
