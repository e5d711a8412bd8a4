package kongconfig

import (
	"strings"
	"testing"

	"github.com/kong/go-kong/kong"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestRedactedHidesEverySecretValueAndLeavesTheOriginal(t *testing.T) {
	s := new("hunter2")
	config := Config{
		Certificates:   []*Certificate{{Certificate: kong.Certificate{Cert: s, Key: s}}},
		CACertificates: []*kong.CACertificate{{Cert: s}},
		Consumers: []*Consumer{{
			Consumer:   kong.Consumer{Username: new("alice")},
			KeyAuths:   []*kong.KeyAuth{{Key: s}},
			BasicAuths: []*kong.BasicAuth{{Username: s, Password: s}},
			HMACAuths:  []*kong.HMACAuth{{Username: s, Secret: s}},
			JWTs:       []*kong.JWTAuth{{Key: s, Secret: s, RSAPublicKey: s}},
			OAuth2s:    []*kong.Oauth2Credential{{Name: s, ClientID: s, ClientSecret: s, RedirectURIs: []*string{s}}},
			ACLs:       []*kong.ACLGroup{{Group: s}},
		}},
		Plugins: []*Plugin{
			{Plugin: kong.Plugin{Config: kong.Configuration{*s: *s}}, FromSecret: true},
			{Plugin: kong.Plugin{Config: kong.Configuration{"minute": 5}}},
		},
	}
	encode := func(c Config) string {
		body, err := c.Encode()
		require.NoError(t, err)
		return string(body)
	}
	before := encode(config)

	redacted := encode(config.Redacted())
	assert.NotContains(t, redacted, *s)
	assert.Equal(t, strings.Count(before, *s), strings.Count(redacted, Placeholder), "one placeholder for each value")
	assert.Contains(t, redacted, `"username":"alice"`)
	assert.Contains(t, redacted, `"minute":5`)
	assert.Equal(t, before, encode(config))
}
