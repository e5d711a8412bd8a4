package main

import (
	"context"
	"crypto/sha256"
	"debug/buildinfo"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/refgate/refgate/test/bench/report"
	"github.com/refgate/refgate/test/sandbox"
)

// publishAddress goes into the status of Ingresses and Gateways.
const publishAddress = "192.0.2.200"

// A contestant is a controller's binary and the way to run it. All have their
// default settings but for those that docs/benchmarks.md lists.
type contestant struct {
	name report.Controller
	path string
	// release, if set, is taken on trust. version is the full description of the build.
	release, version string
	// missing says why there is no binary.
	missing string
	// configure gives a trial its observer, and returns the command line.
	configure func(*trial) (args, env []string, err error)
}

// findContestants returns Refgate, then its peers.
func findContestants(ctx context.Context, opts *options) ([]*contestant, error) {
	path, err := sandbox.Binary()
	if err != nil {
		return nil, err
	}
	all := []*contestant{{name: report.Refgate, path: path, configure: configureRefgate}}
	if opts.baseline != "" {
		all = append(all, &contestant{name: report.Baseline, path: opts.baseline, configure: configureRefgate})
	}
	if opts.kic != "" {
		all = append(all, &contestant{name: report.KIC, path: opts.kic, release: opts.kicRelease, configure: configureKIC})
		all = append(all, &contestant{name: report.KICSelector, path: opts.kic, release: opts.kicRelease, configure: configureKICSelector})
	}
	if opts.traefik {
		traefik := &contestant{name: report.Traefik, configure: configureTraefik}
		traefik.path, err = sandbox.Tool("traefik")
		if err != nil {
			traefik.missing = "it could not be installed from conda-forge, which takes micromamba"
		}
		all = append(all, traefik)
	}
	for _, c := range all {
		if c.missing != "" {
			continue
		}
		c.version, err = c.identify(ctx)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", c.name, err)
		}
	}
	return all, nil
}

// identify names the build. It reads the whole binary, which also keeps the disk
// out of the first start's time.
func (c *contestant) identify(ctx context.Context) (string, error) {
	file, err := os.Open(c.path)
	if err != nil {
		return "", err
	}
	defer file.Close()
	digest := sha256.New()
	if _, err := io.Copy(digest, file); err != nil {
		return "", err
	}
	release := c.release
	if release == "" {
		release, err = c.askRelease(ctx)
		if err != nil {
			return "", err
		}
	}
	return fmt.Sprintf("%s %s, SHA-256 %.6x", c.name, release, digest.Sum(nil)), nil
}

func (c *contestant) askRelease(ctx context.Context) (string, error) {
	if c.name == report.Traefik { // conda-forge's build has no Go build information.
		out, err := exec.CommandContext(ctx, c.path, "version").Output()
		line, _, _ := strings.Cut(string(out), "\n")
		return strings.TrimSpace(strings.TrimPrefix(line, "Version:")), err
	}
	info, err := buildinfo.ReadFile(c.path)
	if err != nil {
		return "", err
	}
	return info.Main.Version + ", built with " + info.GoVersion, nil
}

// configureForKong sets the flags that Refgate and KIC have in common.
func configureForKong(t *trial) (args, env []string, err error) {
	health, healthErr := sandbox.FreeAddr()
	t.metricsAddr, err = sandbox.FreeAddr()
	if err := errors.Join(healthErr, err); err != nil {
		return nil, nil, err
	}
	adminURL, err := t.startKong()
	if err != nil {
		return nil, nil, err
	}
	args = []string{
		"--kubeconfig=" + t.kubeconfig,
		"--kong-admin-url=" + adminURL,
		"--metrics-bind-address=" + t.metricsAddr,
		"--health-probe-bind-address=" + health,
		"--anonymous-reports=false",
		"--publish-service=" + systemNamespace + "/" + proxyService,
		"--publish-status-address=" + publishAddress,
		fmt.Sprint("--update-status=", !t.row.withoutStatus),
	}
	if t.row.database { // A database turns leader election on, and outside a pod KIC has no default for this.
		args = append(args, "--election-namespace="+systemNamespace)
	}
	return args, []string{"POD_NAME=controller", "POD_NAMESPACE=" + systemNamespace}, nil
}

func configureRefgate(t *trial) (args, env []string, err error) {
	args, env, err = configureForKong(t)
	return append(args, t.row.refgateArgs...), append(env, t.row.refgateEnv...), err
}

func configureKIC(t *trial) (args, env []string, err error) {
	args, env, err = configureForKong(t)
	for _, kind := range []string{"license", "custom-entity", "service-facade"} {
		args = append(args, "--enable-controller-kong-"+kind+"=false")
	}
	return args, env, err
}

func configureKICSelector(t *trial) (args, env []string, err error) {
	args, env, err = configureKIC(t)
	return append(args, "--secret-label-selector="+referencedLabel), env, err
}

func configureTraefik(t *trial) (args, env []string, err error) {
	addr, err := sandbox.FreeAddr()
	if err != nil {
		return nil, nil, err
	}
	// Without a default certificate Traefik makes an RSA key for each config,
	// which would be most of its time.
	fallback, file := t.site.ca.Issue("default.bench.test"), filepath.Join(t.site.Dir, "traefik.yaml")
	store := fmt.Sprintf("tls: {stores: {default: {defaultCertificate: {certFile: %q, keyFile: %q}}}}", fallback.CertPEM, fallback.KeyPEM)
	if err := os.WriteFile(file, []byte(store), 0o600); err != nil {
		return nil, nil, err
	}
	t.observer = handshaker(addr)
	args = []string{
		"--global.checknewversion=false",
		"--global.sendanonymoususage=false",
		"--entrypoints.websecure.address=" + addr,
		"--entrypoints.websecure.http.tls=true",
		"--providers.file.filename=" + file,
		"--providers.file.watch=false",
		"--providers.kubernetesingress.ingressclass=" + class,
	}
	if !t.row.withoutStatus {
		args = append(args, "--providers.kubernetesingress.ingressendpoint.ip="+publishAddress)
	}
	return args, []string{"KUBECONFIG=" + t.kubeconfig}, nil
}
