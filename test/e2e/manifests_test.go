package e2e

import (
	"cmp"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"maps"
	"strings"

	"github.com/google/uuid"

	"github.com/refgate/refgate/test/sandbox"
)

// fields are labels, annotations or a Secret's data.
type fields = map[string]string

// docs joins manifests.
func docs(manifests ...string) string { return strings.Join(manifests, "\n---\n") }

// inline returns a value as YAML on one line.
func inline(value any) string {
	text, err := json.Marshal(value)
	if err != nil {
		panic(err)
	}
	return string(text)
}

// host returns the host name that goes with an object's name.
func host(name string) string { return name + ".example.com" }

// An ingress has one rule, for host(name) unless told otherwise.
type ingress struct {
	name        string
	host        string // Default: name.
	path        string // Default: /.
	pathType    string // Default: Prefix.
	service     string // Default: echo.
	class       string // Default: the env's.
	tlsSecret   string
	plugins     string // Short for the annotation konghq.com/plugins.
	annotations fields
}

func (i ingress) yaml() string {
	annotations := fields{}
	maps.Copy(annotations, i.annotations)
	if i.plugins != "" {
		annotations["konghq.com/plugins"] = i.plugins
	}
	hostname, tls := host(cmp.Or(i.host, i.name)), ""
	if i.tlsSecret != "" {
		tls = fmt.Sprintf("tls: [{hosts: [%q], secretName: %s}]", hostname, i.tlsSecret)
	}
	return fmt.Sprintf(`
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata: {name: %s, annotations: %s}
spec:
  ingressClassName: %s
  %s
  rules:
  - host: %q
    http:
      paths:
      - {path: %q, pathType: %s, backend: {service: {name: %s, port: {number: 80}}}}
`, i.name, inline(annotations), cmp.Or(i.class, "$NS"), tls, hostname,
		cmp.Or(i.path, "/"), cmp.Or(i.pathType, "Prefix"), cmp.Or(i.service, "echo"))
}

// service returns a Service with port 80, and the EndpointSlice that leads it to backend.
func service(name string, backend *sandbox.Echo, annotations fields) string {
	return docs(backend.EndpointSlice(name), fmt.Sprintf(`
apiVersion: v1
kind: Service
metadata: {name: %s, annotations: %s}
spec:
  ports: [{name: http, port: 80, targetPort: %d}]
`, name, inline(nonNil(annotations)), sandbox.EchoPort))
}

func secret(name string, data fields) string { return labelled("Secret", name, nil, data) }

// labelled returns a Secret or a ConfigMap.
func labelled(kind, name string, labels, data fields) string {
	encoded := fields{}
	for key, value := range data {
		if kind == "Secret" {
			value = base64.StdEncoding.EncodeToString([]byte(value))
		}
		encoded[key] = value
	}
	return fmt.Sprintf("apiVersion: v1\nkind: %s\nmetadata: {name: %s, labels: %s}\ndata: %s",
		kind, name, inline(nonNil(labels)), inline(encoded))
}

func nonNil(f fields) fields {
	if f == nil {
		return fields{}
	}
	return f
}

func tlsSecret(name string, pair *sandbox.KeyPair) string {
	return secret(name, fields{"tls.crt": pair.CertPEM, "tls.key": pair.KeyPEM})
}

// caLabel marks a Secret or ConfigMap as a CA certificate for Kong.
var caLabel = fields{"konghq.com/ca-cert": "true"}

// caData is the data of a CA object, with an ID that follows from its name.
func caData(name string, ca *sandbox.CA) fields {
	return fields{"id": uuid.NewSHA1(uuid.NameSpaceDNS, []byte(name)).String(), "cert": ca.CertPEM}
}

func credential(name, kind string, data fields) string {
	return labelled("Secret", name, fields{"konghq.com/credential": kind}, data)
}

func apiKey(name, key string) string { return credential(name, "key-auth", fields{"key": key}) }

func consumer(name string, credentials ...string) string {
	return fmt.Sprintf(`
apiVersion: configuration.konghq.com/v1
kind: KongConsumer
metadata: {name: %[1]s, annotations: {kubernetes.io/ingress.class: $NS}}
username: %[1]s
credentials: [%s]
`, name, strings.Join(credentials, ", "))
}

// plugin returns a KongPlugin. config is further top-level YAML.
func plugin(name, kind string, config ...string) string {
	return fmt.Sprintf("apiVersion: configuration.konghq.com/v1\nkind: KongPlugin\nmetadata: {name: %s}\nplugin: %s\n%s",
		name, kind, strings.Join(config, "\n"))
}

// clusterPlugin returns a KongClusterPlugin named $NS-name.
func clusterPlugin(name, kind string, global bool, config ...string) string {
	return fmt.Sprintf(`
apiVersion: configuration.konghq.com/v1
kind: KongClusterPlugin
metadata:
  name: $NS-%s
  labels: {global: "%t"}
  annotations: {kubernetes.io/ingress.class: $NS}
plugin: %s
%s`, name, global, kind, strings.Join(config, "\n"))
}

// configFrom takes a KongPlugin's config from a Secret's key "config".
func configFrom(secret string) string {
	return fmt.Sprintf("configFrom: {secretKeyRef: {name: %s, key: config}}", secret)
}

// clusterConfigFrom is configFrom for a KongClusterPlugin.
func clusterConfigFrom(secret string) string {
	return fmt.Sprintf("configFrom: {secretKeyRef: {namespace: $NS, name: %s, key: config}}", secret)
}

// configPatch takes one value of a KongPlugin's config from a Secret's key "value".
func configPatch(path, secret string) string {
	return fmt.Sprintf("configPatches: [{path: %q, valueFrom: {secretKeyRef: {name: %s, key: value}}}]", path, secret)
}

// keyAuthConfig is a Secret for a key-auth plugin's configFrom.
func keyAuthConfig(name string) string { return secret(name, fields{"config": "key_names: [apikey]"}) }
