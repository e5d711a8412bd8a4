package main

import (
	"context"
	"encoding/json"
	"fmt"

	"github.com/refgate/refgate/test/gateway"
	"github.com/refgate/refgate/test/sandbox"
)

// startKong gives the trial its observer, and returns the Admin API for the controller.
func (t *trial) startKong() (adminURL string, err error) {
	if t.row.database {
		t.postgres, err = startPostgresKong(&t.site.state)
		if err != nil {
			return "", err
		}
		t.observer = t.postgres
		return t.postgres.AdminURL(), nil
	}
	t.admin, err = startAdmin()
	if err != nil {
		return "", err
	}
	t.observer = t.admin
	return t.admin.url, nil
}

// startAdmin returns the Admin API for one trial: a new Kong's if KONG is set.
func startAdmin() (*recorder, error) {
	if sandbox.KongCommand() == "" {
		return startRecorder(), nil
	}
	return startRecordedGateway()
}

// startRecordedGateway returns a recorder for which a config's time is when traffic follows it.
func startRecordedGateway() (*recorder, error) {
	kong, err := gateway.Start(gateway.Options{LargeConfigs: true})
	if err != nil {
		return nil, err
	}
	r := newRecorder()
	r.url, r.close = kong.AdminURL(), kong.Stop
	r.kongCPUSeconds = func() (float64, error) {
		master, err := kong.MasterPID()
		if err != nil {
			return 0, err
		}
		return familyCPUSeconds(master)
	}
	kong.OnLoad(r.note)
	return r, nil
}

// kongVersion returns the version of the Kong that KONG names, or "" if it is not set.
func kongVersion(ctx context.Context) (string, error) {
	if sandbox.KongCommand() == "" {
		return "", nil
	}
	kong, err := gateway.Start(gateway.Options{})
	if err != nil {
		return "", err
	}
	defer kong.Stop()
	text, err := get(ctx, kong.AdminURL())
	if err != nil {
		return "", err
	}
	var description struct{ Version string }
	if json.Unmarshal(text, &description) != nil || description.Version == "" {
		return "", fmt.Errorf("%s reports no version", sandbox.KongCommand())
	}
	return description.Version, nil
}
