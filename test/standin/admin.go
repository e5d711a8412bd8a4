package standin

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strconv"

	"github.com/refgate/refgate/test/standin/database"
	"github.com/refgate/refgate/test/standin/schema"
)

type object = map[string]any

func (g *Gateway) newAdminAPI() http.Handler {
	mux := http.NewServeMux()
	mux.HandleFunc("GET /{$}", g.getRoot)
	mux.HandleFunc("GET /status", g.getStatus)
	mux.HandleFunc("GET /status/ready", g.getReady)
	mux.HandleFunc("POST /config", g.postConfig)
	if g.options.Database {
		g.addEntityAPI(mux)
	} else {
		for _, kind := range []string{"routes", "services", "upstreams", "plugins", "consumers", "certificates", "vaults"} {
			mux.HandleFunc("GET /"+kind, func(w http.ResponseWriter, r *http.Request) { g.getPage(w, r, kind) })
		}
	}
	mux.HandleFunc("GET /schemas/{entity}", g.getSchema)
	mux.HandleFunc("GET /schemas/plugins/{name}", g.getPluginSchema)
	mux.HandleFunc("POST /schemas/{entity}/validate", g.postValidate)
	mux.HandleFunc("/", func(w http.ResponseWriter, _ *http.Request) { writeNotFound(w) })
	return mux
}

func writeJSON(w http.ResponseWriter, status int, body any) {
	w.Header().Set("Content-Type", "application/json; charset=utf-8")
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(body) // The client may have left.
}

func writeMessage(w http.ResponseWriter, status int, message string) {
	writeJSON(w, status, object{"message": message})
}

func writeNotFound(w http.ResponseWriter) { writeMessage(w, http.StatusNotFound, "Not found") }

func (g *Gateway) getRoot(w http.ResponseWriter, _ *http.Request) {
	available := object{}
	for name, priority := range g.catalog.Priorities {
		available[name] = object{"version": g.options.Version, "priority": priority}
	}
	var proxies, streams []object
	for _, l := range g.options.Listeners {
		if l.Kind == HTTP || l.Kind == HTTPS {
			proxies = append(proxies, l.describe())
		} else {
			streams = append(streams, l.describe())
		}
	}
	storage := "off"
	if g.options.Database {
		storage = "postgres"
	}
	bodySize := strconv.Itoa(g.options.MaxConfigMiB) + "m"
	writeJSON(w, http.StatusOK, object{
		"version": g.options.Version, "edition": g.options.Edition, "tagline": "A stand-in gateway for tests",
		"plugins": object{"available_on_server": available, "enabled_in_cluster": []string{}},
		"configuration": object{
			"database": storage, "router_flavor": g.options.Flavor, "role": "traditional",
			"db_update_frequency": 0.05, "db_update_propagation": 0, "worker_state_update_frequency": 0.05,
			"untrusted_lua": "sandbox", "lmdb_map_size": "2048m",
			"nginx_admin_client_max_body_size": bodySize, "nginx_admin_client_body_buffer_size": bodySize,
			"proxy_listeners": luaList(proxies), "stream_listeners": luaList(streams),
		},
	})
}

// luaList makes an empty list an empty object, as Kong's encoder does.
func luaList(list []object) any {
	if len(list) == 0 {
		return object{}
	}
	return list
}

func (l Listener) describe() object {
	ssl, line := l.Kind == HTTPS || l.Kind == TLS, fmt.Sprintf("0.0.0.0:%d", l.Port)
	if ssl {
		line += " ssl"
	} else if l.Kind == UDP {
		line += " udp"
	}
	return object{"ip": "0.0.0.0", "port": l.Port, "listener": line, "ssl": ssl, "udp": l.Kind == UDP, "http2": l.Kind == HTTP || l.Kind == HTTPS}
}

func (g *Gateway) getStatus(w http.ResponseWriter, _ *http.Request) {
	if g.options.Database {
		writeJSON(w, http.StatusOK, object{"database": object{"reachable": true}})
		return
	}
	writeJSON(w, http.StatusOK, object{"configuration_hash": g.Hash()})
}

func (g *Gateway) getReady(w http.ResponseWriter, _ *http.Request) {
	if !g.options.Database && g.Hash() == emptyHash {
		writeMessage(w, http.StatusServiceUnavailable, "no configuration available (empty configuration present)")
		return
	}
	writeMessage(w, http.StatusOK, "ready")
}

// getPage lists one page of the entities of a type. Its offsets are the stand-in's own, as Kong's are opaque.
func (g *Gateway) getPage(w http.ResponseWriter, r *http.Request, collection string) {
	size, err := strconv.Atoi(cmp.Or(r.URL.Query().Get("size"), "100"))
	if err != nil || size < 1 || size > 1000 {
		writeMessage(w, http.StatusBadRequest, "size must be an integer between 1 and 1000")
		return
	}
	records := g.current.Load().entities[collection]
	ids := slices.Sorted(maps.Keys(records))
	first, _ := slices.BinarySearch(ids, r.URL.Query().Get("offset"))
	ids = ids[first:]
	page, data := object{"next": nil}, []schema.Record{}
	for _, id := range ids[:min(len(ids), size)] {
		data = append(data, records[id])
	}
	page["data"] = data
	if len(ids) > size {
		page["offset"], page["next"] = ids[size], "/"+collection+"?offset="+ids[size]
	}
	writeJSON(w, http.StatusOK, page)
}

// entity answers 404 and returns nil for an unknown type.
func (g *Gateway) entity(w http.ResponseWriter, r *http.Request) *schema.Entity {
	entity := g.catalog.Entity(r.PathValue("entity"))
	if entity == nil {
		writeMessage(w, http.StatusNotFound, "No entity named '"+r.PathValue("entity")+"'")
	}
	return entity
}

func (g *Gateway) getSchema(w http.ResponseWriter, r *http.Request) {
	if entity := g.entity(w, r); entity != nil {
		writeJSON(w, http.StatusOK, object{"fields": entity.Fields()})
	}
}

func (g *Gateway) getPluginSchema(w http.ResponseWriter, r *http.Request) {
	if fields := g.catalog.Plugin(r.PathValue("name")); fields != nil {
		writeJSON(w, http.StatusOK, object{"fields": fields})
		return
	}
	writeMessage(w, http.StatusNotFound, "No plugin named '"+r.PathValue("name")+"'")
}

func (g *Gateway) postValidate(w http.ResponseWriter, r *http.Request) {
	entity := g.entity(w, r)
	if entity == nil {
		return
	}
	var input schema.Record
	if json.NewDecoder(r.Body).Decode(&input) != nil {
		writeMessage(w, http.StatusBadRequest, "Cannot parse JSON body")
		return
	}
	_, problems := entity.ValidateWithKeys(input)
	if problems.Empty() {
		writeMessage(w, http.StatusOK, "schema validation successful")
		return
	}
	writeDatabaseRefusal(w, database.SchemaViolation(problems))
}
