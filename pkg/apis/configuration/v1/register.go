// Package v1 holds the plugin and consumer kinds of configuration.konghq.com,
// and the deprecated KongIngress.
//
// +kubebuilder:object:generate=true
// +groupName=configuration.konghq.com
package v1

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
)

// GroupVersion is the API group and version of the kinds in this package.
var GroupVersion = schema.GroupVersion{Group: "configuration.konghq.com", Version: "v1"}

// AddToScheme registers the kinds in this package.
func AddToScheme(scheme *runtime.Scheme) error {
	scheme.AddKnownTypes(GroupVersion,
		&KongPlugin{}, &KongPluginList{},
		&KongClusterPlugin{}, &KongClusterPluginList{},
		&KongConsumer{}, &KongConsumerList{},
		&KongIngress{}, &KongIngressList{},
	)
	metav1.AddToGroupVersion(scheme, GroupVersion)
	return nil
}
