package cluster_test

import (
	"fmt"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
	discoveryv1 "k8s.io/api/discovery/v1"
	netv1 "k8s.io/api/networking/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/refgate/refgate/internal/annotations"
	"github.com/refgate/refgate/internal/cluster"
	"github.com/refgate/refgate/internal/object"
	"github.com/refgate/refgate/internal/pki"
)

func TestTheCacheDropsWhatIsNeverRead(t *testing.T) {
	svc := &corev1.Service{
		ObjectMeta: metav1.ObjectMeta{
			Name:          "web",
			Labels:        map[string]string{"app": "web"},
			Annotations:   map[string]string{"konghq.com/path": "/a", corev1.LastAppliedConfigAnnotation: "{}"},
			ManagedFields: []metav1.ManagedFieldsEntry{{Manager: "kubectl"}},
		},
		Spec: corev1.ServiceSpec{Ports: []corev1.ServicePort{{Port: 80}}, Selector: map[string]string{"app": "web"}},
	}
	cache := cluster.NewFixedCache(svc)
	assert.Equal(t, &corev1.Service{
		ObjectMeta: metav1.ObjectMeta{Name: "web", Annotations: map[string]string{"konghq.com/path": "/a"}},
		Spec:       corev1.ServiceSpec{Ports: []corev1.ServicePort{{Port: 80}}},
	}, cache.Get(object.IDOf(svc)))
}

func TestSliceIsFoundByItsServiceWithoutKeepingItsLabels(t *testing.T) {
	slice := &discoveryv1.EndpointSlice{ObjectMeta: metav1.ObjectMeta{
		Namespace: "shop", Name: "web-abc", Labels: map[string]string{discoveryv1.LabelServiceName: "web"},
	}}
	service := object.ID{Kind: object.Service, Namespace: "shop", Name: "web"}
	assert.Equal(t, []object.Object{slice}, cluster.NewFixedCache(slice).EndpointSlices(service))
	assert.Nil(t, slice.Labels)
	assert.Equal(t, []object.Object{slice}, cluster.NewFixedCache(slice).EndpointSlices(service), "trimmed a second time")
}

func TestOnlyASliceWithNoReadyEndpointKeepsTheTimeOfItsLastWrite(t *testing.T) {
	written := new(metav1.Now())
	for ready, want := range map[bool][]metav1.ManagedFieldsEntry{true: nil, false: {{Time: written}}} {
		slice := &discoveryv1.EndpointSlice{
			ObjectMeta: metav1.ObjectMeta{ManagedFields: []metav1.ManagedFieldsEntry{{Manager: "kube-controller-manager", Time: written}}},
			Endpoints:  []discoveryv1.Endpoint{{Conditions: discoveryv1.EndpointConditions{Ready: &ready}}},
		}
		cluster.NewFixedCache(slice)
		assert.Equal(t, want, slice.ManagedFields)
	}
}

func TestLabellingLargeSecretsAsCAsHoldsNoneOfTheirData(t *testing.T) {
	var held []map[string][]byte
	for _, name := range []string{"a", "b"} {
		large := []byte(strings.Repeat(name, 500_000))
		data := map[string][]byte{"cert": large, "other": large}
		cache := cluster.NewFixedCache(&corev1.Secret{ObjectMeta: metav1.ObjectMeta{Name: name}, Data: data})
		secret, _ := cache.Get(object.ID{Kind: object.Secret, Name: name}).(*corev1.Secret)
		require.Len(t, secret.Data, 1)
		_, err := pki.ParseCAs(secret.Data)
		require.ErrorContains(t, err, "cert is larger than")
		held = append(held, secret.Data)
	}
	assert.Same(t, &held[0]["cert"][0], &held[1]["cert"][0])
}

func TestTheCacheKeepsLittleOfTheAnnotationsOfIngressNginx(t *testing.T) {
	const prefix = "nginx.ingress.kubernetes.io/"
	large := strings.Repeat("192.0.2.1/32,", 10_000)
	ing := &netv1.Ingress{ObjectMeta: metav1.ObjectMeta{Annotations: map[string]string{prefix + "whitelist-source-range": large}}}
	for i := range 1000 {
		ing.Annotations[prefix+strconv.Itoa(i)] = large
	}
	cluster.NewFixedCache(ing)
	assert.Less(t, len(fmt.Sprint(ing.Annotations)), 2000)
	assert.Contains(t, annotations.ParseNginx(ing.Annotations), annotations.Nginx{
		Key: prefix + "whitelist-source-range", Instead: "a KongPlugin of the type ip-restriction", Restricts: true,
	})
}

func TestNoMetadataMakesAnUnusedObjectLarge(t *testing.T) {
	large := strings.Repeat("x", 250_000)
	meta := func() metav1.ObjectMeta {
		m := metav1.ObjectMeta{Name: "a", Labels: map[string]string{}, Annotations: map[string]string{}}
		for _, key := range []string{
			annotations.Tags, annotations.PluginList, annotations.HostHeader, annotations.HostAliases, annotations.IngressClass,
			"konghq.com/unknown", "ingress.kubernetes.io/other", "ingressclass.kubernetes.io/other",
		} {
			m.Annotations[key] = large
		}
		for i := range 2000 {
			for _, key := range []string{annotations.Prefix + strconv.Itoa(i), annotations.HeadersPrefix + strconv.Itoa(i)} {
				m.Labels[key], m.Annotations[key] = "value", "value"
			}
		}
		return m
	}
	for _, obj := range []object.Object{
		&corev1.Secret{ObjectMeta: meta(), Type: corev1.SecretType(large)},
		&corev1.ConfigMap{ObjectMeta: meta(), Data: map[string]string{"cert": "a", "ca.crt": large[:30_000]}},
		&corev1.Service{ObjectMeta: meta()},
		&discoveryv1.EndpointSlice{ObjectMeta: meta()},
	} {
		cluster.NewFixedCache(obj)
		once := fmt.Sprint(obj)
		assert.Less(t, len(once), 3000, "%T", obj)
		cluster.NewFixedCache(obj)
		assert.Equal(t, once, fmt.Sprint(obj), "trimmed a second time")
	}
}

func TestServiceAnnotationThatIsTooLongDropsNoGuard(t *testing.T) {
	long := strings.Repeat("name,", 1000)
	svc := &corev1.Service{ObjectMeta: metav1.ObjectMeta{Annotations: map[string]string{
		annotations.PluginList: long, annotations.Tags: long, annotations.TLSVerify: long, annotations.HostHeader: long,
	}}}
	cluster.NewFixedCache(svc)
	assert.Equal(t, []annotations.PluginName{{Name: "(too long)"}}, annotations.Plugins(svc))
	_, problems := annotations.ParseTags(svc.Annotations)
	assert.Equal(t, "[annotation konghq.com/tags is longer than 4096 bytes]", fmt.Sprint(problems))
	_, problems = annotations.ParseService(svc.Annotations)
	require.Len(t, problems, 2)
	assert.True(t, problems[0].Protective || problems[1].Protective)
}
