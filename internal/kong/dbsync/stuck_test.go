package dbsync_test

import (
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	gokong "github.com/kong/go-kong/kong"
	"github.com/stretchr/testify/assert"

	"github.com/refgate/refgate/internal/kong"
	"github.com/refgate/refgate/internal/kong/admin"
	"github.com/refgate/refgate/internal/kong/declarative"
	"github.com/refgate/refgate/internal/kong/entity"
)

// refuse has every write fail whose body has some text.
func (l *leader) refuse(text string, err error) {
	l.before = func(_, _, body string) error {
		if strings.Contains(body, text) {
			return err
		}
		return nil
	}
}

var wrongProtocols = &admin.Objection{
	Reason: admin.Invalid, Errors: []admin.FieldError{{Field: "protocols", Message: "must match the associated route's protocols"}},
}

const someCA = "-----BEGIN CERTIFICATE-----\nAAAA\n-----END CERTIFICATE-----\n"

func TestARouteThatIsClosedForAStuckResponderComesToRest(t *testing.T) {
	l, config := newLeader(t), with(rule{path: "/", backend: "web", guard: "proxy-cache"}).config()
	l.refuse("proxy-cache", wrongProtocols)
	l.converge(config)
	assert.Empty(t, l.converge(config))
	assert.Len(t, l.names(entity.Route), 1)
	assert.Empty(t, l.answer("/").backend)
}

func TestAGuardThatCannotBeEnabledClosesItsRoute(t *testing.T) {
	l, disabled := newLeader(t), with(guarded).config()
	disabled.Plugins[0].Enabled = new(false)
	l.converge(disabled)
	l.refuse("key-auth", wrongProtocols)
	l.converge(with(guarded).config())
	assert.Empty(t, l.answer("/admin").backend)
}

func TestAServiceThatCannotGetItsTLSClosesItsRoutes(t *testing.T) {
	l, config := newLeader(t), with(open).config()
	l.converge(with(open).config())
	l.addForeign("/ca_certificates", fmt.Sprintf(`{"id": "theirs", "cert": %q}`, someCA))
	config.CACertificates = []*gokong.CACertificate{{ID: new("ours"), Cert: new(someCA)}}
	config.Services[0].Protocol, config.Services[0].CACertificates = new("https"), gokong.StringSlice("ours")
	l.converge(config)
	assert.Empty(t, l.answer("/").backend)
	assert.Contains(t, strings.Join(l.obstacles(), "\n"), "Service shop/web: its ca_certificate is not written")
}

// guardedConsumer returns a config with one consumer, which has a key and a guard of its own.
func guardedConsumer(name, key string) declarative.Config {
	config := site{keys: map[string]string{name: key}}.config()
	config.Consumers[0].KeyAuths[0].ID = new("pinned")
	config.Plugins = []*declarative.Plugin{{ConsumerID: *kong.ConsumerIDs.For(name), Plugin: gokong.Plugin{Name: new("ip-restriction")}}}
	return config
}

func TestAConsumerWhoseGuardIsStuckIsWithheld(t *testing.T) {
	l := newLeader(t)
	l.refuse("ip-restriction", &admin.Objection{Reason: admin.Taken})
	l.converge(guardedConsumer("ali", "one"))
	assert.Empty(t, l.names(entity.KeyAuth))
	assert.Contains(t, strings.Join(l.obstacles(), "\n"), "KongConsumer shop/ali: it is withheld")
}

func TestAKeyThatMovesToAnotherConsumerWaitsForThatOnesGuards(t *testing.T) {
	l := newLeader(t)
	l.converge(guardedConsumer("ali", "one"))
	l.apply(guardedConsumer("bea", "two"))
	assert.Empty(t, l.names(entity.KeyAuth))
	l.runFor(settle + time.Second)
	assert.Equal(t, "two", l.named("keyauth_credential").Fields["key"])
}

func TestOneTenantsFailingEntitiesHoldUpNobody(t *testing.T) {
	for name, c := range map[string]struct {
		group string
		err   error
	}{
		"a 500":                      {"bad", &admin.StatusError{Code: http.StatusInternalServerError}},
		"a plugin that is not there": {"bad", &admin.StatusError{Code: http.StatusNotFound}},
		"a NUL":                      {"\x00", nil},
		"too long":                   {strings.Repeat("x", 3000), nil},
	} {
		t.Run(name, func(t *testing.T) {
			l, s := newLeader(t), site{rules: []rule{open}, keys: map[string]string{"ali": "one"}}
			l.converge(s.config())
			l.refuse(`"group"`, c.err)
			for _, endpoint := range []string{"moved", "again"} {
				s.endpoints = map[string]string{"web": endpoint}
				config := s.config()
				for i := range 40 {
					config.Consumers[0].ACLs = append(config.Consumers[0].ACLs, &gokong.ACLGroup{Group: new(fmt.Sprint(c.group, i))})
				}
				l.apply(config)
				assert.Equal(t, endpoint, l.answer("/").backend)
				l.runFor(5 * time.Second)
			}
			assert.Zero(t, l.last.WaitingSince)
			assert.NoError(t, l.last.Err)
			assert.Len(t, l.last.Obstacles, 1)
		})
	}
}

func TestNoUsernamePassesForAnotherConsumer(t *testing.T) {
	l := newLeader(t)
	consumers := []*declarative.Consumer{
		{Consumer: gokong.Consumer{ID: new("first"), Username: new("second")}},
		{Consumer: gokong.Consumer{ID: new("second"), CustomID: new("42")}},
		{Consumer: gokong.Consumer{ID: new("third"), CustomID: new("43")}},
		{Consumer: gokong.Consumer{ID: new("fourth"), Username: new("42")}},
	}
	plugin := &declarative.Plugin{Consumer: "second", ConsumerID: "first", Plugin: gokong.Plugin{Name: new("request-termination")}}
	l.converge(declarative.Config{Consumers: consumers[:2]})
	l.converge(declarative.Config{Consumers: consumers, Plugins: []*declarative.Plugin{plugin}})
	assert.Len(t, l.names(entity.Consumer), 4)
	assert.Equal(t, "first", l.named("plugin request-termination").Links.Consumer)
}

func TestOneCAUnderTwoIDsIsWrittenOnce(t *testing.T) {
	l, config := newLeader(t), with(open).config()
	config.CACertificates = []*gokong.CACertificate{{ID: new("a"), Cert: new(someCA)}, {ID: new("b"), Cert: new(someCA)}}
	config.Services[0].CACertificates = gokong.StringSlice("b")
	l.converge(config)
	assert.Empty(t, l.converge(config))
	assert.Equal(t, "a", l.named("service web").Links.CAs)
}
