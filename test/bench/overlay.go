package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os/exec"
	"strings"

	appsv1 "k8s.io/api/apps/v1"
	"k8s.io/apimachinery/pkg/util/yaml"

	"github.com/refgate/refgate/test/sandbox"
)

// shippedSettings returns the variables that bear on memory, as an overlay in config sets them for the controller.
func shippedSettings(ctx context.Context, overlay string) (env []string, err error) {
	kubectl, err := sandbox.Tool("kubectl")
	if err != nil {
		return nil, err
	}
	manifests, err := exec.CommandContext(ctx, kubectl, "kustomize", sandbox.Path("config", overlay)).Output()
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
