// Package unserved has the kinds of KIC that Refgate does not serve, cut down to what it takes to report
// their objects. The rest, a licence for one, is dropped as it is decoded.
//
// +kubebuilder:object:generate=true
package unserved

import metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

// KongConsumerGroup is a group of consumers, in Kong Enterprise.
//
// +kubebuilder:object:root=true
type KongConsumerGroup struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata"`
}

// KongConsumerGroupList is a list of that kind.
//
// +kubebuilder:object:root=true
type KongConsumerGroupList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata"`
	Items           []KongConsumerGroup `json:"items"`
}

// KongCustomEntity is an entity of a custom or Enterprise plugin.
//
// +kubebuilder:object:root=true
type KongCustomEntity struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata"`
	Spec              KongCustomEntitySpec `json:"spec"`
}

// KongCustomEntitySpec says whose the entity is.
type KongCustomEntitySpec struct {
	// ControllerName is an ingress class.
	ControllerName string `json:"controllerName"`
}

// KongCustomEntityList is a list of that kind.
//
// +kubebuilder:object:root=true
type KongCustomEntityList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata"`
	Items           []KongCustomEntity `json:"items"`
}

// KongLicense is a licence for Kong Enterprise.
//
// +kubebuilder:object:root=true
type KongLicense struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata"`
}

// KongLicenseList is a list of that kind.
//
// +kubebuilder:object:root=true
type KongLicenseList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata"`
	Items           []KongLicense `json:"items"`
}

// KongServiceFacade is a second Kong service for one Service.
//
// +kubebuilder:object:root=true
type KongServiceFacade struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata"`
}

// KongServiceFacadeList is a list of that kind.
//
// +kubebuilder:object:root=true
type KongServiceFacadeList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata"`
	Items           []KongServiceFacade `json:"items"`
}
