package routeorder

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
)

// The ports of every Service. gRPC has its own, since Kong cannot reach one port over both versions of HTTP.
const (
	httpPort = 8080
	grpcPort = 9090
)

// manifests returns the set as YAML. The objects that it refers to are in testdata/cluster.yaml.
func (s set) manifests() string {
	var lines []string
	for _, r := range s {
		lines = append(lines, "---")
		if r.kind == ingress {
			lines = slices.Concat(lines, r.head("networking.k8s.io/v1"), r.ingressSpec())
		} else {
			lines = slices.Concat(lines, r.head("gateway.networking.k8s.io/v1"), r.gatewaySpec())
		}
	}
	return strings.Join(lines, "\n") + "\n"
}

func (r route) head(apiVersion string) []string {
	lines := []string{
		"apiVersion: " + apiVersion,
		"kind: " + r.kind,
		"metadata:",
		"  name: " + r.name,
		"  namespace: " + r.namespace,
		fmt.Sprintf(`  creationTimestamp: "2025-01-%02dT00:00:00Z"`, r.day),
	}
	annotations := r.annotations()
	if len(annotations) > 0 {
		lines = append(lines, "  annotations:")
	}
	for _, name := range slices.Sorted(maps.Keys(annotations)) {
		lines = append(lines, fmt.Sprintf("    konghq.com/%s: %q", name, annotations[name]))
	}
	return append(lines, "spec:")
}

func (r route) annotations() map[string]string {
	annotations := map[string]string{"plugins": strings.Join(r.guards, ","), "methods": strings.Join(r.methods, ",")}
	if r.kind == ingress {
		annotations["host-aliases"] = strings.Join(r.hosts, ",")
	}
	if r.stripPath {
		annotations["strip-path"] = "true"
	}
	if r.regexPriority != 0 {
		annotations["regex-priority"] = strconv.Itoa(r.regexPriority)
	}
	for name, value := range r.headers {
		annotations["headers."+name] = value
	}
	maps.DeleteFunc(annotations, func(_, value string) bool { return value == "" })
	return annotations
}

var ingressPathTypes = map[pathType]string{
	segmentPrefix: "Prefix", exactPath: "Exact", bytePrefix: "ImplementationSpecific", regexPath: "ImplementationSpecific",
}

func (r route) ingressSpec() []string {
	lines := []string{"  ingressClassName: kong"}
	if r.defaultBackend != "" {
		lines = append(lines, "  defaultBackend: "+ingressBackend(r.defaultBackend))
	}
	if len(r.rules) > 0 {
		lines = append(lines, "  rules:")
	}
	for i, served := range r.rules {
		if i == 0 || served.host != r.rules[i-1].host {
			lines = append(lines, fmt.Sprintf("    - host: %q", served.host), "      http:", "        paths:")
		}
		m := served.matches[0]
		if m.pathType == regexPath {
			m.path = "/~" + m.path
		}
		path := fmt.Sprintf("{pathType: %s, path: %q, backend: %s}", ingressPathTypes[m.pathType], m.path, ingressBackend(served.service))
		lines = append(lines, "          - "+path)
	}
	return lines
}

func ingressBackend(service string) string {
	return fmt.Sprintf("{service: {name: %s, port: {number: %d}}}", service, httpPort)
}

func (r route) gatewaySpec() []string {
	lines := []string{"  parentRefs: [{name: edge, namespace: infra}]"}
	if len(r.hosts) > 0 {
		lines = append(lines, `  hostnames: ["`+strings.Join(r.hosts, `", "`)+`"]`)
	}
	port := httpPort
	if r.kind == grpcRoute {
		port = grpcPort
	}
	lines = append(lines, "  rules:")
	for _, served := range r.rules {
		lines = append(lines, "    - matches:")
		for _, m := range served.matches {
			lines = append(lines, "        - "+m.gatewayMatch())
		}
		if served.newPrefix != "" {
			path := fmt.Sprintf("{type: ReplacePrefixMatch, replacePrefixMatch: %q}", served.newPrefix)
			lines = append(lines, "      filters: [{type: URLRewrite, urlRewrite: {path: "+path+"}}]")
		}
		lines = append(lines, fmt.Sprintf("      backendRefs: [{name: %s, port: %d}]", served.service, port))
	}
	return lines
}

var gatewayPathTypes = map[pathType]string{segmentPrefix: "PathPrefix", exactPath: "Exact", regexPath: "RegularExpression"}

func (m match) gatewayMatch() string {
	var fields, call []string
	if m.pathType != grpcCall {
		fields = append(fields, fmt.Sprintf("path: {type: %s, value: %q}", gatewayPathTypes[m.pathType], m.path))
	}
	if m.grpcService != "" {
		call = append(call, "service: "+m.grpcService)
	}
	if m.grpcMethod != "" {
		call = append(call, "method: "+m.grpcMethod)
	}
	if len(call) > 0 {
		fields = append(fields, "method: {"+strings.Join(call, ", ")+"}")
	}
	if m.method != "" {
		fields = append(fields, "method: "+m.method)
	}
	if len(m.headers) > 0 {
		fields = append(fields, "headers: "+namesAndValues(m.headers))
	}
	if len(m.query) > 0 {
		fields = append(fields, "queryParams: "+namesAndValues(m.query))
	}
	return "{" + strings.Join(fields, ", ") + "}"
}

func namesAndValues(pairs map[string]string) string {
	var items []string
	for _, name := range slices.Sorted(maps.Keys(pairs)) {
		items = append(items, fmt.Sprintf("{name: %s, value: %s}", name, pairs[name]))
	}
	return "[" + strings.Join(items, ", ") + "]"
}
