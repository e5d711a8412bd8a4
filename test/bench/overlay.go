package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	appsv1 "k8s.io/api/apps/v1"
	"k8s.io/apimachinery/pkg/util/yaml"

	"github.com/refgate/refgate/test/sandbox"
)

// shippedSettings returns the variables that bear on memory, as an overlay in config sets them for the controller.
func shippedSettings(ctx context.Context, overlay string) (env []string, err error) {
	manifests, err := render(ctx, overlay)
	if err != nil {
		return nil, fmt.Errorf("building config/%s: %w", overlay, err)
	}
	for document := range bytes.SplitSeq(manifests, []byte("\n---\n")) {
		var deployment appsv1.Deployment
		if yaml.Unmarshal(document, &deployment) != nil || deployment.Kind != "Deployment" {
			continue
		}
		for _, v := range deployment.Spec.Template.Spec.Containers[0].Env {
			if v.Name == "GOMEMLIMIT" || v.Name == "CONTROLLER_SECRET_WATCH" || strings.HasPrefix(v.Name, "CONTROLLER_MAX_") {
				env = append(env, v.Name+"="+v.Value)
			}
		}
	}
	if len(env) == 0 {
		return nil, errors.New("config/" + overlay + " has no settings for memory")
	}
	return env, nil
}

// render returns the manifests of an overlay. A component cannot be built alone, so it is applied to config/default.
func render(ctx context.Context, overlay string) ([]byte, error) {
	kubectl, err := sandbox.Tool("kubectl")
	if err != nil {
		return nil, err
	}
	dir := sandbox.Path("config", overlay)
	kustomization, err := os.ReadFile(filepath.Join(dir, "kustomization.yaml"))
	if err != nil {
		return nil, err
	}
	if !bytes.Contains(kustomization, []byte("\nkind: Component\n")) {
		return exec.CommandContext(ctx, kubectl, "kustomize", dir).Output()
	}

	dir, err = os.MkdirTemp("", "refgate-overlay-")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(dir)
	config, err := filepath.Rel(dir, sandbox.Path("config")) // Kustomize takes no absolute path.
	if err != nil {
		return nil, err
	}
	base, component := filepath.Join(config, "default"), filepath.Join(config, overlay)
	kustomization = fmt.Appendf(nil, "resources: [%q]\ncomponents: [%q]\n", base, component)
	err = os.WriteFile(filepath.Join(dir, "kustomization.yaml"), kustomization, 0o600)
	if err != nil {
		return nil, err
	}
	return exec.CommandContext(ctx, kubectl, "kustomize", dir).Output()
}
