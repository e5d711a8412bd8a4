package plugins

import (
	"encoding/base64"
	"fmt"
	"net/http"
	"slices"
	"strings"

	"github.com/refgate/refgate/test/standin/declarative"
)

// directory finds consumers and their credentials.
type directory struct {
	// consumers is keyed by id and by username.
	consumers               map[string]*declarative.Consumer
	keys, passwords         map[string]*declarative.Credential
	jwtSecrets, hmacSecrets map[string]*declarative.Credential
	groups                  map[string][]string
}

func newDirectory(config *declarative.Config) *directory {
	d := &directory{
		consumers: map[string]*declarative.Consumer{}, groups: map[string][]string{},
		keys: map[string]*declarative.Credential{}, passwords: map[string]*declarative.Credential{},
		jwtSecrets: map[string]*declarative.Credential{}, hmacSecrets: map[string]*declarative.Credential{},
	}
	for _, c := range config.Consumers {
		d.consumers[c.ID], d.consumers[c.Username] = c, c
	}
	for _, c := range config.Keys {
		d.keys[c.Key] = c
	}
	for _, c := range config.Passwords {
		d.passwords[c.Username] = c
	}
	for _, c := range config.JWTSecrets {
		d.jwtSecrets[c.Key] = c
	}
	for _, c := range config.HMACSecrets {
		d.hmacSecrets[c.Username] = c
	}
	for _, c := range config.ACLs {
		d.groups[c.Consumer.ID] = append(d.groups[c.Consumer.ID], c.Group)
	}
	for _, groups := range d.groups {
		slices.Sort(groups)
	}
	return d
}

// authenticator is what the authentication plugins share.
type authenticator struct {
	Anonymous       string `json:"anonymous"`
	HideCredentials bool   `json:"hide_credentials"`
	Realm           string `json:"realm"`
}

// authenticate runs check, which names the credential upstream or refuses the request.
// With an anonymous consumer, several plugins are alternatives rather than all required.
func (a *authenticator) authenticate(x *Exchange, check func() *Reply) *Reply {
	if a.Anonymous != "" && x.credential != nil {
		return nil
	}
	refusal := check()
	if refusal == nil || a.Anonymous == "" {
		return refusal
	}
	anonymous := x.directory.consumers[a.Anonymous]
	if anonymous == nil {
		return Error(http.StatusInternalServerError, fmt.Sprintf("anonymous consumer %s is configured but doesn't exist", a.Anonymous))
	}
	x.setConsumer(anonymous, nil, "")
	return nil
}

func (a *authenticator) unauthorized(scheme, message string) *Reply {
	return Error(http.StatusUnauthorized, message, "WWW-Authenticate", a.challenge(scheme))
}

func (a *authenticator) challenge(scheme string) string {
	if a.Realm == "" {
		return scheme
	}
	return scheme + ` realm="` + a.Realm + `"`
}

// identify accepts a credential, which the backend gets to know by its identifier.
func (x *Exchange) identify(credential *declarative.Credential, identifier string) {
	x.setConsumer(x.directory.consumers[credential.Consumer.ID], credential, identifier)
}

// setConsumer takes no credential for the anonymous consumer.
func (x *Exchange) setConsumer(consumer *declarative.Consumer, credential *declarative.Credential, identifier string) {
	x.consumer, x.credential = consumer, credential
	anonymous := ""
	if credential == nil {
		anonymous = "true"
	}
	for name, value := range map[string]string{
		"X-Consumer-ID": consumer.ID, "X-Consumer-Username": consumer.Username, "X-Consumer-Custom-ID": consumer.CustomID,
		"X-Credential-Identifier": identifier, "X-Anonymous-Consumer": anonymous,
	} {
		x.Request.Header.Del(name)
		if value != "" {
			x.Request.Header.Set(name, value)
		}
	}
}

type keyAuth struct {
	authenticator
	KeyNames       []string `json:"key_names"`
	KeyInHeader    bool     `json:"key_in_header"`
	KeyInQuery     bool     `json:"key_in_query"`
	RunOnPreflight bool     `json:"run_on_preflight"`
	KeyInBody      bool     `json:"key_in_body"`
}

func (k *keyAuth) unmodelledOption() string { return nameIf(k.KeyInBody, "key_in_body") }

func (k *keyAuth) access(x *Exchange) *Reply {
	if !k.RunOnPreflight && x.Request.Method == http.MethodOptions {
		return nil
	}
	return k.authenticate(x, func() *Reply {
		keys := k.takeKeys(x.Request)
		switch {
		case len(keys) > 1:
			return k.unauthorized("Key", "Duplicate API key found")
		case len(keys) == 0 || keys[0] == "":
			return k.unauthorized("Key", "No API key found in request")
		}
		credential := x.directory.keys[keys[0]]
		if credential == nil {
			return k.unauthorized("Key", "Unauthorized")
		}
		x.identify(credential, credential.ID)
		return nil
	})
}

func (k *keyAuth) takeKeys(r *http.Request) (keys []string) {
	query := r.URL.Query()
	for _, name := range k.KeyNames {
		if k.KeyInHeader {
			keys = r.Header.Values(name)
		}
		if k.KeyInQuery && keys == nil {
			keys = query[name]
		}
		if keys == nil {
			continue
		}
		if k.HideCredentials {
			r.Header.Del(name)
			if query.Has(name) {
				query.Del(name)
				r.URL.RawQuery = query.Encode()
			}
		}
		break
	}
	return keys
}

type basicAuth struct{ authenticator }

func (b *basicAuth) access(x *Exchange) *Reply {
	return b.authenticate(x, func() *Reply {
		for _, header := range []string{"Proxy-Authorization", "Authorization"} {
			scheme, encoded, _ := strings.Cut(x.Request.Header.Get(header), " ")
			if b.HideCredentials {
				x.Request.Header.Del(header)
			}
			decoded, err := base64.StdEncoding.DecodeString(strings.TrimSpace(encoded))
			username, password, _ := strings.Cut(string(decoded), ":")
			credential := x.directory.passwords[username]
			if err == nil && strings.EqualFold(scheme, "basic") && credential != nil && credential.HasPassword(password) {
				x.identify(credential, username)
				return nil
			}
		}
		return b.unauthorized("Basic", "Unauthorized")
	})
}

type acl struct {
	Allow               []string `json:"allow"`
	Deny                []string `json:"deny"`
	HideGroupsHeader    bool     `json:"hide_groups_header"`
	AuthenticatedGroups bool     `json:"always_use_authenticated_groups"`
}

func (a *acl) unmodelledOption() string {
	return nameIf(a.AuthenticatedGroups, "always_use_authenticated_groups")
}

func (a *acl) access(x *Exchange) *Reply {
	if x.consumer == nil {
		return Error(http.StatusUnauthorized, "Unauthorized")
	}
	groups := x.directory.groups[x.consumer.ID]
	if len(groups) == 0 && len(a.Allow) > 0 && x.credential == nil {
		return Error(http.StatusUnauthorized, "Unauthorized")
	}
	inAny := func(list []string) bool {
		return slices.ContainsFunc(groups, func(g string) bool { return slices.Contains(list, g) })
	}
	if inAny(a.Deny) || len(a.Allow) > 0 && !inAny(a.Allow) {
		return Error(http.StatusForbidden, "You cannot consume this service")
	}
	if !a.HideGroupsHeader {
		x.Request.Header.Set("X-Consumer-Groups", strings.Join(groups, ", "))
	}
	return nil
}
