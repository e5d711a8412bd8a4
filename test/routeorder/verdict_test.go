package routeorder

import (
	"maps"
	"net/http"
	"regexp"
	"slices"
	"strings"

	"github.com/refgate/refgate/internal/explain"
)

// findings has the messages of each object, as in "Ingress blue/web".
type findings map[string][]string

// aboutOrder tells a finding about route order from any other: it gives an example request.
var aboutOrder = regexp.MustCompile(`for example\W+[A-Z]+ [a-z]+://`)

func (f findings) warnOfOrder(r route) bool {
	return slices.ContainsFunc(f[r.String()], aboutOrder.MatchString)
}

const aboutOverflow = "its priority overflows"

func (f findings) warnOfOverflow(r route) bool {
	return slices.ContainsFunc(f[r.String()], func(message string) bool { return strings.Contains(message, aboutOverflow) })
}

func (f findings) String() string {
	var lines []string
	for _, owner := range slices.Sorted(maps.Keys(f)) {
		for _, message := range f[owner] {
			lines = append(lines, "finding: "+owner+": "+message)
		}
	}
	return strings.Join(lines, "\n")
}

// A verdict says whether an answer is right, and if not, whether that is allowed.
type verdict string

const (
	right      verdict = "right"
	reported   verdict = "wrong but reported"
	kongsOrder verdict = "left to Kong's order"

	wrong            verdict = "WRONG"
	unreported       verdict = "WRONG, and not reported on both objects"
	unclaimed        verdict = "WRONG, and no matching rule gives that answer"
	challengeMissed  verdict = "WRONG, and an ACME challenge was not reached"
	guardLostQuietly verdict = "WRONG, past a guard, and not reported on both objects"
)

func (v verdict) passes() bool {
	return slices.Contains([]verdict{right, reported, kongsOrder, explained, hedged}, v)
}

// An exchange is a request with its answer, and all that is needed to judge it.
type exchange struct {
	request request
	got     answer
	// contenders are the claims that match the request, with the rightful one first.
	contenders  []claim
	findings    findings
	explanation *explain.Explanation
}

func (x exchange) want() answer {
	if len(x.contenders) == 0 {
		return noRoute
	}
	return x.contenders[0].answerTo(x.request)
}

func (x exchange) isContested() bool {
	return slices.ContainsFunc(x.contenders, func(c claim) bool { return c.route.String() != x.contenders[0].route.String() })
}

// takers returns the claims that can have given the answer. Two rules of one object may give the same.
func (x exchange) takers() []claim {
	return slices.DeleteFunc(slices.Clone(x.contenders), func(c claim) bool { return !x.got.equals(c.answerTo(x.request)) })
}

// isReported reports whether both the claim that lost the request and the one that took it have a finding about order.
func (x exchange) isReported(loser claim) bool {
	isWarned := func(c claim) bool { return x.findings.warnOfOrder(c.route) }
	return isWarned(loser) && slices.ContainsFunc(x.takers(), isWarned)
}

// judgePlain allows no wrong answer.
func judgePlain(x exchange) verdict {
	switch {
	case x.got.equals(x.want()):
		return right
	case len(x.takers()) == 0:
		return unclaimed
	default:
		return wrong
	}
}

// judgeConditions allows a wrong answer that was reported, since the traditional routers cannot express every order.
func judgeConditions(x exchange) verdict {
	v := judgePlain(x)
	switch {
	case v != wrong:
		return v
	case x.isReported(x.contenders[0]):
		return reported
	case x.contenders[0].route.kind == grpcRoute && x.request.method != http.MethodPost:
		// It is no gRPC call, so that route would only have refused it.
		x.contenders = x.contenders[1:]
		return judgeConditions(x)
	default:
		return unreported
	}
}

// judgeKongsOrder allows a route with a regex or an annotation to win or lose by Kong's rules.
// It must not take an ACME challenge, nor lead a request past a guard in silence.
func judgeKongsOrder(x exchange) verdict {
	v := judgePlain(x)
	if v != wrong || !slices.ContainsFunc(x.contenders, claim.keepsKongsOrder) {
		return v
	}
	if first := x.contenders[0]; first.isChallenge() && first.hostRank(x.request.host) == exactHost {
		// Nothing can be put before a route whose priority overflows in Kong.
		if x.isReported(first) && slices.ContainsFunc(x.takers(), func(c claim) bool { return x.findings.warnOfOverflow(c.route) }) {
			return reported
		}
		return challengeMissed
	}
	takers := x.takers()
	if !slices.ContainsFunc(takers, claim.keepsKongsOrder) {
		return judgeAmongOrdinary(x)
	}
	// A regex has no place in the order, so it is never the rightful route.
	rightful := x.contenders[0]
	if rightful.match.pathType == regexPath || !bypassesGuard(takers, rightful) {
		return kongsOrder
	}
	if x.isReported(rightful) {
		return reported
	}
	return guardLostQuietly
}

// judgeAmongOrdinary is for a request that an ordinary route took. Those keep their order among themselves.
func judgeAmongOrdinary(x exchange) verdict {
	x.contenders = slices.DeleteFunc(slices.Clone(x.contenders), claim.keepsKongsOrder)
	v := judgeConditions(x)
	if v == right {
		return kongsOrder
	}
	return v
}

// bypassesGuard reports whether the takers, which are of one object, lack a guard of the rightful route.
// A path within the rightful one is taken to be an exception that its author means to make.
func bypassesGuard(takers []claim, rightful claim) bool {
	isLacking := func(guard string) bool { return !slices.Contains(takers[0].route.guards, guard) }
	isException := func(c claim) bool {
		if c.match.pathType == regexPath && len(c.match.stem()) <= len(rightful.match.stem())+1 {
			return false // It may take nearly all.
		}
		return c.match.isWithin(rightful.match)
	}
	return slices.ContainsFunc(rightful.route.guards, isLacking) && !slices.ContainsFunc(takers, isException)
}
