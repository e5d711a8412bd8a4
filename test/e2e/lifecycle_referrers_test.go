package e2e

import (
	"cmp"
	"fmt"

	"github.com/refgate/refgate/test/sandbox"
)

// A version is one content of a referenced object, in the forms that the kinds
// of referrer need.
type version struct {
	name string
	pair *sandbox.KeyPair // Its common name is name.
	ca   *sandbox.CA      // A certificate of its own for the env's CA.
}

// A referrerKind is one way to reference a Secret or a ConfigMap. To put another
// through the lifecycle test, add it to referrerKinds.
type referrerKind struct {
	name string
	// sourceKind is the kind that is referenced. Default: Secret.
	sourceKind string
	// setup, if set, runs before the controller starts.
	setup func(e *env)
	// source returns the referenced object.
	source func(name string, v version) string
	// referrer returns a referrer to source, with whatever it takes to see it at
	// work on host(id).
	referrer func(e *env, id, source string) string
	// warns is the Kind/name, with %s for the id, that is told of a missing source.
	warns string
	// uses checks that the referrer works with v.
	uses func(e *env, id string, v version) check
	// lacks checks how it behaves without its source.
	lacks func(e *env, id string) check
	// exclusive says that only one of two referrers to a source can use it.
	exclusive bool
}

var referrerKinds = []referrerKind{
	{
		name:     "Ingress tls",
		source:   keyPairSource,
		referrer: func(_ *env, id, source string) string { return ingress{name: id, tlsSecret: source}.yaml() },
		warns:    "Ingress/%s",
		uses:     func(e *env, id string, v version) check { return e.presents(id, v.pair) },
		lacks: func(e *env, id string) check {
			return all(e.answers(request{host: id}, 200), e.presentsDefault(id))
		},
	},
	{
		name:   "KongPlugin configFrom",
		source: versionHeaderSource,
		referrer: func(_ *env, id, source string) string {
			return docs(plugin(id, "request-transformer", configFrom(source)), ingress{name: id, plugins: id}.yaml())
		},
		warns: "KongPlugin/%s",
		uses:  addsVersionHeader,
		lacks: closed,
	},
	{
		name: "KongPlugin configPatches",
		source: func(name string, v version) string {
			return secret(name, fields{"value": inline([]string{"x-version:" + v.name})})
		},
		referrer: func(_ *env, id, source string) string {
			return docs(plugin(id, "request-transformer", configPatch("/add/headers", source)), ingress{name: id, plugins: id}.yaml())
		},
		warns: "KongPlugin/%s",
		uses:  addsVersionHeader,
		lacks: closed,
	},
	{
		name:   "KongClusterPlugin configFrom",
		source: versionHeaderSource,
		referrer: func(_ *env, id, source string) string {
			return docs(clusterPlugin(id, "request-transformer", false, clusterConfigFrom(source)), ingress{name: id, plugins: "$NS-" + id}.yaml())
		},
		warns: "KongClusterPlugin/$NS-%s",
		uses:  addsVersionHeader,
		lacks: closed,
	},
	{
		name:   "KongConsumer credentials",
		source: func(name string, v version) string { return apiKey(name, v.name) },
		referrer: func(_ *env, id, source string) string {
			return docs(consumer(id, source), plugin(id, "key-auth"), ingress{name: id, plugins: id}.yaml())
		},
		warns: "KongConsumer/%s",
		uses: func(e *env, id string, v version) check {
			return e.arrives(request{host: id, key: v.name}, header("X-Consumer-Username"), id)
		},
		lacks:     func(e *env, id string) check { return e.answers(request{host: id}, 401) },
		exclusive: true,
	},
	{
		name:   "Service client-cert",
		setup:  useTLSBackend,
		source: keyPairSource,
		referrer: func(e *env, id, source string) string {
			return tlsBackendRoute(id, e.echo, fields{"konghq.com/client-cert": source})
		},
		warns: "Service/%s",
		uses:  func(e *env, id string, v version) check { return e.arrives(request{host: id}, clientName, v.name) },
		lacks: closed,
	},
	tcpIngressKind,
	backendCAKind("Secret", "ca-certificates-secrets"),
	backendCAKind("ConfigMap", "ca-certificates-configmaps"),
}

func backendCAKind(sourceKind, annotation string) referrerKind {
	return referrerKind{
		name:       "Service " + annotation,
		sourceKind: sourceKind,
		setup:      useTLSBackend,
		source:     func(name string, v version) string { return labelled(sourceKind, name, nil, caData(name, v.ca)) },
		referrer: func(e *env, id, source string) string {
			return tlsBackendRoute(id, e.echo, fields{"konghq.com/tls-verify": "true", "konghq.com/" + annotation: source})
		},
		warns: "Service/%s",
		uses: func(e *env, id string, v version) check {
			return all(e.configHasCert(&v.ca.KeyPair, true), e.answers(request{host: id}, 200))
		},
		lacks: closed,
	}
}

// reportsMissing checks that the referrer is told which object it lacks.
func (k referrerKind) reportsMissing(e *env, id, source string) check {
	return e.warned(fmt.Sprintf(k.warns, id), cmp.Or(k.sourceKind, "Secret")+" $NS/"+source)
}

func keyPairSource(name string, v version) string { return tlsSecret(name, v.pair) }

func versionHeaderSource(name string, v version) string {
	return secret(name, fields{"config": fmt.Sprintf("add: {headers: [%q]}", "x-version:"+v.name)})
}

func addsVersionHeader(e *env, id string, v version) check {
	return e.arrives(request{host: id}, header("X-Version"), v.name)
}

// closed checks that the route on host(id) is closed.
func closed(e *env, id string) check { return e.answers(request{host: id}, 503) }

// useTLSBackend points e.echo at a backend with a certificate from the env's CA.
// The Service "echo" keeps the plain one.
func useTLSBackend(e *env) {
	e.echo = e.newEcho(sandbox.EchoOptions{Name: "tls", Certificate: e.ca.Issue(host("*"))})
}

// tlsBackendRoute returns a Service that is spoken to in TLS, and an Ingress for it.
func tlsBackendRoute(name string, backend *sandbox.Echo, annotations fields) string {
	annotations["konghq.com/protocol"] = "https"
	return docs(service(name, backend, annotations), ingress{name: name, service: name}.yaml())
}
