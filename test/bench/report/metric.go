package report

import (
	"math"
	"slices"
	"strconv"
	"strings"
)

// A Metric is a kind of figure, named as the table shows it. Sizes are in
// bytes, times in seconds, and CPU in cores.
type Metric string

// The figures that rows report.
const (
	PeakRSS         Metric = "Peak RSS"
	PeakRSSBefore   Metric = "Peak RSS before"
	FinalRSS        Metric = "RSS at the end"
	Start           Metric = "Start to complete config"
	StartBefore     Metric = "Start to complete config before"
	StartCPU        Metric = "CPU time to complete config"
	BytesRead       Metric = "Bytes read"
	BytesReadBefore Metric = "Bytes read before"
	ConfigSize      Metric = "Config size"
	Change          Metric = "Secret write to push"
	Burst           Metric = "First write to complete config"
	IdleCPU         Metric = "Idle CPU"
	ChurnCPU        Metric = "CPU during the rewrites"
	ChurnBytes      Metric = "Bytes read during the rewrites"
	ChurnRate       Metric = "Rewrites a second"
	Pushes          Metric = "Pushes"
	Translations    Metric = "Translations"
	StatusWrites    Metric = "Status writes per route"
	PeakAnonymous   Metric = "Peak anonymous memory"
	EndpointChange  Metric = "Endpoint write to push"
	ChangeCPU       Metric = "CPU time for one change"
	KongCPU         Metric = "Kong's CPU"
	EndpointTraffic Metric = "Endpoint write to traffic"
	KongChangeCPU   Metric = "Kong's CPU time for one change"
	AdminWrites     Metric = "Admin API writes for one change"
	AdminReads      Metric = "Admin API reads for one change"
	ShardBytes      Metric = "Bytes that four shards read during the rewrites"
	ServerCPU       Metric = "API server's CPU time for the start"
	EtcdSecrets     Metric = "Secrets that its lists read from etcd"
)

// lowerIsBetter is false for the rate of rewrites, which describes the load and not the controller.
func (m Metric) lowerIsBetter() bool { return m != ChurnRate }

// Format writes a value with three significant digits and its unit.
func (m Metric) Format(v float64) string {
	switch m {
	case PeakRSS, PeakRSSBefore, FinalRSS, PeakAnonymous:
		return Number(v/(1<<20)) + " MiB"
	case BytesRead, BytesReadBefore, ChurnBytes, ShardBytes, ConfigSize:
		if v < 999_500 {
			return Number(v/1e3) + " KB"
		}
		return Number(v/1e6) + " MB"
	case Start, StartBefore, StartCPU, Change, Burst, EndpointChange, ChangeCPU, ServerCPU, EndpointTraffic, KongChangeCPU:
		if v < 0.9995 {
			return Number(v*1e3) + " ms"
		}
		return Number(v) + " s"
	case IdleCPU, ChurnCPU, KongCPU:
		return Number(math.Round(v*1e3)/10) + "%"
	default:
		return Number(v)
	}
}

// Number rounds to three significant digits, but keeps all of the whole part,
// in groups of thousands.
func Number(v float64) string {
	if v < 100 {
		rounded, _ := strconv.ParseFloat(strconv.FormatFloat(v, 'g', 3, 64), 64)
		return strconv.FormatFloat(rounded, 'f', -1, 64)
	}
	var groups []string
	digits := strconv.FormatFloat(v, 'f', 0, 64)
	for len(digits) > 3 {
		cut := len(digits) - 3
		digits, groups = digits[:cut], slices.Insert(groups, 0, digits[cut:])
	}
	return strings.Join(slices.Insert(groups, 0, digits), ",")
}

// Samples are the values of one figure, in the order in which they were taken.
type Samples []float64

// Median panics if there are no samples.
func (s Samples) Median() float64 {
	sorted := slices.Sorted(slices.Values(s))
	return (sorted[(len(s)-1)/2] + sorted[len(s)/2]) / 2
}
