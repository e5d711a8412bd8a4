package e2e

import (
	"fmt"
	"testing"
)

// consumerOfAbsentSecrets returns a consumer of the env's class, for any namespace.
func (e *env) consumerOfAbsentSecrets(name string, count int) string {
	names := make([]string, count)
	for i := range names {
		names[i] = fmt.Sprint("absent-", i)
	}
	return e.expand(consumer(name, names...))
}

// At full size the limits are those of config/default.
func TestNamesOfAbsentSecretsLeaveOthersTheirShare(t *testing.T) {
	inBothWatchModes(t, func(t *testing.T, watchFlag string) {
		each := 10
		if *long {
			each = 5000
		}
		e := newEnv(t)
		args := []string{watchFlag, fmt.Sprint("--max-references=", 2*each), fmt.Sprint("--max-references-per-namespace=", each)}
		first, watchFirst := e.tenant("first")
		second, watchSecond := e.tenant("second")
		e.start(append(args, watchFirst, watchSecond)...)
		first.apply(e.consumerOfAbsentSecrets("first", each))
		second.apply(e.consumerOfAbsentSecrets("second", each))
		e.eventually(e.metric("refgate_references", float64(2*each)))

		pair := e.ca.Issue(host("app"))
		e.apply(tlsSecret("cert", pair), ingress{name: "app", tlsSecret: "cert"}.yaml())
		e.eventually(e.presents("app", pair), e.overBudget(1))
		e.now(e.notWarned("Ingress/app"))
		if *long { // To confirm so many absences would take minutes.
			return
		}

		e.everyLoadPasses(e.kong, e.presents("app", pair))
		e.restart()
		e.flush()
		e.now(e.overBudget(1))
	})
}

func TestTakingAShareOfTheBytesBackOpensNoRoute(t *testing.T) {
	t.Parallel()
	for _, policy := range []string{"close", "skip"} {
		t.Run(policy, func(t *testing.T) {
			e := newEnv(t)
			greedy, watchGreedy := e.tenant("greedy")
			greedy.applyPaddedGuard("older", e.ns, 10_000)
			e.start(watchGreedy, "--max-held-bytes=21000", "--unresolved-plugin="+policy)
			greedy.applyPaddedGuard("newer", e.ns, 10_000)
			e.eventually(e.answers(request{host: "newer"}, 401))

			e.onlyAnswers([]request{{host: "older"}, {host: "newer"}}, []int{401, 503}, func() {
				e.applyPaddedGuard("small", e.ns, 2000)
				e.eventually(e.answers(request{host: "small"}, 401), e.answers(request{host: "newer"}, 503),
					e.answers(request{host: "older"}, 401), greedy.warned("KongPlugin/newer", "is over budget", "are closed"))

				e.delete(plugin("small", "key-auth"))
				e.eventually(e.answers(request{host: "newer"}, 401), e.overBudget(0))
			})
		})
	}
}
