package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"log"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"
	"k8s.io/apimachinery/pkg/util/wait"

	"github.com/refgate/refgate/test/gateway"
	"github.com/refgate/refgate/test/sandbox"
)

const (
	patience = 5 * time.Minute
	// quietRounds is how many of KIC's translations, a second apart, must change nothing before its config counts as final.
	quietRounds = 8
)

// listeners are the ports behind the Services of scenarios/default/gateway.yaml, and those that the stream Ingresses name.
var listeners = []gateway.Listener{
	{Kind: gateway.HTTP, Port: 8000}, {Kind: gateway.HTTPS, Port: 8443},
	{Kind: gateway.TCP, Port: 9000}, {Kind: gateway.TCP, Port: 9001}, {Kind: gateway.TCP, Port: 9002}, {Kind: gateway.TCP, Port: 9003},
	{Kind: gateway.TLS, Port: 9443}, {Kind: gateway.TLS, Port: 9444}, {Kind: gateway.TLS, Port: 9445},
	{Kind: gateway.UDP, Port: 9053}, {Kind: gateway.UDP, Port: 9054}, {Kind: gateway.UDP, Port: 9055},
}

// A runner starts a controller with the given flags, and returns once the gateway has its whole config.
type runner func(ctx context.Context, kong *gateway.Gateway, flags []string, log io.Writer) error

// record keeps in dir the config that each controller loads into a stand-in gateway.
func record(ctx context.Context, kic, dir string) (err error) {
	if info, err := os.Stat(kic); err != nil || info.IsDir() {
		return fmt.Errorf("there is no binary at %q: run make compare KIC=path/to/binary", kic)
	}
	kic, err = filepath.Abs(kic)
	if err != nil {
		return err
	}
	scenarios, err := readScenarios()
	if err != nil {
		return err
	}
	// KIC reads the stream routes and BackendTLSPolicy at versions that only this channel serves.
	gatewayCRDs, err := sandbox.GatewayAPICRDs("experimental")
	if err != nil {
		return err
	}
	cluster, err := sandbox.StartCluster(ctx, sandbox.ClusterOptions{
		CRDs: []string{
			sandbox.KongCRDs(), sandbox.Path("test", "testdata", "deprecated-crds"), gatewayCRDs,
			sandbox.Path("test", "bench", "testdata", "kongconsumergroups.yaml"), // KIC needs it to serve consumers.
		},
	})
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, cluster.Stop()) }()
	if err := errors.Join(os.MkdirAll(dir, 0o700), applyScenarios(ctx, cluster, scenarios)); err != nil {
		return err
	}
	log.Printf("Applied %d scenarios", len(scenarios))

	// KIC acts on the statuses that it finds, so it has to be done before Refgate writes any.
	if err := recordAll(ctx, dir, "kic", kicRunner(cluster, kic)); err != nil {
		return err
	}
	return recordAll(ctx, dir, "refgate", refgateRunner(cluster))
}

func recordAll(ctx context.Context, dir, controller string, run runner) error {
	for _, flavor := range flavors {
		log.Printf("Running %s on %s", controller, flavor)
		group, ctx := errgroup.WithContext(ctx)
		for _, s := range suites {
			group.Go(func() error {
				kong, err := gateway.Start(gateway.Options{Flavor: flavor, Listeners: listeners})
				if err != nil {
					return err
				}
				defer kong.Stop()
				logFile, err := os.Create(resultFile(dir, s, flavor, controller, ".log"))
				if err != nil {
					return err
				}
				defer logFile.Close()
				flags := slices.Concat(s.flags, []string{
					"--kong-admin-url=" + kong.AdminURL(), "--publish-service=gateway/proxy", "--publish-service-udp=gateway/proxy-udp",
					"--anonymous-reports=false",
				})
				posted := keepPosted(kong)
				if err := run(ctx, kong, flags, logFile); err != nil {
					return fmt.Errorf("%s: %w; see %s", controller, err, logFile.Name())
				}
				return os.WriteFile(resultFile(dir, s, flavor, controller, ".json"), *posted.Load(), 0o600)
			})
		}
		if err := group.Wait(); err != nil {
			return err
		}
	}
	return nil
}

