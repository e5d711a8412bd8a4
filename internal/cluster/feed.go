package cluster

import (
	"context"
	"errors"
	"math/rand/v2"
	"net/http"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/watch"

	"github.com/refgate/refgate/internal/object"
)

const (
	listTimeout = time.Minute
	// startUpGrace is how long a 403 is doubted. Behind some proxies, /readyz never answers.
	startUpGrace = 30 * time.Second
)

var errServerStarting = errors.New("the API server is not ready")

// feed mirrors one kind in one namespace, or in all.
//
// It does the work of a client-go reflector, which does not fit in three ways: its
// first list may be stale, which after a restart would push an old config; it holds a
// whole list untrimmed; and it waits for ever on a watch that has silently stalled.
type feed struct {
	Watch
	namespace string
	renewal   time.Duration
	mirror    *Mirror
	version   string // Where to resume. Empty when a list is due.
	// refusedSince is when the current run of 403s began.
	refusedSince time.Time
}

// follow is listAndWatch, but returns a 403 only if the server was ready before it gave it. One
// that is starting refuses everybody until it has read the roles, which says nothing about ours.
func (f *feed) follow(ctx context.Context) error {
	for wasReady := false; ; wasReady = true {
		began := time.Now()
		err := f.listAndWatch(ctx)
		if !apierrors.IsForbidden(err) {
			f.refusedSince = time.Time{}
			return err
		}
		if f.refusedSince.IsZero() || time.Since(began) > 10*time.Second { // It may have restarted since it was asked.
			f.refusedSince, wasReady = time.Now(), false
		}
		switch {
		case wasReady || time.Since(f.refusedSince) > startUpGrace:
			return err
		case !f.mirror.client.isReady(ctx):
			return errServerStarting
		}
	}
}

// listAndWatch returns when a request fails, or with nil when a new list is due.
func (f *feed) listAndWatch(ctx context.Context) error {
	if f.version == "" {
		objects, version, err := f.mirror.client.list(ctx, f.Watch, f.namespace)
		if err != nil {
			return err
		}
		f.mirror.cache.replace(f.Kind, f.namespace, objects)
		f.mirror.cache.setForbidden(f.Kind, f.namespace, false)
		f.mirror.settle(f, nil)
		f.version = version
	}
	for {
		began := time.Now()
		err := f.watchOnce(ctx)
		switch {
		case apierrors.IsResourceExpired(err), apierrors.IsGone(err), apierrors.HasStatusCause(err, metav1.CauseTypeResourceVersionTooLarge):
			f.version = ""
			return nil
		case apierrors.IsNotFound(err): // The CRD has gone, or serves other versions now.
			f.version = ""
			return err
		case err != nil || time.Since(began) < time.Second/2:
			return err
		}
	}
}

func (f *feed) watchOnce(ctx context.Context) error {
	// The server ends the watch. The deadline is for when that news is lost too.
	lifetime := f.renewal/2 + rand.N(f.renewal/2+1)
	ctx, cancel := context.WithTimeout(ctx, lifetime+min(lifetime, 30*time.Second))
	defer cancel()
	req, err := f.mirror.client.request(ctx, http.MethodGet, f.Kind, f.namespace)
	if err != nil {
		return err
	}
	w, err := req.SpecificallyVersionedParams(&metav1.ListOptions{
		Watch:               true,
		LabelSelector:       f.LabelSelector,
		ResourceVersion:     f.version,
		AllowWatchBookmarks: true,
		TimeoutSeconds:      new(max(1, int64(lifetime.Seconds()))),
	}, metav1.ParameterCodec, metaVersion).Watch(ctx)
	if err != nil {
		return err
	}
	defer w.Stop()
	for event := range w.ResultChan() {
		obj, ok := event.Object.(object.Object)
		if event.Type == watch.Error || !ok {
			if errors.Is(ctx.Err(), context.DeadlineExceeded) {
				return nil
			}
			return apierrors.FromObject(event.Object)
		}
		f.version = obj.GetResourceVersion()
		switch event.Type {
		case watch.Added, watch.Modified:
			f.mirror.cache.Put(obj)
		case watch.Deleted:
			f.mirror.cache.Delete(object.IDOf(obj))
		case watch.Bookmark, watch.Error:
		}
	}
	return nil
}

var metaVersion = schema.GroupVersion{Group: metav1.GroupName, Version: "v1"}

// List returns the latest state of a kind, trimmed as a Cache would hold it.
func (c *Client) List(ctx context.Context, w Watch, namespace string) ([]object.Object, error) {
	objects, _, err := c.list(ctx, w, namespace)
	return objects, err
}

// list reads page by page, so that only one page is ever in memory untrimmed.
func (c *Client) list(ctx context.Context, w Watch, namespace string) (objects []object.Object, version string, err error) {
	if w.Requires != "" {
		if _, err := c.servedVersion(ctx, w.Requires.Type()); err != nil {
			return nil, "", err
		}
	}
	opts := metav1.ListOptions{LabelSelector: w.LabelSelector, Limit: 500}
	if w.Kind == object.Secret || w.Kind == object.ConfigMap {
		opts.Limit = 16 // Each may be a megabyte.
	}
	for {
		page, err := c.page(ctx, w.Kind, namespace, opts)
		if err != nil {
			return nil, "", err
		}
		err = meta.EachListItemWithAlloc(page, func(item runtime.Object) error {
			obj, _ := item.(object.Object)
			trim(obj)
			objects = append(objects, obj)
			return nil
		})
		if err != nil {
			return nil, "", err
		}
		listMeta, _ := page.(metav1.ListInterface)
		if opts.Continue = listMeta.GetContinue(); opts.Continue == "" {
			return objects, listMeta.GetResourceVersion(), nil
		}
	}
}

func (c *Client) page(ctx context.Context, kind object.Kind, namespace string, opts metav1.ListOptions) (runtime.Object, error) {
	ctx, cancel := context.WithTimeout(ctx, listTimeout)
	defer cancel()
	req, err := c.request(ctx, http.MethodGet, kind, namespace)
	if err != nil {
		return nil, err
	}
	page := kind.Type().List.DeepCopyObject()
	return page, req.SpecificallyVersionedParams(&opts, metav1.ParameterCodec, metaVersion).Do(ctx).Into(page)
}
