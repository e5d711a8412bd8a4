package schema

import (
	"cmp"
	"net/url"
	"slices"
	"strconv"
)

var allProtocols = []any{"grpc", "grpcs", "http", "https", "tcp", "tls", "tls_passthrough", "udp"}

// credential declares an entity that belongs to a consumer.
func credential(fields ...Field) Field {
	return stamped(append(fields, foreign("consumer", "consumers").required())...)
}

// entity declares a core entity.
func entity(fields ...Field) Field { return stamped(append(fields, number("updated_at").auto())...) }

func stamped(fields ...Field) Field {
	id := text("id").auto().must(validUUID)
	id.UUID = true
	return record("", append(Fields{id, number("created_at").auto(), set("tags", text("").required().must(validTag))}, fields...)...)
}

func name(field string) Field { return text(field).unique().must(validName) }
func port(field string) Field { return integer(field).between(0, 65535) }

func services() Field {
	timeout := func(name string) Field { return integer(name).between(1, 2147483646).or(60000) }
	f := entity(
		name("name"),
		integer("retries").between(0, 32767).or(5),
		text("protocol").required().oneOf(allProtocols...).or("http"),
		text("host").required().must(validHost),
		port("port").required().or(80),
		path("path"),
		timeout("connect_timeout"), timeout("write_timeout"), timeout("read_timeout"),
		foreign("client_certificate", "certificates"),
		boolean("tls_verify"),
		integer("tls_verify_depth").between(0, 64),
		array("ca_certificates", text("").must(validUUID)),
		flag("enabled", true),
	).checked(conditional("protocol", is("tcp", "tls", "udp", "grpc", "grpcs"), "path", isNull))
	for _, field := range []string{"client_certificate", "tls_verify", "tls_verify_depth", "ca_certificates"} {
		f = f.checked(conditional("protocol", isNot("https", "tls"), field, isNull))
	}
	f.expand = expandURL
	return f
}

func expandURL(service Record) {
	raw, given := service["url"].(string)
	if !given {
		return
	}
	delete(service, "url")
	u, err := url.Parse(raw)
	if err != nil {
		return
	}
	port, _ := strconv.Atoi(u.Port())
	service["protocol"], service["host"] = u.Scheme, u.Hostname()
	service["port"] = float64(cmp.Or(port, map[string]int{"https": 443}[u.Scheme], 80))
	if u.Path != "" {
		service["path"] = u.EscapedPath()
	}
}

func upstreams() Field {
	inputs := []any{"none", "consumer", "ip", "header", "cookie", "path", "query_arg", "uri_capture"}
	f := entity(
		text("name").required().unique().must(validUpstreamName),
		text("algorithm").oneOf("consistent-hashing", "least-connections", "round-robin", "latency").or("round-robin"),
		text("hash_on").oneOf(inputs...).or("none"),
		text("hash_fallback").oneOf(inputs...).or("none"),
		text("hash_on_header").must(validHeader), text("hash_fallback_header").must(validHeader),
		text("hash_on_cookie").must(validCookie), path("hash_on_cookie_path").or("/"),
		text("hash_on_query_arg"), text("hash_fallback_query_arg"),
		text("hash_on_uri_capture"), text("hash_fallback_uri_capture"),
		integer("slots").between(10, 65536).or(10000),
		healthchecks(),
		text("host_header").must(validHostPort),
		foreign("client_certificate", "certificates"),
		boolean("use_srv_name").or(false),
	).checked(
		conditional("hash_on", is("cookie"), "hash_on_cookie", isSet),
		conditional("hash_fallback", is("cookie"), "hash_on_cookie", isSet),
		conditional("hash_on", is("none", "cookie"), "hash_fallback", among("none")),
	)
	for _, input := range []any{"consumer", "ip", "path"} {
		others := slices.DeleteFunc(slices.Clone(inputs), is(input))
		f = f.checked(conditional("hash_on", is(input), "hash_fallback", among(others...)))
	}
	for _, input := range []string{"header", "query_arg", "uri_capture"} {
		f = f.checked(
			conditional("hash_on", is(input), "hash_on_"+input, isSet),
			conditional("hash_fallback", is(input), "hash_fallback_"+input, isSet),
			distinct("hash_on_"+input, "hash_fallback_"+input),
		)
	}
	return f
}

