// Package diagnostics exports what operators watch: metrics, Events on the controller's Pod, config dumps and profiles.
package diagnostics

import (
	"errors"
	"net"
	"strconv"
	"sync"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"

	"github.com/refgate/refgate/internal/fleet"
	"github.com/refgate/refgate/internal/model"
	"github.com/refgate/refgate/internal/translate"
)

// PushMetrics measure translations and pushes. Those that KIC has keep its names and labels, so that its dashboards keep working.
type PushMetrics struct {
	// all counts every config. fallback also counts the configs that leave out something which Kong refused.
	all, fallback    configMetrics
	isolationTime    *prometheus.HistogramVec
	reused, rebuilt  prometheus.Counter
	changeToPushTime prometheus.Histogram

	mu      sync.Mutex
	current map[string]bool // Whether each Kong has the current config.
}

type configMetrics struct {
	pushes         *prometheus.CounterVec
	pushDuration   *prometheus.HistogramVec
	pushSize       *prometheus.GaugeVec
	lastPush       *prometheus.GaugeVec
	refusedObjects *prometheus.GaugeVec
	translations   *prometheus.CounterVec
	translateTime  *prometheus.HistogramVec
	brokenObjects  prometheus.Gauge
}

var milliseconds = prometheus.ExponentialBuckets(1, 2, 16)

// NewPushMetrics registers the metrics. instanceID becomes the label that KIC puts on its own.
func NewPushMetrics(registry prometheus.Registerer, instanceID string) *PushMetrics {
	labelled := prometheus.WrapRegistererWith(prometheus.Labels{"instance_id": instanceID}, registry)
	prefixed := prometheus.WrapRegistererWithPrefix("ingress_controller_", labelled)
	kic := promauto.With(prefixed)
	m := &PushMetrics{
		current:  map[string]bool{},
		all:      newConfigMetrics(kic, "configuration_push_last_successful"),
		fallback: newConfigMetrics(promauto.With(prometheus.WrapRegistererWithPrefix("fallback_", prefixed)), "configuration_push_last"),
		isolationTime: kic.NewHistogramVec(prometheus.HistogramOpts{
			Name:    "fallback_cache_generation_duration_milliseconds",
			Help:    "Time to find what Kong refused a config for.",
			Buckets: milliseconds,
		}, []string{"success"}),
		reused: kic.NewCounter(prometheus.CounterOpts{
			Name: "processed_config_snapshot_cache_hit",
			Help: "Checks of a Kong that needed no new translation.",
		}),
		rebuilt: kic.NewCounter(prometheus.CounterOpts{
			Name: "processed_config_snapshot_cache_miss",
			Help: "Checks of a Kong that needed a new translation.",
		}),
		changeToPushTime: promauto.With(registry).NewHistogram(prometheus.HistogramOpts{
			Name:    "refgate_change_to_push_seconds",
			Help:    "Time from a change reaching the store to a Kong accepting it.",
			Buckets: prometheus.ExponentialBuckets(0.001, 2, 16),
		}),
	}
	for state, current := range map[string]bool{"current": true, "behind": false} {
		promauto.With(registry).NewGaugeFunc(prometheus.GaugeOpts{
			Name:        "refgate_kongs",
			Help:        "Kongs that this replica pushes to, by whether they have the current config.",
			ConstLabels: prometheus.Labels{"state": state},
		}, func() float64 { return m.countKongs(current) })
	}
	return m
}

func (m *PushMetrics) countKongs(current bool) (n float64) {
	m.mu.Lock()
	defer m.mu.Unlock()
	for _, is := range m.current {
		if is == current {
			n++
		}
	}
	return n
}

// Checked implements part of fleet.Observer.
func (m *PushMetrics) Checked(kong string, current bool) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.current[kong] = current
}

