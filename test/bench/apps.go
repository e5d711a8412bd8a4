package main

import (
	"context"
	"fmt"
	"math/rand/v2"

	discoveryv1 "k8s.io/api/discovery/v1"
	networkingv1 "k8s.io/api/networking/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	kongv1 "github.com/refgate/refgate/pkg/apis/configuration/v1"
)

// An app is a Service, its EndpointSlice, an Ingress and a plugin.

const (
	shardLabel = "bench.test/shard"
	shards     = 4
	// The ports tell the apps' targets apart. Each change to an endpoint takes a port that none has had.
	firstAppPort, firstChangedPort = 20_000, 40_000
)

func appMeta(i int) metav1.ObjectMeta { return teamMeta("shop", i) }

func appPath(i int) string { return word('a', i) }

func (s *site) addApps(ctx context.Context, n int) error {
	for i := len(s.appPorts); i < n; i++ {
		s.appPorts = append(s.appPorts, int32(firstAppPort+i))
		s.marks[appPath(i)], s.marks[targetMark(s.appPorts[i])] = true, true
	}
	return s.createAll(ctx,
		set{"Services of apps", n, func(i int) client.Object { return service(appMeta(i)) }},
		set{"EndpointSlices of apps", n, func(i int) client.Object { return appSlice(i, s.appPorts[i]) }},
		set{"KongPlugins of apps", n, appPlugin},
		set{"Ingresses of apps", n, appIngress},
	)
}

func appSlice(i int, port int32) client.Object {
	return endpointSlice(appMeta(i), port, discoveryv1.Endpoint{Addresses: []string{backendIP}})
}

func appPlugin(i int) client.Object {
	return &kongv1.KongPlugin{ObjectMeta: appMeta(i), PluginSettings: kongv1.PluginSettings{PluginName: "key-auth"}}
}

func appIngress(i int) client.Object {
	meta := appMeta(i)
	meta.Labels = map[string]string{shardLabel: fmt.Sprint(i % shards)}
	meta.Annotations = classAnnotation()
	meta.Annotations["konghq.com/plugins"] = meta.Name
	return &networkingv1.Ingress{ObjectMeta: meta, Spec: networkingv1.IngressSpec{
		Rules: []networkingv1.IngressRule{ingressRule(meta.Name+".bench.test", appPath(i), meta.Name)},
	}}
}

// editedAppIngress differs at each call, in an annotation that Kong gets.
func editedAppIngress(i int) client.Object {
	ingress := appIngress(i)
	ingress.GetAnnotations()["konghq.com/tags"] = fmt.Sprintf("edit-%x", randomBytes(8))
	return ingress
}

// newEndpoint returns an app's EndpointSlice to write, and expects its target from now on.
func (s *site) newEndpoint() client.Object {
	i := rand.N(len(s.appPorts))
	delete(s.marks, targetMark(s.appPorts[i]))
	s.endpointChanges++
	s.appPorts[i] = int32(firstChangedPort + s.endpointChanges)
	s.marks[targetMark(s.appPorts[i])] = true
	return appSlice(i, s.appPorts[i])
}
