package explain

import (
	"fmt"
	"slices"
	"time"

	"github.com/refgate/refgate/internal/kong"
	"github.com/refgate/refgate/internal/object"
)

// Programs read these types as JSON, so a field may be added but not renamed or removed.

// Explanation is what Kong does with a request.
type Explanation struct {
	Method string `json:"method"`
	URL    string `json:"url"`
	// Path is the request's path as Kong normalises it for matching.
	Path         string      `json:"path"`
	RouterFlavor kong.Flavor `json:"routerFlavor"`
	KongVersion  string      `json:"kongVersion"`
	// Fleet is the Gateway whose own Kongs get the request. It is nil for the default fleet.
	Fleet *Object `json:"fleet,omitempty"`

	Listeners []Listener `json:"listeners,omitempty"`
	// Certificate is nil without TLS.
	Certificate *Certificate `json:"certificate,omitempty"`
	// Route takes the request. It is nil if none does.
	Route   *Route    `json:"route,omitempty"`
	Losers  []Loser   `json:"losers,omitempty"`
	Misses  []Miss    `json:"misses,omitempty"`
	LeftOut []LeftOut `json:"leftOut,omitempty"`
	// Plugins are in running order.
	Plugins []Plugin `json:"plugins,omitempty"`
	// Answer is nil unless Kong answers by itself.
	Answer *Answer `json:"answer,omitempty"`
	// Backend is where the route leads. It gets the request only if there is no Answer.
	Backend *Backend `json:"backend,omitempty"`
	// Findings are about the route's object, its Services and its plugins.
	Findings []Finding `json:"findings,omitempty"`
	Doubts   Doubts    `json:"doubts,omitempty"`
}

// Object is an [object.ID], and converts to one.
type Object struct {
	Kind      object.Kind `json:"kind"`
	Namespace string      `json:"namespace,omitempty"`
	Name      string      `json:"name"`
}

func (o Object) String() string { return object.ID(o).String() }

// Listener is a listener of a Gateway that has the request's port, protocol and host.
type Listener struct {
	Object Object `json:"object"`
	Name   string `json:"name"`
	// NotServed says why the listener is not served. It is empty if it is.
	NotServed string `json:"notServed,omitempty"`
}

// Certificate is what the client is shown.
type Certificate struct {
	// Secret is nil for Kong's default certificate.
	Secret *Object `json:"secret,omitempty"`
	// Reason says why it is this one.
	Reason string `json:"reason"`
	// Names and NotAfter are empty for the default certificate, and for a Secret that is only assumed.
	Names    []string  `json:"names,omitempty"`
	NotAfter time.Time `json:"notAfter,omitzero"`
	// Problems are why a client may refuse it, or why the one that was asked for is not served.
	Problems []string `json:"problems,omitempty"`
}

// Route is one host and path of a route in Kong.
type Route struct {
	Object Object `json:"object"`
	// Field is the rule, as in "spec.rules[0].http.paths[2]". It is empty for a route that no rule asks for.
	Field string `json:"field,omitempty"`
	// Name is the route's name in Kong.
	Name string `json:"name"`
	// OtherNames are those of copies that Kong may choose in its place, to the same effect.
	OtherNames []string `json:"otherNames,omitempty"`
	// Match says in words which requests it takes.
	Match string `json:"match"`
}

// Loser matches the request and does not get it.
type Loser struct {
	Route
	// Reason is what the winner has over it.
	Reason string `json:"reason"`
	// MayWin means that Kong's choice between the two cannot be foretold.
	MayWin bool `json:"mayWin,omitempty"`
}

// Miss is for the request's host, and does not match it.
type Miss struct {
	Route
	// Differs is the first thing that does not match, such as "path" or "method".
	Differs string `json:"differs"`
}

// LeftOut is a rule that has the request's host and path, and no route in Kong.
type LeftOut struct {
	Object  Object   `json:"object"`
	Field   string   `json:"field"`
	Reasons []string `json:"reasons"`
}

// Plugin is a plugin that bears on the route.
type Plugin struct {
	// Type is its name in Kong, such as "key-auth". It is empty for one that does not exist.
	Type string `json:"type,omitempty"`
	// Priority is nil for a custom plugin, whose place in the order is not known.
	Priority *int `json:"priority,omitempty"`
	// Scope is "route", "service", "consumer" or "global".
	Scope string `json:"scope"`
	// Objects are the KongPlugins and KongClusterPlugins that make it up. Transformers may be merged.
	Objects []Object `json:"objects,omitempty"`
	// GeneratedFor are the filters and the like that Refgate has made it for.
	GeneratedFor []string `json:"generatedFor,omitempty"`
	// Consumers, if there are any, are the only ones that it runs for.
	Consumers []Object `json:"consumers,omitempty"`
	// Skipped says why it does not run. It is empty if it does.
	Skipped string `json:"skipped,omitempty"`
}

// Answer is one that Kong gives by itself.
type Answer struct {
	// Status is 0 if it is not known.
	Status   int    `json:"status,omitempty"`
	Location string `json:"location,omitempty"`
	Cause    string `json:"cause"`
	// Details are the findings behind the cause.
	Details []string `json:"details,omitempty"`
}

// Backend is where a route leads, and what it sends there.
type Backend struct {
	Services []Object `json:"services,omitempty"`
	// Name is that of the service in Kong.
	Name     string `json:"name"`
	Protocol string `json:"protocol"`
	// Method, Path and Host are empty if a plugin sets them to something that is not known. Host is also empty if endpoints differ in it.
	Method string `json:"method,omitempty"`
	Path   string `json:"path,omitempty"`
	Query  string `json:"query,omitempty"`
	Host   string `json:"host,omitempty"`
	// PathSteps are what has changed the path, in order.
	PathSteps  []string   `json:"pathSteps,omitempty"`
	HostReason string     `json:"hostReason"`
	Endpoints  []Endpoint `json:"endpoints"`
}

// Endpoint is a target of a backend.
type Endpoint struct {
	Address string  `json:"address"`
	Service *Object `json:"service,omitempty"`
	Pod     string  `json:"pod,omitempty"`
	// Weight is 0 for an endpoint that is being drained.
	Weight int `json:"weight"`
	// Host is set if it depends on the endpoint.
	Host string `json:"host,omitempty"`
}

// Finding is a finding of translation.
type Finding struct {
	Object   Object `json:"object"`
	Severity string `json:"severity"`
	Message  string `json:"message"`
}

// Subject is a part of an explanation that may be in doubt.
type Subject string

// The subjects of doubts.
const (
	// AboutConnection means that the request may not get to Kong.
	AboutConnection Subject = "connection"
	// AboutRoute means that another route may take the request, so that all else is in doubt too.
	AboutRoute Subject = "route"
	// AboutAnswer means that Kong may answer by itself where the explanation has no Answer, or otherwise than that says.
	AboutAnswer Subject = "answer"
	// AboutRequest means that the backend may get another method, path, query or Host.
	AboutRequest Subject = "request"
)

// Doubt is something that cannot be known from the objects.
type Doubt struct {
	About  Subject `json:"about"`
	Reason string  `json:"reason"`
}

// Doubts are all the limits of an explanation.
type Doubts []Doubt

// About reports whether any doubt has that subject.
func (d Doubts) About(subject Subject) bool {
	return slices.ContainsFunc(d, func(doubt Doubt) bool { return doubt.About == subject })
}

func (d *Doubts) addf(about Subject, format string, args ...any) {
	if doubt := (Doubt{About: about, Reason: fmt.Sprintf(format, args...)}); !slices.Contains(*d, doubt) {
		*d = append(*d, doubt)
	}
}
