package explain

import (
	"cmp"
	"maps"
	"net/http"
	"slices"
	"strings"

	"github.com/refgate/refgate/internal/model"
	"github.com/refgate/refgate/internal/model/routing"
)

// This file has the answers that Kong gives without a plugin, and that of a closed route.

func (in Input) notFound(r Request, verdict routing.Verdict) *Answer {
	answer := &Answer{Status: http.StatusNotFound, Cause: "no route matches"}
	if len(verdict.Misses) > 0 {
		return answer
	}
	answer.Cause = "no route is for the host " + r.host
	if r.host != strings.TrimSuffix(strings.ToLower(r.host), ".") {
		answer.Details = append(answer.Details, "Kong compares a host letter by letter, so capitals and a final dot make it another host")
	}
	if hosts := in.hostsLike(r.host); len(hosts) > 0 {
		answer.Details = append(answer.Details, "there are routes for "+firstFew(hosts))
	}
	return answer
}

// hostsLike returns the hosts of all routes. Those that share the most with a host, at its start and its end, are first.
func (in Input) hostsLike(host string) []string {
	likeness := map[string]int{}
	for _, route := range in.Model.Routes {
		if match, ok := route.Match.(*model.RequestMatch); ok {
			for _, other := range match.Hosts {
				likeness[other] = commonStart(host, other) + commonEnd(host, other)
			}
		}
	}
	return slices.SortedFunc(maps.Keys(likeness), func(a, b string) int { return cmp.Or(likeness[b]-likeness[a], cmp.Compare(a, b)) })
}

func commonStart(a, b string) (n int) {
	for n < min(len(a), len(b)) && strings.EqualFold(a[n:n+1], b[n:n+1]) {
		n++
	}
	return n
}

func commonEnd(a, b string) (n int) {
	for n < min(len(a), len(b)) && a[len(a)-1-n] == b[len(b)-1-n] {
		n++
	}
	return n
}

func noService() *Answer {
	return &Answer{Status: http.StatusServiceUnavailable, Cause: "the route has no backend, and no plugin answers in place of one"}
}

// answerOfRouter returns the answer to a request that has the wrong protocol for its route, or nil. No plugin gets a say before it.
func answerOfRouter(route *model.Route, r Request, doubts *Doubts) *Answer {
	has := func(protocol string) bool { return slices.Contains(route.Protocols, protocol) }
	needsTLS := !r.secure && route.IsForTLSAlone()
	if needsTLS && r.headers.Get("X-Forwarded-Proto") == "https" {
		doubts.addf(AboutAnswer, "Kong takes the request for one over TLS if the client is among its trusted_ips, and that is not known")
	}
	isForGRPC := has(model.ProtocolGRPC) || has(model.ProtocolGRPCS)
	switch status := cmp.Or(int(route.Handling.RedirectStatus), http.StatusUpgradeRequired); {
	case needsTLS && !isForGRPC && status == http.StatusUpgradeRequired:
		return &Answer{Status: status, Cause: "the route is for https only, and has no status to redirect with"}
	case needsTLS && !isForGRPC:
		location := "https://" + strings.TrimSuffix(strings.ToLower(r.host), ".") + withQuery(r.rawPath, r.rawQuery)
		return &Answer{Status: status, Location: location, Cause: "the route redirects plain requests to https"}
	case !isForGRPC:
		return nil
	case !r.isGRPC():
		const cause = "the route is for gRPC, and the Content-Type is not " + grpcContentType
		return &Answer{Status: http.StatusUnsupportedMediaType, Cause: cause}
	case !r.isHTTP2:
		doubts.addf(AboutAnswer, "a gRPC route answers 426 unless the client speaks HTTP/2; the schemes grpc and grpcs say that it does")
	}
	if needsTLS {
		return &Answer{Status: http.StatusOK, Cause: "the route is for grpcs only, so the call ends with the gRPC status Canceled"}
	}
	return nil
}

// closedAnswer adds the causes to the answer of a closed route. ofPlugins is nil if the Kong lacks request-termination.
func (in Input) closedAnswer(winner routing.Candidate, ofPlugins *Answer) *Answer {
	answer := cmp.Or(ofPlugins, &Answer{Status: http.StatusServiceUnavailable, Cause: routeIsClosed})
	if answer.Cause != routeIsClosed {
		answer.Cause += "; beyond that, " + routeIsClosed
	}
	answer.Details = in.whyClosed(winner)
	return answer
}

const routeIsClosed = "the route is closed"
