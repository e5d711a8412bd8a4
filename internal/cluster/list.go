package cluster

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	utilversion "k8s.io/apimachinery/pkg/util/version"
	"k8s.io/apimachinery/pkg/version"

	"github.com/refgate/refgate/internal/object"
)

const (
	listTimeout = time.Minute
	pageSize    = 500
	// cachedVersion asks for whatever the API server has in its cache.
	cachedVersion = "0"
)

var metaVersion = schema.GroupVersion{Group: metav1.GroupName, Version: "v1"}

// consistentCacheSince is the first Kubernetes that answers a consistent list from its cache.
var consistentCacheSince = utilversion.MajorMinor(1, 31)

// List returns the latest state of a kind, trimmed as a Cache would hold it.
func (c *Client) List(ctx context.Context, w Watch, namespace string) (objects []object.Object, err error) {
	_, err = c.list(ctx, w, namespace, spareServer, func(obj object.Object) error {
		objects = append(objects, obj)
		return nil
	})
	if err != nil {
		return nil, err
	}
	return objects, nil
}

// freshness says whether a list has to be consistent.
type freshness int

const (
	// spareServer lets a list of a kind that isCostlyToList come from the cache of an old API server.
	spareServer freshness = iota
	alwaysConsistent
)

// isCostlyToList is true for the kinds of which few objects are selected, by a label, from many large ones.
func isCostlyToList(kind object.Kind) bool { return kind == object.Secret || kind == object.ConfigMap }

// list visits the objects that a watch asks for, and returns the version of the list.
func (c *Client) list(ctx context.Context, w Watch, namespace string, fresh freshness, visit visitor) (version string, err error) {
	if w.Requires != "" {
		if _, err := c.servedVersion(ctx, w.Requires.Type()); err != nil {
			return "", err
		}
	}
	opts := metav1.ListOptions{LabelSelector: w.LabelSelector}
	if fresh == spareServer && isCostlyToList(w.Kind) {
		// For a consistent list, an old server reads every Secret from etcd to find the few that have our label.
		// Its cache is behind by as much as a watch is, and the watch that follows the list makes up for that.
		isOld, err := c.listsFromEtcd(ctx)
		if err != nil {
			return "", err
		}
		if isOld {
			opts.ResourceVersion = cachedVersion
		}
	}
	return c.pages(ctx, w, namespace, opts, visit)
}

// listsFromEtcd reports whether the API server goes to etcd for every consistent list. It asks until it has had one answer.
//
// Without an answer it says no, since a consistent list is correct on every server and only costs an old one more.
// It fails only if the server is overloaded, which is the wrong moment for that cost.
func (c *Client) listsFromEtcd(ctx context.Context) (bool, error) {
	server, err := c.serverVersion(ctx)
	switch {
	case apierrors.IsTooManyRequests(err):
		return false, fmt.Errorf("reading the version of Kubernetes: %w", err)
	case err != nil:
		return false, nil
	}
	release, err := utilversion.ParseGeneric(server.GitVersion)
	return err == nil && release.LessThan(consistentCacheSince), nil
}

// serverVersion returns the API server's first answer about its version.
func (c *Client) serverVersion(ctx context.Context) (*version.Info, error) {
	if known := c.knownVersion.Load(); known != nil {
		return known, nil
	}
	ctx, cancel := context.WithTimeout(ctx, listTimeout)
	defer cancel()
	body, err := c.discovery.Get().AbsPath("/version").Do(ctx).Raw()
	if err != nil {
		return nil, err
	}
	server := &version.Info{}
	err = json.Unmarshal(body, server)
	if err != nil {
		return nil, err
	}
	c.knownVersion.Store(server)
	return server, nil
}

// pages visits the objects of every page of a list, and returns its version. They are trimmed, but for the labels that the watch keeps.
func (c *Client) pages(ctx context.Context, w Watch, namespace string, opts metav1.ListOptions, visit visitor) (string, error) {
	opts.Limit = pageSize
	for {
		meta, err := c.page(ctx, w.Kind, namespace, opts, func(obj object.Object) error {
			trim(obj, w.KeptLabels...)
			dropTypeMeta(obj)
			return visit(obj)
		})
		if err != nil || meta.Continue == "" {
			return meta.ResourceVersion, err
		}
		opts.ResourceVersion, opts.Continue = "", meta.Continue
	}
}

// page visits the objects of one page, whole.
func (c *Client) page(
	ctx context.Context, kind object.Kind, namespace string, opts metav1.ListOptions, visit visitor,
) (metav1.ListMeta, error) {
	ctx, cancel := context.WithTimeout(ctx, listTimeout)
	defer cancel()
	req, err := c.request(ctx, http.MethodGet, kind, namespace)
	if err != nil {
		return metav1.ListMeta{}, err
	}
	body, err := req.SpecificallyVersionedParams(&opts, metav1.ParameterCodec, metaVersion).Stream(ctx)
	if err != nil {
		return metav1.ListMeta{}, err
	}
	defer body.Close()
	return decodeList(body, kind.Type(), visit)
}

// dropTypeMeta makes an object from a list, which has its kind if that is a custom one, equal to the same from a watch.
func dropTypeMeta(obj object.Object) {
	obj.GetObjectKind().SetGroupVersionKind(schema.GroupVersionKind{})
}
