package v1beta1

// Healthchecks say how Kong finds out which targets are healthy.
type Healthchecks struct {
	Active *ActiveHealthcheck `json:"active,omitempty"`

	Passive *PassiveHealthcheck `json:"passive,omitempty"`

	// The percentage of target weight that must be healthy for the upstream to be used.
	Threshold *int `json:"threshold,omitempty"`
}

// ActiveHealthcheck has Kong probe each target.
type ActiveHealthcheck struct {
	// The probe's protocol.
	// +kubebuilder:validation:Enum=http;https;tcp;grpc;grpcs
	Type *string `json:"type,omitempty"`

	// How many targets are probed at once.
	// +kubebuilder:validation:Minimum=1
	Concurrency *int `json:"concurrency,omitempty"`

	// Seconds to wait for an answer.
	// +kubebuilder:validation:Minimum=0
	Timeout *int `json:"timeout,omitempty"`

	// The path that an HTTP probe asks for.
	// +kubebuilder:validation:Pattern=`^/.*$`
	HTTPPath *string `json:"httpPath,omitempty"`

	// The server name that an HTTPS probe sends.
	HTTPSSNI *string `json:"httpsSni,omitempty"`

	// Whether an HTTPS probe verifies the target's certificate.
	HTTPSVerifyCertificate *bool `json:"httpsVerifyCertificate,omitempty"`

	// Headers that an HTTP probe sends.
	Headers map[string][]string `json:"headers,omitempty"`

	Healthy *Healthy `json:"healthy,omitempty"`

	Unhealthy *Unhealthy `json:"unhealthy,omitempty"`
}

// PassiveHealthcheck has Kong judge targets by the traffic that it proxies.
type PassiveHealthcheck struct {
	// The protocol of that traffic.
	// +kubebuilder:validation:Enum=http;https;tcp;grpc;grpcs
	Type *string `json:"type,omitempty"`

	// +kubebuilder:validation:XValidation:rule="!has(self.interval)",message="a passive check has no interval"
	Healthy *Healthy `json:"healthy,omitempty"`

	// +kubebuilder:validation:XValidation:rule="!has(self.interval)",message="a passive check has no interval"
	Unhealthy *Unhealthy `json:"unhealthy,omitempty"`
}

// Healthy says when a target counts as healthy.
type Healthy struct {
	// The statuses that count as a success.
	// +kubebuilder:validation:items:Minimum=100
	// +kubebuilder:validation:items:Maximum=599
	HTTPStatuses []int `json:"httpStatuses,omitempty"`

	// Seconds between probes of a healthy target; 0 for none.
	// +kubebuilder:validation:Minimum=0
	Interval *int `json:"interval,omitempty"`

	// How many successes make a target healthy.
	// +kubebuilder:validation:Minimum=0
	Successes *int `json:"successes,omitempty"`
}

// Unhealthy says when a target counts as unhealthy.
type Unhealthy struct {
	// The statuses that count as a failure.
	// +kubebuilder:validation:items:Minimum=100
	// +kubebuilder:validation:items:Maximum=599
	HTTPStatuses []int `json:"httpStatuses,omitempty"`

	// Seconds between probes of an unhealthy target; 0 for none.
	// +kubebuilder:validation:Minimum=0
	Interval *int `json:"interval,omitempty"`

	// How many failing statuses make a target unhealthy.
	// +kubebuilder:validation:Minimum=0
	HTTPFailures *int `json:"httpFailures,omitempty"`

	// How many failed connections make a target unhealthy.
	// +kubebuilder:validation:Minimum=0
	TCPFailures *int `json:"tcpFailures,omitempty"`

	// How many timeouts make a target unhealthy.
	// +kubebuilder:validation:Minimum=0
	Timeouts *int `json:"timeouts,omitempty"`
}
