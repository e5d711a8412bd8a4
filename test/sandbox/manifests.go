package sandbox

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/yaml"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// Decode parses YAML or JSON documents. Lists are flattened and empty documents
// skipped.
func Decode(manifests string) ([]*unstructured.Unstructured, error) {
	var objects []*unstructured.Unstructured
	decoder := yaml.NewYAMLOrJSONDecoder(strings.NewReader(manifests), 4096)
	for {
		var raw runtime.RawExtension
		if err := decoder.Decode(&raw); errors.Is(err, io.EOF) {
			return objects, nil
		} else if err != nil {
			return nil, err
		}
		if len(raw.Raw) == 0 {
			continue
		}
		decoded, err := runtime.Decode(unstructured.UnstructuredJSONScheme, raw.Raw)
		if err != nil {
			return nil, err
		}
		switch decoded := decoded.(type) {
		case *unstructured.Unstructured:
			objects = append(objects, decoded)
		case *unstructured.UnstructuredList:
			for i := range decoded.Items {
				objects = append(objects, &decoded.Items[i])
			}
		}
	}
}

// ReadManifests decodes files, and the YAML files under directories other than
// kustomization.yaml.
func ReadManifests(paths ...string) ([]*unstructured.Unstructured, error) {
	var objects []*unstructured.Unstructured
	for _, path := range paths {
		err := filepath.WalkDir(path, func(file string, entry fs.DirEntry, err error) error {
			if err != nil || entry.IsDir() {
				return err
			}
			if file != path && (filepath.Ext(file) != ".yaml" || entry.Name() == "kustomization.yaml") {
				return nil
			}
			text, err := os.ReadFile(file)
			if err != nil {
				return err
			}
			decoded, err := Decode(string(text))
			if err != nil {
				return fmt.Errorf("%s: %w", file, err)
			}
			objects = append(objects, decoded...)
			return nil
		})
		if err != nil {
			return nil, err
		}
	}
	return objects, nil
}

// Apply applies manifests in order, as [Cluster.ApplyObjects] does.
func (c *Cluster) Apply(ctx context.Context, namespace, manifests string) error {
	objects, err := Decode(manifests)
	if err != nil {
		return err
	}
	return c.ApplyObjects(ctx, namespace, objects...)
}

// ApplyObjects applies objects in order, on the server's side: a field that an
// earlier call set and this one omits is removed, and an unknown field is an
// error. Namespaced objects that name no namespace go to namespace.
func (c *Cluster) ApplyObjects(ctx context.Context, namespace string, objects ...*unstructured.Unstructured) error {
	return c.each("apply", namespace, objects, func(obj *unstructured.Unstructured) error {
		return c.Client.Apply(ctx, client.ApplyConfigurationFromUnstructured(obj),
			client.FieldOwner("sandbox"), client.ForceOwnership)
	})
}

// Delete deletes the objects of manifests in order. Absent ones are no error.
func (c *Cluster) Delete(ctx context.Context, namespace, manifests string) error {
	objects, err := Decode(manifests)
	if err != nil {
		return err
	}
	return c.each("delete", namespace, objects, func(obj *unstructured.Unstructured) error {
		return client.IgnoreNotFound(c.Client.Delete(ctx, obj))
	})
}

func (c *Cluster) each(verb, namespace string, objects []*unstructured.Unstructured, do func(*unstructured.Unstructured) error) error {
	for _, obj := range objects {
		obj = obj.DeepCopy()
		namespaced, err := c.Client.IsObjectNamespaced(obj)
		if err == nil {
			if namespaced && obj.GetNamespace() == "" {
				obj.SetNamespace(namespace)
			}
			err = do(obj)
		}
		if err != nil {
			return fmt.Errorf("%s %s %s: %w", verb, obj.GetKind(), obj.GetName(), err)
		}
	}
	return nil
}

// CreateNamespace creates a namespace unless it exists.
func (c *Cluster) CreateNamespace(ctx context.Context, name string) error {
	namespace := &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{Name: name}}
	return client.IgnoreAlreadyExists(c.Client.Create(ctx, namespace))
}

// KongCRDs returns the directory of Refgate's configuration.konghq.com CRDs.
func KongCRDs() string { return Path("config", "crd") }

// GatewayAPICRDs returns the directory of the Gateway API's CRDs, at the version
// in go.mod. The channel is "standard" or "experimental".
func GatewayAPICRDs(channel string) (string, error) { return GatewayAPICRDsOf("", channel) }

// GatewayAPICRDsOf is GatewayAPICRDs for another release, which it gets from the module proxy.
func GatewayAPICRDsOf(release, channel string) (string, error) {
	out, err := goCommand(Path("test"), "mod", "download", "-json", strings.TrimSuffix("sigs.k8s.io/gateway-api@"+release, "@"))
	if err != nil {
		return "", err
	}
	var module struct{ Dir string }
	if err := json.Unmarshal([]byte(out), &module); err != nil {
		return "", err
	}
	return filepath.Join(module.Dir, "config", "crd", channel), nil
}

// InstallCRDs applies the CRDs that [ReadManifests] finds at paths, ignoring
// other kinds, and waits until the API server serves them.
func (c *Cluster) InstallCRDs(ctx context.Context, paths ...string) error {
	crds, err := ReadManifests(paths...)
	if err != nil {
		return err
	}
	crds = slices.DeleteFunc(crds, func(obj *unstructured.Unstructured) bool {
		return obj.GetKind() != "CustomResourceDefinition"
	})
	if err := c.ApplyObjects(ctx, "", crds...); err != nil {
		return err
	}
	for _, crd := range crds {
		if err := poll(ctx, "CRD "+crd.GetName(), func(ctx context.Context) error { return c.served(ctx, crd.GetName()) }); err != nil {
			return err
		}
	}
	return nil
}

// served returns nil once every served version of a CRD is in discovery.
func (c *Cluster) served(ctx context.Context, name string) error {
	var crd apiextensionsv1.CustomResourceDefinition
	if err := c.Client.Get(ctx, client.ObjectKey{Name: name}, &crd); err != nil {
		return err
	}
	for _, version := range crd.Spec.Versions {
		if !version.Served {
			continue
		}
		kind := schema.GroupKind{Group: crd.Spec.Group, Kind: crd.Spec.Names.Kind}
		if _, err := c.Client.RESTMapper().RESTMapping(kind, version.Name); err != nil {
			return err
		}
	}
	return nil
}
