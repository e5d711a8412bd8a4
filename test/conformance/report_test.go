package conformance

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"k8s.io/apimachinery/pkg/util/sets"
	confv1 "sigs.k8s.io/gateway-api/conformance/apis/v1"
	"sigs.k8s.io/gateway-api/conformance/utils/suite"

	"github.com/refgate/refgate/test/sandbox"
)

// checkReport prints the results, and holds docs/conformance.md to them.
func checkReport(t *testing.T, conformance *suite.ConformanceTestSuite) {
	report, err := conformance.Report()
	require.NoError(t, err)
	page, err := os.ReadFile(sandbox.Path("docs", "conformance.md"))
	require.NoError(t, err)
	aboutClaimed, aboutUnclaimed, _ := strings.Cut(string(page), "\n## Features not claimed\n")

	claimed, unclaimed := sets.New[string](), sets.New[string]()
	for _, profile := range report.ProfileReports {
		var extended confv1.ExtendedStatus
		if profile.Extended != nil {
			extended = *profile.Extended
		}
		fmt.Printf("%-13s core %+v, extended %+v\n", profile.Name, profile.Core.Statistics, extended.Statistics)
		assert.Empty(t, profile.Core.SkippedTests, "skipped core tests of %s", profile.Name)
		claimed.Insert(extended.SupportedFeatures...)
		unclaimed.Insert(extended.UnsupportedFeatures...)
	}
	for _, profile := range profiles { // The suite also counts TCPRoute and UDPRoute as extended.
		for feature := range profile.CoreFeatures {
			claimed.Delete(string(feature))
		}
	}
	fmt.Printf("%d extended features: %s\n", claimed.Len(), strings.Join(sets.List(claimed), ", "))
	assert.Empty(t, unmentioned(claimed, aboutClaimed), "claimed features that docs/conformance.md does not list")
	assert.Empty(t, unmentioned(unclaimed, aboutUnclaimed), "unclaimed features for which docs/conformance.md gives no reason")
}

func unmentioned(features sets.Set[string], text string) (missing []string) {
	for _, feature := range sets.List(features) {
		if !strings.Contains(text, "`"+feature+"`") {
			missing = append(missing, feature)
		}
	}
	return missing
}
