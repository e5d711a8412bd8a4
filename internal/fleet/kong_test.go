package fleet

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"sync"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/refgate/refgate/internal/kong/admin"
	"github.com/refgate/refgate/internal/kong/declarative"
)

// spoiled makes a fakeKong refuse any config that has it.
const spoiled = "spoiled"

// fakeKong is just enough of an Admin API for a pusher. It never says what is wrong with a config.
type fakeKong struct {
	client *admin.Client

	mu      sync.Mutex
	version string
	flavor  string
	config  []byte
	loads   int
	// refusals counts the configs that were spoiled, and the probes.
	refusals int
	// judgesEntities makes its validate endpoints refuse a spoiled entity. Without it only probes find one.
	judgesEntities bool
	// status, unless zero, is its answer to every push.
	status int
	// maxSize, unless zero, limits a config.
	maxSize int
	// losesAnswers makes it load a config and answer 504.
	losesAnswers bool
	// onRequest, unless nil, hears of each request before it is served.
	onRequest func(path string)
}

func newFakeKong(t *testing.T) *fakeKong {
	k := &fakeKong{version: "3.9.0", flavor: "traditional_compatible"}
	server := httptest.NewServer(k)
	t.Cleanup(server.Close)
	var err error
	k.client, err = admin.NewClient(server.URL, server.Client())
	require.NoError(t, err)
	return k
}

func (k *fakeKong) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	k.mu.Lock()
	defer k.mu.Unlock()
	if k.onRequest != nil {
		k.onRequest(r.URL.Path)
	}
	switch r.URL.Path {
	case "/":
		fmt.Fprintf(w, `{"version": %q, "configuration": {"database": "off", "router_flavor": %q},
			"plugins": {"available_on_server": {"key-auth": {}, "request-termination": {}}}}`, k.version, k.flavor)
	case "/status":
		hash := admin.NoConfig
		if k.config != nil {
			hash = declarative.Hash(k.config)
		}
		fmt.Fprintf(w, `{"configuration_hash": %q}`, hash)
	case "/config":
		k.load(w, r)
	case "/routes":
		var config declarative.Config
		_ = json.Unmarshal(k.config, &config)
		routes := config.Routes
		for _, service := range config.Services {
			routes = append(routes, service.Routes...)
		}
		_ = json.NewEncoder(w).Encode(map[string]any{"data": routes})
	case "/schemas/routes/validate", "/schemas/upstreams/validate", "/schemas/plugins/validate":
		body, _ := io.ReadAll(r.Body)
		if k.judgesEntities && bytes.Contains(body, []byte(spoiled)) {
			http.Error(w, `{"code": 2, "fields": {"some": "invalid value"}}`, http.StatusBadRequest)
		}
	default:
		fmt.Fprint(w, `{"data": {}}`)
	}
}

func (k *fakeKong) load(w http.ResponseWriter, r *http.Request) {
	body, _ := io.ReadAll(r.Body)
	switch {
	case k.status != 0:
		w.Header().Set("Retry-After", "7")
		w.WriteHeader(k.status)
	case k.maxSize != 0 && len(body) > k.maxSize:
		w.WriteHeader(http.StatusRequestEntityTooLarge)
	case bytes.Contains(body, []byte(spoiled)):
		k.refusals++
		http.Error(w, `{"code": 14, "fields": {"plugins": []}}`, http.StatusBadRequest)
	case bytes.Contains(body, []byte("refgate-probe-")):
		k.refusals++
		http.Error(w, `{"code": 14, "fields": {}}`, http.StatusBadRequest)
	default:
		k.config = body
		k.loads++
		if k.losesAnswers {
			w.WriteHeader(http.StatusGatewayTimeout)
			return
		}
		w.WriteHeader(http.StatusCreated)
	}
}

// restartAs makes it a new process of a version.
func (k *fakeKong) restartAs(version string) {
	k.mu.Lock()
	defer k.mu.Unlock()
	k.version, k.config = version, nil
}
