package main

import (
	"context"
	"errors"
	"os"
	"path/filepath"

	"github.com/refgate/refgate/test/sandbox"
)

// The names that config/samples uses.
const (
	sampleNamespace = "default"
	sampleHost      = "echo.example.com"
	sampleSecret    = "echo-tls"
	sampleService   = "echo"
	gatewayHost     = "gateway.example.com"
	gatewaySecret   = "gateway-tls"
)

// proxyService stands for the Service in front of Kong, whose ports the Gateway's listeners name.
const proxyService = `
apiVersion: v1
kind: Service
metadata: {name: kong-proxy}
spec:
  ports: [{name: http, port: 80, targetPort: 8000}, {name: https, port: 443, targetPort: 8443}]
`

// secondBackend is for the user to apply and to copy. Its EndpointSlice follows.
const secondBackend = `apiVersion: v1
kind: Service
metadata: {name: second}
spec:
  ports: [{name: http, port: 80}]
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata: {name: second}
spec:
  ingressClassName: kong
  rules:
    - host: second.example.com
      http:
        paths:
          - {path: /, pathType: Prefix, backend: {service: {name: second, port: {name: http}}}}
---
# In a cluster, Kubernetes writes this from the Service's Pods. The label names the Service, and
# the port has the name of the Service's port. Several Services may share the address.`

// applySamples applies config/samples, and adds the certificate and the endpoint
// that a cluster would supply.
func applySamples(ctx context.Context, cluster *sandbox.Cluster, ca *sandbox.CA, echo *sandbox.Echo) error {
	samples, err := sandbox.ReadManifests(sandbox.Path("config", "samples"))
	if err != nil {
		return err
	}
	if err := cluster.CreateNamespace(ctx, sampleNamespace); err != nil {
		return err
	}
	return errors.Join(
		cluster.Apply(ctx, sampleNamespace, issue(ca, "first").Secret(sampleSecret)),
		cluster.Apply(ctx, sampleNamespace, ca.Issue(gatewayHost).Secret(gatewaySecret)),
		cluster.Apply(ctx, sampleNamespace, proxyService),
		cluster.Apply(ctx, sampleNamespace, echo.EndpointSlice(sampleService)),
		cluster.ApplyObjects(ctx, sampleNamespace, samples...),
	)
}

// issue returns a certificate for the samples, whose common name shows in `curl -v`.
func issue(ca *sandbox.CA, commonName string) *sandbox.KeyPair {
	return ca.Issue(commonName, sampleHost, "*.example.com")
}

// writeFiles puts what the guide mentions into dir, and returns a function that
// takes it away again.
func writeFiles(dir string, cluster *sandbox.Cluster, ca *sandbox.CA, second *sandbox.Echo) (remove func(), err error) {
	files := map[string]string{
		"ca.crt":              ca.CertPEM,
		"second-cert.yaml":    issue(ca, "second").Secret(sampleSecret),
		"second-backend.yaml": secondBackend + second.EndpointSlice("second"),
	}
	kubectl, kubectlErr := sandbox.Tool("kubectl")
	refgate, refgateErr := sandbox.Binary()
	links := map[string]string{"kubectl": kubectl, "refgate": refgate}
	kubeconfig := filepath.Join(dir, "kubeconfig")
	remove = func() {
		for name := range files {
			os.Remove(filepath.Join(dir, name))
		}
		for name := range links {
			os.Remove(filepath.Join(dir, name))
		}
		os.Remove(kubeconfig)
		os.Remove(dir) // Only if nothing of the user's is in it.
	}
	remove() // What a killed run left.
	if err := errors.Join(kubectlErr, refgateErr); err != nil {
		return remove, err
	}

	err = errors.Join(os.MkdirAll(dir, 0o700), sandbox.WriteKubeconfig(kubeconfig, cluster.Config))
	for name, target := range links {
		err = errors.Join(err, os.Symlink(target, filepath.Join(dir, name)))
	}
	for name, content := range files {
		err = errors.Join(err, os.WriteFile(filepath.Join(dir, name), []byte(content), 0o600))
	}
	return remove, err
}
