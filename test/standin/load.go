package standin

import (
	"bytes"
	"crypto/md5"
	"crypto/rand"
	"encoding/hex"
	"encoding/json"
	"errors"
	"io"
	"mime"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"github.com/refgate/refgate/test/standin/declarative"
	"github.com/refgate/refgate/test/standin/proxy"
	"github.com/refgate/refgate/test/standin/router"
	"github.com/refgate/refgate/test/standin/schema"
)

// submission is a config as it was posted.
type submission struct {
	document schema.Record
	// hash is predictable only for a config sent as text.
	hash string
}

func (g *Gateway) postConfig(w http.ResponseWriter, r *http.Request) {
	if g.options.Database {
		writeMessage(w, http.StatusBadRequest, "this endpoint is only available when Kong is configured to not use a database")
		return
	}
	s := readSubmission(w, r, g.options.MaxConfigMiB<<20)
	if s == nil {
		return
	}
	if r.URL.Query().Get("check_hash") == "1" && s.hash == g.Hash() {
		w.WriteHeader(http.StatusNotModified)
		return
	}
	entities, err := g.load(s)
	if err != nil {
		writeRefusal(w, err, slices.Contains([]string{"1", "true", "on", "yes"}, strings.ToLower(r.URL.Query().Get("flatten_errors"))))
		return
	}
	w.Header().Set("Content-Type", "application/json; charset=utf-8")
	w.WriteHeader(http.StatusCreated)
	_ = entities.WriteJSON(w) // The client may have left.
}

func writeRefusal(w http.ResponseWriter, err error, flatten bool) {
	if invalid, ok := errors.AsType[*declarative.Invalid](err); ok {
		if !flatten {
			writeJSON(w, http.StatusBadRequest, invalid.Body())
			return
		}
		if body, err := invalid.FlattenedBody(); err == nil {
			writeJSON(w, http.StatusBadRequest, body)
			return
		}
	}
	writeMessage(w, http.StatusInternalServerError, "An unexpected error occurred")
}

// readSubmission answers the request itself and returns nil if it holds no config.
func readSubmission(w http.ResponseWriter, r *http.Request, maxBody int) *submission {
	body, err := io.ReadAll(io.LimitReader(r.Body, int64(maxBody)+1))
	if err != nil {
		writeMessage(w, http.StatusBadRequest, "Cannot read the body")
		return nil
	}
	if len(body) > maxBody {
		_, _ = io.Copy(io.Discard, r.Body) // A client that is still writing would miss the answer.
		w.Header().Set("Content-Type", "text/html")
		w.WriteHeader(http.StatusRequestEntityTooLarge)
		_, _ = io.WriteString(w, "<html><body><h1>413 Request Entity Too Large</h1></body></html>\n")
		return nil
	}
	switch mediaType, _, _ := mime.ParseMediaType(r.Header.Get("Content-Type")); mediaType {
	case "application/json":
		return readParameters(w, body, r.URL.Query())
	case "text/yaml", "application/yaml":
		return readText(w, body)
	case "application/x-www-form-urlencoded", "multipart/form-data":
		r.Body = io.NopCloser(bytes.NewReader(body))
		return readText(w, []byte(r.PostFormValue("config")))
	}
	writeMessage(w, http.StatusUnsupportedMediaType, "Unsupported Media Type")
	return nil
}

// readParameters takes a JSON body that either is the config or has its text under "config".
func readParameters(w http.ResponseWriter, body []byte, query url.Values) *submission {
	var parameters schema.Record
	if len(body) > 0 && json.Unmarshal(body, &parameters) != nil {
		writeMessage(w, http.StatusBadRequest, "Cannot parse JSON body")
		return nil
	}
	if parameters["_format_version"] == nil {
		if text, ok := parameters["config"].(string); ok {
			body = []byte(text)
		}
		return readText(w, body)
	}
	for name := range query {
		if name != "check_hash" && name != "flatten_errors" {
			parameters[name] = query.Get(name)
		}
	}
	return &submission{document: parameters, hash: hash([]byte(rand.Text()))}
}

func readText(w http.ResponseWriter, text []byte) *submission {
	if len(text) == 0 {
		writeMessage(w, http.StatusBadRequest, "expected a declarative configuration")
		return nil
	}
	s := &submission{hash: hash(text)}
	if json.Unmarshal(text, &s.document) != nil {
		problems := &schema.Problems{}
		problems.Field("error").Message = "failed parsing declarative configuration: the stand-in gateway reads only a JSON object"
		writeJSON(w, http.StatusBadRequest, declarative.NewErrorBody(problems))
		return nil
	}
	return s
}

func hash(text []byte) string {
	sum := md5.Sum(text)
	return hex.EncodeToString(sum[:])
}

// load puts a valid config into effect, and returns its entities.
func (g *Gateway) load(s *submission) (declarative.Entities, error) {
	entities, err := declarative.Load(g.catalog, s.document)
	if err != nil {
		return nil, err
	}
	next := &loaded{hash: s.hash, entities: entities}
	if len(entities) == 0 {
		next.hash = emptyHash
	}
	next.proxy, err = proxy.New(entities.Config(), g.settings)
	if err != nil {
		return nil, err
	}
	g.passThroughHalfLoad(next)
	g.current.Store(next)
	return entities, nil
}

// passThroughHalfLoad serves the new routes with the old plugins, as Kong does under two of its routers. Kong does
// so in its first load too. Only a readiness probe keeps traffic from that one, and tests have none, so it is left out.
func (g *Gateway) passThroughHalfLoad(next *loaded) {
	previous := g.current.Load()
	if g.options.Flavor == router.Traditional || previous.hash == emptyHash {
		return
	}
	g.current.Store(&loaded{hash: next.hash, entities: next.entities, proxy: next.proxy.WithPluginsOf(previous.proxy)})
	if g.options.OnHalfLoad != nil {
		g.options.OnHalfLoad()
	}
}
