package v1

import metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

// KongIngress holds load-balancing settings for the Services that name it in
// their konghq.com/override annotation. KongUpstreamPolicy supersedes it.
//
// +kubebuilder:object:root=true
// +kubebuilder:resource:shortName=ki,categories=kong-ingress-controller
type KongIngress struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	Upstream *KongIngressUpstream `json:"upstream,omitempty"`
}

// KongIngressUpstream has the fields of Kong's upstream entity, under Kong's names.
type KongIngressUpstream struct {
	Algorithm  *string `json:"algorithm,omitempty"`
	Slots      *int    `json:"slots,omitempty"`
	HostHeader *string `json:"host_header,omitempty"`

	HashOn           *string `json:"hash_on,omitempty"`
	HashOnHeader     *string `json:"hash_on_header,omitempty"`
	HashOnCookie     *string `json:"hash_on_cookie,omitempty"`
	HashOnCookiePath *string `json:"hash_on_cookie_path,omitempty"`
	HashOnQueryArg   *string `json:"hash_on_query_arg,omitempty"`
	HashOnURICapture *string `json:"hash_on_uri_capture,omitempty"`

	HashFallback           *string `json:"hash_fallback,omitempty"`
	HashFallbackHeader     *string `json:"hash_fallback_header,omitempty"`
	HashFallbackQueryArg   *string `json:"hash_fallback_query_arg,omitempty"`
	HashFallbackURICapture *string `json:"hash_fallback_uri_capture,omitempty"`

	Healthchecks *Healthchecks `json:"healthchecks,omitempty"`
}

// Healthchecks say how Kong finds out which targets are healthy.
type Healthchecks struct {
	Active    *ActiveHealthcheck  `json:"active,omitempty"`
	Passive   *PassiveHealthcheck `json:"passive,omitempty"`
	Threshold *float64            `json:"threshold,omitempty"`
}

// ActiveHealthcheck has Kong probe each target.
type ActiveHealthcheck struct {
	Type                   *string             `json:"type,omitempty"`
	Concurrency            *int                `json:"concurrency,omitempty"`
	Timeout                *int                `json:"timeout,omitempty"`
	HTTPPath               *string             `json:"http_path,omitempty"`
	HTTPSSNI               *string             `json:"https_sni,omitempty"`
	HTTPSVerifyCertificate *bool               `json:"https_verify_certificate,omitempty"`
	Headers                map[string][]string `json:"headers,omitempty"`
	Healthy                *Healthy            `json:"healthy,omitempty"`
	Unhealthy              *Unhealthy          `json:"unhealthy,omitempty"`
}

// PassiveHealthcheck has Kong judge targets by the traffic that it proxies.
type PassiveHealthcheck struct {
	Type      *string    `json:"type,omitempty"`
	Healthy   *Healthy   `json:"healthy,omitempty"`
	Unhealthy *Unhealthy `json:"unhealthy,omitempty"`
}

// Healthy says when a target counts as healthy.
type Healthy struct {
	HTTPStatuses []int `json:"http_statuses,omitempty"`
	Interval     *int  `json:"interval,omitempty"`
	Successes    *int  `json:"successes,omitempty"`
}

// Unhealthy says when a target counts as unhealthy.
type Unhealthy struct {
	HTTPStatuses []int `json:"http_statuses,omitempty"`
	Interval     *int  `json:"interval,omitempty"`
	HTTPFailures *int  `json:"http_failures,omitempty"`
	TCPFailures  *int  `json:"tcp_failures,omitempty"`
	Timeouts     *int  `json:"timeouts,omitempty"`
}

// KongIngressList is a list of KongIngress objects.
//
// +kubebuilder:object:root=true
type KongIngressList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitempty"`

	Items []KongIngress `json:"items"`
}
