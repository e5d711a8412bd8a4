package e2e

import (
	"fmt"
	"strings"
	"testing"
)

func TestPluginConfigWorksAsPeopleSaveIt(t *testing.T) {
	e := newEnv(t)
	e.start()
	const asYAML, asJSON = "add:\n  headers:\n  - x-from:secret\n", `{"add": {"headers": ["x-from:secret"]}}` + "\n"
	for name, config := range (fields{
		"json":      asJSON,
		"json-bom":  "\ufeff" + asJSON,
		"yaml":      asYAML,
		"yaml-bom":  "\ufeff" + asYAML,
		"crlf":      strings.ReplaceAll(asYAML, "\n", "\r\n"),
		"dashes":    "---\n" + asYAML,
		"all-three": "\ufeff" + strings.ReplaceAll("---\n"+asYAML, "\n", "\r\n"),
	}) {
		e.run(name, func(e *env) {
			e.apply(secret(name, fields{"config": config}), plugin(name, "request-transformer", configFrom(name)), ingress{name: name, plugins: name}.yaml())
			e.eventually(e.arrives(request{host: name}, header("X-From"), "secret"))
			e.now(e.notWarned("KongPlugin/" + name))
		})
	}
}

func TestBrokenPluginConfigIsExplainedAndClosesOnlyItsRoutes(t *testing.T) {
	e := newEnv(t)
	e.apply(ingress{name: "bystander"}.yaml())
	e.start()
	patch := func(secret string) string { return configPatch("/realm", secret) }
	for i, tc := range []struct {
		name, cause string
		reference   func(secret string) string
		data        fields
	}{
		{"wrong key name", `"?config"?`, configFrom, fields{"conf": "{}"}},
		{"not a mapping", `(?i)mapping|object`, configFrom, fields{"config": "[a, b]"}},
		{"broken YAML", `YAML`, configFrom, fields{"config": "key_names: [a"}},
		{"patch without quotes", `(?i)quote`, patch, fields{"value": "staff"}},
		{"patch that closes its own string", `JSON`, patch, fields{"value": `"x"}, {"op": "add", "path": "/anonymous", "value": "x"`}},
	} {
		e.run(tc.name, func(e *env) {
			id := fmt.Sprint("case-", i)
			e.apply(secret(id, tc.data), plugin(id, "key-auth", tc.reference(id)), ingress{name: id, plugins: id}.yaml())
			e.eventually(closed(e, id), e.warned("KongPlugin/"+id, "Secret $NS/"+id, tc.cause), e.warned("Ingress/"+id))
			e.now(e.answers(request{host: "bystander"}, 200))
		})
	}
}

func TestPluginOnAConsumerAndARouteAppliesToThePairOnly(t *testing.T) {
	e := newEnv(t)
	e.apply(
		plugin("guard", "key-auth"),
		plugin("vip", "request-transformer", "config: {add: {headers: ['x-vip:yes']}}"),
		apiKey("alice", "alice-key"), withPlugins(consumer("alice", "alice"), "vip"),
		apiKey("bob", "bob-key"), consumer("bob", "bob"),
		ingress{name: "paired", plugins: "guard,vip"}.yaml(), ingress{name: "other", plugins: "guard"}.yaml(),
	)
	e.start()
	e.now(
		e.arrives(request{host: "paired", key: "alice-key"}, header("X-Vip"), "yes"),
		e.arrives(request{host: "paired", key: "bob-key"}, header("X-Vip"), ""),
		e.arrives(request{host: "other", key: "alice-key"}, header("X-Vip"), ""),
	)
}

func TestPairingThatTakesAGuardFromEveryoneElseIsReported(t *testing.T) {
	e := newEnv(t)
	e.apply(
		plugin("staff-only", "ip-restriction", "config: {allow: [192.0.2.0/24]}"),
		withPlugins(consumer("alice"), "staff-only"),
		ingress{name: "app", plugins: "staff-only"}.yaml(),
	)
	e.start()
	e.eventually(e.warned("Ingress/app", "staff-only", "(?i)consumer"))
}

func withPlugins(consumer, plugins string) string {
	return strings.Replace(consumer, "annotations: {", "annotations: {konghq.com/plugins: "+plugins+", ", 1)
}

func TestTwoPluginsOfOneTypeNeverReachKongAsADuplicate(t *testing.T) {
	e := newEnv(t)
	e.apply(
		plugin("one", "key-auth"), plugin("two", "key-auth", "config: {key_names: [token]}"),
		ingress{name: "twice", plugins: "one,two"}.yaml(),
		plugin("tag", "request-transformer", "config: {add: {headers: ['x-tag:yes']}}"),
		ingress{name: "merged", plugins: "tag", annotations: fields{"konghq.com/rewrite": "/new"}}.yaml(),
	)
	e.start("--feature-gates=RewriteURIs=true")
	e.now(e.arrives(request{host: "merged"}, header("X-Tag"), "yes"), e.arrives(request{host: "merged"}, decodedPath, "/new"))
	e.eventually(e.warned("Ingress/twice", "key-auth"))
	e.onlyAnswers([]request{{host: "twice"}}, []int{401, 503}, func() { e.flush() })
	e.eventually(e.hasRefused(0))
}
