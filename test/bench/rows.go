package main

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/refgate/refgate/test/bench/report"
)

// A row is a scenario. Each begins with two Ingresses, each with a TLS Secret
// and a Service of its own, unless it sets ingresses.
type row struct {
	name, title string
	// cluster names a cluster that neighbouring rows share. Empty, the row has its own.
	cluster    string
	ingresses  population
	gatewayAPI bool
	// load adds the row's other objects.
	load func(context.Context, *site) error
	// garbage is how many bytes load adds that nothing references. If set,
	// Refgate is measured before the load as well.
	garbage int

	// withoutStatus turns status updates off. On a large set the first controller
	// to run would make the writes, and spare the others.
	withoutStatus bool
	refgateArgs   []string
	// overlay names the directory in config whose settings for memory Refgate gets.
	overlay    string
	refgateEnv []string
	// latency is added to each of a controller's round trips to the API server.
	latency time.Duration
	// needsKong is true if the row is about Kong's own work.
	needsKong bool
	// database gives Kong a PostgreSQL, which is new for each run.
	database bool
	// withSelector has KIC measured with its --secret-label-selector as well.
	withSelector bool
	// without gives the reason for each peer that the row leaves out.
	without map[report.Controller]string

	// prepare runs before each start, and exercise once the config is complete.
	prepare  func(context.Context, *site) error
	exercise func(context.Context, *trial) error

	metrics []report.Metric
	targets []report.Target
}

// A population is a number of Ingresses. Each group of them shares a TLS Secret and a Service.
type population struct{ groups, perGroup int }

func rowNames() (names []string) {
	for _, r := range allRows(1) {
		names = append(names, r.name)
	}
	return names
}

// allRows returns the table, with the number of objects divided by divisor.
func allRows(divisor int) []row {
	thousand := 1000 / divisor
	large := garbageRow("secrets-1mb", "Secrets of 1 MB", thousand, 1e6, garbageSecret)
	large.targets = append(large.targets, report.Target{Metric: report.PeakRSS, Limit: 64 << 20})
	large.metrics = append(large.metrics, report.ServerCPU, report.EtcdSecrets)
	large.targets = append(large.targets, report.Target{Metric: report.EtcdSecrets, Limit: 10})
	return []row{
		cleanRow(),
		rotationRow(),
		churnRow("churn", "metadata", thousand),
		churnRow("churn-named", "named", thousand),
		large,
		garbageRow("secrets-1kb", "Secrets of 1 KB", 20*thousand, 1e3, garbageSecret),
		garbageRow("annotations", "Secrets with a 250 KB annotation", thousand, 250e3, annotatedSecret),
		garbageRow("configmaps", "ConfigMaps of 1 MB", thousand, 1e6, garbageConfigMap),
		consumersRow(10 * thousand),
		farConsumersRow(10 * thousand),
		namedRow(divisor),
		servicesRow(20 * thousand),
		serviceChurnRow(20 * thousand),
		unrelatedRow("annotated-services", "unrelated Services with a 250 KB annotation", 3*thousand/10, 250e3, 1.2,
			func(i int) client.Object { return annotatedService(i, 250e3) }),
		unrelatedRow("foreign-ingresses", "Ingresses of another class", 20*thousand, 1e3, 1.3, foreignIngress),
		endpointRow("endpoint-10", 10, 0.038),
		endpointChurnRow("endpoint-churn-300", max(10, 3*thousand/10)),
		endpointRow("endpoint-2000", 2*thousand, 1.4),
		endpointChurnRow("endpoint-churn-2000", 2*thousand),
		shardsRow(2 * thousand),
		manyAppsRow(10 * thousand),
		roomyAppsRow(10 * thousand),
		smallPostgresRow(thousand / 5), postgresRow(2 * thousand), largePostgresRow(5 * thousand),
		httpRoutesRow(thousand),
		policiesRow(2 * thousand),
		grantsRow(2 * thousand),
		ingressesRow(thousand / 2),
		tenfoldRow(5 * thousand),
	}
}

