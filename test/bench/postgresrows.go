package main

import (
	"context"

	coordinationv1 "k8s.io/api/coordination/v1"
	"k8s.io/apimachinery/pkg/fields"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/refgate/refgate/test/bench/report"
)

const smallPostgresName = "postgres-200"

// databaseRow is a row of apps on Kong with PostgreSQL. Its one consumer has the key that lets requests reach the backends.
func databaseRow(name string, apps int) row {
	r := appRow(name, "Kong with PostgreSQL, one endpoint changes", apps)
	r.cluster, r.needsKong, r.database = "postgres", true, true
	r.load = func(ctx context.Context, s *site) error {
		if err := s.addConsumers(ctx, 1); err != nil {
			return err
		}
		return s.addApps(ctx, apps)
	}
	r.prepare = func(ctx context.Context, s *site) error { return s.deleteLeaderLeases(ctx) }
	r.exercise = func(ctx context.Context, t *trial) error { return t.timeEndpointMoves(ctx) }
	r.metrics = []report.Metric{report.Start, report.EndpointTraffic, report.KongChangeCPU, report.AdminWrites, report.AdminReads}
	return r
}

func smallPostgresRow(apps int) row {
	r := databaseRow(smallPostgresName, apps)
	r.targets = []report.Target{ofKIC(report.Start, 1), ofKIC(report.EndpointTraffic, 1)}
	return r
}

func postgresRow(apps int) row {
	r := databaseRow("postgres-2000", apps)
	r.targets = []report.Target{ofKIC(report.Start, 1), {Metric: report.EndpointTraffic, Limit: 0.1}, ofKIC(report.EndpointTraffic, 1)}
	return r
}

func largePostgresRow(apps int) row {
	r := databaseRow("postgres-5000", apps)
	r.without[report.KIC] = "the row compares Refgate with itself in row " + smallPostgresName
	for _, m := range []report.Metric{report.AdminWrites, report.AdminReads} {
		r.targets = append(r.targets, report.Target{Metric: m, Base: &report.Base{Row: smallPostgresName, Factor: 1}})
	}
	return r
}

// deleteLeaderLeases spares a controller the wait for the Lease of the one before, which was killed while it held it.
func (s *site) deleteLeaderLeases(ctx context.Context) error {
	others := client.MatchingFieldsSelector{Selector: fields.OneTermNotEqualSelector("metadata.name", busyLease)}
	return s.Client.DeleteAllOf(ctx, &coordinationv1.Lease{}, client.InNamespace(systemNamespace), others)
}
