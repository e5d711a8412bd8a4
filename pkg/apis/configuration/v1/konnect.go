package v1

// ControlPlaneKIC is the ControlPlaneRef type of objects that an ingress controller serves.
const ControlPlaneKIC = "kic"

// ControlPlaneRef says who serves an object: the ingress controller, or a Konnect control plane.
//
// +kubebuilder:validation:XValidation:rule="self.type != 'konnectID' && !has(self.konnectID)",message="konnectID is not supported; use konnectNamespacedRef"
// +kubebuilder:validation:XValidation:rule="(self.type == 'konnectNamespacedRef') == has(self.konnectNamespacedRef)",message="set konnectNamespacedRef exactly when type is konnectNamespacedRef"
type ControlPlaneRef struct {
	// Refgate serves the object only if this is kic.
	// +kubebuilder:validation:Enum=konnectID;konnectNamespacedRef;kic
	// +kubebuilder:default=kic
	Type string `json:"type,omitempty"`

	// The ID of a Konnect control plane. Only objects that were stored long ago can have it.
	// +kubebuilder:validation:Pattern=`^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$`
	KonnectID string `json:"konnectID,omitempty"`

	KonnectNamespacedRef *KonnectNamespacedRef `json:"konnectNamespacedRef,omitempty"`
}

// IsKonnect reports whether the object belongs to Konnect, so that an ingress
// controller must leave it alone. It is false for a nil reference.
func (r *ControlPlaneRef) IsKonnect() bool {
	return r != nil && r.Type != "" && r.Type != ControlPlaneKIC
}

// KonnectNamespacedRef names the object that stands for a Konnect control plane.
type KonnectNamespacedRef struct {
	// The object's name.
	Name string `json:"name"`

	// The object's namespace, for referrers that have none of their own.
	Namespace string `json:"namespace,omitempty"`
}

// KonnectStatus is written by Konnect's operator. Refgate only preserves it.
type KonnectStatus struct {
	// The entity's ID in Konnect.
	ID string `json:"id,omitempty"`

	// The control plane that has the entity.
	ControlPlaneID string `json:"controlPlaneID,omitempty"`

	// The organization that owns the control plane.
	OrganizationID string `json:"organizationID,omitempty"`

	// The Konnect API that serves the organization.
	ServerURL string `json:"serverURL,omitempty"`
}

// Tags label an entity in Konnect. For tags in Kong, use the konghq.com/tags annotation.
//
// +kubebuilder:validation:MaxItems=20
// +kubebuilder:validation:items:MinLength=1
// +kubebuilder:validation:items:MaxLength=128
type Tags []string
