package main

import (
	"context"
	"errors"

	"github.com/refgate/refgate/test/sandbox"
)

// serverCost is what the API server has done so far, by its own count.
type serverCost struct{ cpuSeconds, secretsFromEtcd float64 }

func (s *site) serverMetrics(ctx context.Context) (*sandbox.Metrics, error) {
	text, err := s.Clientset.Discovery().RESTClient().Get().AbsPath("/metrics").DoRaw(ctx)
	if err != nil {
		return nil, err
	}
	return sandbox.ParseMetrics(string(text))
}

func (s *site) serverCost(ctx context.Context) (serverCost, error) {
	metrics, err := s.serverMetrics(ctx)
	if err != nil {
		return serverCost{}, err
	}
	cpu, hasCPU := metrics.Sum("process_cpu_seconds_total")
	fetched, hasFetched := metrics.Sum("apiserver_storage_list_fetched_objects_total", "resource=secrets")
	if !hasCPU || !hasFetched {
		return serverCost{}, errors.New("the API server does not export its CPU time, or the Secrets that its lists read from etcd")
	}
	return serverCost{cpuSeconds: cpu, secretsFromEtcd: fetched}, nil
}
