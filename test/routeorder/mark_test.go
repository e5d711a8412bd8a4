package routeorder

import (
	"fmt"
	"strings"
)

// routeHeader is the response header that names the Kong route which took a request.
const routeHeader = "X-Taken-By"

// markRoutes makes each route of a config put its name into its responses, and returns the object behind each name.
// Routes share Services, so the backend cannot tell which one answered. The marks are added after translation,
// where they can influence neither the order nor the findings.
func markRoutes(config map[string]any) (owners map[string]string) {
	routes := list(config["routes"])
	for _, service := range list(config["services"]) {
		routes = append(routes, list(service.(map[string]any)["routes"])...)
	}
	owners = map[string]string{}
	for _, item := range routes {
		kongRoute := item.(map[string]any)
		name := kongRoute["name"].(string)
		owner := ownerOf(list(kongRoute["tags"]))
		if strings.HasPrefix(owner, "Gateway ") {
			continue // It answers unmatched gRPC calls with a response-transformer of its own, and Kong runs only one.
		}
		owners[name] = owner
		kongRoute["plugins"] = append(list(kongRoute["plugins"]), map[string]any{
			"name":   "response-transformer",
			"config": map[string]any{"add": map[string]any{"headers": []string{routeHeader + ":" + name}}},
		})
	}
	return owners
}

func list(value any) []any {
	items, _ := value.([]any)
	return items
}

// ownerOf returns the object that a route's tags name.
func ownerOf(tags []any) string {
	tagged := map[string]string{}
	for _, tag := range tags {
		key, value, _ := strings.Cut(tag.(string), ":")
		tagged[key] = value
	}
	return fmt.Sprintf("%s %s/%s", tagged["k8s-kind"], tagged["k8s-namespace"], tagged["k8s-name"])
}
