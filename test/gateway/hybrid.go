package gateway

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/refgate/refgate/test/sandbox"
)

const (
	clusterPort = 8005
	clusterName = "cluster.test"
)

// hybrid is the engine that runs two Kongs: a control plane on the database, and a data plane that gets its config from it.
type hybrid struct {
	control, data *kong
}

// A hybridRole is one Kong's part in a pair.
type hybridRole struct {
	isDataPlane bool
	// clusterAddr is where the control plane waits for data planes.
	clusterAddr string
	ca          *sandbox.CA
}

func newHybrid(options Options, database *postgres) (*hybrid, error) {
	control, err := newKong(options, database)
	if err != nil {
		return nil, err
	}
	data, err := newKong(options, nil)
	if err != nil {
		return nil, err
	}
	clusterAddr, ca := control.addr(Listener{Port: clusterPort}), sandbox.NewCA("Kong's cluster")
	control.role = &hybridRole{clusterAddr: clusterAddr, ca: ca}
	data.role = &hybridRole{clusterAddr: clusterAddr, ca: ca, isDataPlane: true}
	return &hybrid{control: control, data: data}, nil
}

// start brings the control plane up first, since a data plane that finds none waits 5 to 10 s before it tries again.
func (h *hybrid) start() error {
	if err := h.control.start(); err != nil {
		return err
	}
	return h.data.start()
}

func (h *hybrid) stop() {
	h.data.stop()
	h.control.stop()
}

func (h *hybrid) adminAddr() string      { return h.control.adminAddr() }
func (h *hybrid) addr(l Listener) string { return h.data.addr(l) }

func (h *hybrid) log() string {
	return fmt.Sprintf("Control plane:\n%s\nData plane:\n%s", h.control.log(), h.data.log())
}

// awaitLoad has nothing to wait for: a control plane takes no whole config.
func (h *hybrid) awaitLoad(context.Context) error { return nil }

// configure adds the role to a Kong's settings, and writes the files that those name.
func (r *hybridRole) configure(k *kong, settings map[string]string) error {
	if r.isDataPlane {
		settings["role"] = "data_plane"
		settings["cluster_control_plane"] = r.clusterAddr
		settings["cluster_server_name"] = clusterName
		settings["worker_state_update_frequency"] = fmt.Sprint(k.options.WorkerStateUpdateFrequency.Seconds())
		// A data plane has no Admin API. Its status listener answers /status in that place.
		settings["admin_listen"] = "off"
		settings["status_listen"] = k.adminAddr()
	} else {
		settings["role"] = "control_plane"
		settings["cluster_listen"] = r.clusterAddr
	}

	settings["cluster_mtls"] = "pki"
	pair := r.ca.Issue(clusterName)
	files := map[string]string{"cluster_ca_cert": r.ca.CertPEM, "cluster_cert": pair.CertPEM, "cluster_cert_key": pair.KeyPEM}
	var err error
	for name, content := range files {
		settings[name] = filepath.Join(k.dir, name+".pem")
		err = errors.Join(err, os.WriteFile(settings[name], []byte(content), 0o600))
	}
	return err
}
