package standin

import (
	"net/http"

	"github.com/refgate/refgate/test/standin/database"
	"github.com/refgate/refgate/test/standin/schema"
)

// targetAPI serves targets, which can be reached only through their upstream.
type targetAPI struct {
	targets   collection
	upstreams *schema.Entity
}

func (g *Gateway) addTargetAPI(mux *http.ServeMux) {
	api := targetAPI{targets: collection{database: g.database, kind: g.catalog.Entity("targets")}, upstreams: g.catalog.Entity("upstreams")}
	mux.HandleFunc("POST /upstreams/{parent}/targets", api.post)
	mux.HandleFunc("GET /upstreams/{parent}/targets/all", api.listAll)
	mux.HandleFunc("GET /upstreams/{parent}/targets/{key}", api.ifPresent(api.targets.get))
	mux.HandleFunc("PATCH /upstreams/{parent}/targets/{key}", api.ifPresent(api.targets.patch))
	mux.HandleFunc("DELETE /upstreams/{parent}/targets/{key}", api.ifPresent(api.targets.delete))
}

// upstreamID returns "" if the path names no upstream.
func (api targetAPI) upstreamID(r *http.Request) string {
	return idOf(api.targets.database.Get(api.upstreams, r.PathValue("parent")))
}

func (api targetAPI) post(w http.ResponseWriter, r *http.Request) {
	upstreamID := api.upstreamID(r)
	if upstreamID == "" {
		writeNotFound(w)
		return
	}
	answerWrite(w, r, http.StatusCreated, func(input schema.Record) (schema.Record, *database.Refusal) {
		input["upstream"] = schema.Record{"id": upstreamID}
		return api.targets.database.Insert(api.targets.kind, input)
	})
}

func (api targetAPI) listAll(w http.ResponseWriter, r *http.Request) {
	if api.upstreamID(r) == "" {
		writeMessage(w, http.StatusInternalServerError, "An unexpected error occurred") // Kong fails on its way to a 404.
		return
	}
	api.targets.listBelow(api.upstreams)(w, r)
}

// ifPresent answers 404 unless the upstream has the target, even to a DELETE.
func (api targetAPI) ifPresent(next http.HandlerFunc) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		target := api.targets.database.Get(api.targets.kind, r.PathValue("key"))
		upstream, _ := schema.AsRecord(target["upstream"])
		if target == nil || idOf(upstream) != api.upstreamID(r) {
			writeNotFound(w)
			return
		}
		next(w, r)
	}
}
