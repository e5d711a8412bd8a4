package cluster

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/runtime/serializer"
	"k8s.io/apimachinery/pkg/version"
	"k8s.io/client-go/discovery"
	"k8s.io/client-go/rest"

	"github.com/refgate/refgate/internal/object"
	"github.com/refgate/refgate/pkg/reftrack/retryafter"
)

// ErrNotInstalled means that the API server serves no version of a kind that Refgate knows.
var ErrNotInstalled = errors.New("its CRD is not installed")

// Client makes requests for the kinds of package object, at whichever of their versions the server has.
type Client struct {
	config    *rest.Config
	http      *http.Client
	discovery rest.Interface
	// knownVersion is nil until the API server has said which Kubernetes it is.
	knownVersion atomic.Pointer[version.Info]

	mu    sync.Mutex
	kinds map[object.Kind]rest.Interface
}

// NewClient returns a client. It makes no request yet.
func NewClient(config *rest.Config) (*Client, error) {
	config = rest.CopyConfig(config)
	config.Wrap(retryafter.Wrap)
	httpClient, err := rest.HTTPClientFor(config)
	if err != nil {
		return nil, fmt.Errorf("creating the Kubernetes client: %w", err)
	}
	d, err := discovery.NewDiscoveryClientForConfigAndClient(config, httpClient)
	if err != nil {
		return nil, fmt.Errorf("creating the Kubernetes discovery client: %w", err)
	}
	return &Client{config: config, http: httpClient, discovery: d.RESTClient(), kinds: map[object.Kind]rest.Interface{}}, nil
}

// Get reads an object whole from the API server.
func (c *Client) Get(ctx context.Context, id object.ID) (object.Object, error) {
	req, err := c.request(ctx, http.MethodGet, id.Kind, id.Namespace)
	if err != nil {
		return nil, err
	}
	obj := id.Kind.Type().New()
	if err := req.Name(id.Name).Do(ctx).Into(obj); err != nil {
		return nil, err
	}
	return obj, nil
}

// UpdateStatus writes the status of obj, which must have come from Get: for
// built-in kinds the request also replaces labels and annotations.
func (c *Client) UpdateStatus(ctx context.Context, obj object.Object) error {
	id := object.IDOf(obj)
	req, err := c.request(ctx, http.MethodPut, id.Kind, id.Namespace)
	if err != nil {
		return err
	}
	return req.Name(id.Name).SubResource("status").Body(obj).Do(ctx).Error()
}

func (c *Client) request(ctx context.Context, verb string, kind object.Kind, namespace string) (*rest.Request, error) {
	c.mu.Lock()
	client, ok := c.kinds[kind]
	c.mu.Unlock()
	if !ok {
		version, err := c.servedVersion(ctx, kind.Type())
		if err != nil {
			return nil, err
		}
		client, err = c.clientFor(kind, version)
		if err != nil {
			return nil, err
		}
		c.mu.Lock()
		c.kinds[kind] = client
		c.mu.Unlock()
	}
	return client.Verb(verb).NamespaceIfScoped(namespace, namespace != "").Resource(kind.Type().Resource), nil
}

// isReady reports whether the API server says that it has finished starting.
func (c *Client) isReady(ctx context.Context) bool {
	ctx, cancel := context.WithTimeout(ctx, 5*time.Second)
	defer cancel()
	return c.discovery.Get().AbsPath("/readyz").Do(ctx).Error() == nil
}

// rediscover makes the next request for the kind look up its version again.
func (c *Client) rediscover(kind object.Kind) {
	c.mu.Lock()
	defer c.mu.Unlock()
	delete(c.kinds, kind)
}

// servedVersion asks discovery, which every account may read. A list would not
// do: for a kind that is absent and also missing from our role, it says "forbidden".
func (c *Client) servedVersion(ctx context.Context, t object.Type) (string, error) {
	if !t.Custom {
		return t.Versions[0], nil
	}
	for _, version := range t.Versions {
		var served metav1.APIResourceList
		err := c.discovery.Get().AbsPath("/apis", t.Group, version).Do(ctx).Into(&served)
		if err != nil && !apierrors.IsNotFound(err) {
			return "", fmt.Errorf("discovering %s/%s: %w", t.Group, version, err)
		}
		if slices.ContainsFunc(served.APIResources, func(r metav1.APIResource) bool { return r.Name == t.Resource }) {
			return version, nil
		}
	}
	return "", ErrNotInstalled
}

// clientFor gives each kind a scheme of its own, so that one Go type can stand for whichever version is served.
func (c *Client) clientFor(kind object.Kind, version string) (rest.Interface, error) {
	t := kind.Type()
	gv := schema.GroupVersion{Group: t.Group, Version: version}
	scheme := runtime.NewScheme()
	scheme.AddKnownTypes(gv, t.Object, t.List)
	metav1.AddToGroupVersion(scheme, gv)

	config := rest.CopyConfig(c.config)
	config.GroupVersion, config.APIPath = &gv, "/apis"
	config.NegotiatedSerializer = serializer.NewCodecFactory(scheme).WithoutConversion()
	if t.Group == "" {
		config.APIPath = "/api"
	}
	if !t.Custom {
		config.ContentType = runtime.ContentTypeProtobuf
	}
	return rest.RESTClientForConfigAndClient(config, c.http)
}
