package v1

import (
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// PluginSettings are the fields that KongPlugin and KongClusterPlugin share.
// The two differ only in how they name a Secret.
type PluginSettings struct {
	// The plugin's name in Kong, such as key-auth. It cannot be changed.
	PluginName string `json:"plugin"`

	// The plugin's configuration.
	// +kubebuilder:validation:Type=object
	Config apiextensionsv1.JSON `json:"config,omitempty,omitzero"`

	// Keeps the plugin in Kong's configuration without running it.
	Disabled bool `json:"disabled,omitempty"`

	// A name for this instance of the plugin in Kong.
	InstanceName string `json:"instance_name,omitempty"`

	// The protocols of the requests on which the plugin runs.
	// +kubebuilder:validation:items:Enum=http;https;grpc;grpcs;tcp;tls;udp
	Protocols []string `json:"protocols,omitempty"`

	// Overrides the order in which plugins run. Only Kong Enterprise has it.
	Ordering *PluginOrdering `json:"ordering,omitempty"`

	// A service mesh setting that Kong 3 does not have.
	// +kubebuilder:validation:Enum=first;second;all
	RunOn string `json:"run_on,omitempty"`

	// Has no effect. A consumer names its plugins in the konghq.com/plugins annotation.
	ConsumerRef string `json:"consumerRef,omitempty"`
}

// PluginOrdering places a plugin relative to others.
type PluginOrdering struct {
	// For each phase, the plugins that this one precedes.
	Before map[string][]string `json:"before,omitempty"`

	// For each phase, the plugins that this one follows.
	After map[string][]string `json:"after,omitempty"`
}

// PluginStatus is the status of a KongPlugin or KongClusterPlugin.
type PluginStatus struct {
	// The plugin's state, as a controller last reported it.
	// +listType=map
	// +listMapKey=type
	// +kubebuilder:validation:MaxItems=8
	// +kubebuilder:default={{type: "Programmed", status: "Unknown", reason: "Pending", message: "Waiting for controller", lastTransitionTime: "1970-01-01T00:00:00Z"}}
	Conditions []metav1.Condition `json:"conditions,omitempty"`
}
