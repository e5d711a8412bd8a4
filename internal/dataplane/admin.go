package dataplane

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/kong/go-kong/kong"

	"github.com/refgate/refgate/internal/kongconfig"
)

const (
	// queryTimeout limits the requests that only ask something.
	queryTimeout = 5 * time.Second
	// maxBody limits what is read of an answer. A refusal repeats each bad entity in full.
	maxBody = 32 << 20
	// noConfig is the hash of a Kong that has not been given a config.
	noConfig = "00000000000000000000000000000000"
)

// Admin is the Admin API of one Kong. Kong's answers repeat keys and passwords,
// so no error from here holds any of their text.
type Admin struct {
	url    string
	client *kong.Client
}

// NewAdmin returns a client for the Admin API at an http or https URL.
func NewAdmin(address string, httpClient *http.Client) (*Admin, error) {
	parsed, err := url.Parse(address)
	if err != nil || parsed.Host == "" || parsed.Scheme != "http" && parsed.Scheme != "https" {
		return nil, errors.New("an Admin API address must be a URL such as http://localhost:8001")
	}
	// A redirect would hand the config, and the token, to whoever it names.
	direct := *httpClient
	direct.CheckRedirect = func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }
	client, err := kong.NewClient(new(strings.TrimRight(address, "/")), &direct)
	if err != nil {
		return nil, fmt.Errorf("creating the client for %s: %w", parsed.Redacted(), err)
	}
	return &Admin{url: parsed.Redacted(), client: client}, nil
}

// URL returns the address, without any password.
func (a *Admin) URL() string { return a.url }

// description is what a Kong says of itself.
type description struct {
	Version       string `json:"version"`
	Edition       string `json:"edition"`
	Configuration struct {
		Database        string            `json:"database"`
		RouterFlavor    kongconfig.Flavor `json:"router_flavor"`
		ProxyListeners  luaList[listener] `json:"proxy_listeners"`
		StreamListeners luaList[listener] `json:"stream_listeners"`
	} `json:"configuration"`
	Plugins struct {
		Available map[string]json.RawMessage `json:"available_on_server"`
	} `json:"plugins"`
}

type listener struct {
	Port int  `json:"port"`
	SSL  bool `json:"ssl"`
	UDP  bool `json:"udp"`
}

// luaList is a list from Kong, which sends an empty one as {}.
type luaList[T any] []T

func (l *luaList[T]) UnmarshalJSON(data []byte) error {
	if data[0] == '{' {
		return nil
	}
	return json.Unmarshal(data, (*[]T)(l))
}

func (a *Admin) describe(ctx context.Context) (d description, err error) {
	if err := a.get(ctx, "/", &d); err != nil {
		return d, err
	}
	if d.Version == "" {
		return d, errors.New("GET / gives no version: is this Kong's Admin API?")
	}
	return d, nil
}

func (d *description) profile() kongconfig.Profile {
	p := kongconfig.Profile{Flavor: d.Configuration.RouterFlavor, Version: d.Version, Plugins: slices.Sorted(maps.Keys(d.Plugins.Available))}
	for _, l := range d.Configuration.ProxyListeners {
		p.Listeners = append(p.Listeners, kongconfig.Listener{Port: l.Port, TLS: l.SSL})
	}
	for _, l := range d.Configuration.StreamListeners {
		p.Listeners = append(p.Listeners, kongconfig.Listener{Port: l.Port, TLS: l.SSL, UDP: l.UDP, Stream: true})
	}
	return p
}

// hash returns the hash of the config that Kong has now.
func (a *Admin) hash(ctx context.Context) (string, error) {
	var status kong.Status
	err := a.get(ctx, "/status", &status)
	return status.ConfigurationHash, err
}

func (a *Admin) get(ctx context.Context, path string, into any) error {
	ctx, cancel := context.WithTimeout(ctx, queryTimeout)
	defer cancel()
	req, err := a.client.NewRequest(http.MethodGet, path, nil, nil)
	if err != nil {
		return err
	}
	resp, err := a.client.DoRAW(ctx, req)
	if err != nil {
		return err
	}
	defer resp.Body.Close()
	defer drain(resp.Body)
	if resp.StatusCode != http.StatusOK {
		return newStatusError("GET "+path, resp)
	}
	if json.NewDecoder(io.LimitReader(resp.Body, maxBody)).Decode(into) != nil {
		return fmt.Errorf("the answer to GET %s is not what Kong's Admin API gives", path)
	}
	return nil
}

// load replaces Kong's config. The error is a *refusal if the config's content is at fault, or may be.
func (a *Admin) load(ctx context.Context, body []byte) error {
	req, err := a.client.NewRequest(http.MethodPost, "/config", nil, body)
	if err != nil {
		return err
	}
	// Taken as text, the config gets the MD5 of these bytes as its hash. Taken as JSON, it gets one that we cannot predict.
	req.Header.Set("Content-Type", "text/yaml")
	req.URL.RawQuery = "check_hash=1&flatten_errors=1"
	resp, err := a.client.DoRAW(ctx, req)
	if err != nil {
		return err
	}
	defer resp.Body.Close()
	defer drain(resp.Body)

	switch resp.StatusCode {
	case http.StatusOK, http.StatusCreated, http.StatusNotModified:
		return nil
	case http.StatusRequestEntityTooLarge:
		return tooLarge(len(body))
	case http.StatusInternalServerError: // Some bad input crashes Kong's validation.
		return &refusal{crashed: true}
	case http.StatusBadRequest:
		answer, err := io.ReadAll(io.LimitReader(resp.Body, maxBody))
		if err != nil {
			return fmt.Errorf("reading Kong's refusal: %w", err)
		}
		return parseRefusal(answer, len(body))
	default:
		return newStatusError("POST /config", resp)
	}
}

// drain lets the connection be used again. A 201 repeats the whole config, and is never held in memory.
func drain(body io.Reader) { _, _ = io.Copy(io.Discard, body) }

// statusError is an answer that says nothing about the config.
type statusError struct {
	request    string
	code       int
	retryAfter time.Duration
}

func newStatusError(request string, resp *http.Response) *statusError {
	seconds, _ := strconv.Atoi(resp.Header.Get("Retry-After"))
	return &statusError{request: request, code: resp.StatusCode, retryAfter: time.Duration(min(max(seconds, 0), 60)) * time.Second}
}

func (e *statusError) Error() string {
	message := fmt.Sprintf("%s: %d %s", e.request, e.code, http.StatusText(e.code))
	if e.code == http.StatusUnauthorized || e.code == http.StatusForbidden {
		message += "; check --kong-admin-token, --kong-admin-header and the client certificate"
	}
	return message
}

// ErrTooLarge means that Kong will not take a config of that size.
var ErrTooLarge = errors.New("the config is too large for Kong")

func tooLarge(size int) error {
	return fmt.Errorf("%w (%d bytes): raise Kong's nginx_admin_client_max_body_size and nginx_admin_client_body_buffer_size, or lmdb_map_size if those allow it already", ErrTooLarge, size)
}
