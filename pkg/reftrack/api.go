package reftrack

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/fields"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/watch"
	"k8s.io/client-go/dynamic"
	typedcorev1 "k8s.io/client-go/kubernetes/typed/core/v1"
	"k8s.io/client-go/metadata"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/util/flowcontrol"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/refgate/refgate/pkg/reftrack/retryafter"
)

// api is the three requests that a tracker makes. A scope is a Ref whose name,
// or whose name and namespace, may be empty to mean all.
type api interface {
	// read answers with a state that is no older than the given version. An empty
	// version asks for the very latest, and anyVersion for whatever the server has cached.
	// In the lane smallOnly, it may fail with errTooLarge.
	read(ctx context.Context, ref Ref, notOlderThan string, l lane) (answer, error)
	// position returns the current version, from which a watch can start.
	position(ctx context.Context, scope Ref) (string, error)
	// watch streams metadata from a version on, until the server ends it after the given time.
	watch(ctx context.Context, scope Ref, from string, lifetime time.Duration) (watch.Interface, error)
}

const anyVersion = "0"

// answer is the state of a name at a version. A nil object means absent.
type answer struct {
	object  *Object
	version string
	// stamp is the result of stampOf, if there is an object.
	stamp *metav1.PartialObjectMetadata
}

// shortWait is the longest Retry-After that is waited out within a read, so that a moment's throttling fails nothing.
const shortWait = time.Second

type serverAPI struct {
	kinds    *kindRegistry
	readers  [laneCount]readClients
	metadata metadata.Interface
}

// readClients are the clients of one lane.
type readClients struct {
	core    typedcorev1.CoreV1Interface
	dynamic dynamic.Interface
}

func newServerAPI(config *rest.Config, kinds *kindRegistry) (*serverAPI, error) {
	config = rest.CopyConfig(config)
	config.ContentType = runtime.ContentTypeProtobuf
	config.Timeout = 0 // It would cut watches short; reads have their own.
	if config.QPS == 0 && config.RateLimiter == nil {
		config.QPS = -1
	}
	config.Wrap(retryafter.Wrap)
	httpClient, err := rest.HTTPClientFor(config)
	if err != nil {
		return nil, err
	}
	s := &serverAPI{kinds: kinds}
	s.metadata, err = metadata.NewForConfigAndClient(config, httpClient)
	if err != nil {
		return nil, err
	}

	if config.QPS > 0 && config.RateLimiter == nil { // Otherwise each client for reads would get the whole rate.
		config.RateLimiter = flowcontrol.NewTokenBucketRateLimiter(config.QPS, cmp.Or(config.Burst, rest.DefaultBurst))
	}
	s.readers[anySize], err = newReadClients(config, httpClient)
	if err != nil {
		return nil, err
	}
	smallClient, err := rest.HTTPClientFor(forSmallReads(config))
	if err != nil {
		return nil, err
	}
	s.readers[smallOnly], err = newReadClients(config, smallClient)
	if err != nil {
		return nil, err
	}
	return s, nil
}

func newReadClients(config *rest.Config, httpClient *http.Client) (c readClients, err error) {
	c.core, err = typedcorev1.NewForConfigAndClient(config, httpClient)
	if err != nil {
		return c, err
	}
	c.dynamic, err = dynamic.NewForConfigAndClient(config, httpClient)
	return c, err
}

// read uses a list that selects one name, not a get. A list needs no verb beyond those that the watch needs,
// and works under a role with resourceNames. Its answer also has a version when the object is absent.
func (s *serverAPI) read(ctx context.Context, ref Ref, notOlderThan string, l lane) (a answer, err error) {
	kind := s.kinds.named(ref.Kind)
	opts := metav1.ListOptions{FieldSelector: selector(ref), ResourceVersion: notOlderThan}
	if notOlderThan != "" {
		opts.ResourceVersionMatch = metav1.ResourceVersionMatchNotOlderThan
	}
	err = retryafter.Do(ctx, shortWait, func(ctx context.Context) (err error) {
		a, err = s.readers[l].list(ctx, kind, ref, opts)
		return err
	})
	return a, explainNotFound(err, kind)
}

