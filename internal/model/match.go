package model

import "slices"

// Match is the traffic that a route takes. It is a [*RequestMatch], a [*StreamMatch], a [*MisdirectedMatch] or [AnyGRPCCall].
type Match interface{ isMatch() }

func (*RequestMatch) isMatch()     {}
func (*StreamMatch) isMatch()      {}
func (*MisdirectedMatch) isMatch() {}
func (AnyGRPCCall) isMatch()       {}

// RequestMatch takes the HTTP requests that satisfy one item of each list that is not empty.
type RequestMatch struct {
	// Hosts may start with "*." or end with ".*".
	Hosts  []string
	Paths  []Path
	Scheme Scheme
	// conditions is nil if there are none. Most routes have none, and thousands of routes stay in memory.
	conditions *Conditions
}

// Scheme says which schemes a route takes. Only the expressions router can choose a route by that.
type Scheme uint8

const (
	// AnyScheme takes both. If the route's protocols are for TLS alone, Kong redirects or refuses a plain request.
	AnyScheme Scheme = iota
	// PlainOnly takes plain requests, and serves them.
	PlainOnly
	// PlainToUpgrade takes plain requests, in order to redirect them to https.
	PlainToUpgrade
	// SecureOnly takes requests that came over TLS.
	SecureOnly
)

// Conditions are what a request must satisfy besides its host, path and scheme.
type Conditions struct {
	// Methods and SNIs are satisfied by any one item.
	Methods, SNIs []string
	// Headers and Query must all be satisfied.
	Headers, Query []FieldMatch
	// Preflight, if set, limits the route to the CORS preflight for that method.
	Preflight string
	// ExceptHosts and ExceptPorts belong to listeners that the route is not attached to.
	ExceptHosts []string
	ExceptPorts []int
}

// IsZero reports whether every request satisfies the conditions.
func (c Conditions) IsZero() bool {
	return len(c.Methods)+len(c.SNIs)+len(c.Headers)+len(c.Query)+len(c.Preflight)+len(c.ExceptHosts)+len(c.ExceptPorts) == 0
}

// Conditions returns what the match asks for besides a host, path and scheme.
func (m *RequestMatch) Conditions() Conditions {
	if m.conditions == nil {
		return Conditions{}
	}
	return *m.conditions
}

// AddPath appends a path, unless the match has it already.
func (m *RequestMatch) AddPath(path Path) {
	if !slices.ContainsFunc(m.Paths, path.SameAs) {
		m.Paths = append(m.Paths, path)
	}
}

// HasConditions reports whether the match asks for anything besides a host, path and scheme.
func (m *RequestMatch) HasConditions() bool { return m.conditions != nil }

// SetConditions replaces the conditions.
func (m *RequestMatch) SetConditions(c Conditions) {
	m.conditions = nil
	if !c.IsZero() {
		m.conditions = new(c)
	}
}

// FieldMatch is satisfied by a header or query parameter that has any of the values.
type FieldMatch struct {
	Name   string
	Values []Value
}

// Value is plain text, or a regular expression that is not anchored.
type Value struct {
	Text  string
	Regex bool
}

// StreamMatch takes the connections or datagrams for any of the names on any of the ports.
type StreamMatch struct {
	// Ports is never empty, because Kong ignores the names for a connection that has no server name.
	Ports []int
	// SNIs may start with "*.". With none, the route takes what no name on its ports does.
	SNIs, ExceptSNIs []string
	// SharesPort is true if one of the ports carries both TCP and UDP.
	SharesPort bool
}

// MisdirectedMatch takes the HTTPS requests whose connection belongs to one listener, and whose Host to another.
type MisdirectedMatch struct {
	ServerNames HostSet
	OtherHosts  []HostSet
	// ExceptPorts has the ports of each listener that is on another port.
	ExceptPorts [][]int
}

// AnyGRPCCall takes every gRPC call.
type AnyGRPCCall struct{}
