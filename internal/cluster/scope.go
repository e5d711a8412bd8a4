package cluster

import (
	"context"
	"errors"
	"net/http"
	"sync"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/watch"

	"github.com/refgate/refgate/internal/object"
	"github.com/refgate/refgate/pkg/reftrack/resume"
	"github.com/refgate/refgate/pkg/reftrack/retryafter"
)

const (
	// startUpGrace is how long a 403 is doubted. Behind some proxies, /readyz never answers.
	startUpGrace = 30 * time.Second
	// shortWait is the longest Retry-After that a page of a list waits out, so that the list need not begin again.
	shortWait = 5 * time.Second
	// watchWait is the same for a watch. A healthy server asks for that much while it fills its cache of a custom kind.
	watchWait = time.Second
)

var errServerStarting = errors.New("the API server is not ready")

// scope is one kind in one namespace, or in all, and the watch on it. A listWatch keeps its objects, or else a follower.
type scope struct {
	client    *Client
	spec      Watch
	namespace string
	renewal   time.Duration
	health    *watchHealth
	cursor    resume.Cursor

	refusalMu sync.Mutex
	// refusedSince is when the current run of 403s began.
	refusedSince time.Time
}

// watchWith says how to watch the scope. handle gets each change once, trimmed.
func (s *scope) watchWith(handle func(watch.EventType, object.Object)) resume.Watch {
	return resume.Watch{
		Open: s.open, Trim: s.trimWatched, Renewal: s.renewal, Resumed: s.health.watching,
		Handle: func(what watch.EventType, changed metav1.Object) {
			if obj, _ := changed.(object.Object); what != watch.Bookmark {
				handle(what, obj)
			}
		},
	}
}

// mayGoOn records how an attempt has ended. It is false if watching is forbidden, or if the CRD has gone or serves other versions now.
func (s *scope) mayGoOn(outcome resume.Outcome, err error) bool {
	if s.cursor.IsBroken() || err != nil {
		s.health.broke()
	}
	switch {
	case apierrors.IsNotFound(err), errors.Is(err, ErrNotInstalled):
		return false
	case errors.Is(err, resume.ErrRestored):
		s.health.sawRestore()
	case err != nil && !resume.MustReread(err) && outcome.OpenFor == 0: // A watch that is cut is no failure yet.
		s.health.watchFailed(err)
	}
	return !apierrors.IsForbidden(err)
}

func (s *scope) open(ctx context.Context, from string, lifetime time.Duration) (events watch.Interface, err error) {
	opts := metav1.ListOptions{
		Watch: true, ResourceVersion: from, AllowWatchBookmarks: true,
		LabelSelector: s.spec.LabelSelector, TimeoutSeconds: new(int64(lifetime.Seconds())),
	}
	err = s.request(ctx, watchWait, func(ctx context.Context) error {
		req, err := s.client.request(ctx, http.MethodGet, s.spec.Kind, s.namespace)
		if err == nil {
			events, err = req.SpecificallyVersionedParams(&opts, metav1.ParameterCodec, metaVersion).Watch(ctx)
		}
		return err
	})
	return events, err
}

func (s *scope) trimWatched(watched metav1.Object) metav1.Object {
	obj, _ := watched.(object.Object)
	trim(obj, s.spec.KeptLabels...)
	dropTypeMeta(obj)
	return obj
}

// request makes a request, but returns a 403 only if the server was ready before it gave it.
// One that is starting refuses everybody until it has read the roles, which says nothing about ours.
//
// A Retry-After of up to patience is waited out within the request.
func (s *scope) request(ctx context.Context, patience time.Duration, attempt func(context.Context) error) error {
	for wasReady := false; ; wasReady = true {
		began := time.Now()
		err := retryafter.Do(ctx, patience, attempt)
		if apierrors.IsNotFound(err) {
			s.client.rediscover(s.spec.Kind)
		}
		mayHaveRestarted := time.Since(began) > 10*time.Second
		refusedFor := s.noteRefusal(apierrors.IsForbidden(err), mayHaveRestarted)
		switch {
		case !apierrors.IsForbidden(err), wasReady && !mayHaveRestarted, refusedFor > startUpGrace:
			return err
		case !s.client.isReady(ctx):
			return errServerStarting
		}
	}
}

// noteRefusal returns for how long every request has been refused.
func (s *scope) noteRefusal(refused, startAgain bool) time.Duration {
	s.refusalMu.Lock()
	defer s.refusalMu.Unlock()
	if !refused {
		s.refusedSince = time.Time{}
		return 0
	}
	if s.refusedSince.IsZero() || startAgain {
		s.refusedSince = time.Now()
	}
	return time.Since(s.refusedSince)
}
