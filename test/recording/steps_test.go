package recording_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"net/http"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"sigs.k8s.io/yaml"

	"github.com/refgate/refgate/internal/translate/scenario"
	"github.com/refgate/refgate/test/gateway"
	"github.com/refgate/refgate/test/traffic"
)

// A step is a call to the Admin API, or a request to the proxy. A plain string stands for Send.
type step struct {
	// Send is a method and a path. A list is followed to its last page.
	Send string          `json:"send"`
	Body json.RawMessage `json:"body"`
	// Only names the fields to record of each entity in a successful answer. The default is all.
	Only []string `json:"only"`
	// Random names the fields whose values Kong draws at random.
	Random []string `json:"random"`

	// Request is repeated until it gets the status Until, since Kong applies a write some time after its answer.
	Request *request `json:"request"`
	Until   int      `json:"until"`
}

func (s *step) UnmarshalJSON(text []byte) error {
	if json.Unmarshal(text, &s.Send) == nil {
		return nil
	}
	type plain step
	return yaml.UnmarshalStrict(text, (*plain)(s))
}

func (s *step) describe(t *testing.T, keys *scenario.Keys) string {
	t.Helper()
	if s.Request != nil {
		return describeCall(s.Request.Call)
	}
	if s.Body == nil {
		return s.Send
	}
	var body jsonValue
	require.NoError(t, json.Unmarshal(s.Body, &body))
	return s.Send + " " + compact(s.mask(body, keys))
}

func (s *step) take(t *testing.T, g *gateway.Gateway, keys *scenario.Keys) string {
	t.Helper()
	if s.Request != nil {
		return s.awaitAnswer(t, g)
	}
	method, path, _ := strings.Cut(s.Send, " ")
	var pages []string
	for next := path; ; {
		status, body := callAdmin(t, method, g.AdminURL()+next, s.Body)
		if body == nil {
			return fmt.Sprint(status)
		}
		offset, hasMore := body["offset"].(string)
		s.trim(status, body)
		pages = append(pages, fmt.Sprint(status, " ", compact(s.mask(body, keys))))
		if !hasMore {
			return strings.Join(pages, "\n")
		}
		next = path + "&offset=" + url.QueryEscape(offset)
	}
}

func (s *step) awaitAnswer(t *testing.T, g *gateway.Gateway) string {
	t.Helper()
	var answer traffic.Answer
	require.EventuallyWithT(t, func(c *assert.CollectT) {
		var err error
		answer, err = traffic.Send(t.Context(), g, s.Request.Call)
		require.NoError(c, err)
		assert.Equal(c, s.Until, answer.Status)
	}, 30*time.Second, 10*time.Millisecond, s.Request.URL)
	return describeAnswer(answer, false)
}

func callAdmin(t *testing.T, method, address string, body []byte) (status int, answer map[string]jsonValue) {
	t.Helper()
	call, err := http.NewRequestWithContext(t.Context(), method, address, bytes.NewReader(body))
	require.NoError(t, err)
	if body != nil {
		call.Header.Set("Content-Type", "application/json")
	}
	response, err := http.DefaultClient.Do(call)
	require.NoError(t, err)
	defer response.Body.Close()
	text, err := io.ReadAll(response.Body)
	require.NoError(t, err)
	if len(text) > 0 {
		require.NoError(t, json.Unmarshal(text, &answer), "%s %s: %s", method, address, text)
	}
	return response.StatusCode, answer
}

// trim drops the fields that the step does not ask for, and the message of a schema violation, which only repeats its fields.
func (s *step) trim(status int, body map[string]jsonValue) {
	if body["name"] == "schema violation" {
		delete(body, "message")
	}
	if s.Only == nil || status >= http.StatusBadRequest {
		return
	}
	entities, isList := body["data"].([]jsonValue)
	if !isList {
		entities = []jsonValue{body}
	}
	for _, entity := range entities {
		fields, _ := entity.(map[string]jsonValue)
		maps.DeleteFunc(fields, func(name string, _ jsonValue) bool { return !slices.Contains(s.Only, name) })
	}
}

var offsetParameter = regexp.MustCompile(`offset=[^&]+`)

// mask hides times, offsets and random values, and names key material. Unlike scrub it keeps nulls.
func (s *step) mask(value jsonValue, keys *scenario.Keys) jsonValue {
	switch v := value.(type) {
	case string:
		return scrub(offsetParameter.ReplaceAllString(v, "offset=<varies>"), keys)
	case []jsonValue:
		for i := range v {
			v[i] = s.mask(v[i], keys)
		}
	case map[string]jsonValue:
		for name, member := range v {
			varies := slices.Contains([]string{"created_at", "updated_at", "offset"}, name) || slices.Contains(s.Random, name)
			if varies && member != nil {
				v[name] = "<varies>"
			} else {
				v[name] = s.mask(member, keys)
			}
		}
	}
	return value
}
