package routing

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/refgate/refgate/internal/model"
)

func regex(value string) *model.Path  { return &model.Path{Kind: model.RegexPath, Value: value} }
func prefix(value string) *model.Path { return &model.Path{Kind: model.SegmentPath, Value: value} }
func exact(value string) *model.Path  { return &model.Path{Kind: model.ExactPath, Value: value} }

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
		{regex(`/[a-z]+/v1`), regex(`/shop/.+\.json$`), found("/shop/v1.json")},
		{regex("/é+$"), regex("/..$"), found("/éé")},
		{&model.Path{Kind: model.GRPCMethodPath, Value: "Add"}, prefix("/shop.Cart"), found("/shop.Cart/Add")},

		{regex(`/api/v\d+`), prefix("/api/videos"), commonText{impossible: true}},
		{regex("/api$"), prefix("/api/v1"), commonText{impossible: true}},
		{regex("/a+$"), exact("/ab"), commonText{impossible: true}},
		{regex("/[0-9]+$"), regex("/[a-z]+$"), commonText{impossible: true}},

		// Go has no look-around, so nothing is known.
		{regex("/(?!admin)"), prefix("/admin"), commonText{}},
		{regex("/(?!admin)"), exact("/admin"), commonText{}},
	} {
		assert.Equal(t, c.want, new(Memo).commonPath(c.a, c.b), "%s and %s", c.a.Value, c.b.Value)
	}
}

func TestARegexCoversAPathOnlyIfItMatchesAllBelowIt(t *testing.T) {
	for pattern, want := range map[string]bool{
		"/.*": true, "/a": true, "/api(/|$)(.*)": true, "/.*$": true,
		"/api$": false, "/api/": false, "/api(/[a-z]*)?$": false, "/admin": false,
	} {
		assert.Equal(t, want, new(Memo).covers(regex(pattern), prefix("/api")), pattern)
	}
}
