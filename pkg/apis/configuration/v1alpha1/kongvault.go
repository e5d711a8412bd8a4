package v1alpha1

import (
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	kongv1 "github.com/refgate/refgate/pkg/apis/configuration/v1"
)

// KongVault is a store from which Kong itself resolves values written as
// {vault://prefix/name}.
//
// +kubebuilder:object:root=true
// +kubebuilder:subresource:status
// +kubebuilder:resource:scope=Cluster,shortName=kv,categories=kong-ingress-controller;kong
// +kubebuilder:printcolumn:name="Backend Type",type=string,JSONPath=`.spec.backend`
// +kubebuilder:printcolumn:name="Prefix",type=string,JSONPath=`.spec.prefix`
// +kubebuilder:printcolumn:name="Age",type=date,JSONPath=`.metadata.creationTimestamp`
// +kubebuilder:printcolumn:name="Description",type=string,JSONPath=`.spec.description`,priority=1
// +kubebuilder:printcolumn:name="Programmed",type=string,JSONPath=`.status.conditions[?(@.type=="Programmed")].status`
// +kubebuilder:validation:XValidation:rule="self.spec.prefix == oldSelf.spec.prefix",message="prefix cannot be changed; create another object"
// +kubebuilder:validation:XValidation:rule="has(self.spec.controlPlaneRef) || !has(oldSelf.spec.controlPlaneRef)",message="controlPlaneRef cannot be removed"
// +kubebuilder:validation:XValidation:rule="has(self.spec.controlPlaneRef) && (!has(oldSelf.spec.controlPlaneRef) || self.spec.controlPlaneRef != oldSelf.spec.controlPlaneRef) ? !has(self.status) || self.status.conditions.all(c, c.type != 'Programmed' || c.status != 'True') : true",message="controlPlaneRef cannot be changed while the object is Programmed"
type KongVault struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	Spec   KongVaultSpec   `json:"spec"`
	Status KongVaultStatus `json:"status,omitempty,omitzero"`
}

// KongVaultSpec maps to the fields of Kong's vault entity.
type KongVaultSpec struct {
	// The kind of store, such as env.
	// +kubebuilder:validation:MinLength=1
	Backend string `json:"backend"`

	// The name by which values refer to this vault, unique in Kong. It cannot be changed.
	// +kubebuilder:validation:MinLength=1
	Prefix string `json:"prefix"`

	// A note for people.
	Description string `json:"description,omitempty"`

	// The backend's settings.
	Config apiextensionsv1.JSON `json:"config,omitempty,omitzero"`

	Tags kongv1.Tags `json:"tags,omitempty"`

	ControlPlaneRef *kongv1.ControlPlaneRef `json:"controlPlaneRef,omitempty"`
}

// KongVaultStatus says whether a vault has reached Kong.
type KongVaultStatus struct {
	// Programmed is true once Kong has the vault; otherwise its message gives the cause.
	// +listType=map
	// +listMapKey=type
	// +kubebuilder:validation:MaxItems=8
	// +kubebuilder:default={{type: "Programmed", status: "Unknown", reason: "Pending", message: "Waiting for controller", lastTransitionTime: "1970-01-01T00:00:00Z"}}
	Conditions []metav1.Condition `json:"conditions"`

	Konnect *kongv1.KonnectStatus `json:"konnect,omitempty"`
}

// KongVaultList is a list of KongVault objects.
//
// +kubebuilder:object:root=true
type KongVaultList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitempty"`

	Items []KongVault `json:"items"`
}
