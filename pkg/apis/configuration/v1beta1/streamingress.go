package v1beta1

import (
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// TCPIngress forwards TCP and TLS ports of Kong to Services. The Gateway API's
// TCPRoute and TLSRoute supersede it.
//
// +kubebuilder:object:root=true
// +kubebuilder:subresource:status
// +kubebuilder:resource:categories=kong-ingress-controller;kong
type TCPIngress struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	Spec   TCPIngressSpec `json:"spec,omitempty"`
	Status IngressStatus  `json:"status,omitempty,omitzero"`
}

// TCPIngressSpec lists the ports to forward and the certificates to serve on them.
type TCPIngressSpec struct {
	Rules []TCPIngressRule `json:"rules,omitempty"`
	TLS   []IngressTLS     `json:"tls,omitempty"`
}

// TCPIngressRule forwards one of Kong's stream ports.
type TCPIngressRule struct {
	// If set, the rule takes only TLS connections with this server name.
	Host string `json:"host,omitempty"`

	Port    int32          `json:"port"`
	Backend IngressBackend `json:"backend"`
}

// IngressTLS names the Secret that holds the certificate of some hosts.
type IngressTLS struct {
	Hosts      []string `json:"hosts,omitempty"`
	SecretName string   `json:"secretName,omitempty"`
}

// UDPIngress forwards UDP ports of Kong to Services. The Gateway API's
// UDPRoute supersedes it.
//
// +kubebuilder:object:root=true
// +kubebuilder:subresource:status
// +kubebuilder:resource:categories=kong-ingress-controller;kong
type UDPIngress struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	Spec   UDPIngressSpec `json:"spec,omitempty"`
	Status IngressStatus  `json:"status,omitempty,omitzero"`
}

// UDPIngressSpec lists the ports to forward.
type UDPIngressSpec struct {
	Rules []UDPIngressRule `json:"rules,omitempty"`
}

// UDPIngressRule forwards one of Kong's UDP ports.
type UDPIngressRule struct {
	Port    int32          `json:"port"`
	Backend IngressBackend `json:"backend"`
}

// IngressBackend is a port of a Service in the same namespace.
type IngressBackend struct {
	ServiceName string `json:"serviceName"`
	ServicePort int32  `json:"servicePort"`
}

// IngressStatus gives the addresses of a TCPIngress or UDPIngress.
type IngressStatus struct {
	LoadBalancer corev1.LoadBalancerStatus `json:"loadBalancer,omitempty"`
}

// TCPIngressList is a list of TCPIngress objects.
//
// +kubebuilder:object:root=true
type TCPIngressList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitempty"`

	Items []TCPIngress `json:"items"`
}

// UDPIngressList is a list of UDPIngress objects.
//
// +kubebuilder:object:root=true
type UDPIngressList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitempty"`

	Items []UDPIngress `json:"items"`
}