func count(n int) string { return report.Number(float64(n)) }

func ofKIC(m report.Metric, factor float64) report.Target {
	return report.Target{Metric: m, Base: &report.Base{Controller: report.KIC, Factor: factor}}
}

func cleanRow() row {
	return row{
		name: "clean", title: "2 referenced TLS Secrets, no garbage", cluster: "small", withSelector: true,
		metrics: []report.Metric{report.PeakRSS, report.FinalRSS, report.Start, report.BytesRead, report.ConfigSize},
		targets: []report.Target{ofKIC(report.PeakRSS, 0.7), {Metric: report.Start, Limit: 0.5}},
	}
}

func rotationRow() row {
	return row{
		name: "rotation", title: "One of 2 TLS Secrets gets a new certificate", cluster: "small",
		exercise: func(ctx context.Context, t *trial) error {
			return t.timeChanges(ctx, report.Change, t.site.newCertificate)
		},
		metrics: []report.Metric{report.Change, report.ConfigSize},
		targets: []report.Target{
			ofKIC(report.Change, 0.01),
			{Metric: report.Change, Under: true, Base: &report.Base{Controller: report.Traefik, Factor: 1}},
		},
	}
}

func churnRow(name, mode string, secrets int) row {
	secret := func(i int) client.Object { return garbageSecret(i%secrets, 1e3) }
	r := row{
		name: name, cluster: "small",
		title:       fmt.Sprintf("%s unreferenced Secrets of 1 KB, 100 rewrites a second, --secret-watch=%s", count(secrets), mode),
		refgateArgs: []string{"--secret-watch=" + mode},
		load: func(ctx context.Context, s *site) error {
			return s.create(ctx, "unreferenced Secrets", secrets, secret)
		},
		exercise: func(ctx context.Context, t *trial) error { return t.watchChurn(ctx, secret) },
		metrics: []report.Metric{
			report.Pushes, report.PeakRSSBefore, report.PeakRSS, report.ChurnCPU, report.ChurnBytes, report.ChurnRate, report.ConfigSize,
		},
		targets: []report.Target{
			{Metric: report.Pushes},
			{Metric: report.PeakRSS, Base: &report.Base{Metric: report.PeakRSSBefore, Factor: 1.2}},
		},
	}
	if mode == "named" {
		const why = "it has one way to watch, which row churn measures"
		r.without = map[report.Controller]string{report.KIC: why, report.Traefik: why}
	}
	return r
}

func garbageRow(name, what string, n, bytes int, build func(i, bytes int) client.Object) row {
	return row{
		name: name, title: fmt.Sprintf("2 referenced Secrets, %s unreferenced %s", count(n), what),
		garbage: n * bytes, withSelector: true,
		load: func(ctx context.Context, s *site) error {
			return s.create(ctx, what, n, func(i int) client.Object { return build(i, bytes) })
		},
		metrics: []report.Metric{
			report.PeakRSSBefore, report.PeakRSS, report.FinalRSS, report.BytesReadBefore, report.BytesRead,
			report.StartBefore, report.Start, report.ConfigSize,
		},
		targets: []report.Target{
			{Metric: report.PeakRSS, Base: &report.Base{Metric: report.PeakRSSBefore, Factor: 1.1}},
			{Metric: report.BytesRead, Under: true, Base: &report.Base{Metric: report.BytesReadBefore, Slack: 1e6}},
			{Metric: report.Start, Base: &report.Base{Metric: report.StartBefore, Factor: 1.1, Slack: 0.1}},
		},
	}
}

func consumersRow(n int) row {
	return row{
		name: "consumers", title: count(n) + " consumers with a credential Secret each", cluster: "consumers",
		withoutStatus: true, withSelector: true,
		without: map[report.Controller]string{report.Traefik: "it has no consumers"},
		load:    func(ctx context.Context, s *site) error { return s.addConsumers(ctx, n) },
		exercise: func(ctx context.Context, t *trial) error {
			return t.timeChanges(ctx, report.Change, t.site.newCredential)
		},
		metrics: []report.Metric{report.Start, report.PeakRSS, report.FinalRSS, report.Change, report.BytesRead, report.ConfigSize},
		targets: []report.Target{ofKIC(report.Start, 1), ofKIC(report.PeakRSS, 0.5), ofKIC(report.Change, 0.1)},
	}
}

