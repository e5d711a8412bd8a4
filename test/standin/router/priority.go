package router

import (
	"math/bits"
	"slices"
	"strconv"
	"strings"

	"github.com/google/uuid"
)

// conditionBits has one bit per kind of condition that the route sets, weightiest first.
func (r *Route) conditionBits() uint {
	var set uint
	for _, n := range []int{len(r.Hosts), len(r.Headers), len(r.Paths), len(r.Methods), len(r.SNIs), len(r.Sources), len(r.Destinations)} {
		set <<= 1
		if n > 0 {
			set |= 1
		}
	}
	return set
}

func (r *Route) conditionCount() int { return bits.OnesCount(r.conditionBits()) }

// priority orders routes in the expression engine. The route's paths must be of one group.
func (r *Route) priority() uint64 {
	if r.Expression != "" {
		return 0xFF<<56 | r.Priority
	}
	if r.IsStream() {
		return r.streamPriority()
	}
	// Kong means to shift these by 61, 52 and 19 bits, but does so in signed 32-bit
	// arithmetic. They overlap, and an overflow spreads over the whole upper half.
	low := int32(r.conditionCount())<<29 | int32(min(len(r.Headers), 255))<<20
	var high uint64
	if len(r.Hosts) > 0 && !slices.ContainsFunc(r.Hosts, isWildcard) {
		high |= 1 << 60
	}
	switch {
	case len(r.Paths) == 0:
	case isRegex(r.Paths[0]):
		high |= 1 << 51
		low |= int32(r.RegexPriority) << 19
	default:
		low |= int32(len(r.Paths[0]) & 0x7FFFF)
	}
	return high | uint64(low)
}

func (r *Route) streamPriority() uint64 {
	priority := endpointWeight(r.Sources)<<4 | endpointWeight(r.Destinations)
	if len(r.SNIs) > 0 || len(r.Sources) > 0 && len(r.Destinations) > 0 {
		priority |= 1 << 61
	}
	return priority
}

func endpointWeight(endpoints []Endpoint) (weight uint64) {
	for _, e := range endpoints {
		if strings.Contains(e.IP, "/") {
			weight |= 1
		} else if e.IP != "" {
			weight |= 8
		}
		if e.Port != nil {
			weight |= 4
		}
	}
	return weight
}

var splitNamespace = uuid.MustParse("7f145bf9-0dce-4f91-98eb-debbce4b9f6b")

// splitByPath gives the route's regexes, and its prefixes of each length, a route of their own.
func (r *Route) splitByPath() []*Route {
	if len(r.Paths) < 2 {
		return []*Route{r}
	}
	var parts []*Route
	byLength := map[int]*Route{}
	for _, path := range r.Paths {
		length := len(path)
		if isRegex(path) {
			length = 0
		}
		if byLength[length] == nil {
			part := *r
			part.Paths = nil
			part.ID = uuid.NewSHA1(splitNamespace, []byte(r.ID+"#"+strconv.Itoa(len(parts)+1))).String()
			byLength[length], parts = &part, append(parts, &part)
		}
		byLength[length].Paths = append(byLength[length].Paths, path)
	}
	if len(parts) == 1 {
		return []*Route{r}
	}
	return parts
}
