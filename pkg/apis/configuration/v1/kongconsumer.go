package v1

import metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

// KongConsumer is a client that Kong knows by its credentials.
//
// +kubebuilder:object:root=true
// +kubebuilder:subresource:status
// +kubebuilder:resource:shortName=kc,categories=kong-ingress-controller;kong
// +kubebuilder:printcolumn:name="Username",type=string,JSONPath=`.username`
// +kubebuilder:printcolumn:name="Age",type=date,JSONPath=`.metadata.creationTimestamp`
// +kubebuilder:printcolumn:name="Programmed",type=string,JSONPath=`.status.conditions[?(@.type=="Programmed")].status`
// +kubebuilder:validation:XValidation:rule="has(self.username) || has(self.custom_id)",message="set username, custom_id or both"
// +kubebuilder:validation:XValidation:rule="!has(self.spec) || !has(self.spec.controlPlaneRef) || !has(self.spec.controlPlaneRef.konnectNamespacedRef) || !has(self.spec.controlPlaneRef.konnectNamespacedRef.__namespace__)",message="a consumer's controlPlaneRef cannot name a namespace"
// +kubebuilder:validation:XValidation:rule="has(self.spec) && has(self.spec.controlPlaneRef) || !has(oldSelf.spec) || !has(oldSelf.spec.controlPlaneRef)",message="controlPlaneRef cannot be removed"
// +kubebuilder:validation:XValidation:rule="has(self.spec) && has(self.spec.controlPlaneRef) && has(oldSelf.spec) && has(oldSelf.spec.controlPlaneRef) && self.spec.controlPlaneRef != oldSelf.spec.controlPlaneRef ? !has(self.status) || !has(self.status.conditions) || self.status.conditions.all(c, c.type != 'Programmed' || c.status != 'True') : true",message="controlPlaneRef cannot be changed while the object is Programmed"
type KongConsumer struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	// The consumer's name, unique in Kong.
	Username string `json:"username,omitempty"`

	// The consumer's ID in a system of your own, unique in Kong.
	CustomID string `json:"custom_id,omitempty"`

	// Secrets in this namespace that each hold one credential and carry the label konghq.com/credential.
	// +listType=set
	Credentials []string `json:"credentials,omitempty"`

	// The consumer's groups. Only Kong Enterprise has them.
	// +listType=set
	ConsumerGroups []string `json:"consumerGroups,omitempty"`

	Spec KongConsumerSpec `json:"spec,omitempty,omitzero"`

	// +kubebuilder:default={conditions: {{type: "Programmed", status: "Unknown", reason: "Pending", message: "Waiting for controller", lastTransitionTime: "1970-01-01T00:00:00Z"}}}
	Status KongConsumerStatus `json:"status,omitempty,omitzero"`
}

// KongConsumerSpec holds the settings that a consumer shares with Konnect's operator.
type KongConsumerSpec struct {
	ControlPlaneRef *ControlPlaneRef `json:"controlPlaneRef,omitempty"`

	Tags Tags `json:"tags,omitempty"`
}

// KongConsumerStatus says whether a consumer has reached Kong.
type KongConsumerStatus struct {
	// Programmed is true once Kong has the consumer; otherwise its message gives the cause.
	// +listType=map
	// +listMapKey=type
	// +kubebuilder:validation:MaxItems=8
	Conditions []metav1.Condition `json:"conditions,omitempty"`

	Konnect *KonnectStatus `json:"konnect,omitempty"`
}

// KongConsumerList is a list of KongConsumer objects.
//
// +kubebuilder:object:root=true
type KongConsumerList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitempty"`

	Items []KongConsumer `json:"items"`
}