func among(values ...any) func(any) string {
	message := "expected one of: " + join(values)
	return func(v any) string { return unless(slices.Contains(values, v), message) }
}

func healthchecks() Field {
	kind := text("type").oneOf("tcp", "http", "https", "grpc", "grpcs").or("http")
	interval := number("interval").between(0, 65535).or(0)
	count := func(name string) Field { return integer(name).between(0, 255).or(0) }
	statuses := array("http_statuses", integer("").between(100, 999)).orList
	f := record("healthchecks",
		record("active", kind,
			number("timeout").between(0, 65535).or(1),
			integer("concurrency").between(1, 1<<31).or(10),
			path("http_path").or("/"),
			text("https_sni").must(validSNI),
			flag("https_verify_certificate", true),
			mapOf("headers", text("").must(validHeader), texts("")),
			record("healthy", interval, count("successes"), statuses(200, 302)),
			record("unhealthy", interval, count("tcp_failures"), count("timeouts"), count("http_failures"),
				statuses(429, 404, 500, 501, 502, 503, 504, 505)),
		),
		record("passive", kind,
			record("healthy", count("successes"),
				statuses(200, 201, 202, 203, 204, 205, 206, 207, 208, 226, 300, 301, 302, 303, 304, 305, 306, 307, 308)),
			record("unhealthy", count("tcp_failures"), count("timeouts"), count("http_failures"), statuses(429, 500, 503)),
		),
		number("threshold").between(0, 100).or(0),
	)
	// Filled once and shared, since it is most of an upstream and rarely set.
	f.Default, _ = f.validateRecord(Record{})
	return f
}

func targets() Field {
	return entity(
		foreign("upstream", "upstreams").required(),
		text("target").required().must(validTarget),
		integer("weight").between(0, 65535).or(100),
	)
}

func snis() Field {
	return entity(text("name").required().unique().must(validWildcardSNI), foreign("certificate", "certificates").required())
}

func consumers() Field {
	return entity(text("username").unique(), text("custom_id").unique()).checked(atLeastOneOf("custom_id", "username"))
}

func jwtSecrets() Field {
	needKey := []any{"RS256", "RS384", "RS512", "PS256", "PS384", "PS512", "EdDSA"}
	return credential(
		text("key").auto().unique(), text("secret").auto(), text("rsa_public_key"),
		text("algorithm").oneOf(append([]any{"HS256", "HS384", "HS512", "ES256", "ES384", "ES512"}, needKey...)...).or("HS256"),
	).checked(conditional("algorithm", is(needKey...), "rsa_public_key", func(v any) string {
		return cmp.Or(isSet(v), unless(firstBlock(asText(v), "KEY") != nil, "invalid key"))
	}))
}

func oauth2Credentials() Field {
	return credential(
		text("name").required(), text("client_id").auto().unique(), text("client_secret").auto(),
		flag("hash_secret", false),
		array("redirect_uris", text("").must(validURL)),
		text("client_type").required().oneOf("confidential", "public").or("confidential"),
	)
}

// vaults knows the env vault, the only one that Kong bundles.
func vaults() Field {
	return entity(
		text("prefix").required().unique().
			must(matching(`^[a-z][a-z\d-]*[a-z\d]$`, "invalid value: %s")).
			must(func(s string) string { return unless(s != "env", "must not be one of: env") }),
		text("name").required().must(matching(`^env$`, "vault '%s' is not installed")),
		text("description"),
		record("config", text("prefix").must(matching(`^[A-Za-z_-][\w-]*$`, "invalid value: %s"))),
	)
}
