package conformance

import (
	"io/fs"
	"regexp"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/require"
	"k8s.io/apimachinery/pkg/runtime"
	gatewayv1 "sigs.k8s.io/gateway-api/apis/v1"
	upstream "sigs.k8s.io/gateway-api/conformance"

	"github.com/refgate/refgate/test/sandbox"
)

var (
	documentBreak = regexp.MustCompile(`(?m)^---.*$`)
	tlsListener   = regexp.MustCompile(`(?m)\bprotocol: TLS$`)
	port443       = regexp.MustCompile(`(?m)\bport: 443$`)
)

// readManifests returns the suite's manifests, and the Gateways in them.
//
// The suite dials a TLS listener's port with no hook in between, and only root
// could listen on 443. So those listeners, and nothing else, move to 4443.
func readManifests(t *testing.T) (manifests fstest.MapFS, gateways []*gatewayv1.Gateway) {
	files, err := fs.Glob(upstream.Manifests, "tests/*.yaml")
	require.NoError(t, err)
	manifests = fstest.MapFS{}
	for _, file := range append(files, "base/manifests.yaml") {
		text, err := fs.ReadFile(upstream.Manifests, file)
		require.NoError(t, err)
		documents := documentBreak.Split(string(text), -1)
		for i, document := range documents {
			if !strings.Contains(document, "\nkind: Gateway\n") {
				continue
			}
			if tlsListener.MatchString(document) {
				documents[i] = port443.ReplaceAllString(document, "port: 4443")
			}
			objects, err := sandbox.Decode(documents[i])
			require.NoError(t, err, file)
			gateway := &gatewayv1.Gateway{}
			require.NoError(t, runtime.DefaultUnstructuredConverter.FromUnstructured(objects[0].Object, gateway), file)
			gateways = append(gateways, gateway)
		}
		manifests[file] = &fstest.MapFile{Data: []byte(strings.Join(documents, "---"))}
	}
	return manifests, gateways
}
