package main

import (
	"crypto/rand"
	"encoding/base64"
	"fmt"

	corev1 "k8s.io/api/core/v1"
	discoveryv1 "k8s.io/api/discovery/v1"
	networkingv1 "k8s.io/api/networking/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/intstr"
	"sigs.k8s.io/controller-runtime/pkg/client"

	kongv1 "github.com/refgate/refgate/pkg/apis/configuration/v1"
	"github.com/refgate/refgate/test/sandbox"
)

const (
	class           = "kong"
	systemNamespace = "refgate"
	proxyService    = "proxy"
	// garbageNamespace sorts first, so a list with limit=1 lands on garbage.
	garbageNamespace = "abandoned"
	teams            = 20
	// referencedLabel is on each referenced Secret, for KIC's --secret-label-selector.
	referencedLabel = "bench.test/referenced"
	// backendIP is reserved for documentation, and is dialled only inside the network namespace.
	backendIP = "192.0.2.1"
)

// classAnnotation, unlike ingressClassName, can give one Ingress to all three controllers.
func classAnnotation() map[string]string {
	return map[string]string{"kubernetes.io/ingress.class": class}
}

func team(i int) string { return fmt.Sprint("team-", i%teams) }

// teamMeta spreads a set's objects over the teams' namespaces.
func teamMeta(prefix string, i int) metav1.ObjectMeta {
	return metav1.ObjectMeta{Namespace: team(i), Name: fmt.Sprint(prefix, "-", i)}
}

// fixtures are what every cluster has.
func fixtures() []client.Object {
	objects := []client.Object{
		&corev1.Namespace{ObjectMeta: metav1.ObjectMeta{Name: garbageNamespace}},
		&networkingv1.IngressClass{
			ObjectMeta: metav1.ObjectMeta{Name: class},
			Spec:       networkingv1.IngressClassSpec{Controller: "ingress-controllers.konghq.com/kong"},
		},
		&corev1.Service{
			ObjectMeta: metav1.ObjectMeta{Namespace: systemNamespace, Name: proxyService},
			Spec:       corev1.ServiceSpec{Ports: []corev1.ServicePort{{Name: "http", Port: 80, TargetPort: intstr.FromInt32(8000)}}},
		},
	}
	for i := range teams {
		objects = append(objects, &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{Name: team(i)}})
	}
	return objects
}

func domain(group int) string { return fmt.Sprintf("site-%d.bench.test", group) }

func host(group, member int) string { return fmt.Sprintf("app-%d.%s", member, domain(group)) }

func ingressPath(i int) string { return word('i', i) }

func ingress(i, perGroup int) client.Object {
	group := i / perGroup
	name := host(group, i%perGroup)
	return &networkingv1.Ingress{
		ObjectMeta: metav1.ObjectMeta{Namespace: team(group), Name: fmt.Sprint("app-", i), Annotations: classAnnotation()},
		Spec: networkingv1.IngressSpec{
			TLS:   []networkingv1.IngressTLS{{Hosts: []string{name}, SecretName: teamMeta("tls", group).Name}},
			Rules: []networkingv1.IngressRule{ingressRule(name, ingressPath(i), teamMeta("backend", group).Name)},
		},
	}
}

func ingressRule(host, path, service string) networkingv1.IngressRule {
	return networkingv1.IngressRule{Host: host, IngressRuleValue: networkingv1.IngressRuleValue{
		HTTP: &networkingv1.HTTPIngressRuleValue{Paths: []networkingv1.HTTPIngressPath{{
			Path: "/" + path, PathType: new(networkingv1.PathTypePrefix),
			Backend: networkingv1.IngressBackend{Service: &networkingv1.IngressServiceBackend{
				Name: service, Port: networkingv1.ServiceBackendPort{Number: 80},
			}},
		}}},
	}}
}

func foreignIngress(i int) client.Object {
	meta := teamMeta("foreign", i)
	return &networkingv1.Ingress{ObjectMeta: meta, Spec: networkingv1.IngressSpec{
		IngressClassName: new("other"), Rules: []networkingv1.IngressRule{ingressRule(meta.Name+".bench.test", "", meta.Name)},
	}}
}

