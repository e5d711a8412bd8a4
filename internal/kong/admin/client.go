// Package admin is the client for Kong's Admin API.
package admin

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"time"

	gokong "github.com/kong/go-kong/kong"

	"github.com/refgate/refgate/internal/kong/declarative"
)

const (
	// queryTimeout limits the requests that only ask something.
	queryTimeout = 5 * time.Second
	// maxBody limits what is read of an answer. A refusal repeats each bad entity in full.
	maxBody = 32 << 20
)

// NoConfig is the hash of a Kong that has not been given a config.
const NoConfig = "00000000000000000000000000000000"

// Client is a client for the Admin API of one Kong. Kong's answers repeat keys and passwords,
// so no error from here holds any of their text.
type Client struct {
	url    string
	client *gokong.Client
}

// NewClient returns a client for the Admin API at an http or https URL.
func NewClient(address string, httpClient *http.Client) (*Client, error) {
	parsed, err := url.Parse(address)
	if err != nil || parsed.Host == "" || parsed.Scheme != "http" && parsed.Scheme != "https" {
		return nil, errors.New("an Admin API address must be a URL such as http://localhost:8001")
	}
	// A redirect would hand the config, and the token, to whoever it names.
	direct := *httpClient
	direct.CheckRedirect = func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }
	client, err := gokong.NewClient(new(strings.TrimRight(address, "/")), &direct)
	if err != nil {
		return nil, fmt.Errorf("creating the client for %s: %w", parsed.Redacted(), err)
	}
	return &Client{url: parsed.Redacted(), client: client}, nil
}

// URL returns the address, without any password.
func (c *Client) URL() string { return c.url }

// Hash returns the hash of the config that Kong has now.
func (c *Client) Hash(ctx context.Context) (string, error) {
	var status gokong.Status
	err := c.get(ctx, "/status", nil, &status)
	return status.ConfigurationHash, err
}

func (c *Client) get(ctx context.Context, path string, query url.Values, into any) error {
	ctx, cancel := context.WithTimeout(ctx, queryTimeout)
	defer cancel()
	req, err := c.client.NewRequest(http.MethodGet, path, nil, nil)
	if err != nil {
		return err
	}
	req.URL.RawQuery = query.Encode()
	resp, err := c.client.DoRAW(ctx, req)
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

// Load replaces Kong's config. The error is a *Refusal if the config's content is at fault, or may be.
// Until the last byte is sent, an error from mayGoOn calls the load off.
func (c *Client) Load(ctx context.Context, body declarative.Document, mayGoOn func() error) error {
	req, err := c.client.NewRequest(http.MethodPost, "/config", nil, nil)
	if err != nil {
		return err
	}
	setRevocableBody(req, body, mayGoOn)
	// Taken as text, the config gets the MD5 of these bytes as its hash. Taken as JSON, it gets one that we cannot predict.
	req.Header.Set("Content-Type", "text/yaml")
	req.URL.RawQuery = "check_hash=1&flatten_errors=1"
	resp, err := c.client.DoRAW(ctx, req)
	if err != nil {
		return err
	}
	defer resp.Body.Close()
	defer drain(resp.Body)

	switch resp.StatusCode {
	case http.StatusOK, http.StatusCreated, http.StatusNotModified:
		return nil
	case http.StatusRequestEntityTooLarge:
		return tooLarge(body.Len())
	case http.StatusInternalServerError: // Some bad input crashes Kong's validation.
		return &Refusal{Crashed: true}
	case http.StatusBadRequest:
		answer, err := io.ReadAll(io.LimitReader(resp.Body, maxBody))
		if err != nil {
			return fmt.Errorf("reading Kong's refusal: %w", err)
		}
		return parseRefusal(answer, body.Len())
	default:
		return newStatusError("POST /config", resp)
	}
}

// drain lets the connection be used again. A 201 repeats the whole config, and is never held in memory.
func drain(body io.Reader) { _, _ = io.Copy(io.Discard, body) }

// StatusError is an answer that says nothing about the config.
type StatusError struct {
	request string
	// Code is the HTTP status.
	Code int
	// RetryAfter is how long Kong asked to be left alone.
	RetryAfter time.Duration
}

func newStatusError(request string, resp *http.Response) *StatusError {
	seconds, _ := strconv.Atoi(resp.Header.Get("Retry-After"))
	return &StatusError{request: request, Code: resp.StatusCode, RetryAfter: time.Duration(min(max(seconds, 0), 60)) * time.Second}
}

func (e *StatusError) Error() string {
	message := fmt.Sprintf("%s: %d %s", e.request, e.Code, http.StatusText(e.Code))
	if e.Code == http.StatusUnauthorized || e.Code == http.StatusForbidden {
		message += "; check --kong-admin-token, --kong-admin-header and the client certificate"
	}
	return message
}

// Is makes a 404 an [ErrNotFound].
func (e *StatusError) Is(target error) bool {
	return target == ErrNotFound && e.Code == http.StatusNotFound
}

// ErrTooLarge means that Kong will not take a config of that size.
var ErrTooLarge = errors.New("the config is too large for Kong")

func tooLarge(size int) error {
	return fmt.Errorf("%w (%d bytes): raise Kong's nginx_admin_client_max_body_size and nginx_admin_client_body_buffer_size, "+
		"or lmdb_map_size if those allow it already", ErrTooLarge, size)
}
