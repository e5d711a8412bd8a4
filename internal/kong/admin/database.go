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

	"github.com/refgate/refgate/internal/kong/declarative"
)

// This file has the calls for single entities, which a Kong with a database takes.

// ErrNotFound means that Kong has no such entity, or no such kind of entity.
var ErrNotFound = errors.New("not found")

// Query asks for one page of a list.
type Query struct {
	Path string
	// Tags, unless empty, limit the list to the entities that have them all.
	Tags []string
	Size int
	// Offset is empty for the first page.
	Offset string
}

// Page is part of a list.
type Page struct {
	Entities []json.RawMessage
	// Next is the offset of the next page, or empty.
	Next string
}

// List returns one page.
func (c *Client) List(ctx context.Context, q Query) (Page, error) {
	query := url.Values{"size": {strconv.Itoa(q.Size)}}
	if len(q.Tags) > 0 {
		query.Set("tags", strings.Join(q.Tags, ","))
	}
	if q.Offset != "" {
		query.Set("offset", q.Offset)
	}
	var page struct {
		Data   *luaList[json.RawMessage] `json:"data"`
		Offset string                    `json:"offset"`
	}
	if err := c.get(ctx, q.Path, query, &page); err != nil {
		return Page{}, err
	}
	if page.Data == nil {
		return Page{}, fmt.Errorf("the answer to GET %s is not a list", q.Path)
	}
	return Page{Entities: *page.Data, Next: page.Offset}, nil
}

// Read returns one entity or schema.
func (c *Client) Read(ctx context.Context, path string) (answer json.RawMessage, err error) {
	err = c.get(ctx, path, nil, &answer)
	return answer, err
}

// Write sends a change, and returns the entity as Kong now has it. The body is nil for a deletion. The error is an
// *Objection if Kong has looked at the change and will not make it. Until the last byte is sent, mayGoOn can call it off.
func (c *Client) Write(ctx context.Context, method, path string, body []byte, mayGoOn func() error) (json.RawMessage, error) {
	req, err := c.client.NewRequest(method, path, nil, nil)
	if err := errors.Join(err, mayGoOn()); err != nil {
		return nil, err
	}
	if body != nil {
		setRevocableBody(req, declarative.NewDocument(body), mayGoOn)
		req.Header.Set("Content-Type", "application/json")
	}
	resp, err := c.client.DoRAW(ctx, req)
	if err != nil {
		return nil, err
	}
	defer resp.Body.Close()
	answer, err := io.ReadAll(io.LimitReader(resp.Body, maxBody))
	if err != nil {
		return nil, fmt.Errorf("reading the answer to %s %s: %w", method, path, err)
	}
	if resp.StatusCode >= http.StatusOK && resp.StatusCode < http.StatusMultipleChoices {
		return answer, nil
	}
	if objection := parseObjection(resp.StatusCode, answer); objection != nil {
		return nil, objection
	}
	return nil, newStatusError(method+" "+path, resp)
}

// Objection is why Kong will not make one change. Its errors may quote Secrets, and leave only through [Cause].
type Objection struct {
	Reason Reason
	Errors []FieldError
}

// Reason is a kind of Objection.
type Reason uint8

const (
	// Invalid means that the entity is wrong by itself.
	Invalid Reason = iota
	// Taken means that another entity has its ID, or a value that has to be unique.
	Taken
	// Linked means that the entity refers to one that is not there or, for a deletion, that another refers to it.
	Linked
)

func (o *Objection) Error() string { return "Kong refused a change" }

func parseObjection(status int, answer []byte) *Objection {
	// The codes of Kong's errors.
	const primaryKeyViolation, foreignKeyViolation, uniqueViolation, referencedByOthers = 3, 4, 5, 19
	var body struct {
		Code   int `json:"code"`
		Fields any `json:"fields"`
	}
	_ = json.Unmarshal(answer, &body) // An answer without a code is not Kong's verdict.
	switch {
	case status == http.StatusRequestEntityTooLarge:
		return &Objection{Reason: Invalid, Errors: []FieldError{{Message: "it is larger than nginx_admin_client_max_body_size"}}}
	case body.Code == 0 || status != http.StatusBadRequest && status != http.StatusConflict:
		return nil
	case body.Code == primaryKeyViolation || body.Code == uniqueViolation:
		return &Objection{Reason: Taken}
	case body.Code == foreignKeyViolation || body.Code == referencedByOthers:
		return &Objection{Reason: Linked}
	default:
		return &Objection{Reason: Invalid, Errors: flatten("", body.Fields)}
	}
}
