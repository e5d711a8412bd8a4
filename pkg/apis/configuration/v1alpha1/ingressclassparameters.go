package v1alpha1

import metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

// IngressClassParameters holds settings for all Ingresses of the IngressClass
// that names it in spec.parameters.
//
// +kubebuilder:object:root=true
// +kubebuilder:resource:path=ingressclassparameterses
type IngressClassParameters struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	Spec IngressClassParametersSpec `json:"spec,omitempty"`
}

// IngressClassParametersSpec holds the settings.
type IngressClassParametersSpec struct {
	// Sends traffic to each Service's DNS name instead of its endpoints.
	// +kubebuilder:default=false
	ServiceUpstream bool `json:"serviceUpstream,omitempty"`

	// Takes an ImplementationSpecific path for a regex if Kong 2 would have.
	// +kubebuilder:default=false
	EnableLegacyRegexDetection bool `json:"enableLegacyRegexDetection,omitempty"`
}

// IngressClassParametersList is a list of IngressClassParameters objects.
//
// +kubebuilder:object:root=true
type IngressClassParametersList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitempty"`

	Items []IngressClassParameters `json:"items"`
}
