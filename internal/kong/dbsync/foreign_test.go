package dbsync_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/refgate/refgate/internal/kong"
	"github.com/refgate/refgate/internal/kong/entity"
)

func (l *leader) obstacles() (messages []string) {
	for _, o := range l.last.Obstacles {
		messages = append(messages, o.Source.String()+": "+o.Message)
	}
	return messages
}

func TestNoCascadeDeletesAnothersEntity(t *testing.T) {
	s := site{rules: []rule{guarded}, keys: map[string]string{"ali": "one"}}
	for parent, child := range map[string][2]string{
		"route /admin@admin": {"/plugins", `"name": "cors", "config": {"guard": "cors"}, "route"`},
		"service admin":      {"/plugins", `"name": "cors", "config": {"guard": "cors"}, "service"`},
		"upstream admin":     {"/upstreams/any/targets", `"target": "theirs", "upstream"`},
		"consumer ali":       {"/key-auths", `"key": "theirs", "consumer"`},
	} {
		t.Run(parent, func(t *testing.T) {
			l := newLeader(t)
			l.converge(s.config())
			l.addForeign(child[0], fmt.Sprintf(`{"id": "theirs", %s: {"id": %q}}`, child[1], l.named(parent).ID))
			theirs := entity.Ref{Kind: refAt(child[0] + "/").Kind, ID: "theirs"}

			l.converge(with().config())
			assert.Contains(t, l.entities, theirs)
			assert.Contains(t, l.names(), parent)
			assert.Empty(t, l.answer("/admin").backend)
			require.Len(t, l.last.Obstacles, 1)
			assert.Contains(t, l.obstacles()[0], "its "+parent+" is left in Kong's database")
			assert.Zero(t, l.last.WaitingSince)

			delete(l.entities, theirs)
			l.converge(with().config())
			assert.Empty(t, l.names())
			assert.Empty(t, l.last.Obstacles)
		})
	}
}

func TestANameThatAnotherHasIsLeftToThem(t *testing.T) {
	for name, foreign := range map[string][2]string{
		"upstream":      {"/upstreams", `{"id": "theirs", "name": "admin"}`},
		"service":       {"/services", `{"id": "theirs", "name": "admin"}`},
		"service's ID":  {"/services", fmt.Sprintf(`{"id": %q, "name": "theirs"}`, *kong.ServiceIDs.For("admin"))},
		"global plugin": {"/plugins", `{"id": "theirs", "name": "jwt", "config": {"guard": "jwt theirs"}}`},
	} {
		t.Run(name, func(t *testing.T) {
			l, s := newLeader(t), site{rules: []rule{open, guarded}}
			if name == "global plugin" {
				s.global = "jwt ours"
			}
			l.addForeign(foreign[0], foreign[1])
			theirs := l.named(l.names()[0])
			l.converge(s.config())
			assert.Equal(t, theirs, l.entities[theirs.Ref])
			assert.Empty(t, l.answer("/admin").backend, "it is closed, and does not fall to the broader route")
			assert.Contains(t, strings.Join(l.obstacles(), "\n"), "not tagged ours")
			assert.Contains(t, strings.Join(l.obstacles(), "\n"), "Ingress shop/admin: route /admin@admin is closed")
			assert.Zero(t, l.last.WaitingSince)
			if s.global == "" {
				assert.Equal(t, "web", l.answer("/").backend)
			}

			delete(l.entities, theirs.Ref)
			l.converge(s.config())
			assert.Equal(t, s.answer("/admin"), l.answer("/admin"))
			assert.Empty(t, l.last.Obstacles)
		})
	}
}

func TestAnEntityThatHasLostOurTagIsNoLongerOurs(t *testing.T) {
	l := newLeader(t)
	l.converge(with(open).config())
	route := l.named("route /@web")
	route.Fields["tags"] = []any{"theirs"}
	assert.NotContains(t, strings.Join(l.converge(with().config()), "\n"), "route")
	assert.Equal(t, "web", l.answer("/").backend)
}

func TestEntitiesAreAdoptedUnderTheirOwnIDs(t *testing.T) {
	l := newLeader(t)
	l.addForeign("/upstreams", `{"id": "earlier", "name": "web", "tags": ["ours"]}`)
	l.restart()
	assert.Contains(t, l.converge(with(open).config()), "PUT upstream web")
	assert.Equal(t, "earlier", l.named("target web").Links.Upstream)
}
