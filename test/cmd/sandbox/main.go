// Command sandbox runs Refgate with the samples on this machine, until it is
// interrupted. `make run` builds and starts it.
//
// Arguments after "--" and CONTROLLER_* variables go to the controller. With KONG
// set, that Kong takes the stand-in gateway's place. With KONG_ADMIN_URL set, the
// controller pushes to that Kong as well as to the stand-in. With -database=postgres,
// the gateway has a database.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"net/netip"
	"os"
	"os/signal"
	"strings"
	"syscall"

	"github.com/refgate/refgate/test/gateway"
	"github.com/refgate/refgate/test/sandbox"
)

func main() {
	dir := flag.String("dir", ".sandbox", "directory for the kubeconfig, the commands and the files to apply")
	database := flag.String("database", "off", "the gateway's database: off or postgres")
	flag.Parse()

	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	err := run(ctx, *dir, *database, flag.Args())
	interrupted := ctx.Err() != nil
	stop()
	if err != nil && !interrupted {
		fmt.Fprintln(os.Stderr, "sandbox:", err)
		os.Exit(1)
	}
}

func run(ctx context.Context, dir, database string, controllerArgs []string) error {
	network := &sandbox.Network{}
	gatewayOptions := gateway.Options{Flavor: "expressions", Network: network}
	kongURL := os.Getenv("KONG_ADMIN_URL")
	if kongURL != "" && sandbox.KongCommand() != "" {
		return errors.New("KONG and KONG_ADMIN_URL are both set: unset one. With KONG, the sandbox runs in a " +
			"network namespace that has no link outside, so it cannot reach the Kong at KONG_ADMIN_URL")
	}
	if err := chooseDatabase(database, kongURL, &gatewayOptions); err != nil {
		return err
	}
	if kongURL != "" {
		if err := imitate(ctx, kongURL, &gatewayOptions); err != nil {
			return fmt.Errorf("KONG_ADMIN_URL: %w", err)
		}
	}
	fmt.Printf("Starting %s ...\n", gateway.Engine())
	kong, err := gateway.Start(gatewayOptions)
	if err != nil {
		return err
	}
	defer kong.Stop()
	echo, err := network.StartEcho(sandbox.EchoOptions{Name: "echo"})
	if err != nil {
		return err
	}
	defer echo.Close()
	second, err := network.StartEcho(sandbox.EchoOptions{Name: "second"})
	if err != nil {
		return err
	}
	defer second.Close()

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
	remove, err := writeFiles(dir, cluster, ca, second)
	defer remove()
	if err != nil {
		return err
	}

	fmt.Println("Starting Refgate ...")
	g := guide{
		Dir: dir, HTTP: netip.MustParseAddrPort(kong.HTTPAddr()), HTTPS: netip.MustParseAddrPort(kong.HTTPSAddr()),
		Flavor: gatewayOptions.Flavor, SecondBackend: fmt.Sprintf("%s:%d", second.IP, sandbox.EchoPort),
		Kong: sandbox.KongCommand(), OtherKongURL: kongURL,
	}
	args := []string{
		"--publish-status-address=" + g.HTTPS.Addr().String(),
		"--publish-service=" + sampleNamespace + "/kong-proxy",
		"--kong-admin-url=" + kong.AdminURL(),
	}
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
	if gatewayOptions.Database {
		fmt.Println("Waiting for the gateway to serve the samples ...")
		err = waitServed(ctx, kong, ca)
	} else {
		err = waitConfigured(ctx, kong)
	}
	if err != nil {
		return err
	}
	g.Metrics = controller.MetricsAddr
	if gatewayOptions.Database {
		g.AdminURL = kong.DirectAdminURL()
	}
	if err := g.print(os.Stdout); err != nil {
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