func newConfigMetrics(kic promauto.Factory, lastPushName string) configMetrics {
	return configMetrics{
		pushes: kic.NewCounterVec(prometheus.CounterOpts{
			Name: "configuration_push_count",
			Help: "Configs sent to Kong.",
		}, []string{"success", "protocol", "dataplane", "failure_reason"}),
		pushDuration: kic.NewHistogramVec(prometheus.HistogramOpts{
			Name:    "configuration_push_duration_milliseconds",
			Help:    "Time that Kong took to answer a push.",
			Buckets: milliseconds,
		}, []string{"success", "protocol", "dataplane"}),
		pushSize: kic.NewGaugeVec(prometheus.GaugeOpts{
			Name: "configuration_push_size",
			Help: "Size of the last config sent, in bytes.",
		}, []string{"success", "protocol", "dataplane"}),
		lastPush: kic.NewGaugeVec(prometheus.GaugeOpts{
			Name: lastPushName,
			Help: "Unix time of the last push that Kong accepted.",
		}, []string{"dataplane"}),
		refusedObjects: kic.NewGaugeVec(prometheus.GaugeOpts{
			Name: "configuration_push_broken_resource_count",
			Help: "Objects affected by what Kong refused, as of the last push.",
		}, []string{"dataplane"}),
		translations: kic.NewCounterVec(prometheus.CounterOpts{
			Name: "translation_count",
			Help: "Translations; success is false if any object was broken.",
		}, []string{"success"}),
		translateTime: kic.NewHistogramVec(prometheus.HistogramOpts{
			Name:    "translation_duration_milliseconds",
			Help:    "Time to translate and encode a config.",
			Buckets: milliseconds,
		}, []string{"success"}),
		brokenObjects: kic.NewGauge(prometheus.GaugeOpts{
			Name: "translation_broken_resource_count",
			Help: "Objects that the last translation could not serve as written.",
		}),
	}
}

// Translated implements part of fleet.Observer.
func (m *PushMetrics) Translated(result *translate.Result, took time.Duration) {
	m.rebuilt.Inc()
	m.all.translated(result, took)
	if countObjects(result.Findings, model.Refused) > 0 {
		m.fallback.translated(result, took)
	} else {
		m.fallback.brokenObjects.Set(0)
	}
}

// Reused implements part of fleet.Observer.
func (m *PushMetrics) Reused() { m.reused.Inc() }

// Isolated implements part of fleet.Observer.
func (m *PushMetrics) Isolated(took time.Duration, err error) {
	m.isolationTime.WithLabelValues(strconv.FormatBool(err == nil)).Observe(took.Seconds() * 1000)
}

// Pushed implements part of fleet.Observer.
func (m *PushMetrics) Pushed(push fleet.Push) {
	m.all.pushed(push)
	if countObjects(push.Result.Findings, model.Refused) > 0 {
		m.fallback.pushed(push)
	} else {
		m.fallback.refusedObjects.DeleteLabelValues(push.Kong)
	}
	if !push.ChangedAt.IsZero() {
		m.changeToPushTime.Observe(time.Since(push.ChangedAt).Seconds())
	}
}

// Left drops the series of a Kong that has gone, so that they do not pile up as pods come and go.
func (m *PushMetrics) Left(kong string) {
	m.mu.Lock()
	delete(m.current, kong)
	m.mu.Unlock()
	for _, c := range []*configMetrics{&m.all, &m.fallback} {
		vecs := []*prometheus.MetricVec{
			c.pushes.MetricVec, c.pushDuration.MetricVec, c.pushSize.MetricVec, c.lastPush.MetricVec, c.refusedObjects.MetricVec,
		}
		for _, vec := range vecs {
			vec.DeletePartialMatch(prometheus.Labels{"dataplane": kong})
		}
	}
}

func (m *configMetrics) translated(result *translate.Result, took time.Duration) {
	broken := countObjects(result.Findings, model.Broken)
	success := strconv.FormatBool(broken == 0)
	m.translations.WithLabelValues(success).Inc()
	m.translateTime.WithLabelValues(success).Observe(took.Seconds() * 1000)
	m.brokenObjects.Set(float64(broken))
}

func (m *configMetrics) pushed(push fleet.Push) {
	protocol := "db-less"
	if push.ToDatabase {
		protocol = "deck" // It is KIC's word for that, after the library that it uses.
	}
	success, reason := strconv.FormatBool(push.Err == nil), ""
	switch {
	case push.Err == nil:
		m.lastPush.WithLabelValues(push.Kong).SetToCurrentTime()
	case errors.As(push.Err, new(net.Error)):
		reason = "network"
	default:
		reason = "other"
	}
	m.pushes.WithLabelValues(success, protocol, push.Kong, reason).Inc()
	m.pushDuration.WithLabelValues(success, protocol, push.Kong).Observe(push.Took.Seconds() * 1000)
	if !push.ToDatabase {
		m.pushSize.WithLabelValues(success, protocol, push.Kong).Set(float64(push.Size))
	}
	m.refusedObjects.WithLabelValues(push.Kong).Set(float64(countObjects(push.Result.Findings, model.Refused)))
}

// countObjects counts the objects that have a finding of that severity. Findings are sorted by object and severity.
func countObjects(findings []model.Finding, severity model.Severity) (n int) {
	for i, f := range findings {
		if f.Severity == severity && (i == 0 || findings[i-1].Object != f.Object || findings[i-1].Severity != severity) {
			n++
		}
	}
	return n
}
