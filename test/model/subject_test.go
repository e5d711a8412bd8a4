package model

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/refgate/refgate/test/gateway"
	"github.com/refgate/refgate/test/sandbox"
)

// A subject is a controller under test, with its own way to the API server and its own gateways.
type subject struct {
	mode       string
	proxy      *sandbox.Proxy
	controller *sandbox.Controller
	args       []string
	kongs      []*gateway.Gateway
	auditor    *auditor
}

func (r *run) startSubject(mode string, writesStatus bool) *subject {
	t := r.t
	proxy, err := r.cluster.StartProxy()
	require.NoError(t, err)
	t.Cleanup(proxy.Close)
	s := &subject{mode: mode, proxy: proxy, auditor: &auditor{pins: r.pins}}
	args := []string{
		"--secret-watch=" + mode, "--watch-renewal=1m", "--proxy-timeout-seconds=3", "--publish-status-address=192.0.2.250",
		fmt.Sprint("--update-status=", writesStatus), fmt.Sprint("--emit-kubernetes-events=", writesStatus),
	}
	for range 2 {
		kong, err := gateway.Start(gateway.Options{Flavor: string(profile().Flavor), Listeners: listeners})
		require.NoError(t, err)
		t.Cleanup(kong.Stop)
		kong.OnLoad(s.auditor.audit)
		s.kongs, args = append(s.kongs, kong), append(args, "--kong-admin-url="+kong.AdminURL())
	}
	s.args = args
	s.controller = r.startController(s, args)
	return s
}

// startController starts a controller for the subject, and checks its log when the test ends.
func (r *run) startController(s *subject, args []string) *sandbox.Controller {
	t := r.t
	controller, err := r.cluster.StartController(t.Context(), sandbox.ControllerOptions{Proxy: s.proxy, Args: args})
	require.NoError(t, err)
	t.Cleanup(func() {
		controller.Kill()
		log := controller.Log()
		for _, sign := range []string{"DATA RACE", "panic:", "Observed a panic", "PRIVATE KEY", confidential} {
			if i := strings.Index(log, sign); i >= 0 {
				t.Errorf("the log of --secret-watch=%s has %q:\n%s", s.mode, sign, log[max(0, i-500):min(len(log), i+5000)])
			}
		}
		if t.Failed() {
			t.Logf("the log of --secret-watch=%s ends:\n%s", s.mode, log[max(0, len(log)-6000):])
		}
	})
	return controller
}

// violation returns what has gone wrong beyond repair, if anything has.
func (s *subject) violation() error {
	select {
	case <-s.controller.Done():
		return errors.New("the controller has exited")
	default:
		return s.auditor.err()
	}
}

// compare says how the subject differs from what is expected, and whether it retains a last good version.
func (s *subject) compare(ctx context.Context, want *expectation) (retains bool, err error) {
	defer func() {
		if err != nil {
			err = fmt.Errorf("--secret-watch=%s: %w", s.mode, err)
		}
	}()
	if err := s.controller.Ready(ctx); err != nil {
		return false, err
	}
	metrics, err := s.controller.Metrics(ctx)
	if err != nil {
		return false, err
	}
	if n, _ := metrics.Sum("refgate_retained_versions"); n > 0 {
		return true, fmt.Errorf("%v versions are retained", n)
	}
	for i, kong := range s.kongs {
		if got := kong.Config(); !bytes.Equal(got, want.body) {
			unread, _ := metrics.Sum("refgate_backend_references", "state=unknown")
			return false, fmt.Errorf("gateway %d, with %v backends unread: %w", i, unread, mismatch{want: want.body, got: got})
		}
	}
	for series, value := range want.gauges(s.mode) {
		words := strings.Fields(series)
		if got, found := metrics.Sum(words[0], words[1:]...); !found || int(got) != value {
			return false, fmt.Errorf("%s is %v, want %d", series, got, value)
		}
	}
	return false, nil
}

// A mismatch is two configs. It is compared only when it is printed.
type mismatch struct{ want, got []byte }

func (m mismatch) Error() string {
	var want, got bytes.Buffer
	_, _ = json.Indent(&want, m.want, "", " "), json.Indent(&got, m.got, "", " ") // A gateway with no config shows as empty.
	var out printer
	assert.Equal(&out, want.String(), got.String())
	_, diff, _ := strings.Cut(out.String(), "Diff:")
	return "its config is not a fresh translation:" + diff
}

// A printer takes down what testify says.
type printer struct{ strings.Builder }

func (p *printer) Errorf(format string, args ...any) { fmt.Fprintf(p, format, args...) }