func farConsumersRow(n int) row {
	r := consumersRow(n)
	r.name, r.title, r.latency, r.exercise = "consumers-far", r.title+", the API server 50 ms away", 50*time.Millisecond, nil
	r.metrics, r.targets = []report.Metric{report.Start, report.PeakRSS}, []report.Target{ofKIC(report.Start, 1)}
	return r
}

// namedRow fills the budget of names of config/named, each of which has a watch of its own.
func namedRow(divisor int) row {
	const overlay, why = "named", "it has one way to watch, and no budget of names"
	return row{
		name: "named", overlay: overlay, withoutStatus: true,
		title:       fmt.Sprintf("Consumers with a credential Secret each, for %d%% of the names that config/named allows", 100/divisor),
		refgateArgs: []string{"--secret-watch=named"},
		without:     map[report.Controller]string{report.KIC: why, report.KICSelector: why, report.Traefik: why},
		load: func(ctx context.Context, s *site) error {
			budget, err := budgetOfNames(ctx, overlay)
			if err != nil {
				return err
			}
			// The TLS Secrets of the row's Ingresses count too. A credential that is over budget would leave the config incomplete.
			return s.addConsumers(ctx, budget/divisor-len(s.certificates))
		},
		metrics: []report.Metric{report.PeakAnonymous, report.PeakRSS, report.Start},
		targets: []report.Target{{Metric: report.PeakAnonymous, Limit: 448 << 20, Under: true}},
	}
}

// budgetOfNames returns how many Secrets and ConfigMaps an overlay in config lets the controller follow.
func budgetOfNames(ctx context.Context, overlay string) (int, error) {
	settings, err := shippedSettings(ctx, overlay)
	if err != nil {
		return 0, err
	}
	for _, setting := range settings {
		if value, found := strings.CutPrefix(setting, "CONTROLLER_MAX_REFERENCES="); found {
			return strconv.Atoi(value)
		}
	}
	return 0, fmt.Errorf("config/%s does not set CONTROLLER_MAX_REFERENCES", overlay)
}

// unrelatedRow has objects of about so many bytes that are no business of the controller's. They may add to its memory by a factor.
func unrelatedRow(name, what string, n, bytes int, factor float64, build func(i int) client.Object) row {
	return row{
		name: name, title: count(n) + " " + what, garbage: n * bytes,
		load:    func(ctx context.Context, s *site) error { return s.create(ctx, what, n, build) },
		metrics: []report.Metric{report.PeakRSSBefore, report.PeakRSS, report.StartBefore, report.Start, report.BytesRead},
		targets: []report.Target{{Metric: report.PeakRSS, Base: &report.Base{Metric: report.PeakRSSBefore, Factor: factor}}},
	}
}

func servicesRow(n int) row {
	r := unrelatedRow("services", "unrelated Services with EndpointSlices", n, 2e3, 1.1, nil)
	r.cluster = "services"
	r.load = func(ctx context.Context, s *site) error { return s.addUnrelatedServices(ctx, n) }
	r.targets = append(r.targets, report.Target{Metric: report.Start, Base: &report.Base{Metric: report.StartBefore, Factor: 1.1, Slack: 0.2}})
	return r
}

func serviceChurnRow(n int) row {
	return row{
		name: "service-churn", title: count(n) + " unrelated Services with EndpointSlices, 100 rewrites a second", cluster: "services",
		load: func(ctx context.Context, s *site) error { return s.addUnrelatedServices(ctx, n) },
		exercise: func(ctx context.Context, t *trial) error {
			return t.countTranslations(ctx, func() error {
				return t.watchChurn(ctx, func(i int) client.Object { return unrelatedSlice(i % n) })
			})
		},
		metrics: []report.Metric{
			report.PeakRSS, report.Translations, report.Pushes, report.ChurnCPU, report.ChurnBytes, report.ChurnRate,
		},
		targets: []report.Target{ofKIC(report.PeakRSS, 0.5), {Metric: report.Translations}},
	}
}

