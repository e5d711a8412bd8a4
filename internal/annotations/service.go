package annotations

import (
	"math"
	"regexp"
	"slices"
	"strings"
)

// Service is what the annotations of a Service ask for. A zero field is unset.
type Service struct {
	Protocol, Path                            string
	ConnectTimeout, ReadTimeout, WriteTimeout *int
	Retries                                   *int
	HostHeader                                string
	TLSVerify                                 *bool
	TLSVerifyDepth                            *int
	ClientCert                                string
	CASecrets, CAConfigMaps                   []string
	UpstreamPolicy                            string
	ServiceUpstream                           bool
}

var (
	servicePathPattern = regexp.MustCompile(`^/([\w.~/:@!$&'()*+,;=-]|%[[:xdigit:]]{2})*$`)
	portSuffixPattern  = regexp.MustCompile(`:\d{1,5}$`)
)

// ParseService reads the annotations of a Service.
func ParseService(values map[string]string) (Service, []Problem) {
	const maxTimeout = math.MaxInt32 - 1
	p := parser{values: values}
	s := Service{
		Protocol:        p.oneOf(Protocol, slices.Concat(httpProtocols, streamProtocols)...),
		Path:            p.text(Path),
		ConnectTimeout:  p.integer(ConnectTimeout, 1, maxTimeout),
		ReadTimeout:     p.integer(ReadTimeout, 1, maxTimeout),
		WriteTimeout:    p.integer(WriteTimeout, 1, maxTimeout),
		Retries:         p.integer(Retries, 0, math.MaxInt16),
		HostHeader:      p.text(HostHeader),
		TLSVerify:       p.boolean(TLSVerify),
		TLSVerifyDepth:  p.integer(TLSVerifyDepth, 0, 64),
		ClientCert:      p.text(ClientCert),
		CASecrets:       split(values[CASecrets], ","),
		CAConfigMaps:    split(values[CAConfigMaps], ","),
		UpstreamPolicy:  p.text(UpstreamPolicy),
		ServiceUpstream: p.exactlyTrue(ServiceUpstream),
	}
	if s.Path != "" && (!servicePathPattern.MatchString(s.Path) || strings.Contains(s.Path, "//")) {
		p.reject(Path, `must be a URL path that starts with "/" and has no "//", not %.64q`, s.Path)
		s.Path = ""
	}
	if s.HostHeader != "" && !hostPattern.MatchString(portSuffixPattern.ReplaceAllString(s.HostHeader, "")) {
		p.reject(HostHeader, "must be a host name with or without a port, not %.64q", s.HostHeader)
		s.HostHeader = ""
	}
	return s, p.problems
}
