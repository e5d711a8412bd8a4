package v1beta1

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	gatewayv1 "sigs.k8s.io/gateway-api/apis/v1"
)

// KongUpstreamPolicy holds load-balancing and health-check settings for the
// Services that name it in their konghq.com/upstream-policy annotation.
//
// +kubebuilder:object:root=true
// +kubebuilder:subresource:status
// +kubebuilder:resource:shortName=kup,categories=kong-ingress-controller;kong
// +kubebuilder:metadata:labels="gateway.networking.k8s.io/policy=direct"
type KongUpstreamPolicy struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	Spec KongUpstreamPolicySpec `json:"spec,omitempty"`

	// The objects that the policy affects, and whether it was applied to each.
	Status gatewayv1.PolicyStatus `json:"status,omitempty,omitzero"`
}

// KongUpstreamPolicySpec maps to the fields of Kong's upstream entity.
//
// +kubebuilder:validation:XValidation:rule="!has(self.hashOn) || has(self.algorithm) && self.algorithm in ['consistent-hashing', 'sticky-sessions']",message="hashOn needs the algorithm consistent-hashing or sticky-sessions"
// +kubebuilder:validation:XValidation:rule="!has(self.hashOnFallback) || has(self.algorithm) && self.algorithm == 'consistent-hashing'",message="hashOnFallback needs the algorithm consistent-hashing"
// +kubebuilder:validation:XValidation:rule="!has(self.hashOnFallback) || !has(self.hashOn) || !has(self.hashOn.cookie)",message="hashOnFallback cannot follow hashOn.cookie, since Kong sets a cookie that is missing"
// +kubebuilder:validation:XValidation:rule="!has(self.stickySessions) || has(self.algorithm) && self.algorithm == 'sticky-sessions'",message="stickySessions needs the algorithm sticky-sessions"
// +kubebuilder:validation:XValidation:rule="!has(self.stickySessions) || has(self.hashOn) && has(self.hashOn.input) && self.hashOn.input == 'none'",message="stickySessions needs hashOn.input to be none"
type KongUpstreamPolicySpec struct {
	// How Kong picks a target. Open-source Kong does not have sticky-sessions.
	// +kubebuilder:validation:Enum=round-robin;consistent-hashing;least-connections;latency;sticky-sessions
	Algorithm *string `json:"algorithm,omitempty"`

	// The size of the balancer's ring.
	// +kubebuilder:validation:Minimum=10
	// +kubebuilder:validation:Maximum=65536
	Slots *int `json:"slots,omitempty"`

	// What consistent hashing hashes.
	// +kubebuilder:validation:XValidation:rule="[has(self.input), has(self.header), has(self.cookie), has(self.queryArg), has(self.uriCapture)].filter(set, set).size() < 2",message="set only one of input, header, cookie, queryArg and uriCapture"
	// +kubebuilder:validation:XValidation:rule="has(self.cookie) == has(self.cookiePath)",message="set cookie and cookiePath together"
	HashOn *Hash `json:"hashOn,omitempty"`

	// What is hashed when a request lacks the source in hashOn.
	// +kubebuilder:validation:XValidation:rule="[has(self.input), has(self.header), has(self.queryArg), has(self.uriCapture)].filter(set, set).size() < 2",message="set only one of input, header, queryArg and uriCapture"
	HashOnFallback *Hash `json:"hashOnFallback,omitempty"`

	StickySessions *StickySessions `json:"stickySessions,omitempty"`

	Healthchecks *Healthchecks `json:"healthchecks,omitempty"`
}

// Hash names the part of a request that picks its target.
type Hash struct {
	// A source that needs no name.
	// +kubebuilder:validation:Enum=ip;consumer;path;none
	Input *string `json:"input,omitempty"`

	// The name of a request header.
	Header *string `json:"header,omitempty"`

	// The name of a cookie.
	Cookie *string `json:"cookie,omitempty"`

	// The path that Kong gives the cookie when it sets it.
	CookiePath *string `json:"cookiePath,omitempty"`

	// The name of a query argument.
	QueryArg *string `json:"queryArg,omitempty"`

	// The name of a capture group in the route's path.
	URICapture *string `json:"uriCapture,omitempty"`
}

// StickySessions ties a client to a target by a cookie. Only Kong Enterprise has it.
type StickySessions struct {
	// The cookie's name.
	// +kubebuilder:validation:MinLength=1
	Cookie string `json:"cookie"`

	// The cookie's path.
	// +kubebuilder:default="/"
	CookiePath *string `json:"cookiePath,omitempty"`
}

// KongUpstreamPolicyList is a list of KongUpstreamPolicy objects.
//
// +kubebuilder:object:root=true
type KongUpstreamPolicyList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitempty"`

	Items []KongUpstreamPolicy `json:"items"`
}