const noRoutesInHandshake = "a handshake does not show its routes"

func httpRoutesRow(n int) row {
	return row{
		name: "httproutes", title: count(n) + " HTTPRoutes created in a burst", gatewayAPI: true,
		without:  map[report.Controller]string{report.Traefik: noRoutesInHandshake},
		prepare:  func(ctx context.Context, s *site) error { return s.resetGateway(ctx) },
		exercise: func(ctx context.Context, t *trial) error { return t.burstOfRoutes(ctx, n) },
		metrics:  []report.Metric{report.StatusWrites, report.Burst, report.Pushes, report.PeakRSS, report.ConfigSize},
		targets:  []report.Target{{Metric: report.StatusWrites, Limit: 1.2}},
	}
}

// routesRow measures a start with HTTPRoutes that each need an object of their own.
// Work that grows with the square of their number shows in the CPU time.
func routesRow(name, title string, cpuLimit float64) row {
	return row{
		name: name, title: title, gatewayAPI: true, withoutStatus: true,
		without: map[report.Controller]string{report.Traefik: noRoutesInHandshake},
		prepare: func(ctx context.Context, s *site) error { return s.recreateGateway(ctx) },
		metrics: []report.Metric{report.Start, report.StartCPU, report.PeakRSS, report.ConfigSize},
		targets: []report.Target{{Metric: report.StartCPU, Limit: cpuLimit}},
	}
}

func policiesRow(n int) row {
	r := routesRow("policies", count(n)+" HTTPRoutes, each with a Service and a BackendTLSPolicy", 3)
	r.load = func(ctx context.Context, s *site) error { return s.addRoutesWithPolicies(ctx, n) }
	r.without[report.KIC] = "it reads BackendTLSPolicy v1alpha3, which the standard CRDs do not serve"
	return r
}

func grantsRow(n int) row {
	r := routesRow("grants", count(n)+" HTTPRoutes, each with a Service in another namespace and a ReferenceGrant", 2)
	r.load = func(ctx context.Context, s *site) error { return s.addRoutesWithGrants(ctx, n) }
	return r
}

var scaleMetrics = []report.Metric{report.PeakRSS, report.FinalRSS, report.Start, report.Change, report.BytesRead, report.ConfigSize}

func scaleRow(name string, groups int) row {
	const perGroup = 10
	return row{
		name: name, title: fmt.Sprintf("%s Ingresses, %s TLS Secrets, %[2]s Services", count(groups*perGroup), count(groups)),
		cluster: "ingresses", ingresses: population{groups, perGroup}, withoutStatus: true,
		exercise: func(ctx context.Context, t *trial) error {
			return t.timeChanges(ctx, report.Change, t.site.newCertificate)
		},
		metrics: scaleMetrics,
	}
}

func ingressesRow(groups int) row {
	r := scaleRow("ingresses", groups)
	changes := r.exercise
	r.exercise = func(ctx context.Context, t *trial) error {
		if err := changes(ctx, t); err != nil {
			return err
		}
		return t.watchIdle(ctx)
	}
	r.metrics = slices.Insert(slices.Clone(r.metrics), slices.Index(r.metrics, report.Change)+1, report.IdleCPU)
	r.targets = []report.Target{
		ofKIC(report.PeakRSS, 0.4), ofKIC(report.Change, 0.1), {Metric: report.IdleCPU, Limit: 0.005, Under: true},
	}
	return r
}

func tenfoldRow(groups int) row {
	r := scaleRow("ingresses-10x", groups)
	for _, m := range []report.Metric{report.PeakRSS, report.Start, report.Change} {
		r.targets = append(r.targets, report.Target{Metric: m, Base: &report.Base{Row: "ingresses", Factor: 12}})
	}
	return r
}
