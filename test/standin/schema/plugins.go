package schema

import (
	"fmt"
	"maps"
	"slices"
	"strings"
)

var httpProtocols = []any{"grpc", "grpcs", "http", "https"}

func protocols(allowed []any) Field {
	return set("protocols", text("").oneOf(allowed...)).required().orList(httpProtocols...)
}

// anyPlugin is a plugin about whose config nothing is known.
func anyPlugin() Field {
	config := record("config")
	config.open = true
	return entity(
		text("name").required(), name("instance_name"), flag("enabled", true), protocols(allProtocols), config,
		foreign("route", "routes"), foreign("service", "services"), foreign("consumer", "consumers"),
	)
}

func plugin(config Field) Field     { return anyPlugin().with(config) }
func httpPlugin(config Field) Field { return plugin(config).with(protocols(httpProtocols)) }

// guard is an HTTP plugin that cannot be scoped to a consumer.
func guard(config Field) Field {
	consumer := foreign("consumer", "consumers")
	consumer.Forbidden = true
	return httpPlugin(config).with(consumer)
}

func config(fields ...Field) Field { return record("config", fields...) }

func pluginRecords() map[string]*Field {
	records := map[string]*Field{}
	for _, group := range []map[string]Field{guards(), trafficPlugins(), transformers(), observers()} {
		for name, record := range group {
			records[name] = &record
		}
	}
	return records
}

func guards() map[string]Field {
	anonymous, hide, realm, preflight := text("anonymous"), flag("hide_credentials", false), text("realm"), flag("run_on_preflight", true)
	hmacs := []any{"hmac-sha1", "hmac-sha256", "hmac-sha384", "hmac-sha512"}
	methods := []any{"GET", "HEAD", "PUT", "PATCH", "POST", "DELETE", "OPTIONS", "TRACE", "CONNECT"}
	grants := []string{"enable_authorization_code", "enable_implicit_grant", "enable_client_credentials", "enable_password_grant"}
	return map[string]Field{
		"key-auth": guard(config(anonymous, hide, realm, preflight,
			array("key_names", text("").must(validHeader)).required().orList("apikey"),
			flag("key_in_header", true), flag("key_in_query", true), flag("key_in_body", false))),
		"basic-auth": guard(config(anonymous, hide, realm.required().or("service"))),
		"acl": guard(config(texts("allow"), texts("deny"), flag("hide_groups_header", false), flag("always_use_authenticated_groups", false))).
			checked(onlyOneOf("config.allow", "config.deny"), atLeastOneOf("config.allow", "config.deny")),
		"jwt": guard(config(anonymous, realm, preflight,
			set("uri_param_names", text("")).orList("jwt"), set("cookie_names", text("")).orList(),
			set("header_names", text("")).orList("authorization"), text("key_claim_name").or("iss"),
			flag("secret_is_base64", false), set("claims_to_verify", text("").oneOf("exp", "nbf")),
			number("maximum_expiration").between(0, 31536000).or(0))).
			checked(conditional("config.maximum_expiration", func(v any) bool { return asNumber(v) > 0 },
				"config.claims_to_verify", func(v any) string { return unless(slices.Contains(asTexts(v), "exp"), "expected to contain: exp") })),
		"hmac-auth": guard(config(anonymous, hide, realm,
			number("clock_skew").positive().or(300), flag("validate_request_body", false),
			texts("enforce_headers").orList(), array("algorithms", text("").oneOf(hmacs...)).orList(hmacs...))),
		"oauth2": guard(config(anonymous, hide, realm,
			texts("scopes"), flag("mandatory_scope", false), text("provision_key").auto().required(),
			number("token_expiration").required().or(7200), number("refresh_token_ttl").required().between(0, 1e8).or(1209600),
			flag(grants[0], false), flag(grants[1], false), flag(grants[2], false), flag(grants[3], false),
			flag("accept_http_if_already_terminated", false), flag("global_credentials", false), flag("reuse_refresh_token", false),
			text("auth_header_name").or("authorization"), text("pkce").oneOf("none", "lax", "strict").or("lax"),
		).checked(conditional("mandatory_scope", is(true), "scopes", isSet)).rule(whole(func(r Record) string {
			return unless(slices.ContainsFunc(grants, func(g string) bool { return r[g] == true }),
				"at least one of these fields must be true: "+strings.Join(grants, ", "))
		}))),
		"cors": guard(config(
			array("origins", text("").must(func(s string) string { return unless(s == "*" || validPCRE(s) == "", "'"+s+"' is not a valid regex") })),
			texts("headers"), texts("exposed_headers"), array("methods", text("").oneOf(methods...)).orList(methods...),
			number("max_age"), flag("credentials", false), flag("private_network", false), flag("preflight_continue", false))),
	}
}

