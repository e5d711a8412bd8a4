package diagnostics

import (
	"github.com/kong/go-kong/kong"

	"github.com/refgate/refgate/internal/kongconfig"
)

const redacted = "REDACTED"

// redact returns a config without anything that came from the data of a Secret. The entities that
// are made from one are built anew from their tags, so a field that is added to them stays out.
func redact(c kongconfig.Config) kongconfig.Config {
	hidden := new(redacted)
	c.Certificates = mapped(c.Certificates, func(e kongconfig.Certificate) kongconfig.Certificate {
		return kongconfig.Certificate{Certificate: kong.Certificate{ID: e.ID, Cert: hidden, Key: hidden, Tags: e.Tags}, SNIs: e.SNIs}
	})
	c.CACertificates = mapped(c.CACertificates, func(e kong.CACertificate) kong.CACertificate {
		return kong.CACertificate{ID: hidden, Cert: hidden, Tags: e.Tags}
	})
	c.Services = mapped(c.Services, func(e kongconfig.Service) kongconfig.Service {
		e.CACertificates = mapped(e.CACertificates, func(string) string { return redacted }) // A CA's ID is a key of its Secret.
		return e
	})
	c.Plugins = mapped(c.Plugins, func(e kongconfig.Plugin) kongconfig.Plugin {
		if e.FromSecret {
			e.Config = kong.Configuration{redacted: "the config comes from a Secret, in whole or part"}
		}
		return e
	})
	c.Consumers = mapped(c.Consumers, func(e kongconfig.Consumer) kongconfig.Consumer {
		return kongconfig.Consumer{
			Consumer:   e.Consumer,
			KeyAuths:   mapped(e.KeyAuths, func(e kong.KeyAuth) kong.KeyAuth { return kong.KeyAuth{Key: hidden, Tags: e.Tags} }),
			BasicAuths: mapped(e.BasicAuths, func(e kong.BasicAuth) kong.BasicAuth { return kong.BasicAuth{Username: hidden, Tags: e.Tags} }),
			HMACAuths:  mapped(e.HMACAuths, func(e kong.HMACAuth) kong.HMACAuth { return kong.HMACAuth{Username: hidden, Tags: e.Tags} }),
			JWTs:       mapped(e.JWTs, func(e kong.JWTAuth) kong.JWTAuth { return kong.JWTAuth{Key: hidden, Tags: e.Tags} }),
			ACLs:       mapped(e.ACLs, func(e kong.ACLGroup) kong.ACLGroup { return kong.ACLGroup{Group: hidden, Tags: e.Tags} }),
			OAuth2s: mapped(e.OAuth2s, func(e kong.Oauth2Credential) kong.Oauth2Credential {
				return kong.Oauth2Credential{ClientID: hidden, Tags: e.Tags}
			}),
		}
	})
	return c
}

// mapped returns changed copies of the entities, which are shared and must stay as they are.
func mapped[T any](entities []*T, change func(T) T) (copies []*T) {
	for _, e := range entities {
		copies = append(copies, new(change(*e)))
	}
	return copies
}
