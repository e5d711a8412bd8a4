package cluster

import (
	"fmt"
	"net/http"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/refgate/refgate/internal/object"
)

// The caches of two API servers are at different versions, and a watch may have followed the one that is ahead.
func TestCacheThatLagsIsNoSignOfARestore(t *testing.T) {
	for name, tc := range map[string]struct {
		cached, inEtcd, want string
		signs                uint64
	}{
		"up to date": {cached: "20", inEtcd: "30", want: "20"},
		"lagging":    {cached: "19", inEtcd: "30", want: "30"},
		"restored":   {cached: "5", inEtcd: "6", want: "6", signs: 1},
	} {
		t.Run(name, func(t *testing.T) {
			informers := informersFor(t, func(w http.ResponseWriter, r *http.Request) {
				switch {
				case r.URL.Path == "/version":
					fmt.Fprint(w, `{"gitVersion": "v1.30.0"}`)
				case r.URL.Query().Get("resourceVersion") == cachedVersion:
					writeList(w, tc.cached)
				default:
					writeList(w, tc.inEtcd)
				}
			}, Watch{Kind: object.Secret, LabelSelector: "konghq.com/ca-cert=true"})
			l := informers.listWatches[object.Secret][0]
			l.cursor.Reset("20")

			_, err := l.ListWithContext(t.Context(), metav1.ListOptions{})
			require.NoError(t, err)
			signs, _ := informers.Health.Restoration()
			assert.Equal(t, tc.signs, signs)
			assert.Equal(t, tc.want, l.cursor.Version())
		})
	}
}
