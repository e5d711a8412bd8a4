package reftrack

import (
	"cmp"
	"errors"
	"fmt"
	"reflect"
	"sync"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/validation"
	"k8s.io/client-go/rest"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// KindOptions describe a kind for [Tracker.AddKind].
type KindOptions struct {
	// Object is an empty object of the type that Get and Trim are to use, such as &corev1.Service{}.
	// An *unstructured.Unstructured or a *metav1.PartialObjectMetadata needs its apiVersion and kind.
	// No scheme has to know the type.
	Object client.Object
	// Resource is where the API server has the kind. It need not be served yet:
	// until it is, references to it are Unknown.
	Resource schema.GroupVersionResource
	// ClusterScoped says that the objects have no namespace, and so a [Ref] to one must have none.
	// Options.Namespaces does not apply to them, and for the [Budget] they all count as one namespace.
	ClusterScoped bool
	// Name defaults to the name of Object's type, or to the kind of an unstructured or metadata-only one.
	// Set it to tell two kinds of one name apart.
	Name Kind
	// Trim, if set, clears the fields of an object that need not be held. They then cost no budget,
	// and a change to them wakes nobody. It may be called for several objects at once.
	//
	// The resourceVersion, the generation, the managed fields and kubectl's last applied configuration are always dropped.
	Trim func(client.Object)

	_ struct{} // Fields may be added, so literals have to name them.
}

// AddKind lets references name objects of another kind than Secret and ConfigMap, and returns the
// Kind for those references. It fails while one of them is tracked already. The tracker may be running.
//
// Read such an object with [Tracker.Get] or [Object.Into].
func (t *Tracker) AddKind(opts KindOptions) (Kind, error) {
	added, err := newKindInfo(opts)
	if err != nil {
		return "", fmt.Errorf("adding a kind to the reference tracker: %w", err)
	}
	t.mu.Lock() // Otherwise a reference could miss the kind, and note that only after it was added.
	defer t.mu.Unlock()
	if err := t.kinds.add(added); err != nil {
		return "", fmt.Errorf("adding the kind %s to the reference tracker: %w", added.name, err)
	}
	return added.name, nil
}

// kindInfo is what a tracker knows of one kind. It never changes.
type kindInfo struct {
	name          Kind
	objectType    objectType
	resource      schema.GroupVersionResource
	clusterScoped bool
	trim          func(client.Object)
}

// objectType tells which kind a Go value is of.
type objectType struct {
	goType reflect.Type
	// declared is the value's apiVersion and kind. It is set only if the Go type can hold any kind.
	declared schema.GroupVersionKind
}

func (o objectType) String() string {
	if o.declared.Empty() {
		return fmt.Sprint(o.goType)
	}
	return fmt.Sprintf("%s (%s)", o.goType, o.declared)
}

func typeOf(obj client.Object) objectType {
	if canHoldAnyKind(obj) {
		return objectType{goType: reflect.TypeOf(obj), declared: obj.GetObjectKind().GroupVersionKind()}
	}
	return objectType{goType: reflect.TypeOf(obj)}
}

func canHoldAnyKind(obj client.Object) bool {
	switch obj.(type) {
	case runtime.Unstructured, *metav1.PartialObjectMetadata:
		return true
	default:
		return false
	}
}

func newKindInfo(opts KindOptions) (*kindInfo, error) {
	value := reflect.ValueOf(opts.Object)
	if value.Kind() != reflect.Pointer || value.IsNil() {
		return nil, errors.New("KindOptions.Object must point to an object")
	}
	if opts.Resource.Version == "" || opts.Resource.Resource == "" {
		return nil, errors.New("KindOptions.Resource needs a version and a resource")
	}
	ofType := typeOf(opts.Object)
	if canHoldAnyKind(opts.Object) && (ofType.declared.Version == "" || ofType.declared.Kind == "") {
		return nil, errors.New("an unstructured or metadata-only KindOptions.Object needs its apiVersion and kind")
	}
	return &kindInfo{
		name:          cmp.Or(opts.Name, Kind(ofType.declared.Kind), Kind(ofType.goType.Elem().Name())),
		objectType:    ofType,
		resource:      opts.Resource,
		clusterScoped: opts.ClusterScoped,
		trim:          opts.Trim,
	}, nil
}

// isBuiltIn reports whether a tracker knows the kind without AddKind.
func (k Kind) isBuiltIn() bool { return k == Secret || k == ConfigMap }

// canExist reports whether an object of the kind could have that name. A request for an
// invalid name would fail on every retry, and one for the empty name would list all objects.
func (k *kindInfo) canExist(ref Ref) bool {
	switch {
	case k.name.isBuiltIn():
		return ref.Valid()
	case ref.Name == "" || len(rest.IsValidPathSegmentName(ref.Name)) > 0:
		return false // Kinds differ in what else they allow: a ClusterRole's name may have a colon.
	case k.clusterScoped:
		return ref.Namespace == ""
	default:
		return len(validation.IsDNS1123Label(ref.Namespace)) == 0
	}
}

// refTo returns the reference to the object with that key. Like any client, it ignores the namespace if the kind has none.
func (k *kindInfo) refTo(key client.ObjectKey) Ref {
	if k.clusterScoped {
		return Ref{Kind: k.name, Name: key.Name}
	}
	return Ref{Kind: k.name, Namespace: key.Namespace, Name: key.Name}
}

// kindRegistry has the kinds of one tracker. It has a lock of its own, since reads use it without the tracker's.
type kindRegistry struct {
	mu     sync.RWMutex
	byName map[Kind]*kindInfo
	byType map[objectType]*kindInfo
	// missed counts the tracked references to each name that no kind has.
	missed map[Kind]int
}

func newKindRegistry() *kindRegistry {
	r := &kindRegistry{byName: map[Kind]*kindInfo{}, byType: map[objectType]*kindInfo{}, missed: map[Kind]int{}}
	for _, kind := range []*kindInfo{
		{name: Secret, objectType: typeOf(&corev1.Secret{}), resource: corev1.SchemeGroupVersion.WithResource("secrets")},
		{name: ConfigMap, objectType: typeOf(&corev1.ConfigMap{}), resource: corev1.SchemeGroupVersion.WithResource("configmaps")},
	} {
		r.byName[kind.name], r.byType[kind.objectType] = kind, kind
	}
	return r
}

func (r *kindRegistry) add(kind *kindInfo) error {
	r.mu.Lock()
	defer r.mu.Unlock()
	if other, taken := r.byType[kind.objectType]; taken {
		return fmt.Errorf("the kind %s has that type of object already", other.name)
	}
	if _, taken := r.byName[kind.name]; taken {
		return errors.New("another kind has that name; set KindOptions.Name")
	}
	if r.missed[kind.name] > 0 {
		return errors.New("a reference to it was tracked first, and is taken for absent; forget it before adding the kind")
	}
	r.byName[kind.name], r.byType[kind.objectType] = kind, kind
	return nil
}

// noteMiss records a reference to a kind that was not added, and reports whether it is the only one.
func (r *kindRegistry) noteMiss(name Kind) (isOnly bool) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.missed[name]++
	return r.missed[name] == 1
}

// forgetMiss records that a reference is no longer tracked. It does nothing for a kind that was added.
func (r *kindRegistry) forgetMiss(name Kind) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.missed[name] > 1 {
		r.missed[name]--
		return
	}
	delete(r.missed, name)
}

// named returns nil if there is no such kind.
func (r *kindRegistry) named(name Kind) *kindInfo {
	r.mu.RLock()
	defer r.mu.RUnlock()
	return r.byName[name]
}

func (r *kindRegistry) of(obj client.Object) (*kindInfo, error) {
	r.mu.RLock()
	defer r.mu.RUnlock()
	kind, ok := r.byType[typeOf(obj)]
	if !ok {
		return nil, fmt.Errorf("the reference tracker holds Secrets, ConfigMaps and the kinds given to AddKind, not %s", typeOf(obj))
	}
	return kind, nil
}
