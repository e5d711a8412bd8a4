package routeorder

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/refgate/refgate/internal/explain"
)

// The verdicts on what explain says of a request.
const (
	explained verdict = "explain agrees"
	hedged    verdict = "explain names it among the routes that Kong may choose"

	misexplained verdict = "WRONG, explain predicts another answer"
	needlessly   verdict = "WRONG, explain is unsure among plain hosts and paths"
)

func (tr translation) explain(t *testing.T, q request) *explain.Explanation {
	t.Helper()
	headers := http.Header{}
	for name, value := range merge(q.headers, map[string]string{"Host": q.hostHeader(), "apikey": consumer}) {
		headers.Set(name, value)
	}
	scheme := "http"
	if q.isGRPC {
		scheme = "grpc"
	}
	asked, err := explain.NewRequest(q.method, scheme+"://"+q.host+q.withQuery(q.path), headers)
	require.NoError(t, err)
	return explain.Explain(tr.served, asked)
}

// judgeExplanation compares an explanation with the answer that the gateway gave, right or wrong.
func judgeExplanation(e *explain.Explanation, got answer, mayHedge bool) verdict {
	mayWin := slices.DeleteFunc(slices.Clone(e.Losers), func(l explain.Loser) bool { return !l.MayWin })
	isTaker := func(l explain.Loser) bool {
		return wholeName(l.Name) == wholeName(got.kongRoute) || got.status == http.StatusUnsupportedMediaType && l.Object.Kind == grpcRoute
	}
	switch {
	case len(mayWin) > 0 && !mayHedge:
		return needlessly
	case predictionOf(e) == ofWholeRoute(got):
		return explained
	case slices.ContainsFunc(mayWin, isTaker):
		return hedged
	default:
		return misexplained
	}
}

func predictionOf(e *explain.Explanation) answer {
	if e.Answer != nil {
		return answer{status: e.Answer.Status}
	}
	predicted := answer{
		kongRoute: wholeName(e.Route.Name), status: http.StatusOK, owner: e.Route.Object.String(),
		path: strings.TrimSuffix(e.Backend.Path+"?"+e.Backend.Query, "?"),
	}
	predicted.authenticated = slices.ContainsFunc(e.Plugins, func(p explain.Plugin) bool { return p.Type == keyAuth && p.Skipped == "" })
	for _, service := range e.Backend.Services {
		predicted.backend += fmt.Sprintf("%s/%s", service.Namespace, service.Name)
	}
	return predicted
}

// ofWholeRoute leaves out which part or copy of a route gave an answer, since they all give the same.
func ofWholeRoute(a answer) answer {
	a.kongRoute = wholeName(a.kongRoute)
	return a
}

func wholeName(kongRoute string) string {
	name, _, _ := strings.Cut(kongRoute, "~")
	return name
}
