package standin

import (
	"cmp"
	"encoding/json"
	"net/http"
	"net/url"
	"strconv"

	"github.com/refgate/refgate/test/standin/database"
	"github.com/refgate/refgate/test/standin/schema"
)

// collections maps each top-level path of the entity API to its type of entity.
var collections = map[string]string{
	"services": "services", "routes": "routes", "upstreams": "upstreams", "consumers": "consumers", "plugins": "plugins",
	"certificates": "certificates", "snis": "snis", "ca_certificates": "ca_certificates", "vaults": "vaults",
	"key-auths": "keyauth_credentials", "basic-auths": "basicauth_credentials", "hmac-auths": "hmacauth_credentials",
	"jwts": "jwt_secrets", "oauth2": "oauth2_credentials", "acls": "acls",
}

// nestedLists maps a type of entity to the lists below each one, and those to their type of entity.
var nestedLists = map[string]map[string]string{
	"routes":       {"plugins": "plugins"},
	"services":     {"plugins": "plugins"},
	"certificates": {"snis": "snis"},
	"consumers": {
		"plugins": "plugins", "key-auth": "keyauth_credentials", "basic-auth": "basicauth_credentials",
		"hmac-auth": "hmacauth_credentials", "jwt": "jwt_secrets", "oauth2": "oauth2_credentials", "acls": "acls",
	},
}

func (g *Gateway) addEntityAPI(mux *http.ServeMux) {
	for path, kind := range collections {
		c := collection{database: g.database, kind: g.catalog.Entity(kind)}
		mux.HandleFunc("GET /"+path, c.list)
		mux.HandleFunc("POST /"+path, c.post)
		mux.HandleFunc("GET /"+path+"/{key}", c.get)
		mux.HandleFunc("PUT /"+path+"/{key}", c.put)
		mux.HandleFunc("PATCH /"+path+"/{key}", c.patch)
		mux.HandleFunc("DELETE /"+path+"/{key}", c.delete)
		for nestedPath, nestedKind := range nestedLists[kind] {
			nested := collection{database: g.database, kind: g.catalog.Entity(nestedKind)}
			mux.HandleFunc("GET /"+path+"/{parent}/"+nestedPath, nested.listBelow(c.kind))
		}
	}
	g.addTargetAPI(mux)
}

// A collection serves the entities of one type from the database.
type collection struct {
	database *database.Database
	kind     *schema.Entity
}

func (c collection) list(w http.ResponseWriter, r *http.Request) {
	tags, parameters := r.URL.Query().Get("tags"), ""
	if tags != "" {
		parameters += "&tags=" + url.QueryEscape(tags)
	}
	if size := r.URL.Query().Get("size"); size != "" {
		parameters += "&size=" + size
	}
	c.writePage(w, r, database.Query{Tags: tags}, parameters)
}

// listBelow lists what belongs to one parent. As in Kong, such a list ignores tags.
func (c collection) listBelow(parentKind *schema.Entity) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		parent := c.database.Get(parentKind, r.PathValue("parent"))
		if parent == nil {
			writeNotFound(w)
			return
		}
		c.writePage(w, r, database.Query{Parent: database.Ref{Kind: parentKind.Name, ID: idOf(parent)}}, "")
	}
}

// writePage takes the size and the offset from the request. The link to the next page ends in parameters.
func (c collection) writePage(w http.ResponseWriter, r *http.Request, query database.Query, parameters string) {
	size, err := strconv.Atoi(cmp.Or(r.URL.Query().Get("size"), "100"))
	if err != nil || size < 1 || size > 1000 {
		writeDatabaseRefusal(w, database.InvalidSize())
		return
	}
	query.Size, query.Offset = size, r.URL.Query().Get("offset")
	data, offset := c.database.List(c.kind, query)
	page := object{"data": data, "next": nil}
	if offset != "" {
		page["offset"], page["next"] = offset, r.URL.Path+"?offset="+offset+parameters
	}
	writeJSON(w, http.StatusOK, page)
}

func (c collection) get(w http.ResponseWriter, r *http.Request) {
	switch entity := c.database.Get(c.kind, r.PathValue("key")); {
	case entity != nil:
		writeJSON(w, http.StatusOK, entity)
	case c.kind.Name == "certificates":
		writeDatabaseRefusal(w, database.NotFound(r.PathValue("key")))
	default:
		writeNotFound(w)
	}
}

func (c collection) post(w http.ResponseWriter, r *http.Request) {
	answerWrite(w, r, http.StatusCreated, func(input schema.Record) (schema.Record, *database.Refusal) {
		return c.database.Insert(c.kind, input)
	})
}

func (c collection) put(w http.ResponseWriter, r *http.Request) {
	answerWrite(w, r, http.StatusOK, func(input schema.Record) (schema.Record, *database.Refusal) {
		return c.database.Replace(c.kind, c.id(r), input)
	})
}

func (c collection) patch(w http.ResponseWriter, r *http.Request) {
	answerWrite(w, r, http.StatusOK, func(input schema.Record) (schema.Record, *database.Refusal) {
		return c.database.Patch(c.kind, c.id(r), input)
	})
}

func (c collection) delete(w http.ResponseWriter, r *http.Request) {
	if refusal := c.database.Delete(c.kind, c.id(r)); refusal != nil {
		writeDatabaseRefusal(w, refusal)
		return
	}
	w.WriteHeader(http.StatusNoContent)
}

// id returns the id of the entity that the path names, or the path's own key if there is no such entity.
func (c collection) id(r *http.Request) string {
	return cmp.Or(idOf(c.database.Get(c.kind, r.PathValue("key"))), r.PathValue("key"))
}

func idOf(entity schema.Record) string {
	id, _ := entity["id"].(string)
	return id
}

// answerWrite passes the request's body to write, and answers with the entity or the refusal.
func answerWrite(w http.ResponseWriter, r *http.Request, status int, write func(schema.Record) (schema.Record, *database.Refusal)) {
	var input schema.Record
	if json.NewDecoder(r.Body).Decode(&input) != nil || input == nil {
		writeMessage(w, http.StatusBadRequest, "Cannot parse JSON body")
		return
	}
	entity, refusal := write(input)
	if refusal != nil {
		writeDatabaseRefusal(w, refusal)
		return
	}
	writeJSON(w, status, entity)
}

func writeDatabaseRefusal(w http.ResponseWriter, refusal *database.Refusal) {
	writeJSON(w, refusal.Status, refusal)
}