func tlsSecret(group int, pair *sandbox.KeyPair) client.Object {
	meta := teamMeta("tls", group)
	meta.Labels = map[string]string{referencedLabel: "true"}
	return &corev1.Secret{
		ObjectMeta: meta, Type: corev1.SecretTypeTLS,
		Data: map[string][]byte{corev1.TLSCertKey: []byte(pair.CertPEM), corev1.TLSPrivateKeyKey: []byte(pair.KeyPEM)},
	}
}

// backendPort tells the groups' targets apart.
func backendPort(group int) int32 { return int32(10_000 + group) }

func backendService(group int) client.Object { return service(teamMeta("backend", group)) }

func backendSlice(group int) client.Object {
	return endpointSlice(teamMeta("backend", group), backendPort(group), discoveryv1.Endpoint{Addresses: []string{backendIP}})
}

func unrelatedService(i int) client.Object { return service(teamMeta("unrelated", i)) }

// unrelatedSlice differs at each call, as if the Service's pod had been replaced.
func unrelatedSlice(i int) client.Object {
	meta, random := teamMeta("unrelated", i), randomBytes(8)
	return endpointSlice(meta, 8080, discoveryv1.Endpoint{
		Addresses: []string{fmt.Sprint("192.0.2.", 2+random[0]%198)},
		TargetRef: &corev1.ObjectReference{Kind: "Pod", Namespace: meta.Namespace, Name: fmt.Sprintf("%s-%x", meta.Name, random)},
	})
}

// service is headless, since allotting addresses would take most of a load's time.
func service(meta metav1.ObjectMeta) client.Object {
	return &corev1.Service{ObjectMeta: meta, Spec: corev1.ServiceSpec{
		ClusterIP: corev1.ClusterIPNone,
		Selector:  map[string]string{"app": meta.Name},
		Ports:     []corev1.ServicePort{{Name: "http", Port: 80, TargetPort: intstr.FromString("http")}},
	}}
}

func endpointSlice(meta metav1.ObjectMeta, port int32, endpoint discoveryv1.Endpoint) client.Object {
	meta.Labels = map[string]string{discoveryv1.LabelServiceName: meta.Name}
	endpoint.Conditions.Ready = new(true)
	return &discoveryv1.EndpointSlice{
		ObjectMeta: meta, AddressType: discoveryv1.AddressTypeIPv4,
		Ports:     []discoveryv1.EndpointPort{{Name: new("http"), Port: &port}},
		Endpoints: []discoveryv1.Endpoint{endpoint},
	}
}

func credential(i int, key string) client.Object {
	meta := teamMeta("key", i)
	meta.Labels = map[string]string{"konghq.com/credential": "key-auth", referencedLabel: "true"}
	return &corev1.Secret{ObjectMeta: meta, Data: map[string][]byte{"key": []byte(key)}}
}

func consumer(i int) client.Object {
	meta := teamMeta("user", i)
	meta.Annotations = classAnnotation()
	return &kongv1.KongConsumer{ObjectMeta: meta, Username: meta.Name, Credentials: []string{teamMeta("key", i).Name}}
}

func garbageMeta(i int) metav1.ObjectMeta {
	return metav1.ObjectMeta{Namespace: garbageNamespace, Name: fmt.Sprint("garbage-", i)}
}

func garbageSecret(i, bytes int) client.Object {
	return &corev1.Secret{ObjectMeta: garbageMeta(i), Data: map[string][]byte{"blob": randomBytes(bytes)}}
}

func annotatedMeta(i, bytes int) metav1.ObjectMeta {
	meta := garbageMeta(i)
	meta.Annotations = map[string]string{"bench.test/blob": base64.StdEncoding.EncodeToString(randomBytes(bytes / 4 * 3))}
	return meta
}

func annotatedSecret(i, bytes int) client.Object {
	return &corev1.Secret{ObjectMeta: annotatedMeta(i, bytes)}
}

func annotatedService(i, bytes int) client.Object { return service(annotatedMeta(i, bytes)) }

func garbageConfigMap(i, bytes int) client.Object {
	return &corev1.ConfigMap{ObjectMeta: garbageMeta(i), BinaryData: map[string][]byte{"blob": randomBytes(bytes)}}
}

// randomBytes do not compress, like the keys and Helm releases that fill real clusters.
func randomBytes(n int) []byte {
	data := make([]byte, n)
	_, _ = rand.Read(data) // Never fails.
	return data
}
