// Package annotations parses the annotations and labels that KIC defines.
package annotations

import metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

// Prefix starts the name of nearly every annotation and label.
const Prefix = "konghq.com/"

// Annotations of several kinds.
const (
	IngressClass = "kubernetes.io/ingress.class"
	PluginList   = Prefix + "plugins"
	Tags         = Prefix + "tags"
)

// Annotations of routes.
const (
	StripPath         = Prefix + "strip-path"
	PreserveHost      = Prefix + "preserve-host"
	RequestBuffering  = Prefix + "request-buffering"
	ResponseBuffering = Prefix + "response-buffering"
	Protocols         = Prefix + "protocols"
	RedirectCode      = Prefix + "https-redirect-status-code"
	ForceSSLRedirect  = "ingress.kubernetes.io/force-ssl-redirect"
	Methods           = Prefix + "methods"
	SNIs              = Prefix + "snis"
	HostAliases       = Prefix + "host-aliases"
	HeadersPrefix     = Prefix + "headers."
	HeadersSeparator  = Prefix + "headers-separator"
	RegexPriority     = Prefix + "regex-priority"
	PathHandling      = Prefix + "path-handling"
	RegexPrefix       = Prefix + "regex-prefix"
	Rewrite           = Prefix + "rewrite"
)

// Annotations of Services.
const (
	Protocol        = Prefix + "protocol"
	Path            = Prefix + "path"
	ConnectTimeout  = Prefix + "connect-timeout"
	ReadTimeout     = Prefix + "read-timeout"
	WriteTimeout    = Prefix + "write-timeout"
	Retries         = Prefix + "retries"
	HostHeader      = Prefix + "host-header"
	TLSVerify       = Prefix + "tls-verify"
	TLSVerifyDepth  = Prefix + "tls-verify-depth"
	ClientCert      = Prefix + "client-cert"
	CASecrets       = Prefix + "ca-certificates-secrets"
	CAConfigMaps    = Prefix + "ca-certificates-configmaps"
	UpstreamPolicy  = Prefix + "upstream-policy"
	ServiceUpstream = "ingress.kubernetes.io/service-upstream"
)

// Labels.
const (
	GlobalLabel     = "global"
	CredentialLabel = Prefix + "credential"
	CALabel         = Prefix + "ca-cert"
)

// IsGlobal reports whether a KongClusterPlugin applies to every route.
func IsGlobal(plugin metav1.Object) bool { return plugin.GetLabels()[GlobalLabel] == "true" }
