package routing

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/refgate/refgate/internal/kong"
	"github.com/refgate/refgate/internal/model"
)

func regex(value string) *model.Path  { return &model.Path{Kind: model.RegexPath, Value: value} }
func prefix(value string) *model.Path { return &model.Path{Kind: model.SegmentPath, Value: value} }
func exact(value string) *model.Path  { return &model.Path{Kind: model.ExactPath, Value: value} }

// entriesOf returns the entries for two paths of one host.
func entriesOf(a, b *model.Path) (t *table, first, second *entry) {
	t = newTable([]*model.Route{ingress("a", "a.test", a), ingress("b", "a.test", b)}, kong.Expressions, &Memo{})
	return t, &t.routes[0].entries[0], &t.routes[1].entries[0]
}

func TestLiteralStartIsInEveryMatch(t *testing.T) {
	for pattern, want := range map[string]string{
		"/api":           "/api",
		`/api/v\d+`:      "/api/v",
		"/apis?":         "/api",
		"/api/*":         "/api",
		"/ab{0,2}":       "/a",
		"/café?":         "/caf",
		"/api+":          "/api",
		"/api(/|$)":      "/api",
		"/api[|]":        "/api",
		`/api\|`:         "/api",
		"/api|/admin":    "",
		"/a(b)|/admin":   "",
		`/a[(]|/admin`:   "",
		`/a\(|/admin`:    "",
		"(?i)/api/admin": "",
	} {
		assert.Equal(t, want, literalStart(pattern), pattern)
	}
}

func TestCommonPath(t *testing.T) {
	found := func(text string) commonText { return commonText{text: text, found: true} }
	for _, c := range []struct {
		a, b *model.Path
		want commonText
	}{
		{regex("/.*"), prefix("/admin"), found("/admin")},
		{regex("/api/[^/]+/admin$"), prefix("/api/v1"), found("/api/v1/admin")},
		{regex(`/api/v\d+`), prefix("/api"), found("/api/v1")},
		{regex(`/[a-z]+/`), regex(`/shop/.+\.json$`), found("/shop/x.json")},
		{regex("/.*é+$"), prefix("/a"), found("/a/é")},
		{&model.Path{Kind: model.GRPCMethodPath, Value: "Add"}, prefix("/shop.Cart"), found("/shop.Cart/Add")},

		{regex(`/api/v\d+`), prefix("/api/videos"), commonText{impossible: true}},
		{regex("/api$"), prefix("/api/v1"), commonText{impossible: true}},
		{regex("/a+$"), exact("/ab"), commonText{impossible: true}},

		// Two regexes are compared by their samples alone.
		{regex(`/[a-z]+/v1`), regex(`/shop/.+\.json$`), commonText{}},
		// Go has no look-around, so nothing is known.
		{regex("/(?!admin)"), prefix("/admin"), commonText{}},
		{regex("/(?!admin)"), exact("/admin"), commonText{}},
	} {
		table, a, b := entriesOf(c.a, c.b)
		got := table.commonPath(a, b)
		got.steps = 0
		assert.Equal(t, c.want, got, "%s and %s", c.a.Value, c.b.Value)
	}
}

func TestARegexCoversAPathOnlyIfItMatchesAllBelowIt(t *testing.T) {
	for pattern, want := range map[string]bool{
		"/.*": true, "/a": true, "/api(/|$)(.*)": true, "/.*$": true,
		"/api$": false, "/api/": false, "/api(/[a-z]*)?$": false, "/admin": false,
	} {
		_, outer, inner := entriesOf(regex(pattern), prefix("/api"))
		assert.Equal(t, want, new(Memo).covers(outer, inner), pattern)
	}
}

func TestOneNamespaceUsesUpOnlyItsOwnSearchSteps(t *testing.T) {
	other := ingress("other", "a.test", regex("/api/[^/]+/admin$"))
	other.Owner.ID.Namespace = "other"
	routes := []*model.Route{ingress("plain", "a.test", prefix("/api/v1")), ingress("own", "a.test", regex("/api/[^/]+/admin$")), other}
	table := newTable(routes, kong.Expressions, &Memo{})
	search := func(i int) commonText {
		return table.commonPath(&table.routes[0].entries[0], &table.routes[i].entries[0])
	}

	for range maxSearchSteps/search(1).steps - 1 {
		assert.True(t, search(1).found)
	}
	search(1)
	assert.Equal(t, commonText{}, search(1))
	assert.True(t, search(2).found)
}
