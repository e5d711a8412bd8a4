package admin

import (
	"context"
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"strconv"
	"strings"

	gokong "github.com/kong/go-kong/kong"

	"github.com/refgate/refgate/internal/kong/declarative"
)

// ErrNoKong means that no Kong could be asked. It does not name the address, which is no business of whoever gets the answer.
var ErrNoKong = errors.New("no Kong can be reached")

// ValidateRoute returns why Kong would refuse a route, or "" if it would not.
func (c *Client) ValidateRoute(ctx context.Context, route *gokong.Route) (string, error) {
	return c.validate(ctx, "routes", route, false)
}

// ValidatePlugin returns why Kong would refuse a plugin, or "" if it would not. The reason holds no value from a Secret.
func (c *Client) ValidatePlugin(ctx context.Context, plugin *declarative.Plugin) (string, error) {
	return c.validate(ctx, "plugins", plugin.Plugin, plugin.FromSecret)
}

// Validate returns what Kong holds against one entity, or nil if it is valid by itself.
func (c *Client) Validate(ctx context.Context, entity declarative.Entity) (*Complaint, error) {
	ctx, cancel := context.WithTimeout(ctx, queryTimeout)
	defer cancel()
	errs, err := c.errorsOf(ctx, entity.Type+"s", entity.Body)
	if len(errs) == 0 {
		return nil, err
	}
	complaint := &Complaint{Type: entity.Type, Errors: errs}
	if entity.Type == "plugin" {
		complaint.ID = entity.Name
	} else {
		complaint.Name = entity.Name
	}
	for _, tag := range entity.Tags {
		complaint.Tags = append(complaint.Tags, *tag)
	}
	return complaint, nil
}

func (c *Client) validate(ctx context.Context, entities string, entity any, secret bool) (string, error) {
	errs, err := c.errorsOf(ctx, entities, entity)
	if len(errs) == 0 {
		return "", err
	}
	return Cause([]Complaint{{Errors: errs}}, secret), nil
}

func (c *Client) errorsOf(ctx context.Context, entities string, entity any) ([]FieldError, error) {
	path := "/schemas/" + entities + "/validate"
	req, err := c.client.NewRequest(http.MethodPost, path, nil, entity)
	if err != nil {
		return nil, err
	}
	resp, err := c.client.DoRAW(ctx, req)
	if err != nil {
		return nil, ErrNoKong
	}
	defer resp.Body.Close()
	defer drain(resp.Body)
	if resp.StatusCode == http.StatusOK {
		return nil, nil
	}
	var verdict struct {
		Fields map[string]any `json:"fields"`
	}
	err = json.NewDecoder(io.LimitReader(resp.Body, maxBody)).Decode(&verdict)
	errs := flatten("", verdict.Fields)
	if resp.StatusCode != http.StatusBadRequest || err != nil || len(errs) == 0 {
		return nil, newStatusError("POST "+path, resp)
	}
	return errs, nil
}

// flatten lists the messages in Kong's tree of errors, which has the shape of the entity.
func flatten(field string, tree any) (errs []FieldError) {
	below := func(name string) string {
		return strings.TrimPrefix(field+"."+name, ".")
	}
	switch tree := tree.(type) {
	case string:
		return []FieldError{{Field: field, Message: tree}}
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
