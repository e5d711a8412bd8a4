package standin_test

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"net/http"
	"net/url"
	"os"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/refgate/refgate/test/standin"
)

var flavors = []string{"traditional_compatible", "expressions", "traditional"}

// recorded reads what Kong's own code did, from a folder beside the checkout.
func recorded(t *testing.T, name string, into any) {
	t.Helper()
	text, err := os.ReadFile("../../../shared/kong/" + name)
	if errors.Is(err, fs.ErrNotExist) {
		t.Skip("no recordings of Kong in ../shared/kong")
	}
	require.NoError(t, err)
	require.NoError(t, json.Unmarshal(text, into))
}

type verdict struct {
	Status int
	Body   json.RawMessage
}

func TestReplayVerdicts(t *testing.T) {
	var file struct {
		Cases []struct {
			verdict
			Name, Flavor string
			Config       json.RawMessage
			OtherFlavors map[string]int `json:"status_in_other_flavors"`
			Unflattened  *verdict       `json:"without_flatten_errors"`
		}
	}
	recorded(t, "verdicts.json", &file)
	require.NotEmpty(t, file.Cases)
	var pems []string
	for name, validFor := range map[string]time.Duration{"A": time.Hour, "B": time.Hour, "EXPIRED": -time.Hour} {
		leaf, ca := newKeyPair(t, "leaf", false, validFor), newKeyPair(t, "ca", true, validFor)
		pems = append(pems, "@CERT_"+name+"@", leaf.cert, "@KEY_"+name+"@", leaf.key, "@CA_"+name+"@", ca.cert)
	}
	fill := strings.NewReplacer(pems...).Replace

	for _, flavor := range flavors {
		g := start(t, standin.Options{Flavor: flavor}, nil)
		for _, c := range file.Cases {
			t.Run(flavor+"/"+c.Name, func(t *testing.T) {
				config := fill(string(c.Config))
				got := post(t, g, "/config?flatten_errors=1", "application/json", config)
				require.Equal(t, cmp.Or(c.OtherFlavors[flavor], c.Status), got.status, got.body)
				if flavor != c.Flavor {
					return
				}
				assert.JSONEq(t, stable(t, fill(string(c.Body))), stable(t, got.body))
				if c.Unflattened != nil {
					got := post(t, g, "/config", "application/json", config)
					assert.Equal(t, c.Unflattened.Status, got.status)
					assert.JSONEq(t, string(c.Unflattened.Body), got.body)
				}
			})
		}
	}
}

var (
	// libraryWording starts the part of a message that comes from a regex or expression library.
	libraryWording = regexp.MustCompile(`(?s)^(invalid regex|Router Expression failed validation: (regex parse|syntax) error).*`)
)

// stable removes from a body what differs from run to run, or between libraries.
func stable(t *testing.T, body string) string {
	t.Helper()
	var decoded object
	require.NoError(t, json.Unmarshal([]byte(body), &decoded))
	return asJSON(t, scrub(decoded))
}

func isRandom(id any) bool {
	text, _ := id.(string)
	return len(text) == 36 && text[14] == '4' && !strings.HasPrefix(text, "00000000-")
}

func scrub(value any) any {
	switch v := value.(type) {
	case string:
		return libraryWording.ReplaceAllString(v, "$1")
	case []any:
		if len(v) == 0 {
			return nil
		}
		for i := range v {
			v[i] = scrub(v[i])
		}
	case object:
		if _, isCertificate := v["cert_alt"]; isCertificate {
			delete(v, "snis")
		}
		maps.DeleteFunc(v, func(key string, member any) bool {
			return member == nil || isRandom(key) || isRandom(member) || strings.HasSuffix(key, "ated_at")
		})
		for key := range v {
			if v[key] = scrub(v[key]); key == "x-a" {
				v[key] = nil // Kong echoes this empty list as an object.
			}
		}
	}
	return value
}

type recordedRequest struct {
	Host, Path, Method, Scheme, SNI string
	Headers                         object
	Query                           map[string]string
}

func (r recordedRequest) send(t *testing.T, g *standin.Gateway) answer {
	t.Helper()
	headers := []string{"Host", r.Host}
	for name, value := range r.Headers {
		values, isList := value.([]any)
		if !isList {
			values = []any{value}
		}
		for _, v := range values {
			headers = append(headers, name, fmt.Sprint(v))
		}
	}
	query := url.Values{}
	for name, value := range r.Query {
		query.Set(name, value)
	}
	base := "http://" + g.HTTPAddr()
	if r.Scheme == "https" {
		base = "https://" + g.HTTPSAddr()
	}
	target := strings.TrimSuffix(base+r.Path+"?"+query.Encode(), "?")
	return do(t, &http.Transport{TLSClientConfig: insecure(r.SNI)}, newRequest(t, cmp.Or(r.Method, http.MethodGet), target, "", headers...))
}

// winner names the route that took a request. Only a route for HTTPS alone answers 426.
func winner(a answer) string {
	if a.status == http.StatusUpgradeRequired {
		return "https"
	}
	return a.header.Get("X-Route")
}

func TestReplayRouting(t *testing.T) {
	var file struct {
		Cases []struct {
			Name        string
			ServicePath *string `json:"service_path"`
			Routes      []object
			Requests    []struct {
				Request      recordedRequest
				Winner       map[string]string
				UpstreamPath map[string]string `json:"upstream_path"`
			}
		}
	}
	recorded(t, "routing.json", &file)
	require.NotEmpty(t, file.Cases)
	targets := map[string]string{"192.0.2.1:80": backend(t, echo("a"), nil)}

	for _, flavor := range flavors {
		g := start(t, standin.Options{Flavor: flavor}, targets)
		for _, c := range file.Cases {
			if _, applies := c.Requests[0].Winner[flavor]; !applies {
				continue
			}
			t.Run(flavor+"/"+c.Name, func(t *testing.T) {
				for _, r := range c.Requests {
					// The same winner with the ids in both orders rules out a tie.
					var winners []string
					for _, step := range []int{1, -1} {
						for i, route := range c.Routes {
							route["id"] = fmt.Sprintf("00000000-0000-4000-8000-%012d", 50+step*i)
							route["plugins"] = []object{{"name": "response-transformer", "config": object{"add": object{"headers": []string{fmt.Sprint("x-route:", route["name"])}}}}}
						}
						load(t, g, `"services":`+asJSON(t, []object{{"host": "192.0.2.1", "path": c.ServicePath, "routes": c.Routes}}))
						got := r.Request.send(t, g)
						winners = append(winners, winner(got))
						if path := r.UpstreamPath[flavor]; path != "" {
							assert.Equal(t, path, got.echoed(t).URI)
						}
					}
					if winners[0] != winners[1] {
						winners[0] = "TIE"
					}
					assert.Equal(t, r.Winner[flavor], winners[0], "%+v", r.Request)
				}
			})
		}
	}
}
