package v1

import metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

// KongPlugin configures a Kong plugin for the routes, Services and consumers
// that name it in their konghq.com/plugins annotation.
//
// +kubebuilder:object:root=true
// +kubebuilder:subresource:status
// +kubebuilder:resource:shortName=kp,categories=kong-ingress-controller;kong
// +kubebuilder:printcolumn:name="Plugin-Type",type=string,JSONPath=`.plugin`
// +kubebuilder:printcolumn:name="Age",type=date,JSONPath=`.metadata.creationTimestamp`
// +kubebuilder:printcolumn:name="Disabled",type=boolean,JSONPath=`.disabled`,priority=1
// +kubebuilder:printcolumn:name="Config",type=string,JSONPath=`.config`,priority=1
// +kubebuilder:printcolumn:name="Programmed",type=string,JSONPath=`.status.conditions[?(@.type=="Programmed")].status`
// +kubebuilder:validation:XValidation:rule="!has(self.config) || !has(self.configFrom)",message="set config or configFrom, not both"
// +kubebuilder:validation:XValidation:rule="!has(self.configPatches) || !has(self.configFrom)",message="configPatches applies to config and cannot be combined with configFrom"
// +kubebuilder:validation:XValidation:rule="self.plugin == oldSelf.plugin",message="plugin cannot be changed; create another object"
type KongPlugin struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	PluginSettings `json:",inline"`

	// Takes the whole configuration, as JSON or YAML, from a Secret.
	ConfigFrom *ConfigSource `json:"configFrom,omitempty"`

	// Sets single values of config from Secrets, in order.
	ConfigPatches []ConfigPatch `json:"configPatches,omitempty"`

	Status PluginStatus `json:"status,omitempty,omitzero"`
}

// ConfigPatch sets one value of a KongPlugin's configuration.
type ConfigPatch struct {
	// A JSON Pointer to the value, such as /redis/password.
	Path string `json:"path"`

	// Holds the value as JSON, so a string needs its quotes.
	ValueFrom ConfigSource `json:"valueFrom"`
}

// ConfigSource says where a KongPlugin's configuration, or part of it, is kept.
type ConfigSource struct {
	SecretKeyRef SecretKeyRef `json:"secretKeyRef"`
}

// SecretKeyRef names one key of a Secret in the plugin's namespace.
type SecretKeyRef struct {
	// The Secret's name.
	Name string `json:"name"`

	// The key in the Secret's data.
	Key string `json:"key"`
}

// KongPluginList is a list of KongPlugin objects.
//
// +kubebuilder:object:root=true
type KongPluginList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitempty"`

	Items []KongPlugin `json:"items"`
}
