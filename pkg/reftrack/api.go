package reftrack

import (
	"context"
	"errors"
	"time"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/fields"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/validation"
	"k8s.io/apimachinery/pkg/watch"
	typedcorev1 "k8s.io/client-go/kubernetes/typed/core/v1"
	"k8s.io/client-go/metadata"
	"k8s.io/client-go/rest"

	"github.com/refgate/refgate/pkg/reftrack/retryafter"
)

// api is the three requests that a tracker makes. A scope is a Ref whose name,
// or whose name and namespace, may be empty to mean all.
type api interface {
	// read answers with a state that is no older than the given version. An empty
	// version asks for the very latest, and anyVersion for whatever the server has cached.
	read(ctx context.Context, ref Ref, notOlderThan string) (answer, error)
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
	core     typedcorev1.CoreV1Interface
	metadata metadata.Interface
}

func newServerAPI(config *rest.Config) (*serverAPI, error) {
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
	core, err := typedcorev1.NewForConfigAndClient(config, httpClient)
	if err != nil {
		return nil, err
	}
	meta, err := metadata.NewForConfigAndClient(config, httpClient)
	if err != nil {
		return nil, err
	}
	return &serverAPI{core: core, metadata: meta}, nil
}

// read uses a list that selects one name, not a get. A list needs no verb beyond those that the watch needs,
// and works under a role with resourceNames. Its answer also has a version when the object is absent.
func (s *serverAPI) read(ctx context.Context, ref Ref, notOlderThan string) (a answer, err error) {
	opts := metav1.ListOptions{FieldSelector: selector(ref), ResourceVersion: notOlderThan}
	if notOlderThan != "" {
		opts.ResourceVersionMatch = metav1.ResourceVersionMatchNotOlderThan
	}
	err = retryafter.Do(ctx, shortWait, func(ctx context.Context) (err error) {
		a, err = s.list(ctx, ref, opts)
		return err
	})
	return a, err
}

func (s *serverAPI) list(ctx context.Context, ref Ref, opts metav1.ListOptions) (answer, error) {
	if ref.Kind == ConfigMap {
		list, err := s.core.ConfigMaps(ref.Namespace).List(ctx, opts)
		if err != nil {
			return answer{}, err
		}
		return answerOf(list.Items, list.ResourceVersion, FromConfigMap), nil
	}
	list, err := s.core.Secrets(ref.Namespace).List(ctx, opts)
	if err != nil {
		return answer{}, err
	}
	return answerOf(list.Items, list.ResourceVersion, FromSecret), nil
}

func answerOf[T any, P interface {
	*T
	metav1.Object
}](items []T, version string, convert func(P) *Object) answer {
	if len(items) == 0 {
		return answer{version: version}
	}
	first := P(&items[0])
	return answer{object: convert(first), version: version, stamp: stampOf(first)}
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
	err = retryafter.Do(ctx, shortWait, func(ctx context.Context) error {
		list, err := s.metadata.Resource(resource(scope.Kind)).Namespace(scope.Namespace).
			List(ctx, metav1.ListOptions{FieldSelector: selector(scope), Limit: 1})
		if err == nil {
			version = list.ResourceVersion
		}
		return err
	})
	return version, err
}

func (s *serverAPI) watch(ctx context.Context, scope Ref, from string, lifetime time.Duration) (events watch.Interface, err error) {
	err = retryafter.Do(ctx, 0, func(ctx context.Context) (err error) {
		events, err = s.metadata.Resource(resource(scope.Kind)).Namespace(scope.Namespace).Watch(ctx, metav1.ListOptions{
			FieldSelector:       selector(scope),
			ResourceVersion:     from,
			AllowWatchBookmarks: true,
			TimeoutSeconds:      new(int64(lifetime.Seconds())),
		})
		return err
	})
	return events, err
}

func selector(scope Ref) string {
	if scope.Name == "" {
		return ""
	}
	return fields.OneTermEqualSelector(metav1.ObjectNameField, scope.Name).String()
}

func resource(kind Kind) schema.GroupVersionResource {
	if kind == ConfigMap {
		return corev1.SchemeGroupVersion.WithResource("configmaps")
	}
	return corev1.SchemeGroupVersion.WithResource("secrets")
}

// canExist reports whether an object could have that name. A request for an invalid name would fail
// on every retry, and one for the empty name would list all objects.
func canExist(ref Ref) bool {
	return (ref.Kind == Secret || ref.Kind == ConfigMap) &&
		len(validation.IsDNS1123Label(ref.Namespace)) == 0 &&
		len(validation.IsDNS1123Subdomain(ref.Name)) == 0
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
