package v1

import metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

// KongClusterPlugin configures a Kong plugin that objects in any namespace can
// name. With the label global="true" it applies to all traffic.
//
// +kubebuilder:object:root=true
// +kubebuilder:subresource:status
// +kubebuilder:resource:scope=Cluster,shortName=kcp,categories=kong-ingress-controller;kong
// +kubebuilder:printcolumn:name="Plugin-Type",type=string,JSONPath=`.plugin`
// +kubebuilder:printcolumn:name="Age",type=date,JSONPath=`.metadata.creationTimestamp`
// +kubebuilder:printcolumn:name="Disabled",type=boolean,JSONPath=`.disabled`,priority=1
// +kubebuilder:printcolumn:name="Config",type=string,JSONPath=`.config`,priority=1
// +kubebuilder:printcolumn:name="Programmed",type=string,JSONPath=`.status.conditions[?(@.type=="Programmed")].status`
// +kubebuilder:validation:XValidation:rule="!has(self.config) || !has(self.configFrom)",message="set config or configFrom, not both"
// +kubebuilder:validation:XValidation:rule="!has(self.configPatches) || !has(self.configFrom)",message="configPatches applies to config and cannot be combined with configFrom"
// +kubebuilder:validation:XValidation:rule="self.plugin == oldSelf.plugin",message="plugin cannot be changed; create another object"
type KongClusterPlugin struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	PluginSettings `json:",inline"`

	// Takes the whole configuration, as JSON or YAML, from a Secret.
	ConfigFrom *NamespacedConfigSource `json:"configFrom,omitempty"`

	// Sets single values of config from Secrets, in order.
	ConfigPatches []NamespacedConfigPatch `json:"configPatches,omitempty"`

	Status PluginStatus `json:"status,omitempty,omitzero"`
}

// NamespacedConfigPatch sets one value of a KongClusterPlugin's configuration.
type NamespacedConfigPatch struct {
	// A JSON Pointer to the value, such as /redis/password.
	Path string `json:"path"`

	// Holds the value as JSON, so a string needs its quotes.
	ValueFrom NamespacedConfigSource `json:"valueFrom"`
}

// NamespacedConfigSource says where a KongClusterPlugin's configuration, or part of it, is kept.
type NamespacedConfigSource struct {
	SecretKeyRef NamespacedSecretKeyRef `json:"secretKeyRef"`
}

// NamespacedSecretKeyRef names one key of a Secret in any namespace.
type NamespacedSecretKeyRef struct {
	// The namespace of the Secret.
	Namespace string `json:"namespace"`

	// The Secret's name.
	Name string `json:"name"`

	// The key in the Secret's data.
	Key string `json:"key"`
}

// KongClusterPluginList is a list of KongClusterPlugin objects.
//
// +kubebuilder:object:root=true
type KongClusterPluginList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitempty"`

	Items []KongClusterPlugin `json:"items"`
}
