package main

import (
	"context"
	"fmt"
	"io"
	"net/http"
	"time"

	"github.com/refgate/refgate/test/gateway"
)

// The pause between two requests for an app grows with the wait. A time is then at most 2% or
// shortestProbePause too long, and the requests take little of Kong's CPU during a long wait.
const (
	shortestProbePause = 2 * time.Millisecond
	longestProbePause  = 200 * time.Millisecond
	probePauseDivisor  = 50
)

// A postgresKong is Kong on a new database, with the apps' backends. It observes a controller by the traffic.
type postgresKong struct {
	*gateway.Gateway
	backends *appBackends
	client   *http.Client
}

func startPostgresKong(apps *state) (*postgresKong, error) {
	kong, err := gateway.Start(gateway.Options{
		Database: true, DBUpdateFrequency: gateway.KongDefaultFrequency, WorkerStateUpdateFrequency: gateway.KongDefaultFrequency,
	})
	if err != nil {
		return nil, err
	}
	k := &postgresKong{Gateway: kong, backends: newAppBackends(), client: &http.Client{Transport: &http.Transport{}}}
	for _, port := range apps.appPorts {
		if err := k.backends.listen(port); err != nil {
			k.close()
			return nil, err
		}
	}
	return k, nil
}

func (k *postgresKong) close() {
	k.client.CloseIdleConnections()
	k.Stop()
	k.backends.close()
}

// await returns when the last app has answered. It asks for one after another, which is part of the time.
func (k *postgresKong) await(ctx context.Context, want *state) (time.Time, error) {
	for app := range want.appPorts {
		if err := k.awaitApp(ctx, want, app); err != nil {
			return time.Time{}, err
		}
	}
	return time.Now(), nil
}

func (k *postgresKong) awaitApp(ctx context.Context, want *state, app int) error {
	start := time.Now()
	for {
		problem := k.probe(ctx, want, app)
		if problem == nil {
			return nil
		}
		if err := pause(ctx, min(max(time.Since(start)/probePauseDivisor, shortestProbePause), longestProbePause)); err != nil {
			return fmt.Errorf("app %d of %d: %w: %w", app+1, len(want.appPorts), problem, err)
		}
	}
}

// probe returns nil if a request passes the app's key-auth plugin and reaches its current endpoint.
func (k *postgresKong) probe(ctx context.Context, want *state, app int) error {
	req, err := http.NewRequestWithContext(ctx, http.MethodGet, "http://"+k.HTTPAddr()+"/"+appPath(app), http.NoBody)
	if err != nil {
		return err
	}
	req.Host = appMeta(app).Name + ".bench.test"
	req.Header.Set("apikey", want.keys[0])
	resp, err := k.client.Do(req)
	if err != nil {
		return err
	}
	defer resp.Body.Close()
	body, err := io.ReadAll(resp.Body)
	if err != nil {
		return err
	}
	if string(body) != backendAnswer(want.appPorts[app], consumer(0).GetName()) {
		return fmt.Errorf("the answer was %s: %s", resp.Status, body)
	}
	return nil
}

func (k *postgresKong) cpuSeconds() (float64, error) {
	master, err := k.MasterPID()
	if err != nil {
		return 0, err
	}
	return familyCPUSeconds(master)
}

// countCalls counts the Admin API calls from a moment to the last write. The reads after that are those that go on all the time.
func (k *postgresKong) countCalls(from time.Time) (writes, reads int) {
	readsSoFar := 0
	for _, call := range k.Calls() {
		switch {
		case call.At.Before(from):
		case call.IsWrite():
			writes, reads = writes+1, readsSoFar
		default:
			readsSoFar++
		}
	}
	return writes, reads
}
