package manifests_test

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
)

// metricsTarget is the controller's pods, at the default port of --metrics-bind-address.
var metricsTarget = target{"refgate", 10255}

// A target is a port of a Deployment's pods.
type target struct {
	deployment string
	port       int32
}

// podMonitor has the fields of the Prometheus Operator's kind that config/podmonitor sets.
type podMonitor struct {
	Metadata metav1.ObjectMeta `json:"metadata"`
	Spec     struct {
		Selector  metav1.LabelSelector `json:"selector"`
		Endpoints []struct {
			Port        string `json:"port"`
			HonorLabels bool   `json:"honorLabels"`
		} `json:"podMetricsEndpoints"`
	} `json:"spec"`
}

func checkMetricsService(t *testing.T, manifests []byte) {
	t.Helper()
	services := ofKind[corev1.Service](t, manifests, "Service")
	i := slices.IndexFunc(services, func(s corev1.Service) bool { return s.Name == "refgate-metrics" })
	require.NotEqual(t, -1, i)
	service := services[i]

	assert.Equal(t, corev1.ClusterIPNone, service.Spec.ClusterIP)
	require.Len(t, service.Spec.Ports, 1)
	port := service.Spec.Ports[0]
	assert.Equal(t, metricsTarget.port, port.Port, "a headless Service maps no port")
	assert.Equal(t, []target{metricsTarget}, targets(t, manifests, service.Namespace, service.Spec.Selector, port.TargetPort.StrVal))
}

func checkPodMonitor(t *testing.T, manifests []byte) {
	t.Helper()
	monitor := ofKind[podMonitor](t, manifests, "PodMonitor")[0]
	require.Len(t, monitor.Spec.Endpoints, 1)
	endpoint := monitor.Spec.Endpoints[0]
	assert.True(t, endpoint.HonorLabels)
	selector := monitor.Spec.Selector.MatchLabels
	assert.Equal(t, []target{metricsTarget}, targets(t, manifests, monitor.Metadata.Namespace, selector, endpoint.Port))
}

// targets returns what a selector and the name of a port lead to in a namespace.
func targets(t *testing.T, manifests []byte, namespace string, selector labels.Set, portName string) []target {
	t.Helper()
	var found []target
	for _, deployment := range ofKind[appsv1.Deployment](t, manifests, "Deployment") {
		pod := deployment.Spec.Template
		if deployment.Namespace != namespace || !selector.AsSelector().Matches(labels.Set(pod.Labels)) {
			continue
		}
		for _, port := range pod.Spec.Containers[0].Ports {
			if port.Name == portName {
				found = append(found, target{deployment.Name, port.ContainerPort})
			}
		}
	}
	return found
}
