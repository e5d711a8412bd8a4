package main

import (
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"net"
	"net/http"
	"time"

	"k8s.io/apimachinery/pkg/util/wait"

	"github.com/refgate/refgate/test/gateway"
	"github.com/refgate/refgate/test/sandbox"
)

// chooseDatabase applies DATABASE to the gateway's options. Kong keeps its own frequencies, so that changes take as long as in a cluster.
func chooseDatabase(database, otherKongURL string, options *gateway.Options) error {
	switch {
	case database == "off" || database == "":
		return nil
	case database != "postgres":
		return fmt.Errorf("DATABASE is %q, but must be postgres or off", database)
	case otherKongURL != "":
		return errors.New("DATABASE and KONG_ADMIN_URL are both set: unset one. With a database, " +
			"the controller takes all its Kongs for nodes on the same one")
	}
	options.Database = true
	options.DBUpdateFrequency = gateway.KongDefaultFrequency
	options.WorkerStateUpdateFrequency = gateway.KongDefaultFrequency
	return nil
}

// waitServed waits until the guide's requests get their answers. With a database there is no one push to wait for.
func waitServed(ctx context.Context, kong *gateway.Gateway, ca *sandbox.CA) error {
	client := &http.Client{Timeout: 10 * time.Second, Transport: &http.Transport{
		TLSClientConfig:   &tls.Config{RootCAs: ca.Pool()},
		DisableKeepAlives: true,
		DialContext: func(ctx context.Context, network, _ string) (net.Conn, error) {
			return new(net.Dialer).DialContext(ctx, network, kong.HTTPSAddr())
		},
	}}
	var problem error
	err := wait.PollUntilContextTimeout(ctx, 100*time.Millisecond, time.Minute, true, func(context.Context) (bool, error) {
		problem = errors.Join(
			expectStatus(ctx, client, "https://"+sampleHost+"/", http.StatusOK),
			expectStatus(ctx, client, "https://"+sampleHost+"/private", http.StatusUnauthorized),
			expectStatus(ctx, client, "https://"+gatewayHost+"/old/page", http.StatusOK),
		)
		return problem == nil, nil
	})
	if err != nil {
		return fmt.Errorf("waiting for the samples to be served: %w", errors.Join(err, problem))
	}
	return nil
}

func expectStatus(ctx context.Context, client *http.Client, url string, want int) error {
	req, err := http.NewRequestWithContext(ctx, http.MethodGet, url, http.NoBody)
	if err != nil {
		return err
	}
	resp, err := client.Do(req)
	if err != nil {
		return err
	}
	defer resp.Body.Close()
	if resp.StatusCode != want {
		return fmt.Errorf("%s answers %d, not %d", url, resp.StatusCode, want)
	}
	return nil
}
