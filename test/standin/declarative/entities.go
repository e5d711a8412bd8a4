package declarative

import (
	"cmp"

	"github.com/refgate/refgate/test/standin/schema"
)

// Entities holds the filled entities of a valid config, by type and id.
type Entities map[string]map[string]schema.Record

// Config reads out what traffic depends on.
func (e Entities) Config() *Config {
	return &Config{
		Services: each(e["services"], newService),
		Routes: each(e["routes"], func(r entity) Route {
			return Route{schema.AsRoute(r), r.key("service"), r["preserve_host"] == true, r.integer("https_redirect_status_code")}
		}),
		Upstreams: each(e["upstreams"], func(r entity) Upstream {
			return Upstream{r.text("name"), r.text("host_header"), r.key("client_certificate")}
		}),
		Targets:        each(e["targets"], func(r entity) Target { return Target{r.key("upstream"), r.text("target"), r.integer("weight")} }),
		Certificates:   each(e["certificates"], newCertificate),
		CACertificates: each(e["ca_certificates"], newCertificate),
		SNIs:           each(e["snis"], func(r entity) SNI { return SNI{r.text("name"), r.key("certificate")} }),
		Plugins:        each(e["plugins"], newPlugin),
		Consumers:      each(e["consumers"], func(r entity) Consumer { return Consumer{r.text("id"), r.text("username"), r.text("custom_id")} }),
		Keys:           each(e["keyauth_credentials"], newCredential),
		Passwords:      each(e["basicauth_credentials"], newCredential),
		ACLs:           each(e["acls"], newCredential),
	}
}

func each[T any](records map[string]schema.Record, read func(entity) T) map[string]*T {
	all := make(map[string]*T, len(records))
	for id, r := range records {
		all[id] = new(read(r))
	}
	return all
}

func newService(r entity) Service {
	s := Service{
		ID: r.text("id"), Enabled: r["enabled"] == true,
		Protocol: r.text("protocol"), Host: r.text("host"), Port: r.integer("port"), Path: r.text("path"),
		Retries: r.integer("retries"), ConnectTimeout: r.integer("connect_timeout"), ReadTimeout: r.integer("read_timeout"),
		TLSVerify: r["tls_verify"] == true, TLSVerifyDepth: 1,
		CACertificates: r.texts("ca_certificates"), ClientCertificate: r.key("client_certificate"),
	}
	if r["tls_verify_depth"] != nil {
		s.TLSVerifyDepth = r.integer("tls_verify_depth")
	}
	// Kong falls back to a minute when a timeout is null.
	s.ConnectTimeout, s.ReadTimeout = cmp.Or(s.ConnectTimeout, 60000), cmp.Or(s.ReadTimeout, 60000)
	return s
}

func newPlugin(r entity) Plugin {
	config, _ := schema.AsRecord(r["config"])
	return Plugin{r.text("name"), r["enabled"] == true, r.texts("protocols"), r.key("route"), r.key("service"), r.key("consumer"), config}
}

func newCertificate(r entity) Certificate { return Certificate{r.text("cert"), r.text("key")} }

func newCredential(r entity) Credential {
	return Credential{r.text("id"), r.key("consumer"), r.text("key"), r.text("username"), r.text("password"), r.text("group")}
}

// entity reads a validated record. A null gives the zero value.
type entity schema.Record

func (r entity) text(name string) string {
	s, _ := r[name].(string)
	return s
}

func (r entity) integer(name string) int {
	n, _ := r[name].(float64)
	return int(n)
}

func (r entity) key(name string) Key {
	key, _ := r[name].(schema.Record)
	return Key{entity(key).text("id")}
}

func (r entity) texts(name string) (all []string) {
	list, _ := schema.AsList(r[name])
	for _, element := range list {
		s, _ := element.(string)
		all = append(all, s)
	}
	return all
}