func trafficPlugins() map[string]Field {
	status := integer("status_code").required().between(100, 599)
	network := text("").must(validIPOrCIDR)
	return map[string]Field{
		"request-termination": httpPlugin(config(status.or(503),
			text("message"), text("content_type"), text("body"), flag("echo", false), text("trigger"),
		).rule(whole(oneKindOfAnswer))),
		"redirect":      httpPlugin(config(status.or(301), text("location").required().must(validURL), boolean("keep_incoming_path").or(false))),
		"rate-limiting": rateLimiting(),
		"ip-restriction": plugin(config(array("allow", network), array("deny", network), number("status"), text("message"))).
			with(protocols(allProtocols).orList("http", "https", "tcp", "tls", "grpc", "grpcs")).
			checked(atLeastOneOf("config.allow", "config.deny")),
		"proxy-cache": plugin(config(
			array("response_code", integer("").between(100, 900)).required().rule(notEmpty).orList(200, 301, 404),
			array("request_method", text("").oneOf("HEAD", "GET", "POST", "PATCH", "PUT")).required().orList("GET", "HEAD"),
			texts("content_type").required().orList("text/plain", "application/json"),
			integer("cache_ttl").positive().or(300), integer("storage_ttl"), text("strategy").required().oneOf("memory"),
			flag("cache_control", false), boolean("ignore_uri_case").or(false), texts("vary_query_params"), texts("vary_headers"),
			record("memory", text("dictionary_name").required().or("kong_db_cache")),
			record("response_headers", boolean("age").or(true), boolean("X-Cache-Status").or(true), boolean("X-Cache-Key").or(true)))),
	}
}

func oneKindOfAnswer(r Record) string {
	switch {
	case r["message"] != nil && (r["content_type"] != nil || r["body"] != nil):
		return "message cannot be used with content_type or body"
	case r["content_type"] != nil && r["body"] == nil:
		return "content_type requires a body"
	}
	return unless(r["echo"] != true || r["body"] == nil, "echo cannot be used with content_type and body")
}

func rateLimiting() Field {
	redis := record("redis",
		text("host").must(validHost), port("port").or(6379), integer("timeout").between(0, 2147483646).or(2000),
		text("username").referenceable(), text("password").referenceable().orEmpty(), integer("database").or(0),
		boolean("ssl").or(false), boolean("ssl_verify").or(false), text("server_name").must(validSNI))
	settings := config(redis,
		text("limit_by").oneOf("consumer", "credential", "ip", "service", "header", "path").or("consumer"),
		text("header_name").must(validHeader), path("path"), text("policy").oneOf("local", "redis").or("local"),
		flag("fault_tolerant", true), flag("hide_client_headers", false), number("sync_rate").required().or(-1),
		number("error_code").positive().or(429), text("error_message").or("API rate limit exceeded"),
	).rule(whole(limitsGrow))
	var limits []string
	for _, period := range periods {
		settings.Fields, limits = append(settings.Fields, number(period).positive()), append(limits, "config."+period)
	}
	for _, f := range redis.Fields {
		settings.Shorthands = append(settings.Shorthands, Field{Name: "redis_" + f.Name, Type: f.Type})
	}
	settings.expand = func(r Record) {
		nested := Record{}
		given, _ := AsRecord(r["redis"])
		maps.Copy(nested, given)
		for _, f := range redis.Fields {
			if value := r["redis_"+f.Name]; value != nil {
				nested[f.Name], r["redis"] = value, nested
			}
			delete(r, "redis_"+f.Name)
		}
	}
	return httpPlugin(settings).checked(
		atLeastOneOf(limits...),
		conditional("config.policy", is("redis"), "config.redis.host", isSet),
		conditional("config.limit_by", is("header"), "config.header_name", isSet),
		conditional("config.limit_by", is("path"), "config.path", isSet),
	)
}

var periods = []string{"second", "minute", "hour", "day", "month", "year"}

func limitsGrow(r Record) string {
	for i, short := range periods {
		for _, long := range periods[i+1:] {
			if limit := asNumber(r[long]); limit > 0 && limit < asNumber(r[short]) {
				return fmt.Sprintf("The limit for %s(%.1f) cannot be lower than the limit for %s(%.1f)", long, limit, short, asNumber(r[short]))
			}
		}
	}
	return ""
}

