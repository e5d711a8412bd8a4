package admission

import (
	"strconv"
	"testing"

	"github.com/stretchr/testify/assert"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/refgate/refgate/internal/annotations"
	"github.com/refgate/refgate/internal/object"
	"github.com/refgate/refgate/internal/store"
	kongv1 "github.com/refgate/refgate/pkg/apis/configuration/v1"
	"github.com/refgate/refgate/pkg/reftrack"
)

// withKey returns a consumer and its one credential, which has the consumer's name.
func withKey(name, key string) (*kongv1.KongConsumer, reftrack.Result) {
	ref := reftrack.Ref{Kind: reftrack.Secret, Namespace: "shop", Name: name}
	secret := &reftrack.Object{
		Ref: ref, Labels: map[string]string{annotations.CredentialLabel: "key-auth"}, Data: reftrack.Data{"key": []byte(key)},
	}
	consumer := &kongv1.KongConsumer{ObjectMeta: metav1.ObjectMeta{Namespace: "shop", Name: name}, Username: name, Credentials: []string{name}}
	return consumer, reftrack.Result{Ref: ref, State: reftrack.Present, Object: secret}
}

func reviewerOf(consumers int) *Reviewer {
	r := &Reviewer{Store: store.New()}
	r.FollowStore()
	for i := range consumers {
		r.put(strconv.Itoa(i), "key-"+strconv.Itoa(i))
	}
	return r
}

func (r *Reviewer) put(name, key string) {
	consumer, secret := withKey(name, key)
	version := store.Version{Object: consumer, Secrets: []reftrack.Ref{secret.Ref}}
	r.Store.Put(object.IDOf(consumer), store.Update{Version: version, Secrets: reftrack.Results{secret}, Initial: true})
}

func (r *Reviewer) rivalNames(tb testing.TB, name, key string) (names []string) {
	consumer, secret := withKey(name, key)
	val := r.newValidation(false)
	val.answers[secret.Ref] = secret
	for _, rival := range val.rivalsOf(tb.Context(), consumer) {
		names = append(names, rival.GetName())
	}
	return names
}

func TestIndexFollowsRotationAndDeletion(t *testing.T) {
	r := reviewerOf(2)
	assert.Equal(t, []string{"1"}, r.rivalNames(t, "new", "key-1\n"))
	assert.Empty(t, r.rivalNames(t, "1", "key-1"), "a consumer is not its own rival")

	r.put("1", "rotated")
	assert.Empty(t, r.rivalNames(t, "new", "key-1"))
	assert.Equal(t, []string{"1"}, r.rivalNames(t, "new", "rotated"))

	for _, name := range []string{"0", "1"} {
		r.Store.Delete(object.ID{Kind: object.KongConsumer, Namespace: "shop", Name: name})
	}
	assert.Empty(t, r.index.byKey)
	assert.Empty(t, r.index.entries)
}

func BenchmarkRivals(b *testing.B) {
	for _, consumers := range []int{100, 20_000} {
		r := reviewerOf(consumers)
		b.Run(strconv.Itoa(consumers), func(b *testing.B) {
			for b.Loop() {
				r.rivalNames(b, "new", "key-7")
			}
		})
	}
}
