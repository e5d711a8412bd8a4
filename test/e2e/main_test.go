package e2e

import (
	"context"
	"flag"
	"fmt"
	"os"
	"runtime"
	"strconv"
	"testing"

	"github.com/refgate/refgate/test/sandbox"
)

// shared is the cluster of every test that does not need one to itself.
var shared *sandbox.Cluster

func TestMain(m *testing.M) {
	flag.DurationVar(&patience, "patience", patience, "how long to wait for a condition")
	// The tests mostly wait, so more than one per core pays. -parallel still wins.
	if err := flag.Set("test.parallel", strconv.Itoa(min(4*runtime.GOMAXPROCS(0), 16))); err != nil {
		panic(err)
	}
	if err := runWithCluster(m); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func runWithCluster(m *testing.M) error {
	if _, err := sandbox.Binary(); err != nil {
		return err
	}
	gatewayCRDs, err := sandbox.GatewayAPICRDs("standard")
	if err != nil {
		return err
	}
	shared, err = sandbox.StartCluster(context.Background(), sandbox.ClusterOptions{
		CRDs: []string{sandbox.KongCRDs(), sandbox.Path("test", "testdata", "deprecated-crds"), gatewayCRDs},
	})
	if err != nil {
		return err
	}
	m.Run() // Its result becomes the exit status when TestMain returns.
	return shared.Stop()
}
