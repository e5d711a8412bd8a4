package dataplane

import (
	"context"
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"strconv"
	"strings"

	"github.com/kong/go-kong/kong"

	"github.com/refgate/refgate/internal/kongconfig"
	"github.com/refgate/refgate/internal/translate"
)

// Validator asks one Kong of a fleet what it thinks of single entities, without loading them.
type Validator struct {
	// Profile and Options are what the fleet translates with.
	Profile kongconfig.Profile
	Options translate.Options
	admin   *Admin // Nil if no Kong can be reached.
}

// ErrNoKong means that none of a fleet's Kongs can be reached.
var ErrNoKong = errors.New("no Kong can be reached")

// Validator returns a validator that uses any Kong that answered when it was last checked.
func (f *Fleet) Validator() Validator {
	f.mu.Lock()
	defer f.mu.Unlock()
	v := Validator{Profile: f.lanes[0].profile, Options: f.opts.Translate}
	for admin, profile := range f.reachable {
		v.admin, v.Profile = admin, profile
		break
	}
	return v
}

// setReachable records a Kong's profile, or with nil that it has none any more.
func (f *Fleet) setReachable(admin *Admin, profile *kongconfig.Profile) {
	f.mu.Lock()
	defer f.mu.Unlock()
	if profile == nil {
		delete(f.reachable, admin)
		return
	}
	if f.reachable == nil {
		f.reachable = map[*Admin]kongconfig.Profile{}
	}
	f.reachable[admin] = *profile
}

// Route returns why Kong would refuse a route, or "" if it would not.
func (v Validator) Route(ctx context.Context, route *kong.Route) (string, error) {
	return v.validate(ctx, "routes", route, false)
}

// Plugin returns why Kong would refuse a plugin, or "" if it would not. The reason holds no value from a Secret.
func (v Validator) Plugin(ctx context.Context, plugin *kongconfig.Plugin) (string, error) {
	return v.validate(ctx, "plugins", plugin.Plugin, plugin.FromSecret)
}

func (v Validator) validate(ctx context.Context, entities string, entity any, secret bool) (string, error) {
	if v.admin == nil {
		return "", ErrNoKong
	}
	path := "/schemas/" + entities + "/validate"
	req, err := v.admin.client.NewRequest(http.MethodPost, path, nil, entity)
	if err != nil {
		return "", err
	}
	resp, err := v.admin.client.DoRAW(ctx, req)
	if err != nil {
		return "", ErrNoKong // The cause names Kong's address, which is no business of whoever asks.
	}
	defer resp.Body.Close()
	defer drain(resp.Body)
	if resp.StatusCode == http.StatusOK {
		return "", nil
	}
	var verdict struct {
		Fields map[string]any `json:"fields"`
	}
	if resp.StatusCode != http.StatusBadRequest || json.NewDecoder(io.LimitReader(resp.Body, maxBody)).Decode(&verdict) != nil || len(verdict.Fields) == 0 {
		return "", newStatusError("POST "+path, resp)
	}
	return cause([]complaint{{Errors: flatten("", verdict.Fields)}}, secret), nil
}

// flatten lists the messages in Kong's tree of errors, which has the shape of the entity.
func flatten(field string, tree any) (errs []fieldError) {
	below := func(name string) string {
		return strings.TrimPrefix(field+"."+name, ".")
	}
	switch tree := tree.(type) {
	case string:
		return []fieldError{{Field: field, Message: tree}}
	case map[string]any:
		for name, subtree := range tree {
			if list, ok := subtree.([]any); ok && name == "@entity" { // Checks that span fields.
				for _, message := range list {
					errs = append(errs, flatten(field, message)...)
				}
				continue
			}
			errs = append(errs, flatten(below(name), subtree)...)
		}
	case []any:
		for i, subtree := range tree {
			errs = append(errs, flatten(below(strconv.Itoa(i+1)), subtree)...)
		}
	}
	return errs
}
