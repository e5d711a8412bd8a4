// Command sandbox runs Refgate with the samples on this machine, until it is
// interrupted. `make run` builds and starts it.
//
// Arguments after "--" and CONTROLLER_* variables go to the controller. With
// KONG_ADMIN_URL set, the controller also pushes to that Kong.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/signal"
	"strings"
	"syscall"

	"github.com/refgate/refgate/test/sandbox"
	"github.com/refgate/refgate/test/standin"
)

func main() {
	dir := flag.String("dir", ".sandbox", "directory for the kubeconfig, kubectl and the certificates")
	flag.Parse()

	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	err := run(ctx, *dir, flag.Args())
	interrupted := ctx.Err() != nil
	stop()
	if err != nil && !interrupted {
		fmt.Fprintln(os.Stderr, "sandbox:", err)
		os.Exit(1)
	}
}

func run(ctx context.Context, dir string, controllerArgs []string) error {
	network := &sandbox.Network{}
	gatewayOptions := standin.Options{Flavor: "expressions", Resolve: network.Resolve}
	kongURL := os.Getenv("KONG_ADMIN_URL")
	if kongURL != "" {
		if err := imitate(ctx, kongURL, &gatewayOptions); err != nil {
			return fmt.Errorf("KONG_ADMIN_URL: %w", err)
		}
	}
	gateway, err := standin.Start(gatewayOptions)
	if err != nil {
		return err
	}
	defer gateway.Close()
	echo, err := network.StartEcho(sandbox.EchoOptions{Name: "echo"})
	if err != nil {
		return err
	}
	defer echo.Close()

	fmt.Println("Starting etcd and kube-apiserver ...")
	gatewayCRDs, err := sandbox.GatewayAPICRDs("standard")
	if err != nil {
		return err
	}
	cluster, err := sandbox.StartCluster(ctx, sandbox.ClusterOptions{CRDs: []string{sandbox.KongCRDs(), gatewayCRDs}})
	if err != nil {
		return err
	}
	defer func() { _ = cluster.Stop() }() // At worst a temporary directory stays.

	ca := sandbox.NewCA("Refgate sandbox")
	if err := applySamples(ctx, cluster, ca, echo); err != nil {
		return err
	}
	remove, err := writeFiles(dir, cluster, ca)
	defer remove()
	if err != nil {
		return err
	}

	fmt.Println("Starting Refgate ...")
	args := []string{"--publish-status-address=127.0.0.1", "--publish-service=" + sampleNamespace + "/kong-proxy", "--kong-admin-url=" + gateway.AdminURL()}
	if kongURL != "" {
		args = append(args, "--kong-admin-url="+kongURL)
	}
	controller, err := cluster.StartController(ctx, sandbox.ControllerOptions{
		Args: append(args, controllerArgs...), Env: controllerEnv(), Output: os.Stderr,
	})
	if err != nil {
		return err
	}
	defer controller.Kill()
	if err := controller.WaitReady(ctx); err != nil {
		return err
	}
	if err := waitConfigured(ctx, gateway); err != nil {
		return err
	}
	if err := printGuide(os.Stdout, dir, gateway.HTTPSAddr(), controller.MetricsAddr, kongURL); err != nil {
		return err
	}
	return errors.Join(errors.New("the controller exited"), controller.Wait(ctx))
}

func controllerEnv() []string {
	var env []string
	for _, variable := range os.Environ() {
		if strings.HasPrefix(variable, "CONTROLLER_") {
			env = append(env, variable)
		}
	}
	return env
}