func transformers() map[string]Field {
	list := func(name string, of Field) Field { return array(name, of).required().orList() }
	header := func(s string) string { return unless(validHeader(s) == "", "'"+s+"' is not a valid header") }
	namesHeader := func(s string) string {
		name, _, _ := strings.Cut(s, ":")
		return header(name)
	}
	word, pair := text(""), text("").must(validPair)
	renaming := pair.must(namesHeader).must(func(s string) string {
		_, to, _ := strings.Cut(s, ":")
		return header(strings.TrimLeft(to, ":"))
	})
	request := func(name string, headers Field, more ...Field) Field {
		return record(name, append(more, list("body", word), list("headers", headers), list("querystring", word))...)
	}
	response := func(name string) Field {
		return record(name, list("json", pair), list("json_types", word.oneOf("boolean", "number", "string")), list("headers", pair))
	}
	setting := pair.must(namesHeader)
	return map[string]Field{
		"request-transformer": plugin(config(text("http_method").must(validMethod),
			request("remove", word.must(namesHeader)), request("rename", renaming),
			request("replace", setting, text("uri")), request("add", setting), request("append", setting))),
		"response-transformer": httpPlugin(config(
			record("remove", list("json", word), list("headers", word)),
			record("rename", list("json", pair), list("headers", renaming)),
			response("replace"), response("add"), response("append"))),
	}
}

func observers() map[string]Field {
	lua := mapOf("custom_fields_by_lua", text(""), text(""))
	metrics := config()
	for _, name := range []string{"per_consumer", "status_code_metrics", "ai_metrics", "latency_metrics", "bandwidth_metrics", "upstream_health_metrics"} {
		metrics.Fields = append(metrics.Fields, boolean(name).or(false))
	}
	return map[string]Field{
		"prometheus": plugin(metrics),
		"file-log":   plugin(config(lua, flag("reopen", false), text("path").required().must(matching("^[^*&%\\\\`]+$", "not a valid filename")))),
		"correlation-id": httpPlugin(config(text("header_name").or("Kong-Request-ID"), flag("echo_downstream", false),
			text("generator").required().oneOf("uuid", "uuid#counter", "tracker").or("uuid#counter"))),
		"http-log": plugin(config(lua,
			text("http_endpoint").required().referenceable().must(validURL),
			text("method").oneOf("POST", "PUT", "PATCH").or("POST"),
			text("content_type").oneOf("application/json", "application/json; charset=utf-8").or("application/json"),
			number("timeout").or(10000), number("keepalive").or(60000),
			integer("retry_count"), integer("queue_size"), number("flush_timeout"),
			mapOf("headers", text("").must(validHeader).must(func(s string) string {
				return unless(!slices.Contains([]string{"host", "content-length", "content-type"}, strings.ToLower(s)), "cannot contain '"+s+"' header")
			}), text("").referenceable()),
			queue())),
		"zipkin": zipkin(),
	}
}

func queue() Field {
	delay := func(name string) Field { return number(name).between(0.001, 1e6) }
	return record("queue",
		integer("max_batch_size").between(1, 1e6).or(1), number("max_coalescing_delay").between(0, 3600).or(1),
		integer("max_entries").between(1, 1e6).or(10000), integer("max_bytes"), number("max_retry_time").or(60),
		delay("initial_retry_delay").or(0.01), delay("max_retry_delay").or(60), integer("concurrency_limit").oneOf(-1, 1).or(1))
}

func zipkin() Field {
	extracted := []any{"aws", "b3", "datadog", "gcp", "jaeger", "ot", "w3c"}
	injected := slices.Concat(extracted, []any{"b3-single"})
	timeout := func(name string) Field { return integer(name).between(0, 2147483646) }
	return plugin(config(
		text("local_service_name").required().or("kong"), text("http_endpoint").must(validURL),
		number("sample_ratio").between(0, 1).or(0.001), text("default_service_name"), flag("include_credential", true),
		integer("traceid_byte_count").required().oneOf(8, 16).or(16),
		text("header_type").required().oneOf(slices.Concat(injected, []any{"preserve", "ignore"})...).or("preserve"),
		text("default_header_type").required().oneOf(injected...).or("b3"), text("tags_header").required().or("Zipkin-Tags"),
		array("static_tags", record("", text("name").required(), text("value").required())),
		text("http_span_name").required().oneOf("method", "method_path").or("method"),
		timeout("connect_timeout").or(2000), timeout("send_timeout").or(5000), timeout("read_timeout").or(5000),
		text("http_response_header_for_traceid"), text("phase_duration_flavor").required().oneOf("annotations", "tags").or("annotations"),
		queue(),
		record("propagation",
			array("extract", text("").oneOf(extracted...)), array("clear", text("").must(validHeader)),
			array("inject", text("").oneOf(slices.Concat(injected, []any{"preserve"})...)), text("default_format").required().oneOf(injected...),
		).or(Record{"default_format": "b3"})))
}
