package cluster

import (
	"fmt"
	"net/http"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/refgate/refgate/internal/object"
)

func TestVersionOfKubernetesIsAskedForUntilItIsKnown(t *testing.T) {
	const version, cachedList, consistentList = "version", "cached list", "consistent list"
	for name, tc := range map[string]struct {
		firstStatus    int
		firstListFails bool
		wantRequests   []string
	}{
		"answered":   {http.StatusOK, false, []string{version, cachedList, cachedList, cachedList}},
		"refused":    {http.StatusForbidden, false, []string{version, consistentList, version, cachedList, cachedList}},
		"broken":     {http.StatusInternalServerError, false, []string{version, consistentList, version, cachedList, cachedList}},
		"overloaded": {http.StatusTooManyRequests, true, []string{version, version, cachedList, cachedList}},
	} {
		t.Run(name, func(t *testing.T) {
			var mu sync.Mutex
			var requests []string
			watch := Watch{Kind: object.Secret, LabelSelector: "konghq.com/ca-cert=true"}
			informers := informersFor(t, func(w http.ResponseWriter, r *http.Request) {
				mu.Lock()
				defer mu.Unlock()
				switch {
				case r.URL.Path == "/version":
					if len(requests) == 0 {
						w.WriteHeader(tc.firstStatus)
					}
					requests = append(requests, version)
					fmt.Fprint(w, `{"gitVersion": "v1.30.0"}`)
				case r.URL.Query().Get("resourceVersion") == cachedVersion:
					requests = append(requests, cachedList)
					writeList(w, "7")
				default:
					requests = append(requests, consistentList)
					writeList(w, "7")
				}
			}, watch)
			client := informers.listWatches[object.Secret][0].client

			_, err := client.List(t.Context(), watch, "")
			assert.Equal(t, tc.firstListFails, err != nil, "the first list's error is %v", err)
			for range 2 {
				_, err = client.List(t.Context(), watch, "")
				require.NoError(t, err)
			}
			mu.Lock()
			defer mu.Unlock()
			assert.Equal(t, tc.wantRequests, requests)
		})
	}
}