func (c readClients) list(ctx context.Context, kind *kindInfo, ref Ref, opts metav1.ListOptions) (answer, error) {
	switch ref.Kind {
	case Secret:
		list, err := c.core.Secrets(ref.Namespace).List(ctx, opts)
		if err != nil {
			return answer{}, err
		}
		return answerOf(kind, first(list.Items), list.ResourceVersion)
	case ConfigMap:
		list, err := c.core.ConfigMaps(ref.Namespace).List(ctx, opts)
		if err != nil {
			return answer{}, err
		}
		return answerOf(kind, first(list.Items), list.ResourceVersion)
	default:
		list, err := c.dynamic.Resource(kind.resource).Namespace(ref.Namespace).List(ctx, opts)
		if err != nil {
			return answer{}, err
		}
		return answerOf(kind, first(list.Items), list.GetResourceVersion())
	}
}

// first returns nil if there are no items.
func first[T any, P interface {
	*T
	client.Object
}](items []T) client.Object {
	if len(items) == 0 {
		return nil
	}
	return P(&items[0])
}

// answerOf returns the answer for an object that was read, which is nil if there is none.
func answerOf(kind *kindInfo, read client.Object, version string) (answer, error) {
	if read == nil {
		return answer{version: version}, nil
	}
	if kind.clusterScoped && read.GetNamespace() != "" {
		// The list found the name in some namespace. No event would ever match the reference.
		return answer{}, fmt.Errorf("the kind %s was added as cluster-scoped, but its objects have a namespace", kind.name)
	}
	object, err := kind.objectOf(read)
	if err != nil {
		return answer{}, err
	}
	return answer{object: object, version: version, stamp: stampOf(read)}, nil
}

// explainNotFound replaces a 404. The answer to a list is 404 if the whole kind is not served,
// and a caller of Get must not take that for an absent object.
func explainNotFound(err error, kind *kindInfo) error {
	if !apierrors.IsNotFound(err) {
		return err
	}
	scope := "namespaced"
	if kind.clusterScoped {
		scope = "cluster-scoped"
	}
	return fmt.Errorf("%w: there is no %s resource %s in version %s",
		ErrKindNotServed, scope, kind.resource.GroupResource(), kind.resource.Version)
}

// stampOf keeps what tells one change from another. The times of the writes do so even if a restored etcd gives
// out the same version again. Labels and annotations go, since they may repeat the data of a Secret.
func stampOf(obj metav1.Object) *metav1.PartialObjectMetadata {
	stamp := &metav1.PartialObjectMetadata{ObjectMeta: metav1.ObjectMeta{
		Namespace: obj.GetNamespace(), Name: obj.GetName(), UID: obj.GetUID(), ResourceVersion: obj.GetResourceVersion(),
	}}
	for _, write := range obj.GetManagedFields() {
		stamp.ManagedFields = append(stamp.ManagedFields, metav1.ManagedFieldsEntry{Time: write.Time})
	}
	return stamp
}

func (s *serverAPI) position(ctx context.Context, scope Ref) (version string, err error) {
	kind := s.kinds.named(scope.Kind)
	err = retryafter.Do(ctx, shortWait, func(ctx context.Context) error {
		list, err := s.metadata.Resource(kind.resource).Namespace(scope.Namespace).
			List(ctx, metav1.ListOptions{FieldSelector: selector(scope), Limit: 1})
		if err == nil {
			version = list.ResourceVersion
		}
		return err
	})
	return version, explainNotFound(err, kind)
}

func (s *serverAPI) watch(ctx context.Context, scope Ref, from string, lifetime time.Duration) (events watch.Interface, err error) {
	kind := s.kinds.named(scope.Kind)
	err = retryafter.Do(ctx, 0, func(ctx context.Context) (err error) {
		events, err = s.metadata.Resource(kind.resource).Namespace(scope.Namespace).Watch(ctx, metav1.ListOptions{
			FieldSelector:       selector(scope),
			ResourceVersion:     from,
			AllowWatchBookmarks: true,
			TimeoutSeconds:      new(int64(lifetime.Seconds())),
		})
		return err
	})
	return events, explainNotFound(err, kind)
}

func selector(scope Ref) string {
	if scope.Name == "" {
		return ""
	}
	return fields.OneTermEqualSelector(metav1.ObjectNameField, scope.Name).String()
}

type failureClass int

const (
	noFailure failureClass = iota
	refusedByBudget
	refusedByServer
	otherFailure
)

func classify(err error) failureClass {
	switch {
	case err == nil:
		return noFailure
	case errors.Is(err, ErrOverBudget):
		return refusedByBudget
	case apierrors.IsForbidden(err):
		return refusedByServer
	default:
		return otherFailure
	}
}
