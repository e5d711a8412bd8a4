package cluster

import (
	"fmt"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	netv1 "k8s.io/api/networking/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/watch"
	toolscache "k8s.io/client-go/tools/cache"

	"github.com/refgate/refgate/internal/object"
)

// classes is an Ownership of Ingresses, whose owner is the class that they name. The class "ours" is ours from the start.
type classes struct {
	recalled chan object.ID

	mu   sync.Mutex
	ours map[string]bool
	// adoptAfterVerdict is a class that becomes ours just after it has next been found foreign.
	adoptAfterVerdict string
}

func newClasses() *classes {
	return &classes{recalled: make(chan object.ID, 10), ours: map[string]bool{"ours": true}}
}

func classID(name string) object.ID { return object.ID{Kind: object.IngressClass, Name: name} }

func (*classes) Needs() []object.Kind { return nil }

func (*classes) Owners(obj object.Object) (owners []object.ID, mustKeep bool) {
	ingress, _ := obj.(*netv1.Ingress)
	return []object.ID{classID(*ingress.Spec.IngressClassName)}, false
}

func (c *classes) IsForeign(owner object.ID) bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	isForeign := !c.ours[owner.Name]
	if owner.Name == c.adoptAfterVerdict {
		c.ours[owner.Name] = true
	}
	return isForeign
}

func (c *classes) Recalled(owner object.ID) { c.recalled <- owner }

func (c *classes) adopt(class string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.ours[class] = true
}

func (c *classes) adoptAfterNextVerdict(class string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.adoptAfterVerdict = class
}

func ingressOf(class, name, version string) *netv1.Ingress {
	return &netv1.Ingress{
		TypeMeta:   metav1.TypeMeta{APIVersion: "networking.k8s.io/v1", Kind: "Ingress"},
		ObjectMeta: metav1.ObjectMeta{Namespace: "shop", Name: name, UID: types.UID(name), ResourceVersion: version},
		Spec:       netv1.IngressSpec{IngressClassName: &class},
	}
}

func describeEvent(event watch.Event) string {
	obj, isObject := event.Object.(object.Object)
	if !isObject {
		return string(event.Type)
	}
	return fmt.Sprintf("%s %s@%s", event.Type, obj.GetName(), obj.GetResourceVersion())
}

func TestSieveFollowsAnObjectThatChangesHands(t *testing.T) {
	cached := toolscache.NewStore(toolscache.MetaNamespaceKeyFunc)
	s := newSieve(newClasses(), cached, nil)
	web := types.NamespacedName{Namespace: "shop", Name: "web"}

	for i, step := range []struct {
		event    watch.EventType
		class    string
		sent     watch.EventType
		departed bool
	}{
		{event: watch.Added, class: "other"},
		{event: watch.Modified, class: "third"},
		{event: watch.Modified, class: "ours", sent: watch.Modified},
		{event: watch.Modified, class: "other", sent: watch.Deleted, departed: true},
		{event: watch.Modified, class: "other", departed: true},
		{event: watch.Deleted, class: "other"},
	} {
		var sent watch.EventType
		s.pass(watch.Event{Type: step.event, Object: ingressOf(step.class, "web", fmt.Sprint(i+1))}, func(event watch.Event) {
			sent = event.Type
			if sent == watch.Deleted {
				assert.NoError(t, cached.Delete(event.Object))
			} else {
				assert.NoError(t, cached.Update(event.Object))
			}
		})

		counts := map[object.ID]int{}
		if step.class != "ours" && step.event != watch.Deleted {
			counts[classID(step.class)] = 1
		}
		assert.Equal(t, step.sent, sent, "step %d", i)
		assert.Equal(t, step.departed, s.hasDeparted(web, "web"), "step %d", i)
		assert.Equal(t, counts, s.counts, "step %d", i)
	}
	assert.Equal(t, newRemainder(), s.leftOut)
}

func TestListRemembersADepartedObjectForAsLongAsItExists(t *testing.T) {
	cached := toolscache.NewStore(toolscache.MetaNamespaceKeyFunc)
	s := newSieve(newClasses(), cached, nil)
	web := types.NamespacedName{Namespace: "shop", Name: "web"}
	list := func(objects ...object.Object) {
		leftOut := newRemainder()
		for _, obj := range objects {
			assert.False(t, s.keepsListed(t.Context(), obj, leftOut))
		}
		s.replace(leftOut)
		assert.NoError(t, cached.Replace(nil, ""))
	}
	assert.NoError(t, cached.Add(ingressOf("ours", "web", "1")))

	for range 2 {
		list(ingressOf("other", "web", "2"))
		assert.True(t, s.hasDeparted(web, "web"))
	}
	list()
	assert.Equal(t, newRemainder(), s.leftOut)
	assert.Empty(t, s.counts)
}
