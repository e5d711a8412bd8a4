package e2e

import (
	"net/http"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/require"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

func TestRestartLoadsNothingAndRewritesNothing(t *testing.T) {
	e := newEnv(t)
	e.useProxy()
	complete := e.applySite()
	// A broken reference must not cost a write on each start either.
	e.apply(consumer("bob", "missing"))
	e.start()
	e.eventually(complete, e.published("site", publishedIP), e.published("plain", publishedIP),
		e.programmed(consumer("alice"), metav1.ConditionTrue), e.programmed(consumer("bob"), metav1.ConditionFalse))
	loads := e.kong.Loads()

	var mu sync.Mutex
	var writes []string
	e.restart(func() {
		e.intercept(func(_ http.ResponseWriter, r *http.Request) bool {
			if r.Method != http.MethodGet && !strings.Contains(r.URL.Path, "/events") {
				mu.Lock()
				defer mu.Unlock()
				writes = append(writes, r.URL.Path)
			}
			return false
		})
	})
	flushed := e.flush()
	e.eventually(e.published(flushed, publishedIP))

	require.Equal(t, loads+1, e.kong.Loads(), "loads, one of them for the flush")
	mu.Lock()
	defer mu.Unlock()
	require.NotEmpty(t, writes)
	for _, path := range writes {
		require.Contains(t, path, flushed)
	}
}

func TestChangesThatDoNotAffectTheConfigAreNotPushed(t *testing.T) {
	e := newEnv(t)
	data := fields{"config": "key_names: [apikey]"}
	e.apply(secret("guard", data), plugin("guard", "key-auth", configFrom("guard")), ingress{name: "app", plugins: "guard"}.yaml())
	e.start()
	posts := e.kong.Posts()

	e.apply(
		labelled("Secret", "guard", fields{"team": "a"}, data),
		ingress{name: "app", plugins: "guard", annotations: fields{"example.com/owner": "a"}}.yaml(),
		ingress{name: "foreign", class: "other"}.yaml(),
		service("unrouted", e.echo, nil),
	)
	e.flush()
	require.Equal(t, posts+1, e.kong.Posts(), "pushes, one of them for the flush")
}
