package e2e

import (
	"encoding/json"
	"fmt"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/stretchr/testify/require"

	"github.com/refgate/refgate/internal/translate/scenario"
	"github.com/refgate/refgate/test/gateway"
	"github.com/refgate/refgate/test/sandbox"
	"github.com/refgate/refgate/test/traffic"
)

// A reader follows one section of docs/guide.md.
type reader struct {
	*env
	// section is the text of the section.
	section string
	// dir is the working and home directory of the reader's shell.
	dir string
	// kongs has a gateway for each router flavor that the guide speaks of.
	kongs map[string]*gateway.Gateway
}

// newShellDir returns a directory with the examples, kubectl and refgate.
func newShellDir(e *env) string {
	dir := e.t.TempDir()
	kubectl, err := sandbox.Tool("kubectl")
	require.NoError(e.t, err)
	refgate, err := sandbox.Binary()
	require.NoError(e.t, err)
	for name, target := range map[string]string{"examples": sandbox.Path("examples"), "kubectl": kubectl, "refgate": refgate} {
		require.NoError(e.t, os.Symlink(target, filepath.Join(dir, name)))
	}
	return dir
}

var shellBlock = regexp.MustCompile("(?s)```sh\n(.*?)```")

// runCommands runs the section's commands as they are written, and returns their output.
func (r reader) runCommands() string {
	r.t.Helper()
	blocks := shellBlock.FindAllStringSubmatch(r.section, -1)
	require.Len(r.t, blocks, 1, "blocks of commands in the section")
	return r.shell(blocks[0][1])
}

func (r reader) shell(script string) string {
	r.t.Helper()
	cmd := exec.CommandContext(r.t.Context(), "/bin/sh", "-ec", script)
	cmd.Dir = r.dir
	cmd.Env = []string{"PATH=" + r.dir, "HOME=" + r.dir, "KUBECONFIG=" + r.cluster.Kubeconfig, "API_KEY=" + partnerKey}
	out, err := cmd.CombinedOutput()
	require.NoError(r.t, err, "%s\n%s", script, out)
	return string(out)
}

func (r reader) writeFile(name, content string) {
	r.t.Helper()
	require.NoError(r.t, os.WriteFile(filepath.Join(r.dir, name), []byte(content), 0o600))
}

// endpoints returns the EndpointSlice that a cluster would make for a Service with one Pod.
func endpoints(service, portName, ip string, port int) string {
	return fmt.Sprintf(`
apiVersion: discovery.k8s.io/v1
kind: EndpointSlice
metadata: {name: %[1]s, labels: {kubernetes.io/service-name: %[1]s}}
addressType: IPv4
ports: [{name: %s, port: %d}]
endpoints: [{addresses: [%s]}]
`, service, portName, port, ip)
}

func get(url string, headers fields) scenario.Call { return scenario.Call{URL: url, Headers: headers} }

// An expectation says how an answer differs from what the guide promises, or returns nil.
type expectation func(traffic.Answer) error

// gets checks the answer of every gateway to a call.
func (r reader) gets(call scenario.Call, expectations ...expectation) check {
	return func() error {
		for flavor, kong := range r.kongs {
			answer, err := traffic.Send(r.t.Context(), kong, call)
			if err != nil {
				return err
			}
			for _, expect := range expectations {
				if err := expect(answer); err != nil {
					return fmt.Errorf("%s under %s: %w; the answer is %+v", call.URL, flavor, err, answer)
				}
			}
		}
		return nil
	}
}

func expectPart[T comparable](what string, want T, part func(traffic.Answer) T) expectation {
	return func(answer traffic.Answer) error {
		return equal(what, want, func() (T, error) { return part(answer), nil })()
	}
}

func withStatus(want int) expectation {
	return expectPart("the status", want, func(a traffic.Answer) int { return a.Status })
}

func withHeader(name, want string) expectation {
	return expectPart(name, want, func(a traffic.Answer) string { return a.Header.Get(name) })
}

func withCertificate(commonName string) expectation {
	return expectPart("the certificate", commonName, func(a traffic.Answer) string { return a.Certificate })
}

// atBackend expects a part of the request as an echo backend got it.
func atBackend(part func(sandbox.Echoed) string, want string) expectation {
	return func(answer traffic.Answer) error {
		if err := withStatus(http.StatusOK)(answer); err != nil {
			return err
		}
		return equal("what the backend got", want, func() (string, error) {
			var echoed sandbox.Echoed
			err := json.Unmarshal([]byte(answer.Body), &echoed)
			return part(echoed), err
		})()
	}
}

// asQuoted expects an answer of the gateway's own. The section must quote its status and message on one line.
func (r reader) asQuoted(status int, message string) expectation {
	r.t.Helper()
	require.Regexp(r.t, fmt.Sprintf("%d.*`%s`", status, regexp.QuoteMeta(message)), r.section)
	return func(answer traffic.Answer) error {
		if answer.Status != status || !strings.Contains(answer.Body, message) {
			return fmt.Errorf("want %d %q", status, message)
		}
		return nil
	}
}
