// Package v1beta1 holds KongUpstreamPolicy and the deprecated TCPIngress and
// UDPIngress of configuration.konghq.com.
//
// +kubebuilder:object:generate=true
// +groupName=configuration.konghq.com
package v1beta1

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
)

// GroupVersion is the API group and version of the kinds in this package.
var GroupVersion = schema.GroupVersion{Group: "configuration.konghq.com", Version: "v1beta1"}

// AddToScheme registers the kinds in this package.
func AddToScheme(scheme *runtime.Scheme) error {
	scheme.AddKnownTypes(GroupVersion,
		&KongUpstreamPolicy{}, &KongUpstreamPolicyList{},
		&TCPIngress{}, &TCPIngressList{},
		&UDPIngress{}, &UDPIngressList{},
	)
	metav1.AddToGroupVersion(scheme, GroupVersion)
	return nil
}