// keepPosted keeps the last config that is sent. Were it refused, the one that is loaded would be out of date.
func keepPosted(kong *gateway.Gateway) *atomic.Pointer[[]byte] {
	var posted atomic.Pointer[[]byte]
	kong.InterceptAdmin(func(next http.Handler) http.Handler {
		return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			if r.Method == http.MethodPost && r.URL.Path == "/config" {
				body, _ := io.ReadAll(r.Body) // The gateway refuses one that is cut short.
				posted.Store(&body)
				r.Body = io.NopCloser(bytes.NewReader(body))
			}
			next.ServeHTTP(w, r)
		})
	})
	return &posted
}

// refgateRunner relies on the first load being the whole config.
func refgateRunner(cluster *sandbox.Cluster) runner {
	return func(ctx context.Context, kong *gateway.Gateway, flags []string, log io.Writer) error {
		args := append([]string{"--route-order=kic"}, flags...)
		controller, err := cluster.StartController(ctx, sandbox.ControllerOptions{Args: args, Output: log})
		if err != nil {
			return err
		}
		defer controller.Kill()
		return await(ctx, controller.Process, func(context.Context) bool { return kong.Loads() > 0 })
	}
}

// kicRunner has to wait for quiet: KIC pushes what it has so far, and does not tell when that is all.
func kicRunner(cluster *sandbox.Cluster, path string) runner {
	return func(ctx context.Context, kong *gateway.Gateway, flags []string, log io.Writer) error {
		metricsAddr, metricsErr := sandbox.FreeAddr()
		healthAddr, healthErr := sandbox.FreeAddr()
		if err := errors.Join(metricsErr, healthErr); err != nil {
			return err
		}
		// Its diagnostics server cannot be bound to loopback, so neither flag that starts it may be set.
		process, err := sandbox.StartProcess(path, slices.Concat(flags, []string{
			"--kubeconfig=" + cluster.Kubeconfig, "--metrics-bind-address=" + metricsAddr, "--health-probe-bind-address=" + healthAddr,
			"--dump-config=false", "--profiling=false", "--admission-webhook-listen=off", "--proxy-sync-seconds=1",
			"--enable-controller-kong-custom-entity=false", "--enable-controller-kong-license=false",
		}), nil, log)
		if err != nil {
			return err
		}
		defer process.Kill()

		var loads int
		var quietSince float64
		return await(ctx, process, func(ctx context.Context) bool {
			metrics, err := scrape(ctx, metricsAddr)
			if err != nil {
				return false
			}
			rounds, _ := metrics.Sum("ingress_controller_translation_count")
			if kong.Loads() != loads || kong.Posts() == 0 {
				loads, quietSince = kong.Loads(), rounds
			}
			return rounds >= quietSince+quietRounds
		})
	}
}

func await(ctx context.Context, process *sandbox.Process, done func(context.Context) bool) error {
	return wait.PollUntilContextTimeout(ctx, 250*time.Millisecond, patience, true, func(ctx context.Context) (bool, error) {
		select {
		case <-process.Done():
			return false, errors.Join(errors.New("it exited"), process.Wait(ctx))
		default:
			return done(ctx), nil
		}
	})
}

func scrape(ctx context.Context, addr string) (*sandbox.Metrics, error) {
	req, err := http.NewRequestWithContext(ctx, http.MethodGet, "http://"+addr+"/metrics", http.NoBody)
	if err != nil {
		return nil, err
	}
	resp, err := http.DefaultClient.Do(req)
	if err != nil {
		return nil, err
	}
	defer resp.Body.Close()
	text, err := io.ReadAll(resp.Body)
	if err != nil {
		return nil, err
	}
	return sandbox.ParseMetrics(string(text))
}
